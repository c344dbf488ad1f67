package gpuplan.model.rules;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What backing out of a booking costs.
 *
 * @param anyTime whether the bill simply stops on release
 * @param freeNotice cancelling is free while the start is further away than this
 * @param grace cancelling is also free for this long after booking, while the start is {@code graceNotice} away
 * @param summary the terms in a sentence, for the user
 */
public record Cancellation(
        boolean anyTime, @Nullable Duration freeNotice, Duration grace, Duration graceNotice, String summary) {}
