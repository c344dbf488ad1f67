package gpuplan.engine.risk;

import gpuplan.engine.evaluation.WorkErrors;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.risk.SimulationResult.WorkloadOutcome;
import gpuplan.model.time.EpochSpan;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Counts of outcomes by workload. They are whole numbers, so trials add up the same in any order. */
final class Tally {
    private final List<Counts> workloads;
    private int allOnTime;

    private static final class Counts {
        private final FallbackChain chain;
        private final String error;
        private final boolean inDoubt;
        private final int[] steps;
        private final Map<String, Integer> nextWays = new HashMap<>();
        private int ran;
        private int onTime;
        private int neededAWay;
        private int startedAgain;
        private long gpuSecondsMissed;
        private boolean lackedAWay;
        private boolean hadACheaperWay;

        Counts(FallbackChain chain, WorkErrors errors) {
            this.chain = chain;
            this.error = errors.reasonFor(chain.workload().id());
            this.inDoubt = errors.isInDoubt(chain.workload().id());
            this.steps = new int[chain.steps().size() + 1];
        }

        WorkloadOutcome outcome(double trials) {
            return new WorkloadOutcome(
                    chain,
                    ran / trials,
                    onTime / trials,
                    Arrays.stream(steps)
                            .skip(1)
                            .mapToObj(count -> count / trials)
                            .toList(),
                    gpuSecondsMissed / trials / EpochSpan.HOUR,
                    error,
                    inDoubt,
                    nextWays.entrySet().stream()
                            .max(Map.Entry.<String, Integer>comparingByValue()
                                    .thenComparing(Map.Entry.comparingByKey()))
                            .map(Map.Entry::getKey)
                            .orElse(""),
                    neededAWay / trials,
                    startedAgain / trials);
        }
    }

    Tally(List<FallbackChain> chains, WorkErrors errors) {
        workloads = chains.stream().map(chain -> new Counts(chain, errors)).toList();
    }

    /** Counts a trial and the ways by which its work was finished. Returns whether every workload in it ran. */
    synchronized boolean add(Trial trial, List<Completion.Use> uses) {
        boolean everythingRan = true;
        boolean everythingOnTime = true;
        for (int index = 0; index < workloads.size(); index++) {
            Counts counts = workloads.get(index);
            Fate fate = trial.fateOf(index);
            boolean onTime = fate.isOnTime() && counts.error.isEmpty();
            counts.gpuSecondsMissed += Trial.seconds(fate.gpuHoursMissed());
            counts.ran += fate.ran() ? 1 : 0;
            counts.onTime += onTime ? 1 : 0;
            counts.startedAgain += fate.startsAgain() ? 1 : 0;
            counts.steps[fate.stepUsed()]++;
            everythingRan &= fate.ran();
            everythingOnTime &= onTime;
        }
        allOnTime += everythingOnTime ? 1 : 0;
        int last = -1;
        for (Completion.Use use : uses) {
            Counts counts = workloads.get(use.workload());
            counts.lackedAWay |= use.way().title().isEmpty();
            counts.hadACheaperWay |= use.way().isCheaper();
            if (use.workload() != last) {
                last = use.workload();
                counts.neededAWay++;
                counts.nextWays.merge(use.way().title(), 1, Integer::sum);
            }
        }
        return everythingRan;
    }

    int allOnTime() {
        return allOnTime;
    }

    List<WorkloadOutcome> outcomes(int trials) {
        return workloads.stream().map(counts -> counts.outcome(trials)).toList();
    }

    /** The titles of the workloads that needed a next way in some trial, and have none with a price. */
    List<String> withoutAWay() {
        return titlesOf(counts -> counts.lackedAWay);
    }

    List<String> startedAgain() {
        return titlesOf(counts -> counts.startedAgain > 0);
    }

    private List<String> titlesOf(Predicate<Counts> wanted) {
        return workloads.stream()
                .filter(wanted)
                .map(counts -> counts.chain.workload().title())
                .toList();
    }

    /** Whether the workload at a position was ever finished at a rate below its planned one. */
    boolean hadACheaperWay(int position) {
        return workloads.get(position).hadACheaperWay;
    }
}
