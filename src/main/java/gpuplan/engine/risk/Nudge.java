package gpuplan.engine.risk;

import gpuplan.engine.odds.Figure;
import gpuplan.model.rules.Way;
import org.jspecify.annotations.Nullable;

/**
 * One input of the simulation, moved to see how much it matters.
 *
 * @param input null to move nothing
 * @param worse whether it is moved towards trouble
 */
record Nudge(@Nullable Input input, boolean worse) {
    static final Nudge NONE = new Nudge(null, false);

    private static final double CHANCE_STEP = 0.15;

    double chance(Way way, Figure chance) {
        double value = chance.value().doubleValue();
        boolean moved = input != null && input.way() == way && !chance.isSettled();
        return moved ? Math.max(0, Math.min(1, value + (worse ? -CHANCE_STEP : CHANCE_STEP))) : value;
    }

    /** For an input of which more is worse. */
    double scaled(Input which, double value) {
        return which != input ? value : worse ? 2 * value : value / 2;
    }

    double correlation(double value) {
        return input != Input.CORRELATION ? value : worse ? 1 : 0;
    }
}
