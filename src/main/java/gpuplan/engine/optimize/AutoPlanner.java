package gpuplan.engine.optimize;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.optimize.bound.NativeSolver;
import gpuplan.engine.optimize.bound.Prover;
import gpuplan.engine.optimize.bound.SolutionQuality;
import gpuplan.engine.optimize.explain.InTheWay;
import gpuplan.engine.optimize.explain.LeftOut;
import gpuplan.engine.optimize.explain.Obstacles;
import gpuplan.engine.optimize.explain.SafetyRemedies;
import gpuplan.engine.optimize.problem.Effort;
import gpuplan.engine.optimize.problem.MovablePart;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.engine.optimize.problem.Problem;
import gpuplan.engine.optimize.problem.ProblemBuilder;
import gpuplan.engine.optimize.problem.SafetyMargin;
import gpuplan.engine.optimize.problem.TimeLimit;
import gpuplan.engine.optimize.search.Search;
import gpuplan.engine.optimize.search.Sequencer;
import gpuplan.engine.optimize.search.Solution;
import gpuplan.engine.optimize.search.SolutionFromPlan;
import gpuplan.engine.optimize.search.VerifiedSolution;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Places a plan's workloads at the least cost that a goal allows. Booked, quoted, started and pinned items stay. */
public final class AutoPlanner {
    private static final int MOST_ATTEMPTS = 4;

    /** The usual effort is this many steps for each movable workload, within the two limits below. */
    private static final long STEPS_PER_WORKLOAD = 50_000;

    private static final long FEWEST_STEPS = 1_000_000;
    private static final long MOST_STEPS = 10_000_000;

    /** Admitting {@code must} work may always take this much, since leaving it out is worse than taking longer. */
    private static final long LEAST_STEPS_FOR_MUSTS = 1_000_000;

    private static final Duration LEAST_TIME_FOR_MUSTS = Duration.ofSeconds(4);

    private static final int FEWEST_TRIALS = 1000;

    /** The most trials times workloads to simulate once the time is up: all 10,000 trials for 50 workloads. */
    private static final int WORKLOAD_TRIALS_IN_OVERTIME = 500_000;

    /** The most workloads that are named as standing in the way of the goal. */
    private static final int MOST_EXPOSED = 10;

    private final Evaluation start;

    /** Of the starting plan without the fallbacks that auto-plan made earlier. */
    private final MovablePart movable;

    private final ProblemBuilder problems;
    private final long seed;
    private final BooleanSupplier solver;
    private final Prover prover;

    /** The last goal's plan, from which the next goal's search starts. */
    private Evaluation latest;

    /** Follows a search, on its thread. */
    public interface Watcher {
        Watcher NONE = new Watcher() {};

        default boolean isStopped() {
            return false;
        }

        /** The best plan so far, already checked. */
        default void found(Goal goal, SolutionQuality quality) {}

        /** Called as a goal's search begins. Any thread may read how much of the effort is spent. */
        default void began(Effort effort) {}
    }

    /** {@code cost} includes what its further regions weigh. */
    private record Attempt(VerifiedSolution verified, Evaluation evaluation, Money cost, Safety safety) {
        boolean beats(Attempt other) {
            if (verified.worth() != other.verified.worth()) {
                return verified.worth() > other.verified.worth();
            }
            return safety.isSurelyBetterThan(other.safety)
                    || (!other.safety.isSurelyBetterThan(safety) && other.cost.exceeds(cost));
        }
    }

    public AutoPlanner(Evaluation start, long seed) {
        this(start, seed, NativeSolver::isAvailable);
    }

    AutoPlanner(Evaluation start, long seed, BooleanSupplier solver) {
        this.start = start;
        this.movable = MovablePart.of(AutoFallbacks.removedFrom(start));
        this.problems = new ProblemBuilder(movable);
        this.seed = seed;
        this.solver = solver;
        this.prover = new Prover(movable, solver);
        this.latest = movable.start();
    }

    /** Plans with the usual effort. */
    public Proposal plan(Goal goal, Duration time, Watcher watcher) {
        return plan(goal, 1, time, watcher);
    }

    /**
     * Searches until its steps are spent or the plan stops improving. After Stop it returns the best plan so far.
     *
     * @param timesUsual the effort, as a multiple of the usual for a plan of this size
     * @param time a limit that changes nothing unless it is reached, which the proposal then says
     */
    public Proposal plan(Goal goal, double timesUsual, Duration time, Watcher watcher) {
        TimeLimit limit = new TimeLimit(time, watcher::isStopped);
        Attempt best = search(goal, timesUsual, limit, watcher, true);
        return proposal(goal, best.verified(), proposed(goal, best), limit);
    }

    /**
     * Only the cheapest plan that is found: no bound, remedies or simulation. Work that does not move keeps its fallbacks.
     *
     * @param keep whether moving little ranks above saving money
     * @param timesUsual the effort, as a multiple of the usual; 0 gives the first plan, with no annealing
     */
    public Evaluation cheapestPlan(boolean keep, double timesUsual, BooleanSupplier stopped) {
        Goal goal = Goal.CHEAPEST.keeping(keep);
        TimeLimit limit = new TimeLimit(Duration.ofDays(1), stopped);
        Evaluation found = proposed(goal, search(goal, timesUsual, limit, Watcher.NONE, false));
        return found.plan().equals(movable.start().plan()) ? start : AutoFallbacks.keptFrom(start.plan(), found);
    }

    private Evaluation proposed(Goal goal, Attempt best) {
        return goal.isCareful() || !startIsAsGood(best.verified()) ? best.evaluation() : movable.start();
    }

    /** With {@code bounded}, the watcher hears of each better plan, and the search ends once it meets the bound. */
    private Attempt search(Goal goal, double timesUsual, TimeLimit limit, Watcher watcher, boolean bounded) {
        TimeLimit forMusts = limit.orAtLeast(LEAST_TIME_FOR_MUSTS);
        Effort effort = new Effort(Math.round(timesUsual * usualSteps()), limit);
        watcher.began(effort);
        Safeguards safeguards = new Safeguards(goal, movable);

        Attempt best = null;
        for (int attempt = 1; best == null || (attempt <= MOST_ATTEMPTS && !limit.isStopped()); attempt++) {
            Effort share = effort.part(goal.asksForAChance() ? 1.0 / (MOST_ATTEMPTS + 1 - attempt) : 0.9);
            Problem problem = problems.build(safeguards::marginOf, safeguards.exposed(), goal.keep());
            Search search = new Search(problem, latest, seed, share);
            VerifiedSolution first = VerifiedSolution.of(search.best());
            if (bounded) {
                watcher.found(goal, prover.soFar(problem, first.evaluation()));
            }
            Supplier<Problem> freeToMove =
                    goal.keep() ? () -> problems.build(safeguards::marginOf, safeguards.exposed(), false) : null;
            admitMore(search, freeToMove, share.part(0.5), forMusts);
            VerifiedSolution verified = bounded
                    ? improve(search, first, share, quality -> watcher.found(goal, quality))
                    : improve(search, first, share);
            AutoFallbacks.Result safer = new AutoFallbacks(goal, limit).addTo(verified.evaluation());
            Attempt made =
                    new Attempt(verified, safer.evaluation(), costWithRegions(verified.evaluation()), safer.safety());
            best = best == null || made.beats(best) ? made : best;
            latest = verified.evaluation();
            if (limit.isStopped()
                    || !safeguards.adjustTo(
                            latest.schedule(),
                            safer.safety(),
                            admissibleWithoutSlack(verified, goal.isCareful(), effort.atLeast(1, forMusts)))) {
                break;
            }
        }
        latest = best.verified().evaluation();
        return best;
    }

    private long usualSteps() {
        return Math.max(
                FEWEST_STEPS,
                Math.min(MOST_STEPS, STEPS_PER_WORKLOAD * movable.workloads().size()));
    }

    /**
     * Tries to admit the work that the first plan leaves out. That ranks above moving little, so placed work is moved
     * if only the savings from moving make room.
     *
     * @param freeToMove the same problem without the wish to move little; null if the goal has no such wish
     */
    private void admitMore(Search search, @Nullable Supplier<Problem> freeToMove, Effort share, TimeLimit forMusts) {
        if (forMusts.isStopped() || search.shortOf().isEmpty()) {
            return;
        }
        Effort effort = search.shortOf().orElseThrow() == Priority.MUST
                ? share.atLeast(LEAST_STEPS_FOR_MUSTS, forMusts)
                : share;
        search.admitMore(freeToMove == null ? effort : effort.part(0.25));
        if (freeToMove != null && search.shortOf().isPresent() && !effort.isUp()) {
            Search moving = new Search(
                    freeToMove.get(), VerifiedSolution.of(search.best()).evaluation(), seed, effort);
            moving.admitMore(effort.part(0.8));
            search.adopt(VerifiedSolution.of(moving.best()).evaluation(), effort);
        }
    }

    private VerifiedSolution improve(
            Search search, VerifiedSolution first, Effort effort, Consumer<SolutionQuality> onFound) {
        Problem problem = first.solution().problem;
        VerifiedSolution[] best = {betterOf(first, search.best())};
        search.improve(effort, solution -> {
            long worthBefore = best[0].worth();
            best[0] = betterOf(best[0], solution);
            // A bound holds for one set of admitted workloads, so it waits until that set has settled.
            SolutionQuality quality = effort.isUp() || best[0].worth() != worthBefore
                    ? prover.soFar(problem, best[0].evaluation())
                    : prover.proved(problem, best[0].evaluation(), effort.limit());
            onFound.accept(quality);
            // Where a pot pays, many plans meet the bound, and the search goes on to the one with the lowest list
            // price.
            return !quality.meetsTheBound()
                    || problem.deals().hasUseOrLose()
                    || !quality.placesAllWork()
                    || movable.regions().costIn(best[0].evaluation()).signum() > 0;
        });
        return best[0];
    }

    private static VerifiedSolution improve(Search search, VerifiedSolution first, Effort effort) {
        search.improve(effort, any -> true);
        return betterOf(first, search.best());
    }

    private static VerifiedSolution betterOf(VerifiedSolution known, Solution found) {
        if (!found.score().beats(known.solution().score())) {
            return known;
        }
        VerifiedSolution verified = VerifiedSolution.of(found);
        return known.solution().score().beats(verified.solution().score()) ? known : verified;
    }

    /** The left-out workloads that would fit with no safety margin, which is better than leaving them out. */
    private List<Workload> admissibleWithoutSlack(VerifiedSolution verified, boolean careful, Effort effort) {
        Solution found = verified.solution();
        if (found.problem.workloads().stream()
                .allMatch(workload -> workload.candidates.isEmpty() || found.isPlaced(workload))) {
            return List.of();
        }
        Problem tight = problems.build(any -> SafetyMargin.NONE, false);
        Solution solution = careful
                ? new Search(tight, verified.evaluation(), seed, effort).best()
                : SolutionFromPlan.solutionOf(tight, verified.evaluation());
        new Sequencer(solution, new Random(seed)).complete(tight.workloads());
        return solution.score().worth() <= verified.worth()
                ? List.of()
                : tight.workloads().stream()
                        .filter(workload -> solution.isPlaced(workload) && !found.isPlaced(workload))
                        .map(workload -> workload.stated)
                        .toList();
    }

    /** Whether the starting plan is valid, and the search's plan neither admits more work nor costs less. */
    private boolean startIsAsGood(VerifiedSolution found) {
        Evaluation bare = movable.start();
        Set<MovableWorkload> admitted = found.solution().problem.admittedIn(bare);
        long worth = found.solution().problem.worthOf(bare);
        long foundWorth = found.worth();
        return movable.faultsOf(bare).isEmpty()
                && admitted.stream().allMatch(workload -> admitted.containsAll(workload.forerunners))
                && (worth != foundWorth
                        ? worth > foundWorth
                        : !costWithRegions(bare).exceeds(costWithRegions(found.evaluation())));
    }

    private Money costWithRegions(Evaluation plan) {
        return plan.ledger()
                .wholeLifeOfThisPlan()
                .known()
                .plus(movable.regions().costIn(plan));
    }

    private Proposal proposal(Goal goal, VerifiedSolution verified, Evaluation evaluation, TimeLimit limit) {
        Problem problem = verified.solution().problem;
        SolutionQuality quality = prover.proved(problem, evaluation, limit);
        Obstacles obstacles = new Obstacles(verified, evaluation);
        List<LeftOut> leftOut = quality.leftOut() == 0 ? List.of() : obstacles.leftOut();
        SimulationResult risk = simulated(evaluation, limit);
        List<InTheWay> exposed =
                risk.allRan() >= goal.leastAllRan() ? List.of() : exposedIn(Safety.of(goal, risk), evaluation);
        return new Proposal(
                goal,
                start,
                evaluation,
                quality,
                risk,
                leftOut,
                obstacles.trimmed(),
                exposed,
                movable.regions().costIn(evaluation),
                solver.getAsBoolean(),
                limit.hasCutShort());
    }

    /** None where only a {@code must} that is left out stands in the way. */
    private List<InTheWay> exposedIn(Safety safety, Evaluation evaluation) {
        List<JobTrim> trims = JobTrim.between(start, evaluation);
        return safety.inTheWay().stream()
                .filter(any -> safety.missesAllRan())
                .limit(MOST_EXPOSED)
                .map(loss -> SafetyRemedies.of(evaluation, loss.outcome()))
                .map(exposed -> trims.stream()
                        .filter(trim ->
                                trim.job().id().equals(exposed.workload().id()))
                        .findFirst()
                        .map(trim -> exposed.withRemedy(trim.label() + ", and it fits in " + trim.reservation() + "."))
                        .orElse(exposed))
                .toList();
    }

    /** Simulates a proposal. A large plan gets fewer trials once the time is up, and so does any plan after Stop. */
    private static SimulationResult simulated(Evaluation evaluation, TimeLimit limit) {
        int affordable = WORKLOAD_TRIALS_IN_OVERTIME
                / Math.max(1, evaluation.plan().workloads().size());
        int trials = limit.isStopped()
                ? FEWEST_TRIALS
                : affordable < Simulation.USUAL_TRIALS && limit.endsTheWork()
                        ? Math.max(FEWEST_TRIALS, affordable)
                        : Simulation.USUAL_TRIALS;
        return new Simulation(evaluation).run(trials, Simulation.USUAL_SEED);
    }
}
