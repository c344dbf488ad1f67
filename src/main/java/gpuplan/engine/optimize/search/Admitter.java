package gpuplan.engine.optimize.search;

import gpuplan.engine.optimize.problem.Effort;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.engine.optimize.problem.Problem;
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
 * Makes room for left-out work. Annealing cannot do that once the budget is spent, because every move must keep to the
 * budget. So this removes the lower priorities, makes the rest as cheap as it can with no budget, and only then brings
 * back the budgets and the other work.
 */
final class Admitter {

    /**
     * A first placement can be far dearer than the best, so a workload is given up only if it lacks this many times
     * what a budget has left.
     */
    private static final double HOPELESS_SHARE_OF_A_BUDGET = 3;

    private final Problem problem;
    private final Random random;
    private final Map<MovableWorkload, Boolean> fitsAlone = new HashMap<>();

    Admitter(Problem problem, Random random) {
        this.problem = problem;
        this.random = random;
    }

    /** The highest priority among the left-out workloads that could run if there were no other work. */
    Optional<Priority> shortIn(Solution solution) {
        return problem.workloads().stream()
                .filter(workload -> !solution.isPlaced(workload))
                .sorted(Comparator.comparing(workload -> workload.priority))
                .filter(this::fitsAlone)
                .map(workload -> workload.priority)
                .findFirst();
    }

    private boolean fitsAlone(MovableWorkload workload) {
        // A forerunner has failed. Trying this workload would place the whole chain again, and fail at the same link.
        if (workload.forerunners.stream().anyMatch(before -> !fitsAlone.getOrDefault(before, true))) {
            fitsAlone.put(workload, false);
        }
        return fitsAlone.computeIfAbsent(workload, any -> {
            Solution empty = new Solution(problem, List.of()).withAmpleBudgets();
            new Sequencer(empty, random).placeAll(List.of(workload), 0);
            return empty.isPlaced(workload)
                    && IntStream.range(0, problem.budgets().size()).noneMatch(budget -> isHopeless(empty, budget));
        });
    }

    private boolean isHopeless(Solution withAmpleBudgets, int budget) {
        double left = Math.max(0, problem.budgets().get(budget).left());
        return withAmpleBudgets.lacking(budget) > HOPELESS_SHARE_OF_A_BUDGET * left;
    }

    /**
     * A solution within the budgets in which work down to a priority chose first. It may be worse than {@code from}.
     */
    Solution favouring(Priority lowest, Solution from, long moves, Effort effort) {
        List<MovableWorkload> favoured = problem.withForerunners(
                Lists.without(problem.workloads(), workload -> workload.priority.compareTo(lowest) > 0));
        Solution unlimited = from.withAmpleBudgets();
        Lists.without(problem.workloads(), Set.copyOf(favoured)::contains)
                .forEach(workload -> takeWithFollowers(unlimited, workload));
        Solution limited = completedAndAnnealed(unlimited, favoured, moves, effort.part(0.6));
        if (!limited.isWithinBudgets()) {
            for (MovableWorkload workload :
                    favoured.stream().sorted(Neighbours.LEAST_WANTED_FIRST).toList()) {
                if (!limited.isWithinBudgets()) {
                    takeWithFollowers(limited, workload);
                }
            }
            limited = completedAndAnnealed(limited, favoured, moves, effort);
        }
        return new Sequencer(limited, random).complete(problem.workloads());
    }

    private static void takeWithFollowers(Solution solution, MovableWorkload workload) {
        solution.take(workload).forEach(solution::takeFollowers);
    }

    private Solution completedAndAnnealed(Solution solution, List<MovableWorkload> among, long moves, Effort effort) {
        return new Annealer(new Sequencer(solution, random).complete(among), among, random).run(moves, effort);
    }
}
