package gpuplan.engine.risk;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.odds.RunShare;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.util.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Fills a service again after one of its runs got no GPUs. The runs listed after that one take, up to their own GPUs,
 * what it leaves: overflow on demand widens to cover a refused base.
 */
final class Refill {
    private Refill() {}

    /** The plan without what the run has still to supply; empty if no later run would take any of that. */
    static Optional<Evaluation> without(Evaluation evaluation, ResolvedRun lost) {
        Schedule schedule = evaluation.schedule();
        Workload service = lost.workload();
        List<ResolvedRun> later = Lists.without(
                schedule.workload(service.id()).runs(),
                run -> run.index() <= lost.index() || !run.window().overlaps(lost.window()));
        if (later.isEmpty() || !service.requirement().spansItsDates()) {
            return Optional.empty();
        }
        Run kept = keptOf(schedule, lost, later.get(0));
        ResolvedWorkload refilled =
                schedule.layOut(service.withRuns(Lists.splice(service.runs(), lost.index(), List.of(kept))));
        boolean widens = later.stream()
                .anyMatch(
                        run -> !refilled.run(run.index()).orElseThrow().asked().equals(run.asked()));
        return widens
                ? Optional.of(Evaluation.of(
                        evaluation.inputs().with(new PutItem(refilled.stated()).applyTo(evaluation.plan()))))
                : Optional.empty();
    }

    /**
     * Refills are worked out when a trial first needs them, since a service can lose any set of its runs. Two threads
     * may work out the same one: sizing offers runs in parallel itself, and so must not hold a lock of the map.
     */
    static <T> T remembered(Map<Integer, T> known, int lostRun, Supplier<T> refill) {
        T found = known.get(lostRun);
        if (found == null) {
            found = refill.get();
            known.put(lostRun, found);
        }
        return found;
    }

    /**
     * What stays in the lost run's place: the GPUs that it holds already, or else the hours that it has run. A run's luck
     * goes by its place in the list, so one that has had nothing gives way to a run of no length. That is a copy of
     * another run, so that no data is moved for it.
     */
    private static Run keptOf(Schedule schedule, ResolvedRun lost, ResolvedRun other) {
        ResolvedRun held = RunShare.of(schedule, lost).held();
        return held != null
                ? held.stated()
                : lost.elapsed(schedule.now())
                        .orElseGet(() -> other.stated()
                                .recording(null)
                                .startingAt(schedule.plan().deadlineOf(lost.workload()))
                                .lasting(null));
    }
}
