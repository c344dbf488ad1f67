package gpuplan.engine.optimize.search;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.optimize.problem.Effort;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.engine.optimize.problem.Problem;
import gpuplan.model.demand.Priority;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;

/** Solves one problem: a quick first plan, and then rounds of annealing until the effort is spent or they stop helping. */
public final class Search {
    private static final int FIRST_MOVES_PER_WORKLOAD = 20;
    private static final int LEAST_MOVES = 400;
    private static final int GROWTH = 3;
    private static final int FRUITLESS_ROUNDS_TO_GIVE_UP = 3;

    /** In a shorter search, the JIT compiler makes better use of the second core than a second annealer does. */
    private static final long LEAST_STEPS_FOR_TWO_CHAINS = 4_000_000;

    private static final long A_CENT = Placement.weightOf(0.01);

    private final Problem problem;
    private final Random random;
    private final Admitter admitter;
    private Solution best;

    /** Starts from a plan's own placements, or from a first plan made afresh if there is time and that is better. */
    public Search(Problem problem, Evaluation start, long seed, Effort effort) {
        this.problem = problem;
        this.random = new Random(seed);
        this.admitter = new Admitter(problem, random);
        best = completedFrom(start);
        for (Comparator<MovableWorkload> order : Neighbours.FIRST_ORDERS) {
            if (!effort.isUp()) {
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

    /** Tries to admit what is left out, the highest priority first, until the effort is spent or that stops helping. */
    public void admitMore(Effort effort) {
        long moves = 0;
        int fruitless = 0;
        while (fruitless < FRUITLESS_ROUNDS_TO_GIVE_UP
                && !effort.isUp()
                && shortOf().isPresent()) {
            moves += firstMoves();
            long before = best.score().worth();
            keep(admitter.favouring(shortOf().orElseThrow(), best, moves, effort));
            fruitless = best.score().worth() > before ? 0 : fruitless + 1;
        }
    }

    /** Goes on from another search's plan if that plan admits more. */
    public void adopt(Evaluation other, Effort effort) {
        Solution solution = completedFrom(other);
        if (solution.score().worth() > best.score().worth()) {
            keep(solution);
            keep(annealed(firstMoves(), effort, random));
        }
    }

    private long firstMoves() {
        return Math.max(
                LEAST_MOVES,
                (long) FIRST_MOVES_PER_WORKLOAD * problem.workloads().size());
    }

    private Solution annealed(long moves, Effort effort, Random draws) {
        return new Annealer(best.copy(), problem.workloads(), draws).run(moves, effort);
    }

    /** Annealing runs end at quite different costs, so a long run is made twice at once and the better is kept. */
    void annealWithAllThatIsLeft(Effort effort, int chains) {
        long steps = effort.left();
        // Each chain has its own seed and allowance, and the results are taken in order, so the cores do not matter.
        random.longs(chains).boxed().toList().parallelStream()
                .map(seed -> annealed(Long.MAX_VALUE, new Effort(steps, effort.limit()), new Random(seed)))
                .toList()
                .forEach(this::keep);
        effort.spend(steps);
    }

    /**
     * Anneals in rounds, each three times as long as the last. A round that is cut short has not cooled and is wasted,
     * so once two more would not fit, the next round takes all the remaining steps. The first two rounds are always
     * short, so that Stop soon has a good plan. {@code goOn} is given the best solution after each round.
     */
    public void improve(Effort effort, Predicate<Solution> goOn) {
        long moves = firstMoves();
        long stepsOfLastRound = 0;
        for (int fruitless = 0; fruitless < FRUITLESS_ROUNDS_TO_GIVE_UP && !effort.isUp(); moves *= GROWTH) {
            Solution.Score bar =
                    new Solution.Score(best.score().worth(), best.score().weight() - A_CENT);
            long left = effort.left();
            boolean roomForTwoMore = left >= stepsOfLastRound * (GROWTH + GROWTH * GROWTH);
            if (fruitless == 0 && moves > GROWTH * firstMoves() && !roomForTwoMore) {
                annealWithAllThatIsLeft(effort, left < LEAST_STEPS_FOR_TWO_CHAINS ? 1 : 2);
            } else {
                keep(annealed(moves, effort, random));
            }
            stepsOfLastRound = left - effort.left();
            fruitless = best.score().beats(bar) ? 0 : fruitless + 1;
            if (!goOn.test(best)) {
                return;
            }
        }
    }
}
