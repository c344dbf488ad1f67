package gpuplan.engine.optimize;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.demand.Priority;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;

/** Solves one problem: a quick first plan, and then rounds of annealing, each longer than the last, until the time is up or they stop helping. */
final class Search {
    private static final int FIRST_STEPS_PER_JOB = 20;
    private static final int LEAST_STEPS = 400;
    private static final int GROWTH = 3;
    private static final int FRUITLESS_ROUNDS_TO_GIVE_UP = 3;

    /** In a shorter search, the compiler makes better use of the second core. */
    private static final Duration LEAST_TIME_FOR_TWO_CHAINS = Duration.ofSeconds(15);

    private static final long A_CENT = Lot.weightOf(0.01);

    private final Problem problem;
    private final Random random;
    private final Admitter admitter;
    private Layout best;

    /** It starts from a plan's own placements, or from nothing if there is time to find that that is better. */
    Search(Problem problem, Evaluation start, long seed, Timer timer) {
        this.problem = problem;
        this.random = new Random(seed);
        this.admitter = new Admitter(problem, random);
        best = completedFrom(start);
        for (Comparator<Job> order : Neighbours.FIRST_ORDERS) {
            if (!timer.isUp()) {
                keep(new Sequencer(new Layout(problem, List.of()), random).complete(problem.jobs(), order));
            }
        }
    }

    private Layout completedFrom(Evaluation plan) {
        return new Sequencer(Importer.layoutOf(problem, plan), random).complete(problem.jobs());
    }

    private void keep(Layout layout) {
        if (layout.isWithinBudgets() && (layout.score().beats(best.score()) || !best.isWithinBudgets())) {
            best = layout;
        }
    }

    Layout best() {
        return best;
    }

    /** The highest priority of which more work might be admitted. */
    Optional<Priority> shortOf() {
        return admitter.shortIn(best);
    }

    /** Tries to admit what is left out, the highest priority first, until the time is up or that stops helping. */
    void admitMore(Timer timer) {
        long steps = firstSteps();
        for (int fruitless = 0;
                fruitless < FRUITLESS_ROUNDS_TO_GIVE_UP
                        && !timer.isUp()
                        && shortOf().isPresent();
                steps += firstSteps()) {
            long before = best.score().worth();
            keep(admitter.favouring(shortOf().orElseThrow(), best, steps, timer));
            fruitless = best.score().worth() > before ? 0 : fruitless + 1;
        }
    }

    /** Goes on from another search's plan if that admits more. */
    void adopt(Evaluation other, Timer timer) {
        Layout layout = completedFrom(other);
        if (layout.score().worth() > best.score().worth()) {
            keep(layout);
            keep(annealed(firstSteps(), timer, random));
        }
    }

    private long firstSteps() {
        return Math.max(LEAST_STEPS, (long) FIRST_STEPS_PER_JOB * problem.jobs().size());
    }

    private Layout annealed(long steps, Timer timer, Random draws) {
        return new Annealer(best.copy(), problem.jobs(), draws).run(steps, timer);
    }

    /** Runs end far apart, so a long one is made twice at once, and the better kept. */
    private void annealUntilTimeIsUp(Timer timer) {
        int chains = timer.left().compareTo(LEAST_TIME_FOR_TWO_CHAINS) < 0 ? 1 : 2;
        random.longs(chains).boxed().toList().parallelStream()
                .map(seed -> annealed(Long.MAX_VALUE, timer, new Random(seed)))
                .toList()
                .forEach(this::keep);
    }

    private static boolean hasRoomForTwoMore(Duration lastRound, Timer timer) {
        return timer.left().compareTo(lastRound.multipliedBy(GROWTH + GROWTH * GROWTH)) >= 0;
    }

    /**
     * Each round starts hot, so one that was cut short would waste its time: the one before it takes that too. The first two are always short, so that Stop
     * soon has a good plan to give. {@code goOn} is told of the best layout after each round.
     */
    void improve(Timer timer, Predicate<Layout> goOn) {
        long steps = firstSteps();
        Duration lastRound = Duration.ZERO;
        for (int fruitless = 0; fruitless < FRUITLESS_ROUNDS_TO_GIVE_UP && !timer.isUp(); steps *= GROWTH) {
            Layout.Score before = best.score();
            long started = System.nanoTime();
            boolean last = fruitless == 0 && steps > GROWTH * firstSteps() && !hasRoomForTwoMore(lastRound, timer);
            if (last) {
                annealUntilTimeIsUp(timer);
            } else {
                keep(annealed(steps, timer, random));
            }
            lastRound = Duration.ofNanos(System.nanoTime() - started);
            fruitless =
                    best.score().beats(new Layout.Score(before.worth(), before.weight() - A_CENT)) ? 0 : fruitless + 1;
            if (!goOn.test(best)) {
                return;
            }
        }
    }
}
