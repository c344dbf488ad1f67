package gpuplan.engine.optimize.search;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.engine.optimize.problem.Problem;
import gpuplan.engine.optimize.problem.TimeBudget;
import gpuplan.model.demand.Priority;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;

/** Solves one problem: a quick first plan, and then rounds of annealing until the time is up or they stop helping. */
public final class Search {
    private static final int FIRST_STEPS_PER_WORKLOAD = 20;
    private static final int LEAST_STEPS = 400;
    private static final int GROWTH = 3;
    private static final int FRUITLESS_ROUNDS_TO_GIVE_UP = 3;

    /** In a shorter search, the JIT compiler makes better use of the second core than a second annealer does. */
    private static final Duration LEAST_TIME_FOR_TWO_CHAINS = Duration.ofSeconds(15);

    private static final long A_CENT = Placement.weightOf(0.01);

    private final Problem problem;
    private final Random random;
    private final Admitter admitter;
    private Solution best;

    /** Starts from a plan's own placements, or from a first plan made afresh if there is time and that is better. */
    public Search(Problem problem, Evaluation start, long seed, TimeBudget time) {
        this.problem = problem;
        this.random = new Random(seed);
        this.admitter = new Admitter(problem, random);
        best = completedFrom(start);
        for (Comparator<MovableWorkload> order : Neighbours.FIRST_ORDERS) {
            if (!time.isUp()) {
                keep(new Sequencer(new Solution(problem, List.of()), random).complete(problem.workloads(), order));
            }
        }
    }

    private Solution completedFrom(Evaluation plan) {
        return new Sequencer(SolutionFromPlan.solutionOf(problem, plan), random).complete(problem.workloads());
    }

    private void keep(Solution solution) {
        if (solution.isWithinBudgets() && (solution.score().beats(best.score()) || !best.isWithinBudgets())) {
            best = solution;
        }
    }

    public Solution best() {
        return best;
    }

    /** The highest priority at which more work might be admitted. */
    public Optional<Priority> shortOf() {
        return admitter.shortIn(best);
    }

    /** Tries to admit what is left out, the highest priority first, until the time is up or that stops helping. */
    public void admitMore(TimeBudget time) {
        long steps = 0;
        int fruitless = 0;
        while (fruitless < FRUITLESS_ROUNDS_TO_GIVE_UP
                && !time.isUp()
                && shortOf().isPresent()) {
            steps += firstSteps();
            long before = best.score().worth();
            keep(admitter.favouring(shortOf().orElseThrow(), best, steps, time));
            fruitless = best.score().worth() > before ? 0 : fruitless + 1;
        }
    }

    /** Goes on from another search's plan if that plan admits more. */
    public void adopt(Evaluation other, TimeBudget time) {
        Solution solution = completedFrom(other);
        if (solution.score().worth() > best.score().worth()) {
            keep(solution);
            keep(annealed(firstSteps(), time, random));
        }
    }

    private long firstSteps() {
        return Math.max(
                LEAST_STEPS,
                (long) FIRST_STEPS_PER_WORKLOAD * problem.workloads().size());
    }

    private Solution annealed(long steps, TimeBudget time, Random draws) {
        return new Annealer(best.copy(), problem.workloads(), draws).run(steps, time);
    }

    /** Annealing runs end at quite different costs, so a long run is made twice at once and the better is kept. */
    private void annealUntilTimeIsUp(TimeBudget time) {
        int chains = time.left().compareTo(LEAST_TIME_FOR_TWO_CHAINS) < 0 ? 1 : 2;
        random.longs(chains).boxed().toList().parallelStream()
                .map(seed -> annealed(Long.MAX_VALUE, time, new Random(seed)))
                .toList()
                .forEach(this::keep);
    }

    private static boolean hasRoomForTwoMore(Duration lastRound, TimeBudget time) {
        return time.left().compareTo(lastRound.multipliedBy(GROWTH + GROWTH * GROWTH)) >= 0;
    }

    /**
     * Anneals in rounds, each three times as long as the last. A round that is cut short has not cooled and is wasted,
     * so once two more would not fit, the next round takes all the remaining time. The first two rounds are always
     * short, so that Stop soon has a good plan. {@code goOn} is given the best solution after each round.
     */
    public void improve(TimeBudget time, Predicate<Solution> goOn) {
        long steps = firstSteps();
        Duration lastRound = Duration.ZERO;
        for (int fruitless = 0; fruitless < FRUITLESS_ROUNDS_TO_GIVE_UP && !time.isUp(); steps *= GROWTH) {
            Solution.Score bar =
                    new Solution.Score(best.score().worth(), best.score().weight() - A_CENT);
            long started = System.nanoTime();
            boolean last = fruitless == 0 && steps > GROWTH * firstSteps() && !hasRoomForTwoMore(lastRound, time);
            if (last) {
                annealUntilTimeIsUp(time);
            } else {
                keep(annealed(steps, time, random));
            }
            lastRound = Duration.ofNanos(System.nanoTime() - started);
            fruitless = best.score().beats(bar) ? 0 : fruitless + 1;
            if (!goOn.test(best)) {
                return;
            }
        }
    }
}
