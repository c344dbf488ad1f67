package gpuplan.engine.optimize;

import gpuplan.model.demand.Priority;
import gpuplan.model.util.Lists;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Makes room for work that a layout leaves out. Annealing cannot reach that where the budget is spent and every step must keep to it, so this takes the
 * work of lower priorities away, makes the rest as cheap as it can with no budget, and only then brings back the budgets and the other work.
 */
final class Admitter {
    private static final Comparator<Job> LEAST_WANTED_FIRST =
            Comparator.comparingLong((Job job) -> job.worth).thenComparingDouble(job -> -job.usualCost);

    /** A first placement can be much dearer than the best, so a job is given up only where that takes this many times what a budget has left. */
    private static final double HOPELESS_SHARE_OF_A_BUDGET = 3;

    private final Problem problem;
    private final Random random;
    private final Map<Job, Boolean> fitsAlone = new HashMap<>();

    Admitter(Problem problem, Random random) {
        this.problem = problem;
        this.random = random;
    }

    /** The highest priority of which a job is left out that could run if there were no other work. */
    Optional<Priority> shortIn(Layout layout) {
        return problem.jobs().stream()
                .filter(job -> !layout.isPlaced(job))
                .sorted(Comparator.comparing(job -> job.priority))
                .filter(this::fitsAlone)
                .map(job -> job.priority)
                .findFirst();
    }

    private boolean fitsAlone(Job job) {
        // Trying it would place its whole chain again, only to fail at the same link.
        if (job.before.stream().anyMatch(before -> !fitsAlone.getOrDefault(before, true))) {
            fitsAlone.put(job, false);
        }
        return fitsAlone.computeIfAbsent(job, any -> {
            Layout empty = new Layout(problem, List.of()).withAmpleBudgets();
            new Sequencer(empty, random).placeAll(List.of(job), 0);
            return empty.isPlaced(job)
                    && IntStream.range(0, problem.budgets().size()).noneMatch(budget -> isHopeless(empty, budget));
        });
    }

    private boolean isHopeless(Layout withAmpleBudgets, int budget) {
        double lacking = Layout.AMPLE - withAmpleBudgets.budgetLeft(budget);
        return lacking
                > HOPELESS_SHARE_OF_A_BUDGET
                        * Math.max(0, problem.budgets().get(budget).left());
    }

    /** A layout within the budgets in which work down to a priority has had the first choice. It may be worse than {@code from}. */
    Layout favouring(Priority lowest, Layout from, long steps, Timer timer) {
        List<Job> favoured =
                problem.withForerunners(Lists.without(problem.jobs(), job -> job.priority.compareTo(lowest) > 0));
        Layout unlimited = from.withAmpleBudgets();
        Lists.without(problem.jobs(), Set.copyOf(favoured)::contains).forEach(job -> takeWithFollowers(unlimited, job));
        Layout limited = completedAndAnnealed(unlimited, favoured, steps, timer.part(0.6));
        if (!limited.isWithinBudgets()) {
            for (Job job : favoured.stream().sorted(LEAST_WANTED_FIRST).toList()) {
                if (!limited.isWithinBudgets()) {
                    takeWithFollowers(limited, job);
                }
            }
            limited = completedAndAnnealed(limited, favoured, steps, timer);
        }
        return new Sequencer(limited, random).complete(problem.jobs());
    }

    private static void takeWithFollowers(Layout layout, Job job) {
        layout.take(job).forEach(layout::takeFollowers);
    }

    private Layout completedAndAnnealed(Layout layout, List<Job> among, long steps, Timer timer) {
        return new Annealer(new Sequencer(layout, random).complete(among), among, random).run(steps, timer);
    }
}
