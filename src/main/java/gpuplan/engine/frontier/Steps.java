package gpuplan.engine.frontier;

import static gpuplan.engine.frontier.Purchases.expenseOf;
import static gpuplan.engine.frontier.Purchases.saves;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The ways down from one rung of the {@link Ladder} to a cheaper one.
 *
 * @param top the plan with all of the work
 */
record Steps(Replanning replanning, Evaluation top, Money floor) {
    /** In a larger plan a rung gives up several workloads, so that there are about this many rungs. */
    private static final int MOST_RUNGS = 30;

    /** The plans that move only the work that saves most move 1, 2, and so on up to this many workloads. */
    private static final int MOST_PARTLY_MOVED = 4;

    /** Work moves only to save this share of the money above the floor, and more where no paid time was freed. */
    private static final BigDecimal WORTH_A_MOVE = new BigDecimal("0.002");

    private static final BigDecimal WORTH_PLANNING_AGAIN = new BigDecimal("0.02");

    /** {@code trimmed} is the workload whose purchases end ever sooner on the way down to it; "" if there is none. */
    record Step(Evaluation plan, String trimmed) {}

    /** Before any work goes, the plan saves what it can without. Before a priority's work goes, it takes paid time. */
    List<Step> entering(Evaluation last, Priority level) {
        if (level == Priority.COULD) {
            return keepingAllWork(last);
        }
        Evaluation cheaper = replanning.displaceable(last, level).isEmpty()
                ? last
                : replanning.repacked(last, level, worthAMove(), any -> true);
        return saves(last, cheaper) ? List.of(new Step(replanning.refilled(cheaper, last), "")) : List.of();
    }

    /** Ever cheaper plans of the same work, with ever more of it moved, so that a small cut moves little. */
    private List<Step> keepingAllWork(Evaluation last) {
        Money worthIt = shareOfRange(WORTH_PLANNING_AGAIN);
        Evaluation tidy = replanning.purchases().after(last, Map.of());
        Evaluation cheapest =
                replanning.wasPlanned() ? replanning.repacked(tidy, Priority.COULD, worthIt, any -> true) : tidy;
        List<String> savers = tidy.plan().workloads().stream()
                .filter(each ->
                        !each.equals(cheapest.schedule().workload(each.id()).stated()))
                .map(Workload::id)
                .sorted(Comparator.comparing(id -> cheapest.ledger()
                        .costOfWorkload(id)
                        .minus(tidy.ledger().costOfWorkload(id))
                        .known()))
                .toList();
        List<Evaluation> plans = new ArrayList<>(List.of(tidy));
        for (int count = 1; count < savers.size() && count <= MOST_PARTLY_MOVED; count *= 2) {
            Evaluation partly = replanning.repacked(tidy, Priority.COULD, worthIt, savers.subList(0, count)::contains);
            if (saves(partly, cheapest)) {
                plans.add(partly);
            }
        }
        plans.add(cheapest);
        List<Step> steps = new ArrayList<>();
        Evaluation above = last;
        for (Evaluation plan : plans) {
            if (saves(above, plan) && !Bought.in(plan.schedule()).exceeds(Bought.in(above.schedule()))) {
                steps.add(new Step(plan, ""));
                above = plan;
            }
        }
        return steps;
    }

    Money worthAMove() {
        return shareOfRange(WORTH_A_MOVE);
    }

    private Money shareOfRange(BigDecimal share) {
        return new Money(expenseOf(top).minus(floor).dollars().multiply(share));
    }

    /** Gives up the first work of a priority that saves money; empty if none does. */
    Optional<Step> cut(Evaluation last, Priority level) {
        Cuts cuts = new Cuts(replanning.purchases(), last);
        List<ResolvedWorkload> losers = cuts.inOrderOfLoss(level);
        int atOnce = 1 + new Cuts(replanning.purchases(), top).buyers().size() / MOST_RUNGS;

        for (int first = 0; first < losers.size(); first += atOnce) {
            replanning.goOn();
            ResolvedWorkload loser = losers.get(first);
            if (atOnce == 1
                    && Cuts.isDivisible(loser.stated())
                    && !cuts.awaited().contains(loser.id())) {
                Evaluation trimmed = cuts.trimming(loser, last.now());
                if (saves(last, trimmed) && replanning.isSound(trimmed, last)) {
                    return Optional.of(new Step(trimmed, loser.id()));
                }
            }
            Evaluation without = without(cuts, losers.subList(first, Math.min(losers.size(), first + atOnce)));
            if (saves(last, without)) {
                return Optional.of(reusingTime(last, without, level));
            }
        }
        // Work that shares a purchase saves nothing until all of it has gone.
        if (losers.size() > atOnce && saves(last, without(cuts, losers))) {
            for (int count = 2 * atOnce; ; count += atOnce) {
                Evaluation without = without(cuts, losers.subList(0, Math.min(losers.size(), count)));
                if (saves(last, without)) {
                    return Optional.of(reusingTime(last, without, level));
                }
            }
        }
        return Optional.empty();
    }

    /** Work keeps its paid time, unless that would be an error, in which case it stops now. */
    private Evaluation without(Cuts cuts, List<ResolvedWorkload> losers) {
        Evaluation onPaidTime = cuts.buyingNothingFor(losers);
        return replanning.isSound(onPaidTime, cuts.plan()) ? onPaidTime : cuts.stopping(losers);
    }

    private Step reusingTime(Evaluation last, Evaluation without, Priority level) {
        Plan plan = last.plan();
        boolean frees =
                without.totals().idle().known().exceeds(last.totals().idle().known())
                        || !plan.credits().isEmpty()
                        || !plan.spendCommitments().isEmpty()
                        || !plan.commitments().isEmpty();
        return new Step(
                frees
                        ? replanning.refilled(replanning.repacked(without, level, worthAMove(), any -> true), last)
                        : without,
                "");
    }

    /** Gives up every purchase that is left. */
    Optional<Step> toTheFloor(Evaluation last) {
        Cuts cuts = new Cuts(replanning.purchases(), last);
        Evaluation bare = without(cuts, cuts.buyers());
        return saves(last, bare) ? Optional.of(new Step(replanning.refilled(bare, last), "")) : Optional.empty();
    }
}
