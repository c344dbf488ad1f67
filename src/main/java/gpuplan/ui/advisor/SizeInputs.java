package gpuplan.ui.advisor;

import gpuplan.engine.advice.TrainingEstimate;
import gpuplan.engine.advice.TrainingEstimate.Utilisation;
import gpuplan.model.basics.Editable;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a training run's size is estimated from. A figure is null until it is typed.
 *
 * @param utilisation the user's own share of the peak rate, in percent
 * @param throughput tokens a second for each GPU
 */
@Editable
record SizeInputs(
        SizeInputs.Method method,
        @Nullable BigDecimal parameters,
        @Nullable BigDecimal tokens,
        @Nullable BigDecimal utilisation,
        @Nullable BigDecimal throughput) {
    static final SizeInputs NONE = new SizeInputs(Method.HOURS, null, null, null, null);

    enum Method {
        HOURS,
        MODEL,
        THROUGHPUT;

        String label() {
            return switch (this) {
                case HOURS -> "I know the hours";
                case MODEL -> "Parameters and tokens";
                case THROUGHPUT -> "Measured throughput";
            };
        }
    }

    SizeInputs {
        Require.that(
                Stream.of(parameters, tokens).allMatch(count -> count == null || count.doubleValue() >= 1e6),
                "",
                "That is under a million. Write it like 350M, 7B or 2T.");
        Require.that(throughput == null || throughput.signum() > 0, "", "The throughput must be above 0.");
        if (utilisation != null) {
            Require.between("", utilisation, BigDecimal.ONE, BigDecimal.valueOf(100));
        }
    }

    /** Empty while a figure that the method needs is missing. */
    Optional<TrainingEstimate> estimate(Catalog catalog, String accelerator) {
        if (method == Method.THROUGHPUT && tokens != null && throughput != null) {
            return Optional.of(TrainingEstimate.fromThroughput(tokens, throughput));
        }
        if (method != Method.MODEL || tokens == null || parameters == null) {
            return Optional.empty();
        }
        Utilisation assumed = Utilisation.assumedFor(accelerator);
        Utilisation taken = utilisation == null ? assumed : assumed.around(utilisation.doubleValue() / 100);
        return catalog.accelerator(accelerator)
                .flatMap(chip -> TrainingEstimate.fromModel(parameters, tokens, chip, taken));
    }
}
