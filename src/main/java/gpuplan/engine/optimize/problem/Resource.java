package gpuplan.engine.optimize.problem;

import gpuplan.engine.eligibility.QuotaUsage;
import gpuplan.model.time.CapacityProfile;
import org.jspecify.annotations.Nullable;

/**
 * Something that runs and drafts share: a quota, a provider's cap, a reservation's idle GPUs or a commitment.
 *
 * @param free what the fixed part of the plan leaves, as far as the search may use it
 * @param freeAtMost what any valid plan could use, for the bound
 * @param limit the quota or cap that the resource stands for; null for any other resource
 */
public record Resource(CapacityProfile free, CapacityProfile freeAtMost, QuotaUsage.@Nullable Limit limit) {
    /** A commitment's hourly size, in the units that its spare part is counted in. */
    static final long WHOLE_COMMITMENT = 1_000_000_000;
}
