package gpuplan.engine.fallback;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.offers.Market;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Fallback;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Window;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** Moves the lost runs of a pool, a recurring job or a layered service to its fallbacks, one {@link RunShare} at a time. */
final class ShareMove {

    private ShareMove() {}

    /**
     * The plan with each lost run's share on the first fallback that can take it, or else unplaced. The fallbacks up to the
     * last one taken leave the chain.
     */
    static Plan of(
            PlanningInputs inputs,
            ResolvedWorkload workload,
            List<ResolvedRun> lost,
            Collection<String> lostReservations) {
        String id = workload.id();
        Plan plan = new PutItem(FixedRuns.of(workload)).applyTo(inputs.plan());
        int stepsUsed = 0;
        // From the end of the list, so that a run which becomes two does not renumber those still to be moved.
        for (int index : positionsOf(workload, lost)) {
            Market market = Market.of(inputs.with(plan));
            ResolvedWorkload resolved = market.schedule().workload(id);
            FallbackChain chain =
                    FallbackChain.forShare(market, resolved, resolved.run(index).orElseThrow());
            FallbackStep step = chain.stepsToTry().stream()
                    .filter(each -> !chain.isFinished() && each.canBeTakenNow())
                    .filter(each -> each.sized().idleIn() == null
                            || !lostReservations.contains(
                                    requireNonNull(each.sized().idleIn()).id()))
                    .findFirst()
                    .orElse(null);
            stepsUsed = Math.max(stepsUsed, step == null ? 0 : step.number());
            plan = (step == null
                            ? new PutItem(chain.demand().workload())
                            : step.sized().edit(plan))
                    .applyTo(plan);
        }
        List<Fallback> fallbacks = workload.stated().fallbacks();
        Workload moved = plan.workload(id).orElseThrow();
        return new PutItem(moved.withFallbacks(fallbacks.subList(stepsUsed, fallbacks.size()))).applyTo(plan);
    }

    /** The highest first. Runs that lie side by side move together, under the first one's position. */
    private static List<Integer> positionsOf(ResolvedWorkload workload, List<ResolvedRun> lost) {
        return lost.stream()
                .filter(run -> !run.window().isEmpty())
                .map(run -> FixedRuns.positionOf(
                        workload, SideBySide.with(workload, run).get(0)))
                .distinct()
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    /** The plan after a workload has lost what its runs would do beyond the end of one reservation. */
    static Plan beyond(PlanningInputs inputs, ResolvedWorkload workload, String reservationId) {
        Schedule schedule = new Schedule(inputs);
        ResolvedWorkload fixed = schedule.layOut(FixedRuns.of(workload));
        Instant end = schedule.supply()
                .usableSpan(schedule.supply().reservation(reservationId))
                .end();
        Predicate<ResolvedRun> outlasts = run -> run.reservation() != null
                && run.reservation().firstPieceId().equals(reservationId)
                && run.end().isAfter(end);
        List<ResolvedRun> toSplit = fixed.runs().stream()
                .filter(outlasts)
                .flatMap(run -> SideBySide.with(fixed, run).stream())
                .distinct()
                .toList();
        Workload split = SideBySide.replaced(fixed.stated(), toSplit, run -> splitAt(run, end));
        ResolvedWorkload parts = schedule.layOut(split);
        return of(
                inputs.with(new PutItem(split).applyTo(inputs.plan())),
                parts,
                parts.runs().stream().filter(outlasts).toList(),
                List.of(reservationId));
    }

    /** A series is cut before the first occurrence that would not finish by the moment. */
    private static List<Run> splitAt(ResolvedRun run, Instant end) {
        Instant cut = !run.repeats()
                ? end
                : run.stretches().stream()
                        .filter(stretch -> stretch.end().isAfter(end))
                        .map(Window::start)
                        .findFirst()
                        .orElse(end);
        return cut.isAfter(run.start()) ? run.splitAt(cut) : List.of(run.stated());
    }
}
