package gpuplan.engine.fallback;

import gpuplan.engine.odds.RunShare;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.PlacementRemoval;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Fallback;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.edit.RemoveItems;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Moves workloads that have lost their planned capacity on to their next fallbacks, as of now. */
public final class FallThrough {
    private FallThrough() {}

    /**
     * The ids of the workloads that lose their capacity when a chain's planned run falls through. An unbooked
     * reservation is lost to all of its workloads. A booking stays, so only the chain's own workload leaves it.
     */
    public static List<String> affected(Schedule schedule, FallbackChain chain) {
        ResolvedReservation extension = chain.awaitedExtension().orElse(null);
        if (extension != null) {
            return workloadsNeeding(schedule, extension);
        }
        ResolvedReservation lost = chain.planned().reservation();
        return lost == null || lost.stated().isLocked()
                ? List.of(chain.workload().id())
                : schedule.runsOn(lost).stream()
                        .map(run -> run.workload().id())
                        .distinct()
                        .toList();
    }

    /**
     * The plan after a chain's planned run fell through. Work with no fallback left is unplaced. The other runs of a pool,
     * a series or a layered service stay.
     */
    public static Plan of(Schedule schedule, FallbackChain chain) {
        PlanningInputs inputs = schedule.inputs();
        ResolvedReservation extension = chain.awaitedExtension().orElse(null);
        if (extension != null) {
            return withoutExtension(schedule, extension);
        }
        ResolvedReservation lost = chain.planned().reservation();
        return lost == null || lost.stated().isLocked()
                ? moved(inputs, List.of(chain.planned()), List.of())
                : moved(inputs, schedule.runsOn(lost), List.of(lost.id()));
    }

    private static List<String> workloadsNeeding(Schedule schedule, ResolvedReservation extension) {
        return schedule.runsOn(extension).stream()
                .filter(run -> schedule.supply()
                        .piecesNeededUntil(extension, run.end())
                        .contains(extension))
                .map(run -> run.workload().id())
                .distinct()
                .toList();
    }

    /** Removes a refused extension. The block stays, and each run that outlasts it goes on to its next fallback. */
    private static Plan withoutExtension(Schedule schedule, ResolvedReservation extension) {
        PlanningInputs inputs = schedule.inputs();
        RemoveItems removal = new RemoveItems(extension.id());
        Set<String> gone = removal.removedFrom(inputs.plan());
        // A run that names the extension would be removed with it, before its work could be moved.
        UnaryOperator<Run> onTheBlock =
                run -> gone.contains(run.reservation()) ? run.movedTo(extension.firstPieceId()) : run;
        Plan plan = removal.applyTo(inputs.plan().withEachWorkload(workload -> workload.withEachRun(onTheBlock)));
        for (String id : workloadsNeeding(schedule, extension)) {
            PlanningInputs left = inputs.with(plan);
            ResolvedWorkload resolved = new Schedule(left).workload(id);
            plan = RunShare.divides(resolved)
                    ? ShareMove.beyond(left, resolved, extension.firstPieceId())
                    : resolved.runs().stream()
                            .filter(run -> !run.outside().isZero())
                            .findFirst()
                            .map(run -> outgrown(left, resolved, run))
                            .orElse(plan);
        }
        return plan;
    }

    /**
     * The plan after a job's run that outlasts its reservation has gone on to its next fallback. With checkpoints, only the
     * hours that do not fit move. Without them the whole run moves, unless it has started or no fallback can take it.
     */
    public static Plan outgrown(PlanningInputs inputs, ResolvedWorkload workload, ResolvedRun run) {
        Plan plan = inputs.plan();
        String id = run.workload().id();
        Duration covered = SideBySide.with(workload, run).stream()
                .map(part -> Window.totalLength(part.counted()))
                .min(Comparator.naturalOrder())
                .orElseThrow();
        if (covered.toMinutes() == 0) {
            return moved(inputs, List.of(run), List.of());
        }
        if (run.workload().canPause()) {
            List<Run> fitting = workload.runs().stream()
                    .map(each ->
                            each.start().equals(run.start()) ? each.stated().lasting(Hours.of(covered)) : each.stated())
                    .toList();
            return onNextStep(inputs.with(new PutItem(run.workload().withRuns(fitting)).applyTo(plan)), id);
        }
        if (workload.hasStarted(inputs.now())) {
            return plan;
        }
        Plan moved = moved(inputs, List.of(run), List.of());
        return moved.workload(id).orElseThrow().runs().isEmpty() ? plan : moved;
    }

    /**
     * Removes the lost runs and reservations, and places the work that this leaves undone on each workload's next
     * fallback. A job keeps its runs from before the first lost one. A pool, a series or a layered service keeps all its other runs.
     */
    public static Plan moved(
            PlanningInputs inputs, Collection<ResolvedRun> lostRuns, Collection<String> lostReservations) {
        Map<String, Instant> lostFrom = new LinkedHashMap<>();
        Map<String, List<ResolvedRun>> lostByWorkload = lostRuns.stream()
                .collect(Collectors.groupingBy(run -> run.workload().id(), LinkedHashMap::new, Collectors.toList()));
        Schedule schedule = new Schedule(inputs);
        Plan plan = inputs.plan();
        for (List<ResolvedRun> lost : lostByWorkload.values()) {
            ResolvedWorkload workload = schedule.workload(lost.get(0).workload().id());
            if (RunShare.divides(workload)) {
                plan = ShareMove.of(inputs.with(plan), workload, lost, lostReservations);
            } else {
                lost.forEach(run -> lostFrom.merge(workload.id(), run.start(), Instants::earlier));
            }
        }
        for (Map.Entry<String, Instant> lost : lostFrom.entrySet()) {
            plan = PlacementRemoval.from(
                            lost.getValue(),
                            inputs.with(plan),
                            plan.workload(lost.getKey()).orElseThrow())
                    .edit()
                    .applyTo(plan);
        }
        plan = Edit.all(lostReservations.stream().map(RemoveItems::new).toList())
                .applyTo(plan);
        for (Workload workload : inputs.plan().inOrderOfWork()) {
            if (lostFrom.containsKey(workload.id())) {
                plan = onNextStep(inputs.with(plan), workload.id());
            }
        }
        return plan;
    }

    /**
     * Places the work that no run covers on the first fallback that can be taken within quota. That fallback and those
     * before it leave the chain.
     */
    public static Plan onNextStep(PlanningInputs inputs, String workloadId) {
        Market market = Market.of(inputs);
        ResolvedWorkload workload = market.schedule().workload(workloadId);
        return workload.hasWorkLeft()
                ? onNextStep(market, Demand.leftBy(market.schedule(), workload)).orElse(inputs.plan())
                : inputs.plan();
    }

    /** The same for some demand; empty if no fallback can take it. */
    public static Optional<Plan> onNextStep(Market market, Demand demand) {
        Plan plan = market.inputs().plan();
        List<Fallback> fallbacks = demand.workload().fallbacks();
        for (int index = 0; index < fallbacks.size(); index++) {
            FallbackStep step = FallbackStep.of(market, demand, index + 1, fallbacks.get(index));
            if (step.canBeTakenNow()) {
                Plan placed = step.sized().edit(plan).applyTo(plan);
                List<Fallback> rest = fallbacks.subList(step.number(), fallbacks.size());
                Workload onIt = placed.workload(demand.workload().id()).orElseThrow();
                return Optional.of(new PutItem(onIt.withFallbacks(rest)).applyTo(placed));
            }
        }
        return Optional.empty();
    }
}
