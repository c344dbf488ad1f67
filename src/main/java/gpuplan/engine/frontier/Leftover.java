package gpuplan.engine.frontier;

import static gpuplan.engine.frontier.Purchases.expenseOf;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.money.Money;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * Spends the money that a budget has left between two rungs of the {@link Ladder}.
 *
 * <p>Two budgets try the same plans until they reach one that only the larger can pay for. The larger takes it and ends
 * with at least that plan's GPU-hours. For the smaller it becomes the ceiling, which no later try may pass. So the
 * larger budget never buys less.
 */
final class Leftover {
    /** Each workload that is tried takes a search. */
    private static final int MOST_TRIED = 8;

    private final Replanning replanning;
    private final Money budget;
    private Evaluation best;
    private Bought ceiling;
    private Money costOfCeiling;

    /** The budget pays for {@code below}, and not for {@code above}. */
    Leftover(Replanning replanning, Money budget, Evaluation below, Ladder.Rung above) {
        this.replanning = replanning;
        this.budget = budget;
        this.best = below;
        this.ceiling = above.bought();
        this.costOfCeiling = above.expense().known();
    }

    /** As much of a divisible workload as the budget pays for, to the hour. {@code whole} has all of it. */
    Evaluation spentOnPartOf(String id, Evaluation whole) {
        ResolvedWorkload workload = whole.schedule().workload(id);
        Instant from = replanning.purchases().paidUntil(whole.schedule(), workload);
        Instant end = workload.window().orElseThrow().end();
        Cuts cuts = new Cuts(replanning.purchases(), whole);
        long paid = 0;
        long unpaid = from.isBefore(end) ? Duration.between(from, end).toHours() + 1 : 0;
        while (unpaid - paid > 1) {
            replanning.goOn();
            long hours = (paid + unpaid) / 2;
            if (leavesRoom(cuts.trimming(workload, from.plus(Duration.ofHours(hours))))) {
                paid = hours;
            } else {
                unpaid = hours;
            }
        }
        return best;
    }

    /**
     * Buys back work that was given up on the way down from {@code top}, the plan with all of the work.
     *
     * @param negligible money that is not worth a search
     */
    Evaluation spentOnLostWork(Evaluation top, Money negligible) {
        Set<String> tried = new HashSet<>();
        while (tried.size() < MOST_TRIED && budget.minus(expenseOf(best)).exceeds(negligible)) {
            ResolvedWorkload lost = nextToTry(top, tried).orElse(null);
            if (lost == null) {
                break;
            }
            tried.add(lost.id());
            Evaluation whole = replanning.withAllOf(lost.id(), best);
            if (!leavesRoom(whole)
                    && Cuts.isDivisible(lost.stated())
                    && whole.schedule().workload(lost.id()).isPlaced()) {
                spentOnPartOf(lost.id(), whole);
            }
        }
        return best;
    }

    /** The highest priority first. Within it, jobs come before work that can take any rest, and cheap hours first. */
    private Optional<ResolvedWorkload> nextToTry(Evaluation top, Set<String> tried) {
        BigDecimal room = ceiling.total().subtract(Bought.in(best.schedule()).total());
        return best.schedule().workloads().stream()
                .filter(each -> each.hasWorkLeft() && !tried.contains(each.id()))
                .filter(each -> each.stated().after().stream()
                        .noneMatch(id -> best.schedule().workload(id).hasWorkLeft()))
                .filter(each -> {
                    BigDecimal lost = Bought.gpuHoursOf(top.schedule(), each.id())
                            .subtract(Bought.gpuHoursOf(best.schedule(), each.id()));
                    return lost.signum() > 0
                            && (Cuts.isDivisible(each.stated()) ? room.signum() > 0 : lost.compareTo(room) <= 0);
                })
                .min(Comparator.comparing(
                                (ResolvedWorkload each) -> each.stated().priority())
                        .thenComparing(each -> Cuts.isDivisible(each.stated()))
                        .thenComparing(each -> Cuts.dollarsPerGpuHour(top, each.id())));
    }

    /** Takes a plan if it buys more and may be had. Returns false if it is too much, so that a smaller one is to be tried. */
    private boolean leavesRoom(Evaluation plan) {
        Bought bought = Bought.in(plan.schedule());
        if (!bought.exceeds(Bought.in(best.schedule())) || !Bought.losesNothing(best.schedule(), plan.schedule())) {
            return true;
        }
        if (bought.exceeds(ceiling) || !costOfCeiling.exceeds(expenseOf(plan)) || !replanning.isSound(plan, best)) {
            return false;
        }
        if (expenseOf(plan).exceeds(budget)) {
            ceiling = bought;
            costOfCeiling = expenseOf(plan);
            return false;
        }
        best = plan;
        return true;
    }
}
