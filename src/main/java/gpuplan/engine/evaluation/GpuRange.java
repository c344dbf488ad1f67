package gpuplan.engine.evaluation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The GPUs of a {@link GpuStack} numbered from {@code from} up to {@code to}, counting from 0 at the bottom. */
record GpuRange(long from, long to) {

    private static final Comparator<GpuRange> UPWARDS = Comparator.comparingLong(GpuRange::from);

    /** In order, with ranges that touch or overlap made into one. */
    static List<GpuRange> joined(List<GpuRange> some, List<GpuRange> more) {
        List<GpuRange> ranges = new ArrayList<>(some);
        ranges.addAll(more);
        ranges.sort(UPWARDS);
        List<GpuRange> joined = new ArrayList<>();
        for (GpuRange range : ranges) {
            int last = joined.size() - 1;
            if (last >= 0 && range.from() <= joined.get(last).to()) {
                joined.set(
                        last,
                        new GpuRange(
                                joined.get(last).from(),
                                Math.max(joined.get(last).to(), range.to())));
            } else {
                joined.add(range);
            }
        }
        return joined;
    }

    /** From the bottom up. The last gap has no top. */
    static List<GpuRange> gapsIn(List<GpuRange> ranges) {
        List<GpuRange> free = new ArrayList<>();
        long from = 0;
        for (GpuRange range : ranges) {
            if (range.from() > from) {
                free.add(new GpuRange(from, range.from()));
            }
            from = range.to();
        }
        free.add(new GpuRange(from, Long.MAX_VALUE));
        return free;
    }

    /** So many GPUs, from the front of a list of gaps. */
    static List<GpuRange> firstOf(List<GpuRange> free, long gpus) {
        List<GpuRange> ranges = new ArrayList<>();
        long left = gpus;
        for (int index = 0; left > 0; index++) {
            GpuRange gap = free.get(index);
            long part = Math.min(left, gap.to() - gap.from());
            ranges.add(new GpuRange(gap.from(), gap.from() + part));
            left -= part;
        }
        return ranges;
    }
}
