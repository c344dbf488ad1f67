package gpuplan.engine.optimize.explain;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.compare.Matrix;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.optimize.explain.Remedies.Remedy;
import gpuplan.engine.optimize.problem.Followers;
import gpuplan.engine.optimize.problem.MovablePart;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.engine.optimize.problem.Problem;
import gpuplan.engine.optimize.search.Sequencer;
import gpuplan.engine.optimize.search.Solution;
import gpuplan.engine.optimize.search.SolutionFromPlan;
import gpuplan.engine.optimize.search.VerifiedSolution;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Workload;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says why each workload is left out of a proposal, and what would admit it. */
public final class Obstacles {
    /**
     * One workload's remedies take time in proportion to all the workloads, so this over their number are explained:
     * all of 200, and 20 of 2,000.
     */
    private static final int EFFORT = 40_000;

    private static final Objection SHORT_OF_MONEY =
            new Objection(FindingCode.OVER_BUDGET, "The budget does not reach.");

    private static final Objection NOT_SOLD =
            new Objection(FindingCode.NOT_OFFERED, "Nothing that it runs on is sold with a price.");
    private static final Objection TOO_SLOW = new Objection(
            FindingCode.MISSES_DEADLINE,
            "It cannot finish in time for its deadline, or for fixed work that follows it.");
    private static final Objection SEARCH_TOO_SHORT =
            new Objection(FindingCode.UNPLACED, "There is room for it, which the search ended too soon to find.");

    private static final Objection CANNOT_GO_ON = new Objection(
            FindingCode.WORK_LEFT,
            "It has started and will stop short. It cannot go on where it is, and it has no checkpoint to resume from.");

    private final Solution solution;
    private final MovablePart movable;
    private final Evaluation proposed;
    private final Map<MovableWorkload, Finding> dropped;
    private final Remedies remedies;

    /** {@code proposed} is the search's plan, or the plan that the search started from. */
    public Obstacles(VerifiedSolution found, Evaluation proposed) {
        Problem problem = found.solution().problem;
        this.movable = problem.movable();
        this.proposed = proposed;
        this.dropped = found.dropped();
        this.solution = proposed.equals(movable.start()) ? asPlanned(problem, proposed) : found.solution();
        this.remedies = new Remedies(solution);
    }

    /** Work that is placed in a way which the search would not choose still takes money and room. */
    private static Solution asPlanned(Problem problem, Evaluation plan) {
        Solution solution = SolutionFromPlan.solutionOf(problem, plan);
        Set<MovableWorkload> placed = problem.admittedIn(plan);
        new Sequencer(solution, new Random(0))
                .placeAll(Lists.without(problem.workloads(), each -> !placed.contains(each)), 0);
        return solution;
    }

    /** The workloads that the proposal leaves out, the highest priority first. */
    public List<LeftOut> leftOut() {
        Map<String, MovableWorkload> workloads = solution.problem.workloads().stream()
                .collect(Collectors.toMap(movable -> movable.stated.id(), movable -> movable));
        List<Workload> unplaced = solution.problem.leftOutOf(proposed).stream()
                .sorted(Comparator.comparing(movable.followers()::priorityOf))
                .toList();
        int toExplain = EFFORT / Math.max(1, workloads.size());
        List<LeftOut> leftOut = new ArrayList<>();
        for (Workload workload : unplaced) {
            MovableWorkload movable = workloads.get(workload.id());
            if (movable == null && !workload.runs().isEmpty()) {
                leftOut.add(leftOut(workload, CANNOT_GO_ON, List.of()));
            } else if (movable == null) {
                leftOut.add(leftOut(
                        workload, new Objection(FindingCode.UNPLACED, "It is pinned."), List.of("Unpinning it")));
            } else if (toExplain > 0 && remedies.isWithinReach(movable)) {
                toExplain--;
                leftOut.add(explain(movable));
            } else {
                leftOut.add(leftOut(workload, awaitedBy(movable).orElseGet(() -> inBrief(movable)), List.of()));
            }
        }
        return List.copyOf(leftOut);
    }

    /** The pools that the proposal places only in part, in order of work. */
    public List<Trimmed> trimmed() {
        return solution.problem.workloads().stream()
                .filter(MovableWorkload::mayBeTrimmed)
                .flatMap(pool -> trimmed(pool, proposed.schedule().workload(pool.stated.id())).stream())
                .toList();
    }

    private Optional<Trimmed> trimmed(MovableWorkload pool, ResolvedWorkload placed) {
        if (!placed.isPlaced() || !placed.hasWorkLeft() || !placed.unmet().isEmpty()) {
            return Optional.empty();
        }
        LeftOut rest = explain(pool);
        BigDecimal gpuHours = requireNonNull(pool.stated.gpuHours()).subtract(placed.gpuHoursLeft());
        return Optional.of(new Trimmed(pool.stated, gpuHours, rest.reason(), rest.remedies()));
    }

    private Objection inBrief(MovableWorkload workload) {
        return remedies.lacksOnlyMoney(workload)
                ? SHORT_OF_MONEY
                : new Objection(
                        FindingCode.UNPLACED,
                        "No place was found for it. Plan again with less work left out to learn what would admit it.");
    }

    private LeftOut leftOut(Workload workload, Objection why, List<String> ways) {
        Followers followers = movable.followers();
        return new LeftOut(
                workload,
                why.code(),
                why.sentence(),
                ways,
                followers.priorityOf(workload),
                followers.fixedAfter(workload));
    }

    private Optional<Objection> awaitedBy(MovableWorkload workload) {
        Set<String> unfinished = workload.forerunners.stream()
                .filter(before -> before.sharePlacedIn(proposed) == 0)
                .map(before -> before.stated.id())
                .collect(Collectors.toSet());
        return workload.stated.after().stream()
                .map(proposed.schedule()::workload)
                .filter(before -> !workload.isBegun() && (!before.isPlaced() || unfinished.contains(before.id())))
                .findFirst()
                .map(before -> new Objection(
                        FindingCode.DEPENDENCY_ORDER,
                        "It follows " + before.title() + ", which has no GPUs"
                                + (before.isPlaced() ? " for the rest of its work." : ".")));
    }

    private LeftOut explain(MovableWorkload workload) {
        Optional<Objection> awaited = awaitedBy(workload);
        Finding fault = dropped.get(workload);
        Optional<Remedy> money = remedies.money(workload);
        boolean shortOfMoney = money.filter(remedy -> !remedy.parts().isEmpty()).isPresent()
                && (!remedies.fitsAsItIs(workload) || (fault != null && fault.code() == FindingCode.OVER_BUDGET));
        if (shortOfMoney) {
            return leftOut(
                    workload.stated,
                    awaited.orElse(SHORT_OF_MONEY),
                    List.of(money.orElseThrow().text()));
        }
        if (money.isPresent() && fault != null) {
            String why = "The place that was found for it fails a check: " + fault.message();
            return leftOut(workload.stated, new Objection(fault.code(), why), List.of());
        }
        if (money.isPresent()) {
            return leftOut(workload.stated, awaited.orElse(SEARCH_TOO_SHORT), List.of("A longer search"));
        }
        List<Remedy> found = Stream.of(
                        remedies.higherLimits(workload),
                        remedies.laterDeadlines(workload),
                        remedies.laterStart(workload))
                .flatMap(Optional::stream)
                .toList();
        return leftOut(
                workload.stated,
                awaited.orElseGet(() -> obstacleTo(workload, found)),
                found.stream().map(Remedy::text).toList());
    }

    private Objection obstacleTo(MovableWorkload workload, List<Remedy> found) {
        FindingCode first =
                found.isEmpty() ? FindingCode.UNPLACED : found.get(0).code();
        long ready = solution.windowOf(workload, List.of()).start();
        if (first == FindingCode.OVER_QUOTA) {
            return new Objection(first, "Quota is short throughout its dates.");
        }
        if (first == FindingCode.OVER_PROVIDER_LIMIT) {
            return new Objection(first, "The provider's limit is reached throughout its dates.");
        }
        if (!found.isEmpty() && ready > workload.dates.start()) {
            return new Objection(
                    FindingCode.MISSES_DEADLINE, "Too little time is left after the work that it follows.");
        }
        if (first == FindingCode.TOO_LATE_TO_BOOK) {
            return new Objection(first, "Its GPUs cannot be had from its first day.");
        }
        Optional<Objection> ofItsKind =
                KindObstacles.of(workload, solution.windowOf(workload, List.of()), proposed.zone());
        if (ofItsKind.isPresent()) {
            return ofItsKind.orElseThrow();
        }
        Workload unplaced = workload.stated.withRuns(List.of());
        Demand demand = new Demand(unplaced, Schedule.workOf(movable.inputs(), unplaced), Instant.ofEpochSecond(ready));
        return movable.start().market().allOffers(demand).stream()
                .filter(offer -> offer.commitment() == null)
                .min(Matrix.NEAREST_TO_WORKING)
                .flatMap(offer -> offer.objections().stream().findFirst())
                .orElse(workload.candidates.isEmpty() ? NOT_SOLD : TOO_SLOW);
    }
}
