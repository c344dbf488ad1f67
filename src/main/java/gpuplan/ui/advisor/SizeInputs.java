package gpuplan.ui.advisor;

import gpuplan.engine.advice.TrainingEstimate;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.text.Words;
import gpuplan.model.validation.Require;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Typed;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a training run's size is estimated from.
 *
 * @param utilisation the user's own share of the peak rate, in percent
 * @param throughput tokens a second for each GPU
 */
record SizeInputs(
        Method method,
        Optional<BigDecimal> parameters,
        Optional<BigDecimal> tokens,
        Optional<BigDecimal> utilisation,
        Optional<BigDecimal> throughput) {
    static final SizeInputs NONE =
            new SizeInputs(Method.HOURS, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());

    private static final BigDecimal MILLION = BigDecimal.valueOf(1_000_000);

    enum Method {
        HOURS("I know the hours"),
        MODEL("Parameters and tokens"),
        THROUGHPUT("Measured throughput");

        private final String label;

        Method(String label) {
            this.label = label;
        }

        String label() {
            return label;
        }
    }

    SizeInputs {
        if (Stream.concat(parameters.stream(), tokens.stream()).anyMatch(count -> count.compareTo(MILLION) < 0)) {
            throw Typed.refusal("That is under a million. Write it like 350M, 7B or 2T.");
        }
        utilisation.ifPresent(percent -> Require.between("", percent, BigDecimal.ONE, BigDecimal.valueOf(100)));
        if (throughput.filter(rate -> rate.signum() <= 0).isPresent()) {
            throw Typed.refusal("The throughput must be above 0.");
        }
    }

    SizeInputs by(Method other) {
        return new SizeInputs(other, parameters, tokens, utilisation, throughput);
    }

    static List<Field<SizeInputs>> fields() {
        return List.of(
                count(
                                "Parameters",
                                SizeInputs::parameters,
                                (old, count) ->
                                        new SizeInputs(old.method, count, old.tokens, old.utilisation, old.throughput))
                        .prompt("Such as 7B")
                        .shownIf(inputs -> inputs.method == Method.MODEL),
                count(
                                "Tokens",
                                SizeInputs::tokens,
                                (old, count) -> new SizeInputs(
                                        old.method, old.parameters, count, old.utilisation, old.throughput))
                        .prompt("Such as 2T")
                        .aside(inputs -> "over all epochs"),
                Field.<SizeInputs>number(
                                "Utilisation",
                                SizeInputs::utilisation,
                                (old, percent) ->
                                        new SizeInputs(old.method, old.parameters, old.tokens, percent, old.throughput))
                        .prompt("As published runs")
                        .aside(inputs -> "% of peak")
                        .shownIf(inputs -> inputs.method == Method.MODEL),
                Field.<SizeInputs>number(
                                "Throughput",
                                SizeInputs::throughput,
                                (old, rate) ->
                                        new SizeInputs(old.method, old.parameters, old.tokens, old.utilisation, rate))
                        .aside(inputs -> "tokens a second per GPU")
                        .shownIf(inputs -> inputs.method == Method.THROUGHPUT));
    }

    private static Field<SizeInputs> count(
            String label,
            Function<SizeInputs, Optional<BigDecimal>> value,
            BiFunction<SizeInputs, Optional<BigDecimal>, SizeInputs> change) {
        return Field.text(
                label,
                inputs -> value.apply(inputs).map(Words::large).orElse(""),
                (inputs, typed) -> change.apply(inputs, Typed.number(typed)));
    }

    /** Empty while something that it needs is missing. */
    Optional<TrainingEstimate> estimate(Catalog catalog, String accelerator) {
        TrainingEstimate.Utilisation assumed = TrainingEstimate.Utilisation.assumedFor(accelerator);
        return tokens.flatMap(count -> switch (method) {
            case HOURS -> Optional.empty();
            case THROUGHPUT -> throughput.map(rate -> TrainingEstimate.fromThroughput(count, rate));
            case MODEL ->
                parameters.flatMap(size -> catalog.accelerator(accelerator)
                        .flatMap(chip -> TrainingEstimate.fromModel(
                                size,
                                count,
                                chip,
                                utilisation
                                        .map(percent -> assumed.around(percent.doubleValue() / 100))
                                        .orElse(assumed))));
        });
    }
}
