package gpuplan.engine.optimize.search;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.optimize.problem.CapacitySource;
import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.validation.Limits;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** So many nodes over a stretch of time. */
record Shape(int nodes, long start, long end) {
    /** The smallest reservation that a source sells which holds some runs at their times; null if there is none. */
    static @Nullable Shape covering(CapacitySource source, List<PlannedRun> runs) {
        long first = Long.MAX_VALUE;
        long last = Long.MIN_VALUE;
        for (PlannedRun run : runs) {
            first = Math.min(first, run.start());
            last = Math.max(last, run.heldUntil());
        }
        long peak = PlannedRun.peak(runs);
        int nodes = source.nodesFor((int) Math.min(peak, Limits.GPUS));
        long start = source.startBy(first);
        boolean extension = source.isExtension();
        if ((long) nodes * source.machine().gpus() < peak
                || (!extension && (start < source.firstStart() || start > first))
                || (extension && last <= requireNonNull(source.idle()).usableEnd())) {
            return null;
        }
        return SaleableShapes.shortestFor(
                        source.terms(), Instant.ofEpochSecond(start), Duration.ofSeconds(last - start))
                .map(sold -> new Shape(nodes, start, sold.end().getEpochSecond()))
                .orElse(null);
    }

    double nodeHours() {
        return nodes * (double) (end - start) / EpochSpan.HOUR;
    }
}
