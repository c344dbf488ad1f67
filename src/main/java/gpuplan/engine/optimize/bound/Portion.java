package gpuplan.engine.optimize.bound;

import gpuplan.model.time.CapacityProfile;
import gpuplan.model.time.CapacityProfile.Level;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.util.Lists;
import java.util.List;

/**
 * Work that the bound lets run anywhere in its room, at any width and on any number of sources at once.
 *
 * @param room the most GPUs that it can use over time, in order of start
 * @param gpuSeconds its size on the workload's own accelerator
 * @param isWork whether faster GPUs do it in fewer GPU-seconds, which is not so for a service or a standing floor
 */
record Portion(List<Level> room, double gpuSeconds, boolean isWork) {
    /** Work that needs all of its room. */
    static Portion filling(List<Level> room) {
        return new Portion(
                room, room.stream().mapToDouble(Portion::gpuSecondsOf).sum(), false);
    }

    static double gpuSecondsOf(Level level) {
        return (double) Math.max(0, level.free()) * (level.end() - level.start());
    }

    EpochSpan span() {
        return new EpochSpan(room.get(0).start(), Lists.last(room).end());
    }

    double gpuSecondsOn(Way way) {
        return isWork ? gpuSeconds / way.speed() : gpuSeconds;
    }

    /** The most GPU-seconds that it can use in a span. */
    double roomIn(EpochSpan span) {
        return room.stream()
                .mapToDouble(level -> (double) level.free() * span.overlap(level.start(), level.end()))
                .sum();
    }

    /** The same, where only so many GPUs are to be had. */
    double roomIn(EpochSpan span, CapacityProfile gpus) {
        double sum = 0;
        for (Level wanted : room) {
            if (span.overlap(wanted.start(), wanted.end()) > 0) {
                for (Level had :
                        gpus.levelsIn(Math.max(span.start(), wanted.start()), Math.min(span.end(), wanted.end()))) {
                    sum += (double) Math.max(0, Math.min(wanted.free(), had.free())) * (had.end() - had.start());
                }
            }
        }
        return sum;
    }
}
