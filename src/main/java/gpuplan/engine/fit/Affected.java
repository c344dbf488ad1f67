package gpuplan.engine.fit;

import gpuplan.model.text.Keyword;
import java.math.BigDecimal;
import java.time.Duration;

/**
 * What a way does to one other workload.
 *
 * @param gpuHours those that it gives up where and when it had them, on its own accelerator
 * @param lostGpuHours the part of them that it does not get back
 * @param delay how much later it finishes
 * @param missesDeadline whether the way makes it finish after its deadline, or further after it
 * @param clause what is asked of it, to follow "if": "Research pool pauses for 3 days"
 * @param text that, and how its work is made up, in sentences
 * @param harm such as "Research pool loses 2,304 GPU-hours"; "" if it does all of its work in time
 */
public record Affected(
        String id,
        Effect effect,
        BigDecimal gpuHours,
        BigDecimal lostGpuHours,
        Duration delay,
        boolean missesDeadline,
        String clause,
        String text,
        String harm) {

    /** What becomes of the work that gives way, from the mildest. Where several apply, the last of them is given. */
    public enum Effect implements Keyword {
        /** It is made up in idle time, and finishes no later. */
        MOVED,
        /** It finishes later, and nothing is bought for it. */
        DELAYED,
        /** GPUs are bought for some of it. */
        BOUGHT,
        /** Some of it is not done. */
        LOST
    }
}
