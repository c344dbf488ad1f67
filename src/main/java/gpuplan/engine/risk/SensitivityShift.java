package gpuplan.engine.risk;

import gpuplan.engine.odds.SourcedEstimate;
import gpuplan.model.rules.PurchaseModel;
import org.jspecify.annotations.Nullable;

/**
 * One input of the simulation, moved to see how much it matters.
 *
 * @param input null to move nothing
 * @param worse whether it is moved towards trouble
 */
record SensitivityShift(@Nullable Input input, boolean worse) {
    static final SensitivityShift NONE = new SensitivityShift(null, false);

    private static final double CHANCE_STEP = 0.15;

    double chance(PurchaseModel purchaseModel, SourcedEstimate chance) {
        double value = chance.value().doubleValue();
        boolean moved = input != null && purchaseModel.equals(input.chancesOf) && !chance.isSettled();
        return moved ? Math.max(0, Math.min(1, value + (worse ? -CHANCE_STEP : CHANCE_STEP))) : value;
    }

    /** Doubles or halves a figure of which more is worse, if that figure is the input being moved. */
    double scaled(Input which, double value) {
        return which != input ? value : worse ? 2 * value : value / 2;
    }

    double correlation(double value) {
        return input != Input.CORRELATION ? value : worse ? 1 : 0;
    }
}
