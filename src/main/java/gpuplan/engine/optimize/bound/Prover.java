package gpuplan.engine.optimize.bound;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.optimize.bound.SolutionQuality.Claim;
import gpuplan.engine.optimize.problem.MovablePart;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.engine.optimize.problem.Problem;
import gpuplan.engine.optimize.problem.TimeLimit;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.money.Money;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Works out how far a plan can be from the best possible, and remembers the bound for each choice of admitted work. */
public final class Prover {
    /** The solver gets this long even if the time is up, which is enough for a small plan. */
    private static final Duration SHORTEST_PROOF = Duration.ofMillis(500);

    private final MovablePart movable;
    private final BooleanSupplier solver;

    /** In dollars, by {@link #workOf}. */
    private final Map<Map<Integer, BigDecimal>, Double> bounds = new HashMap<>();

    public Prover(MovablePart movable, BooleanSupplier solver) {
        this.movable = movable;
        this.solver = solver;
    }

    /** Returns at once, and so claims nothing unless the same work has been bounded before. */
    public SolutionQuality soFar(Problem problem, Evaluation evaluation) {
        Double added = bounds.get(workOf(problem, evaluation));
        return added == null ? unproved(problem, evaluation, Claim.PENDING) : against(added, problem, evaluation);
    }

    /** Solves for the bound. One that the time limit or Stop interrupts is weaker, and is not remembered. */
    public SolutionQuality proved(Problem problem, Evaluation evaluation, TimeLimit limit) {
        Map<Integer, BigDecimal> work = workOf(problem, evaluation);
        Double added = bounds.get(work);
        if (added == null) {
            LowerBound bound = new LowerBound(
                    problem, RelaxedWork.allIn(problem, problem.admittedIn(evaluation), evaluation.schedule()));
            boolean solvable = !work.isEmpty() && solver.getAsBoolean();
            TimeLimit shortest = new TimeLimit(SHORTEST_PROOF, () -> false);
            added = solvable ? bound.solved(() -> shortest.endsTheWork() && limit.endsTheWork()) : bound.simple();
            if (!limit.hasCutShort() && !limit.isStopped()) {
                bounds.put(work, added);
            }
        }
        return against(added, problem, evaluation);
    }

    /**
     * The GPU-hours that a plan leaves of each admitted workload, by its index. The workloads themselves would keep old
     * problems in memory.
     */
    private static Map<Integer, BigDecimal> workOf(Problem problem, Evaluation evaluation) {
        return problem.admittedIn(evaluation).stream()
                .collect(Collectors.toMap(
                        workload -> workload.index,
                        workload -> evaluation
                                .schedule()
                                .workload(workload.stated.id())
                                .gpuHoursLeft()
                                .stripTrailingZeros()));
    }

    /** {@code added} is the least that the plan's admitted work can add to the fixed part, in dollars. */
    public SolutionQuality against(double added, Problem problem, Evaluation evaluation) {
        Set<MovableWorkload> admitted = problem.admittedIn(evaluation);
        if (admitted.isEmpty()) {
            return unproved(problem, evaluation, Claim.NOTHING_PLACED);
        }
        Spend spend = Spend.of(evaluation);
        Money cost = spend.cost().known();
        Money bound = fixedCost()
                .plus(new Money(BigDecimal.valueOf(Math.max(0, added)).setScale(2, RoundingMode.DOWN)));
        double above = cost.minus(bound).dollars().doubleValue();
        // Each item is rounded to the cent, and each run to the second.
        double rounding = problem.workloads().stream()
                .filter(admitted::contains)
                .mapToDouble(workload -> 0.01 + 2 * workload.usualCost / Math.max(1, workload.shortest))
                .sum();
        boolean hidesCost = admitted.stream()
                .flatMap(workload -> evaluation.schedule().workload(workload.stated.id()).runs().stream())
                .anyMatch(ResolvedRun::outlastsCosting);
        if (above < -rounding
                || hidesCost
                || (above > rounding && spend.newSpend().known().signum() <= 0)) {
            return unproved(problem, evaluation, Claim.NONE);
        }
        if (above > rounding) {
            return quality(spend, bound, problem, evaluation, Claim.WITHIN_GAP);
        }
        Claim claim = evaluation.count(Severity.ERROR) == 0 ? Claim.OPTIMAL : Claim.CHEAPEST_WITH_ERRORS;
        return quality(spend, cost, problem, evaluation, claim);
    }

    /** Uses the fixed part's cost as the bound, which holds whatever the movable work does. */
    private SolutionQuality unproved(Problem problem, Evaluation evaluation, Claim claim) {
        Spend spend = Spend.of(evaluation);
        return quality(spend, Collections.min(List.of(fixedCost(), spend.cost().known())), problem, evaluation, claim);
    }

    private static SolutionQuality quality(
            Spend spend, Money bound, Problem problem, Evaluation evaluation, Claim claim) {
        int leftOut = problem.leftOutOf(evaluation).size();
        boolean placesAllWork =
                leftOut == 0 && evaluation.schedule().workloads().stream().noneMatch(ResolvedWorkload::hasWorkLeft);
        return new SolutionQuality(spend, bound, leftOut, placesAllWork, claim);
    }

    private Money fixedCost() {
        return movable.fixed().ledger().wholeLifeOfThisPlan().known();
    }
}
