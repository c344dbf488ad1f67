package gpuplan.ui.advisor;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.advice.Advice;
import gpuplan.engine.advice.BaseLoad;
import gpuplan.engine.advice.BreakEvens;
import gpuplan.engine.advice.Criterion;
import gpuplan.engine.advice.Scored;
import gpuplan.engine.advice.WeightPreset;
import gpuplan.engine.advice.Weights;
import gpuplan.engine.advice.Wording;
import gpuplan.engine.advice.Workarounds;
import gpuplan.engine.compare.Comparison;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The weights of the decision matrix, and the option that the user has chosen in it. */
final class RecommendationViewModel {
    private WeightPreset preset = WeightPreset.FLEXIBLE;
    private @Nullable Comparison comparison;

    /** Null until the user moves a slider. */
    private @Nullable Weights ownWeights;

    private @Nullable Criterion sliding;

    /** The weights before that slider moved, so that a trip to 100% and back keeps the others' proportions. */
    private Weights beforeSliding = preset.weights();

    /** The {@link Scored#optionKey} that the user chose over the recommendation; "" for none. */
    private String pickedOption = "";

    record Result(
            Advice advice, List<BreakEvens.BreakEven> breakEvens, List<String> workarounds, List<String> baseLoad) {}

    void show(Comparison fresh, boolean datesMaySlip) {
        comparison = fresh;
        preset = WeightPreset.of(fresh, datesMaySlip);
    }

    Weights weights() {
        return requireNonNullElse(ownWeights, preset.weights());
    }

    /** Why the weights start as they do, and what the scores mean. */
    String explanation() {
        return (ownWeights == null ? preset.reason() + " " : "") + Wording.ABOUT_SCORES;
    }

    void slide(Criterion criterion, long percent) {
        beforeSliding = sliding == criterion ? beforeSliding : weights();
        sliding = criterion;
        ownWeights = beforeSliding.with(criterion, percent / 100.0);
        pickedOption = "";
    }

    void resetWeights() {
        ownWeights = null;
        sliding = null;
    }

    /** The work of scoring at the present weights, which may be done on another thread; empty before any comparison. */
    Optional<Supplier<Result>> scoring() {
        Weights weights = weights();
        return Optional.ofNullable(comparison).map(compared -> () -> {
            Advice advice = Advice.of(compared, weights);
            return new Result(advice, BreakEvens.of(advice), Workarounds.of(advice), BaseLoad.adviceOn(advice));
        });
    }

    void pick(String optionKey) {
        pickedOption = optionKey;
    }

    Optional<Scored> chosenIn(Advice advice) {
        return advice.ranking().stream()
                .filter(scored -> scored.optionKey().equals(pickedOption))
                .findFirst()
                .or(advice::best);
    }
}
