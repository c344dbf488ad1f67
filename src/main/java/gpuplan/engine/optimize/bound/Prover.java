package gpuplan.engine.optimize.bound;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.optimize.bound.SolutionQuality.Claim;
import gpuplan.engine.optimize.problem.MovablePart;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.engine.optimize.problem.Problem;
import gpuplan.engine.optimize.problem.TimeLimit;
import gpuplan.engine.schedule.ResolvedRun;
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

/** Works out how far a plan can be from the best possible, and remembers the bound for each set of admitted work. */
public final class Prover {
    /** The solver gets this long even if the time is up, which is enough for a small plan. */
    private static final Duration SHORTEST_PROOF = Duration.ofMillis(500);

    private final MovablePart movable;
    private final BooleanSupplier solver;

    /**
     * In dollars, by the indexes of the admitted workloads. The workloads themselves would keep old problems in memory.
     */
    private final Map<BitSet, Double> bounds = new HashMap<>();

    public Prover(MovablePart movable, BooleanSupplier solver) {
        this.movable = movable;
        this.solver = solver;
    }

    /** Returns at once, and so claims nothing unless the same workloads have been bounded before. */
    public SolutionQuality soFar(Problem problem, Evaluation evaluation) {
        Set<MovableWorkload> admitted = problem.admittedIn(evaluation);
        Double added = bounds.get(indexesOf(admitted));
        return added == null ? unproved(evaluation, Claim.PENDING) : against(added, admitted, evaluation);
    }

    /** Solves for the bound. One that the time limit or Stop interrupts is weaker, and is not remembered. */
    public SolutionQuality proved(Problem problem, Evaluation evaluation, TimeLimit limit) {
        Set<MovableWorkload> admitted = problem.admittedIn(evaluation);
        Double added = bounds.get(indexesOf(admitted));
        if (added == null) {
            LowerBound bound = new LowerBound(problem, admitted);
            TimeLimit shortest = new TimeLimit(SHORTEST_PROOF, () -> false);
            added = admitted.isEmpty() || !solver.getAsBoolean()
                    ? bound.simple()
                    : bound.solved(() -> shortest.endsTheWork() && limit.endsTheWork());
            if (!limit.hasCutShort() && !limit.isStopped()) {
                bounds.put(indexesOf(admitted), added);
            }
        }
        return against(added, admitted, evaluation);
    }

    private static BitSet indexesOf(Set<MovableWorkload> workloads) {
        BitSet indexes = new BitSet();
        workloads.forEach(workload -> indexes.set(workload.index));
        return indexes;
    }

    /** {@code added} is the least that the admitted workloads can add to the fixed part, in dollars. */
    public SolutionQuality against(double added, Set<MovableWorkload> admitted, Evaluation evaluation) {
        if (admitted.isEmpty()) {
            return unproved(evaluation, Claim.NOTHING_PLACED);
        }
        Total cost = costOf(evaluation);
        Money bound = fixedCost()
                .plus(new Money(BigDecimal.valueOf(Math.max(0, added)).setScale(2, RoundingMode.DOWN)));
        double above = cost.known().minus(bound).dollars().doubleValue();
        // Each item is rounded to the cent, and each run to the second.
        double rounding = admitted.stream()
                .mapToDouble(workload -> 0.01 + 2 * workload.usualCost / Math.max(1, workload.shortest))
                .sum();
        boolean hidesCost = admitted.stream()
                .flatMap(workload -> evaluation.schedule().workload(workload.stated.id()).runs().stream())
                .anyMatch(ResolvedRun::outlastsCosting);
        if (above < -rounding || hidesCost || (above > rounding && cost.known().signum() <= 0)) {
            return unproved(evaluation, Claim.NONE);
        }
        return above <= rounding
                ? new SolutionQuality(cost, cost.known(), leftOut(evaluation), Claim.OPTIMAL)
                : new SolutionQuality(cost, bound, leftOut(evaluation), Claim.WITHIN_GAP);
    }

    /** Uses the fixed part's cost as the bound, which holds whatever the movable work does. */
    private SolutionQuality unproved(Evaluation evaluation, Claim claim) {
        Total cost = costOf(evaluation);
        return new SolutionQuality(
                cost, Collections.min(List.of(fixedCost(), cost.known())), leftOut(evaluation), claim);
    }

    private Money fixedCost() {
        return movable.fixed().ledger().wholeLifeOfThisPlan().known();
    }

    /** A plan's cost over every item's whole life, marked incomplete if work runs at a time that has no known cost. */
    public static Total costOf(Evaluation evaluation) {
        boolean more = evaluation.hasCostsBeyondLedger()
                || evaluation.schedule().runs().anyMatch(ResolvedRun::outlastsCosting);
        return evaluation.ledger().wholeLifeOfThisPlan().plus(more ? Total.UNKNOWN : Total.ZERO);
    }

    private static int leftOut(Evaluation evaluation) {
        return evaluation.schedule().unplaced().size();
    }
}
