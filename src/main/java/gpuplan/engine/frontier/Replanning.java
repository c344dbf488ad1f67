package gpuplan.engine.frontier;

import static gpuplan.engine.frontier.Purchases.expenseOf;
import static gpuplan.engine.frontier.Purchases.saves;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.optimize.AutoPlanner;
import gpuplan.engine.optimize.problem.Effort;
import gpuplan.engine.optimize.problem.MovablePart;
import gpuplan.engine.optimize.problem.Problem;
import gpuplan.engine.optimize.problem.ProblemBuilder;
import gpuplan.engine.optimize.problem.SafetyMargin;
import gpuplan.engine.optimize.problem.SizeLimit;
import gpuplan.engine.optimize.problem.TimeLimit;
import gpuplan.engine.optimize.search.Search;
import gpuplan.engine.optimize.search.VerifiedSolution;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ladder's uses of auto-plan's search. Each has a small effort, which is counted in steps, so it gives the same
 * plan on any computer. No plan here has a budget of its own.
 *
 * @param start the user's plan
 */
record Replanning(Evaluation start, Purchases purchases, BooleanSupplier stopped) {
    private static final long SEED = 1;

    /** Placing all of the work takes auto-plan's usual effort for this many workloads, whatever the plan's size. */
    private static final double EFFORT_FOR_ALL = 1;

    private static final int WORKLOADS_AT_LEAST_EFFORT = 20;

    /** Any other search takes this many steps for each workload that may move, up to the limit below. */
    private static final long STEPS_PER_WORKLOAD = 2000;

    private static final long MOST_STEPS = 20_000;
    private static final Duration NO_LIMIT = Duration.ofDays(365);

    /** The errors that work has because it is left out or trimmed. */
    private static final Set<FindingCode> OF_LOST_WORK =
            Set.of(FindingCode.UNPLACED, FindingCode.WORK_LEFT, FindingCode.BELOW_FLOOR);

    /** Throws {@link CancellationException} once the result is no longer wanted. */
    void goOn() {
        if (isStopped()) {
            throw new CancellationException();
        }
    }

    private boolean isStopped() {
        return stopped.getAsBoolean() || Thread.currentThread().isInterrupted();
    }

    /** Whether the user's plan has placed any work that is still to run. */
    boolean wasPlanned() {
        return start.schedule().runs().anyMatch(run -> !run.endsBy(start.now()));
    }

    /** The user's plan with all the work that can be placed, and with as little moved as possible. */
    Evaluation withAllWork() {
        if (start.schedule().workloads().stream().noneMatch(ResolvedWorkload::hasWorkLeft)
                && start.count(Severity.ERROR) == 0) {
            return start;
        }
        SizeLimit.exceededBy(start).ifPresent(why -> {
            throw new InvalidValueException(why);
        });
        double effort = EFFORT_FOR_ALL
                / Math.max(WORKLOADS_AT_LEAST_EFFORT, start.plan().workloads().size());
        return placing(
                start,
                idsOf(start.schedule().workloads().stream()),
                null,
                held -> new AutoPlanner(held, SEED).cheapestPlan(wasPlanned(), effort, this::isStopped));
    }

    private Set<String> idsOf(Stream<ResolvedWorkload> workloads) {
        return workloads
                .map(ResolvedWorkload::id)
                .filter(id -> !purchases.untouched().contains(id))
                .collect(Collectors.toSet());
    }

    /** The work below a priority that could give up its time, the most important first. */
    List<ResolvedWorkload> displaceable(Evaluation plan, Priority level) {
        Cuts cuts = new Cuts(purchases, plan);
        Map<String, Priority> priorities = cuts.priorities();
        return plan.plan().inOrderOfWork().stream()
                .map(each -> plan.schedule().workload(each.id()))
                .filter(each -> priorities.getOrDefault(each.id(), level).compareTo(level) > 0
                        && cuts.isAhead(each)
                        && !purchases.untouched().contains(each.id())
                        && (!cuts.isJobUnderWay(each) || each.stated().canPause()))
                .sorted(Comparator.comparing(each -> priorities.getOrDefault(each.id(), level)))
                .toList();
    }

    /** Moves work that needs money to cheaper places, among them the paid time of priorities below {@code level}. */
    Evaluation repacked(Evaluation plan, Priority level, Money worthAMove, Predicate<String> mayMove) {
        Cuts cuts = new Cuts(purchases, plan);
        List<ResolvedWorkload> displaced = displaceable(plan, level);
        Evaluation cleared = displaced.isEmpty() ? plan : cuts.stopping(displaced);
        Set<String> movers = idsOf(new Cuts(purchases, cleared)
                .buyers().stream().filter(each -> !each.hasWorkLeft() && mayMove.test(each.id())));
        if (movers.isEmpty()) {
            return plan;
        }
        Evaluation released = new Cuts(purchases, cleared).releasingTheRestOf(movers);
        Evaluation moved = null;
        for (Evaluation from : released.equals(cleared) ? List.of(cleared) : List.of(released, cleared)) {
            Evaluation found = placing(from, movers, null, held -> search(held, false));
            if (expenseOf(plan).minus(expenseOf(found)).exceeds(worthAMove)
                    && Bought.losesNothing(cleared.schedule(), found.schedule())
                    && isSound(found, plan)) {
                moved = found;
                break;
            }
        }
        if (moved == null) {
            return plan;
        }
        Evaluation restored = displaced.isEmpty() ? moved : cuts.puttingBack(displaced, moved);
        Evaluation result = isSound(restored, plan) && !saves(restored, moved) ? restored : moved;
        return Bought.in(result.schedule()).exceeds(Bought.in(plan.schedule())) ? plan : result;
    }

    /** Gives work that has lost its place whatever costs nothing more, unless that would outdo the rung above. */
    Evaluation refilled(Evaluation plan, Evaluation above) {
        Schedule schedule = plan.schedule();
        Predicate<ResolvedWorkload> mayGetMore = each -> each.hasWorkLeft()
                && (!each.isPlaced()
                        || each.hasStarted(plan.now())
                        || (each.stated().gpuHours() != null && each.stated().priority() != Priority.MUST));
        Set<String> waiting = new HashSet<>();
        for (Workload workload : plan.plan().inOrderOfWork()) {
            boolean ready = workload.after().stream()
                    .map(schedule::workload)
                    .allMatch(before -> !before.hasWorkLeft() || (!before.isPlaced() && waiting.contains(before.id())));
            if (ready
                    && mayGetMore.test(schedule.workload(workload.id()))
                    && !purchases.untouched().contains(workload.id())) {
                waiting.add(workload.id());
            }
        }
        if (waiting.isEmpty()) {
            return plan;
        }
        Evaluation filled = placing(plan, waiting, expenseOf(plan), held -> search(held, true));
        boolean gains = !saves(filled, plan)
                && Bought.losesNothing(schedule, filled.schedule())
                && Bought.in(filled.schedule()).exceeds(Bought.in(schedule))
                && !Bought.in(filled.schedule()).exceeds(Bought.in(above.schedule()));
        return gains && isSound(filled, plan) ? filled : plan;
    }

    /** Places all that one workload lacks at the least cost, and moves no other. */
    Evaluation withAllOf(String id, Evaluation plan) {
        return placing(plan, Set.of(id), null, held -> search(held, true));
    }

    /** Whether a change brings no error that the user's plan lacks, other than those of the work that it gives up. */
    boolean isSound(Evaluation after, Evaluation before) {
        List<Finding> unknown = after.newOrWorseErrorsSince(start);
        return after.newOrWorseErrorsSince(before).stream()
                .allMatch(error -> isOfLostWork(error, after) || !unknown.contains(error));
    }

    /** A service that keeps only its paid GPUs has too few, which is better than having none. */
    private static boolean isOfLostWork(Finding error, Evaluation plan) {
        return OF_LOST_WORK.contains(error.code())
                || (error.code() == FindingCode.WRONG_GPU_COUNT
                        && plan.schedule()
                                .find(error.subject())
                                .filter(each -> each.stated().requirement() instanceof Requirement.Service
                                        && !each.unmet().isEmpty())
                                .isPresent());
    }

    /** Searches with all other workloads pinned and under a budget, if one is given. The result has neither. */
    private Evaluation placing(
            Evaluation plan, Set<String> ids, @Nullable Money budget, UnaryOperator<Evaluation> search) {
        BigDecimal dollars =
                budget == null ? null : budget.dollars().max(BigDecimal.ZERO).min(Limits.AMOUNT);
        Evaluation found = search.apply(changed(plan, each -> !ids.contains(each.id()), dollars));
        goOn();
        Evaluation result = changed(
                found, each -> plan.schedule().workload(each.id()).stated().pinned(), null);
        return result.plan().equals(plan.plan()) ? plan : result;
    }

    private static Evaluation changed(Evaluation plan, Predicate<Workload> pinned, @Nullable BigDecimal budget) {
        Plan other = plan.plan()
                .withEachWorkload(each -> each.withPinned(pinned.test(each)))
                .with(copy -> copy.budget(budget));
        return other.equals(plan.plan()) ? plan : Evaluation.of(plan.inputs().with(other));
    }

    /** Auto-plan itself would spend long on {@code must} work that is left out, which here it often is on purpose. */
    private Evaluation search(Evaluation plan, boolean keep) {
        MovablePart movable = MovablePart.of(plan);
        if (movable.workloads().isEmpty() || SizeLimit.exceededBy(plan).isPresent()) {
            return plan;
        }
        Problem problem = new ProblemBuilder(movable).build(any -> SafetyMargin.USUAL, keep);
        long steps =
                Math.min(MOST_STEPS, STEPS_PER_WORKLOAD * movable.workloads().size());
        Effort effort = new Effort(steps, new TimeLimit(NO_LIMIT, this::isStopped));
        Search search = new Search(problem, plan, SEED, effort);
        search.improve(effort, any -> true);
        return VerifiedSolution.of(search.best()).evaluation();
    }
}
