package gpuplan.engine.risk;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/**
 * The GPUs taken of one quota, second by second from now. It is an immutable segment tree: a change or a question visits one path for each end of its
 * stretch, 32 levels deep at most, and trials share whatever they do not change.
 *
 * @param added GPUs that are taken all through this node's stretch
 * @param peak the most at any moment in that stretch, with {@code added}
 */
record QuotaUse(
        long added,
        long peak,
        @Nullable QuotaUse earlier,
        @Nullable QuotaUse later) {
    static final QuotaUse NONE = new QuotaUse(0, 0, null, null);

    /** In seconds: 136 years, which is past the last date of any plan. */
    private static final long HORIZON = 1L << 32;

    /** Times are hours from now. */
    QuotaUse plus(double start, double end, long gpus) {
        return plus(0, HORIZON, second(start), second(end), gpus);
    }

    long peakIn(double start, double end) {
        return Math.max(0, peakIn(0, HORIZON, second(start), second(end)));
    }

    private static long second(double hours) {
        return Math.max(0, Math.min(HORIZON, Math.round(hours * 3600)));
    }

    private QuotaUse plus(long from, long to, long start, long end, long gpus) {
        if (end <= from || to <= start || end <= start) {
            return this;
        }
        if (start <= from && to <= end) {
            return new QuotaUse(added + gpus, peak + gpus, earlier, later);
        }
        long middle = (from + to) / 2;
        QuotaUse first = requireNonNullElse(earlier, NONE).plus(from, middle, start, end, gpus);
        QuotaUse second = requireNonNullElse(later, NONE).plus(middle, to, start, end, gpus);
        return new QuotaUse(added, added + Math.max(first.peak, second.peak), first, second);
    }

    private long peakIn(long from, long to, long start, long end) {
        if (end <= from || to <= start) {
            // Below a node that adds GPUs, a part can count fewer than none, so 0 would not lose every comparison.
            return Long.MIN_VALUE / 2;
        }
        if ((start <= from && to <= end) || earlier == null || later == null) {
            return peak;
        }
        long middle = (from + to) / 2;
        return added + Math.max(earlier.peakIn(from, middle, start, end), later.peakIn(middle, to, start, end));
    }
}
