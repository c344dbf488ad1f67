package gpuplan.engine.optimize;

import gpuplan.model.rules.BuyingOption;
import gpuplan.model.supply.Quota;
import org.jspecify.annotations.Nullable;

/**
 * Something that purchases and runs share, with what the fixed part of the plan leaves of it.
 *
 * @param freeAtMost the same, with what the search leaves alone but a plan may use
 * @param quota null unless it is one of the user's quotas
 * @param cappedOption null unless it is a provider's cap on an option's nodes
 */
record Resource(
        int index,
        Profile free,
        Profile freeAtMost,
        @Nullable Quota quota,
        @Nullable BuyingOption cappedOption) {
    /** A commitment's hourly size, in the units that its spare part is counted in. */
    static final long WHOLE_COMMITMENT = 1_000_000_000;

    boolean isCeiling() {
        return quota != null || cappedOption != null;
    }
}
