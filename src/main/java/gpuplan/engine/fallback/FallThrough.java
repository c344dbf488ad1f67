package gpuplan.engine.fallback;

import gpuplan.engine.eligibility.Code;
import gpuplan.engine.offers.Clearing;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Market;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutWorkload;
import gpuplan.model.edit.RemoveReservation;
import gpuplan.model.plan.Fallback;
import gpuplan.model.plan.InvalidValueException;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.Workload;
import java.util.Collection;
import java.util.List;

/** Moves workloads on to their next steps, as of now. */
public final class FallThrough {
    private FallThrough() {}

    /** Everybody who loses their capacity with a workload: those on a reservation get it or lose it together, unless it is booked. */
    public static List<String> affected(Schedule schedule, Chain chain) {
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
        Holding lost = chain.planned().holding();
        if (lost == null || lost.reservation().isLocked()) {
            return moved(situation, affected(market.schedule(), chain), List.of());
        }
        return moved(situation, affected(market.schedule(), chain), List.of(lost.id()));
    }

    /** Takes some reservations out of the plan, and puts what some workloads have left to do on their next steps. */
    public static Plan moved(Situation situation, Collection<String> workloadIds, Collection<String> lostReservations) {
        Plan plan = situation.plan();
        for (String id : workloadIds) {
            plan = Clearing.of(situation.with(plan), plan.workload(id).orElseThrow())
                    .edit()
                    .applyTo(plan);
        }
        plan = Edit.all(lostReservations.stream().map(RemoveReservation::new).toList())
                .applyTo(plan);
        for (Workload workload : situation.plan().inOrderOfWork()) {
            if (workloadIds.contains(workload.id())) {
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
