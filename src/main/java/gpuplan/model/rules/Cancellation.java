package gpuplan.model.rules;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What backing out of a booking costs.
 *
 * @param anyTime whether the bill simply stops on release
 * @param freeNotice cancelling is free while the start is further away than this
 * @param grace cancelling is also free for this long after booking, while the start is {@code graceNotice} away
 * @param leastCharges the published minimum for cancelling under a minimum term, the longest notice first; empty if none is published
 * @param summary the terms in a sentence, for the user
 */
public record Cancellation(
        boolean anyTime,
        @Nullable Duration freeNotice,
        Duration grace,
        Duration graceNotice,
        List<LeastCharge> leastCharges,
        String summary) {

    /**
     * Cancelling at least {@code notice} before the start costs at least {@code share} of the remaining term. The entry
     * with the shortest notice also applies after the start.
     */
    public record LeastCharge(Duration notice, BigDecimal share) {}
}
