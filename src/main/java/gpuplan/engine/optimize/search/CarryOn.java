package gpuplan.engine.optimize.search;

import gpuplan.engine.optimize.problem.Candidate;
import gpuplan.engine.optimize.problem.CapacitySource;
import gpuplan.engine.optimize.problem.StartedPart;
import gpuplan.engine.schedule.ResolvedRun;
import java.util.ArrayList;
import java.util.List;

/** Offers a started job the rest of its hours where it is, without a break, extending each block that ends too soon. */
record CarryOn(Solution solution) {
    void offer(WorkToPlace work, StartedPart started, BestMove best) {
        List<List<PlannedRun>> groups = new ArrayList<>();
        List<Placement> replaced = new ArrayList<>();
        for (ResolvedRun running : started.running()) {
            PlannedRun run = work.workload().candidates.stream()
                    .filter(candidate -> candidate.source().carriesOn(running))
                    .map(candidate -> unbroken(candidate, started, running))
                    .filter(each -> work.holds(each) && isWhereItEnds(each))
                    .findFirst()
                    .orElse(null);
            if (run == null) {
                return;
            }
            // A block has one extension, which other work may have asked for already.
            List<Placement> extension = solution.draftsAt(run.candidate().source());
            replaced.addAll(extension);
            groups.add(extension.isEmpty() ? List.of(run) : extension.get(0).runsAnd(run));
        }
        if (!groups.isEmpty()) {
            best.offer(groups, replaced);
        }
    }

    private static PlannedRun unbroken(Candidate candidate, StartedPart started, ResolvedRun running) {
        long start = started.end();
        long held = start + candidate.seconds() + candidate.slack().worstCase();
        return new PlannedRun(
                candidate, running.gpus(), start, start + candidate.seconds(), held, held, false, true, null);
    }

    /** Of a block's idle time and its extension, whether the run is on the one in which it ends. */
    private static boolean isWhereItEnds(PlannedRun run) {
        CapacitySource source = run.candidate().source();
        return source.idle() == null
                || source.isExtension() == (run.heldUntil() > source.idle().usableEnd());
    }
}
