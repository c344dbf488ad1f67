package gpuplan.engine.fallback;

import gpuplan.engine.eligibility.Code;
import gpuplan.engine.offers.Clearing;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Market;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutWorkload;
import gpuplan.model.edit.RemoveReservation;
import gpuplan.model.plan.Fallback;
import gpuplan.model.plan.InvalidValueException;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.Run;
import gpuplan.model.plan.Workload;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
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
    public static List<String> affected(Schedule schedule, Chain chain) {
        Holding extension = chain.awaitedExtension().orElse(null);
        if (extension != null) {
            return needing(schedule, extension);
        }
        Holding lost = chain.planned().holding();
        return lost == null || lost.reservation().isLocked()
                ? List.of(chain.workload().id())
                : schedule.staysOn(lost).stream()
                        .map(stay -> stay.workload().id())
                        .distinct()
                        .toList();
    }

    /** The plan once a workload's planned capacity has turned out not to be had. Whoever has no step left is unplaced. */
    public static Plan of(Situation situation, String workloadId) {
        Market market = Market.of(situation);
        Chain chain = Chain.of(market, market.schedule().progress(workloadId))
                .orElseThrow(() -> new InvalidValueException("", "It has no run that could fall through."));
        Holding extension = chain.awaitedExtension().orElse(null);
        if (extension != null) {
            return withoutExtension(market.schedule(), extension);
        }
        Holding lost = chain.planned().holding();
        return lost == null || lost.reservation().isLocked()
                ? moved(situation, List.of(chain.planned()), List.of())
                : moved(situation, market.schedule().staysOn(lost), List.of(lost.id()));
    }

    private static List<String> needing(Schedule schedule, Holding extension) {
        return schedule.staysOn(extension).stream()
                .filter(stay -> schedule.supply()
                        .piecesNeededUntil(extension, stay.window().end())
                        .contains(extension))
                .map(stay -> stay.workload().id())
                .distinct()
                .toList();
    }

    /** The block stays, and the work that outlasts it goes on to its next step. */
    private static Plan withoutExtension(Schedule schedule, Holding extension) {
        Situation situation = schedule.situation();
        RemoveReservation removal = new RemoveReservation(extension.id());
        Set<String> gone = removal.removedFrom(situation.plan());
        // A run that names the extension would be removed with it, before its work could be moved.
        Plan plan = removal.applyTo(situation
                .plan()
                .with(copy -> copy.workloads = copy.workloads.stream()
                        .map(workload -> workload.withRuns(workload.runs().stream()
                                .map(run -> gone.contains(run.reservation())
                                        ? Run.on(extension.chain(), run.start())
                                                .lasting(run.hours())
                                                .using(run.gpus())
                                        : run)
                                .toList()))
                        .toList()));
        for (String id : needing(schedule, extension)) {
            Situation left = situation.with(plan);
            Progress progress = new Schedule(left).progress(id);
            plan = progress.stays().stream()
                    .filter(stay -> !stay.outside().isZero())
                    .findFirst()
                    .map(stay -> outgrown(left, progress, stay))
                    .orElse(plan);
        }
        return plan;
    }

    /**
     * The plan once a run that outlasts its reservation has gone on to its next step. With checkpoints only the hours that do not fit move. Without them
     * it moves whole, or stays as it is if it has started or has nowhere to go.
     */
    public static Plan outgrown(Situation situation, Progress progress, Stay stay) {
        Plan plan = situation.plan();
        String id = stay.workload().id();
        Duration covered = Window.totalLength(stay.counted());
        if (covered.toMinutes() == 0) {
            return moved(situation, List.of(stay), List.of());
        }
        if (stay.workload().checkpoints()) {
            List<Run> fitting = progress.stays().stream()
                    .map(each -> each.window().start().equals(stay.window().start())
                            ? each.run().lasting(Hours.of(covered))
                            : each.run())
                    .toList();
            return onNextStep(situation.with(new PutWorkload(stay.workload().withRuns(fitting)).applyTo(plan)), id);
        }
        if (progress.hasStarted(situation.now())) {
            return plan;
        }
        Plan moved = moved(situation, List.of(stay), List.of());
        return moved.workload(id).orElseThrow().runs().isEmpty() ? plan : moved;
    }

    /** Takes some runs and reservations out of the plan, and puts what their workloads then have left to do on their next steps. Earlier runs stay. */
    public static Plan moved(Situation situation, Collection<Stay> lostRuns, Collection<String> lostReservations) {
        Map<String, Instant> lostFrom = new LinkedHashMap<>();
        lostRuns.forEach(
                stay -> lostFrom.merge(stay.workload().id(), stay.window().start(), Instants::earlier));
        Plan plan = situation.plan();
        for (Map.Entry<String, Instant> lost : lostFrom.entrySet()) {
            plan = Clearing.from(
                            lost.getValue(),
                            situation.with(plan),
                            plan.workload(lost.getKey()).orElseThrow())
                    .edit()
                    .applyTo(plan);
        }
        plan = Edit.all(lostReservations.stream().map(RemoveReservation::new).toList())
                .applyTo(plan);
        for (Workload workload : situation.plan().inOrderOfWork()) {
            if (lostFrom.containsKey(workload.id())) {
                plan = onNextStep(situation.with(plan), workload.id());
            }
        }
        return plan;
    }

    /** Places the work that no run covers on the first step that can be taken within quota, and strikes that and those before it from the chain. */
    public static Plan onNextStep(Situation situation, String workloadId) {
        Market market = Market.of(situation);
        Progress progress = market.schedule().progress(workloadId);
        List<Fallback> fallbacks = progress.workload().fallbacks();
        for (int index = 0; index < fallbacks.size() && progress.hasWorkLeft(); index++) {
            Step step = Step.of(market, Demand.leftBy(market.schedule(), progress), index + 1, fallbacks.get(index));
            if (step.canBeTaken() && !step.sized().has(Code.OVER_QUOTA)) {
                Plan placed = step.sized().edit(situation.plan()).applyTo(situation.plan());
                return new PutWorkload(placed.workload(workloadId)
                                .orElseThrow()
                                .with(copy -> copy.fallbacks = fallbacks.subList(step.number(), fallbacks.size())))
                        .applyTo(placed);
            }
        }
        return situation.plan();
    }
}
