package gpuplan.engine.optimize.explain;

import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.optimize.problem.Candidate;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.engine.optimize.problem.Need;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.EpochSpan;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;

/** The obstacles that only started work, a pool or a recurring job can meet. */
final class KindObstacles {
    private KindObstacles() {}

    /** {@code window} is the time that its dates, its forerunners and its followers leave it. */
    static Optional<Objection> of(MovableWorkload workload, EpochSpan window, ZoneId zone) {
        if (!workload.mayStartAnew()) {
            return because(
                    FindingCode.OUTSIDE_RESERVATION,
                    "It has started and keeps no checkpoints, and there is no room for it to carry on where it is.");
        }
        if (workload.need instanceof Need.Series series) {
            return ofSeries(workload, series, window, zone);
        }
        if (workload.candidates.isEmpty()) {
            return Optional.empty();
        }
        if (workload.need instanceof Need.Pool pool) {
            return ofPool(workload, pool, window);
        }

        return workload.isBegun()
                ? because(
                        FindingCode.MISSES_DEADLINE,
                        "It has started, and no GPUs can be had in time for the rest of it.")
                : Optional.empty();
    }

    private static Optional<Objection> ofSeries(
            MovableWorkload workload, Need.Series series, EpochSpan window, ZoneId zone) {
        if (series.slots().isEmpty()) {
            return because(FindingCode.UNPLACED, "No occurrence is left between its dates.");
        }
        long fastest =
                workload.candidates.stream().mapToLong(Candidate::seconds).min().orElse(0);
        return series.slots().stream()
                .filter(slot ->
                        Math.max(slot.starts().get(0), window.start()) + fastest > Math.min(slot.due(), window.end()))
                .findFirst()
                .flatMap(slot -> because(
                        FindingCode.MISSES_DEADLINE,
                        "Its occurrence of "
                                + Dates.day(Instant.ofEpochSecond(slot.starts().get(0)), zone)
                                + (slot.starts().get(0) < window.start()
                                                && !workload.stated.after().isEmpty()
                                        ? " comes before the work that it follows has ended."
                                        : " cannot end in time.")));
    }

    private static Optional<Objection> ofPool(MovableWorkload workload, Need.Pool pool, EpochSpan window) {
        if (pool.fixedStart().orElse(window.start()) < window.start()) {
            return because(FindingCode.BELOW_FLOOR, "Its floor is needed before the work that it follows has ended.");
        }
        long fastest =
                workload.candidates.stream().mapToLong(Candidate::seconds).min().orElse(0);
        return fastest > window.length()
                ? because(
                        FindingCode.MISSES_DEADLINE,
                        "Too little time is left for all of it on at most " + Words.count(workload.gpus, "GPU") + ".")
                : because(FindingCode.UNPLACED, "Too few GPUs that it may use can be had between its dates.");
    }

    private static Optional<Objection> because(FindingCode code, String sentence) {
        return Optional.of(new Objection(code, sentence));
    }
}
