package gpuplan.engine.optimize;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Works out how far plans can be from the best possible, and remembers each set of admitted jobs' bound. */
final class Prover {
    private static final Duration LONGEST_PROOF = Duration.ofSeconds(3);
    private static final Duration SHORTEST_PROOF = Duration.ofMillis(500);

    private final Leeway leeway;
    private final BooleanSupplier solver;

    /** By the indexes of the admitted jobs. The jobs themselves would keep every earlier problem in memory. */
    private final Map<BitSet, Double> bounds = new HashMap<>();

    Prover(Leeway leeway, BooleanSupplier solver) {
        this.leeway = leeway;
        this.solver = solver;
    }

    /** It takes no time, and so claims nothing unless these jobs have been bounded before. */
    Standing soFar(Problem problem, Evaluation evaluation) {
        Set<Job> admitted = problem.admittedIn(evaluation);
        Double added = bounds.get(indexesOf(admitted));
        return added == null ? unproved(evaluation, Standing.Claim.PENDING) : against(added, admitted, evaluation);
    }

    /** The proof takes an eighth of the time that is left, within limits. Stop cuts it to the shortest. */
    Standing proved(Problem problem, Evaluation evaluation, Timer timer) {
        Set<Job> admitted = problem.admittedIn(evaluation);
        double added = bounds.computeIfAbsent(indexesOf(admitted), any -> {
            LowerBound bound = new LowerBound(problem, admitted);
            if (admitted.isEmpty() || !solver.getAsBoolean()) {
                return bound.simple();
            }
            Timer shortest = new Timer(SHORTEST_PROOF, () -> false);
            Duration time = Collections.max(List.of(
                    SHORTEST_PROOF,
                    Collections.min(List.of(LONGEST_PROOF, timer.left().dividedBy(8)))));
            return bound.solved(new Timer(time, () -> shortest.isUp() && timer.isStopped()));
        });
        return against(added, admitted, evaluation);
    }

    private static BitSet indexesOf(Set<Job> jobs) {
        BitSet indexes = new BitSet();
        jobs.forEach(job -> indexes.set(job.index));
        return indexes;
    }

    /** {@code added} is the least that the admitted jobs can add to the fixed part, in dollars. */
    Standing against(double added, Set<Job> admitted, Evaluation evaluation) {
        if (admitted.isEmpty()) {
            return unproved(evaluation, Standing.Claim.NOTHING_PLACED);
        }
        Total cost = costOf(evaluation);
        Money bound = fixedCost()
                .plus(new Money(BigDecimal.valueOf(Math.max(0, added)).setScale(2, RoundingMode.DOWN)));
        double above = cost.known().minus(bound).dollars().doubleValue();
        // Each item is rounded to the cent, and each run to the second.
        double rounding = admitted.stream()
                .mapToDouble(job -> 0.01 + 2 * job.usualCost / Math.max(1, job.shortest))
                .sum();
        boolean hidesCost = admitted.stream()
                .anyMatch(job -> outlastsCosting(evaluation.schedule().workload(job.workload.id())));
        if (above < -rounding || hidesCost || (above > rounding && cost.known().signum() <= 0)) {
            return unproved(evaluation, Standing.Claim.NONE);
        }
        return above <= rounding
                ? new Standing(cost, cost.known(), leftOut(evaluation), Standing.Claim.OPTIMAL)
                : new Standing(cost, bound, leftOut(evaluation), Standing.Claim.WITHIN_GAP);
    }

    /** With the bound that holds whatever the free work does. */
    private Standing unproved(Evaluation evaluation, Standing.Claim claim) {
        Total cost = costOf(evaluation);
        return new Standing(cost, Collections.min(List.of(fixedCost(), cost.known())), leftOut(evaluation), claim);
    }

    private Money fixedCost() {
        return leeway.fixed().ledger().wholeLifeOfThisPlan().known();
    }

    /** Over every item's whole life, and marked where work runs at a time that nothing is costed for. */
    static Total costOf(Evaluation evaluation) {
        boolean more = evaluation.hasCostsBeyondLedger()
                || evaluation.schedule().workloads().stream().anyMatch(Prover::outlastsCosting);
        return evaluation.ledger().wholeLifeOfThisPlan().plus(more ? Total.UNKNOWN : Total.ZERO);
    }

    private static boolean outlastsCosting(ResolvedWorkload workload) {
        return workload.runs().stream().anyMatch(ResolvedRun::outlastsCosting);
    }

    private static int leftOut(Evaluation evaluation) {
        return (int) evaluation.plan().workloads().stream()
                .filter(workload -> workload.runs().isEmpty())
                .count();
    }
}
