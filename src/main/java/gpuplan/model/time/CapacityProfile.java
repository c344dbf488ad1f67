package gpuplan.model.time;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * How many GPUs, nodes or other units are free over time: a step function of whole seconds. Unlike a {@link Load}, it
 * is cheap to change between questions, which auto-plan and the simulation do all the time.
 */
public final class CapacityProfile {
    /** {@code levels[i]} holds from {@code times[i]} until the next time. */
    private long[] times;

    private long[] levels;
    private int size;

    public record Level(long start, long end, long free) {}

    public CapacityProfile(long level) {
        this(new long[] {Long.MIN_VALUE}, new long[] {level}, 1);
    }

    private CapacityProfile(long[] times, long[] levels, int size) {
        this.times = times;
        this.levels = levels;
        this.size = size;
    }

    public CapacityProfile copy() {
        return new CapacityProfile(times.clone(), levels.clone(), size);
    }

    /** Takes a load off what is free, widening each step to whole seconds. Returns this profile. */
    public CapacityProfile subtract(List<Load.Step> load) {
        for (Load.Step step : load) {
            EpochSpan span = EpochSpan.around(step.window());
            add(span.start(), span.end(), -step.count());
        }
        return this;
    }

    private int stepAt(long time) {
        int found = Arrays.binarySearch(times, 0, size, time);
        return found >= 0 ? found : -found - 2;
    }

    private long endOf(int step) {
        return step + 1 < size ? times[step + 1] : Long.MAX_VALUE;
    }

    public void add(long start, long end, long amount) {
        if (start >= end) {
            return;
        }
        int first = split(start);
        int after = split(end);
        for (int step = first; step < after; step++) {
            levels[step] += amount;
        }
        merge(after);
        merge(first);
    }

    private int split(long time) {
        int step = stepAt(time);
        if (times[step] == time) {
            return step;
        }
        if (size == times.length) {
            times = Arrays.copyOf(times, 2 * size);
            levels = Arrays.copyOf(levels, 2 * size);
        }
        System.arraycopy(times, step, times, step + 1, size - step);
        System.arraycopy(levels, step, levels, step + 1, size - step);
        times[step + 1] = time;
        size++;
        return step + 1;
    }

    private void merge(int step) {
        if (levels[step] == levels[step - 1]) {
            System.arraycopy(times, step + 1, times, step, size - step - 1);
            System.arraycopy(levels, step + 1, levels, step, size - step - 1);
            size--;
        }
    }

    public long leastIn(long start, long end) {
        long least = Long.MAX_VALUE;
        for (int step = stepAt(start); step < size && times[step] < end; step++) {
            least = Math.min(least, levels[step]);
        }
        return least;
    }

    /** The longest stretches inside a span throughout which at least {@code amount} is free. */
    public List<EpochSpan> gaps(EpochSpan within, long amount) {
        List<EpochSpan> gaps = new ArrayList<>(2);
        int step = stepAt(within.start());
        while (step < size && times[step] < within.end()) {
            int first = step;
            while (step < size && times[step] < within.end() && levels[step] >= amount) {
                step++;
            }
            if (step > first) {
                gaps.add(
                        new EpochSpan(Math.max(within.start(), times[first]), Math.min(within.end(), endOf(step - 1))));
            }
            step++;
        }
        return gaps;
    }

    public List<EpochSpan> gaps(List<EpochSpan> within, long amount) {
        List<EpochSpan> gaps = new ArrayList<>(2);
        within.forEach(span -> gaps.addAll(gaps(span, amount)));
        return gaps;
    }

    public List<Level> levelsIn(long start, long end) {
        List<Level> found = new ArrayList<>();
        for (int step = stepAt(start); step < size && times[step] < end; step++) {
            found.add(new Level(Math.max(start, times[step]), Math.min(end, endOf(step)), levels[step]));
        }
        return found;
    }
}
