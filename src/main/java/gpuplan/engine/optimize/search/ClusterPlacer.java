package gpuplan.engine.optimize.search;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.optimize.problem.Candidate;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.time.CapacityProfile;
import gpuplan.model.time.EpochSpan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.ToLongFunction;

/** Offers a job the idle GPUs of several reservations at once, where those are one cluster. */
record ClusterPlacer(Solution solution) {
    /** For each cluster, offers the earliest start that fits, or the latest if {@code late}, and the present start. */
    void offer(WorkToPlace work, List<Candidate> cluster, boolean late, BestMove best) {
        PlannedRun whole = work.earliestRun(cluster.get(0));
        if (!work.holds(whole) || work.leastWeight(cluster.get(0)) >= best.toBeat()) {
            return;
        }
        solution.countStep();
        long length = whole.heldUntil() - whole.start();
        long last = whole.start() + work.window().end() - whole.slackEnd();
        NavigableSet<Long> starts = new TreeSet<>(List.of(whole.start()));
        for (Candidate member : cluster) {
            for (CapacityProfile.Level level : free(member).levelsIn(whole.start(), last + length)) {
                if (level.free() > 0) {
                    starts.add(work.workload().startFrom(level.start()));
                    starts.add(EpochSpan.roundDown(level.end() - length, EpochSpan.MINUTE));
                }
            }
        }
        NavigableSet<Long> inTime = starts.subSet(whole.start(), true, last, true);
        for (long start : late ? inTime.descendingSet() : inTime) {
            if (offerAt(whole.startingAt(start), cluster, best)) {
                break;
            }
        }
        for (ResolvedRun run : work.workload().currentRuns) {
            PlannedRun unmoved = whole.startingAt(run.start().getEpochSecond());
            if (work.holds(unmoved)) {
                offerAt(unmoved, cluster, best);
            }
        }
    }

    /** Uses the reservations with the most room first, so that the job spans as few as it can. */
    private boolean offerAt(PlannedRun whole, List<Candidate> cluster, BestMove best) {
        ToLongFunction<Candidate> room = member -> Math.max(0, free(member).leastIn(whole.start(), whole.heldUntil()));
        long all = 0;
        for (Candidate member : cluster) {
            all += room.applyAsLong(member);
        }
        if (all < whole.gpus()) {
            return false;
        }
        List<List<PlannedRun>> groups = new ArrayList<>();
        int left = whole.gpus();
        for (Candidate member : cluster.stream()
                .sorted(Comparator.comparingLong(room).reversed())
                .toList()) {
            int gpus = (int) Math.min(left, room.applyAsLong(member));
            if (gpus > 0) {
                groups.add(List.of(whole.on(member).using(gpus, groups.isEmpty())));
                left -= gpus;
            }
        }
        return best.offer(groups, List.of());
    }

    private CapacityProfile free(Candidate member) {
        return solution.free(requireNonNull(member.source().idle()).resource());
    }
}
