package gpuplan.engine.fallback;

import gpuplan.engine.findings.FindingCode;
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
import gpuplan.model.edit.RemoveReservation;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.validation.InvalidValueException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Moves workloads on to their next steps, as of now. */
public final class FallThrough {
    private FallThrough() {}

    /** Everybody who loses their capacity with a workload: those on a reservation get it or lose it together, unless it is booked. */
    public static List<String> affected(Schedule schedule, FallbackChain chain) {
        ResolvedReservation extension = chain.awaitedExtension().orElse(null);
        if (extension != null) {
            return needing(schedule, extension);
        }
        ResolvedReservation lost = chain.planned().reservation();
        return lost == null || lost.stated().isLocked()
                ? List.of(chain.workload().id())
                : schedule.runsOn(lost).stream()
                        .map(run -> run.workload().id())
                        .distinct()
                        .toList();
    }

    /** The plan once a workload's planned capacity has turned out not to be had. Whoever has no step left is unplaced. */
    public static Plan of(PlanningInputs inputs, String workloadId) {
        Market market = Market.of(inputs);
        FallbackChain chain = FallbackChain.of(market, market.schedule().workload(workloadId))
                .orElseThrow(() -> new InvalidValueException("", "It has no run that could fall through."));
        ResolvedReservation extension = chain.awaitedExtension().orElse(null);
        if (extension != null) {
            return withoutExtension(market.schedule(), extension);
        }
        ResolvedReservation lost = chain.planned().reservation();
        return lost == null || lost.stated().isLocked()
                ? moved(inputs, List.of(chain.planned()), List.of())
                : moved(inputs, market.schedule().runsOn(lost), List.of(lost.id()));
    }

    private static List<String> needing(Schedule schedule, ResolvedReservation extension) {
        return schedule.runsOn(extension).stream()
                .filter(run -> schedule.supply()
                        .piecesNeededUntil(extension, run.window().end())
                        .contains(extension))
                .map(run -> run.workload().id())
                .distinct()
                .toList();
    }

    /** The block stays, and the work that outlasts it goes on to its next step. */
    private static Plan withoutExtension(Schedule schedule, ResolvedReservation extension) {
        PlanningInputs inputs = schedule.inputs();
        RemoveReservation removal = new RemoveReservation(extension.id());
        Set<String> gone = removal.removedFrom(inputs.plan());
        // A run that names the extension would be removed with it, before its work could be moved.
        Plan plan = removal.applyTo(inputs.plan()
                .with(copy -> copy.workloads(copy.workloads().stream()
                        .map(workload -> workload.withRuns(workload.runs().stream()
                                .map(run -> gone.contains(run.reservation())
                                        ? Run.on(extension.firstPieceId(), run.start())
                                                .lasting(run.hours())
                                                .using(run.gpus())
                                        : run)
                                .toList()))
                        .toList())));
        for (String id : needing(schedule, extension)) {
            PlanningInputs left = inputs.with(plan);
            ResolvedWorkload resolvedWorkload = new Schedule(left).workload(id);
            plan = resolvedWorkload.runs().stream()
                    .filter(resolvedRun -> !resolvedRun.outside().isZero())
                    .findFirst()
                    .map(resolvedRun -> outgrown(left, resolvedWorkload, resolvedRun))
                    .orElse(plan);
        }
        return plan;
    }

    /**
     * The plan once a run that outlasts its reservation has gone on to its next step. With checkpoints only the hours that do not fit move. Without them
     * it moves whole, or stays as it is if it has started or has nowhere to go.
     */
    public static Plan outgrown(PlanningInputs inputs, ResolvedWorkload workload, ResolvedRun run) {
        Plan plan = inputs.plan();
        String id = run.workload().id();
        Duration covered = Window.totalLength(run.counted());
        if (covered.toMinutes() == 0) {
            return moved(inputs, List.of(run), List.of());
        }
        if (run.workload().checkpoints()) {
            List<Run> fitting = workload.runs().stream()
                    .map(each -> each.window().start().equals(run.window().start())
                            ? each.stated().lasting(Hours.of(covered))
                            : each.stated())
                    .toList();
            return onNextStep(inputs.with(new PutItem(run.workload().withRuns(fitting)).applyTo(plan)), id);
        }
        if (workload.hasStarted(inputs.now())) {
            return plan;
        }
        Plan moved = moved(inputs, List.of(run), List.of());
        return moved.workload(id).orElseThrow().runs().isEmpty() ? plan : moved;
    }

    /** Takes some runs and reservations out of the plan, and puts what their workloads then have left to do on their next steps. Earlier runs stay. */
    public static Plan moved(
            PlanningInputs inputs, Collection<ResolvedRun> lostRuns, Collection<String> lostReservations) {
        Map<String, Instant> lostFrom = new LinkedHashMap<>();
        lostRuns.forEach(run -> lostFrom.merge(run.workload().id(), run.window().start(), Instants::earlier));
        Plan plan = inputs.plan();
        for (Map.Entry<String, Instant> lost : lostFrom.entrySet()) {
            plan = PlacementRemoval.from(
                            lost.getValue(),
                            inputs.with(plan),
                            plan.workload(lost.getKey()).orElseThrow())
                    .edit()
                    .applyTo(plan);
        }
        plan = Edit.all(lostReservations.stream().map(RemoveReservation::new).toList())
                .applyTo(plan);
        for (Workload workload : inputs.plan().inOrderOfWork()) {
            if (lostFrom.containsKey(workload.id())) {
                plan = onNextStep(inputs.with(plan), workload.id());
            }
        }
        return plan;
    }

    /** Places the work that no run covers on the first step that can be taken within quota, and strikes that and those before it from the chain. */
    public static Plan onNextStep(PlanningInputs inputs, String workloadId) {
        Market market = Market.of(inputs);
        ResolvedWorkload workload = market.schedule().workload(workloadId);
        List<Fallback> fallbacks = workload.stated().fallbacks();
        for (int index = 0; index < fallbacks.size() && workload.hasWorkLeft(); index++) {
            FallbackStep step = FallbackStep.of(
                    market, Demand.leftBy(market.schedule(), workload), index + 1, fallbacks.get(index));
            if (step.canBeTaken() && !step.sized().has(FindingCode.OVER_QUOTA)) {
                Plan placed = step.sized().edit(inputs.plan()).applyTo(inputs.plan());
                return new PutItem(placed.workload(workloadId)
                                .orElseThrow()
                                .with(copy -> copy.fallbacks(fallbacks.subList(step.number(), fallbacks.size()))))
                        .applyTo(placed);
            }
        }
        return inputs.plan();
    }
}
