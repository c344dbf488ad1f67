package gpuplan.engine.optimize.problem;

import gpuplan.engine.eligibility.QuotaUsage;
import gpuplan.model.time.CapacityProfile;
import org.jspecify.annotations.Nullable;

/**
 * Something that purchases and runs share, with what the fixed part of the plan leaves of it.
 *
 * @param freeAtMost the same, with what the search leaves alone but a plan may use
 * @param limit the quota or the provider's cap that the resource stands for; null for idle GPUs and commitments
 */
public record Resource(int index, CapacityProfile free, CapacityProfile freeAtMost, QuotaUsage.@Nullable Limit limit) {
    /** A commitment's hourly size, in the units that its spare part is counted in. */
    static final long WHOLE_COMMITMENT = 1_000_000_000;
}
