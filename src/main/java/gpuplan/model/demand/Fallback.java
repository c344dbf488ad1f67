package gpuplan.model.demand;

import gpuplan.model.basics.Editable;
import gpuplan.model.catalog.Offering;
import gpuplan.model.time.Moment;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import org.jspecify.annotations.Nullable;

/**
 * The next offering to try when the one before it cannot be had.
 *
 * @param gpus fewer GPUs for as much longer; null for all of the workload's
 * @param notBefore for trying again later; null for as soon as it can
 * @param autoPlanned whether auto-plan made it, and so may replace it
 */
@Editable
public record Fallback(
        Offering offering, @Nullable Integer gpus, @Nullable Moment notBefore, boolean autoPlanned) {
    public Fallback {
        offering.requireNames();
        Require.count("gpus", gpus, 1, Limits.GPUS);
        Require.time("notBefore", notBefore);
    }

    /** One of the user's own. */
    public static Fallback of(Offering offering, @Nullable Integer gpus, @Nullable Moment notBefore) {
        return new Fallback(offering, gpus, notBefore, false);
    }

    public static Fallback of(Offering offering) {
        return of(offering, null, null);
    }

    /** The same step as the user's own, which planning again keeps. */
    public Fallback asOwn() {
        return of(offering, gpus, notBefore);
    }

    public Fallback asAutoPlanned() {
        return new Fallback(offering, gpus, notBefore, true);
    }
}
