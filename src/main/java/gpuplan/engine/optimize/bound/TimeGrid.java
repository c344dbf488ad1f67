package gpuplan.engine.optimize.bound;

import gpuplan.model.time.EpochSpan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** All of time, cut into slots. The bound holds on any grid, and is tighter on a finer one. */
final class TimeGrid {
    /** Slot {@code i} runs from {@code edges[i]} to the next edge. */
    private final long[] edges;

    record Slot(int index, EpochSpan span) {}

    /** Cuts at no more than {@code most} moments, of which {@code first} may take two thirds before {@code others}. */
    TimeGrid(LongStream first, LongStream others, int most) {
        long[] chosen = someOf(first, most - most / 3);
        long[] rest = someOf(others.filter(moment -> Arrays.binarySearch(chosen, moment) < 0), most - chosen.length);
        edges = LongStream.concat(
                        LongStream.of(EpochSpan.ALWAYS.start(), EpochSpan.ALWAYS.end()),
                        LongStream.concat(Arrays.stream(chosen), Arrays.stream(rest)))
                .distinct()
                .sorted()
                .toArray();
    }

    /** At most so many of some moments, evenly picked and in order. */
    private static long[] someOf(LongStream moments, int most) {
        long[] all = moments.distinct().sorted().toArray();
        return all.length <= most
                ? all
                : IntStream.range(0, most)
                        .mapToLong(index -> all[(int) ((2L * index + 1) * all.length / (2L * most))])
                        .toArray();
    }

    int slotAt(long moment) {
        int found = Arrays.binarySearch(edges, moment);
        return found >= 0 ? found : -found - 2;
    }

    /** The whole slots that a span touches. */
    List<Slot> slotsIn(EpochSpan span) {
        List<Slot> slots = new ArrayList<>();
        for (int index = slotAt(span.start()); span.length() > 0 && edges[index] < span.end(); index++) {
            slots.add(new Slot(index, new EpochSpan(edges[index], edges[index + 1])));
        }
        return slots;
    }
}
