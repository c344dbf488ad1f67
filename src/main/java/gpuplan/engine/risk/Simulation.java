package gpuplan.engine.risk;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.model.demand.Priority;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.progress.ProgressListener;
import gpuplan.model.time.EpochSpan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs trials of a plan on all cores. The same seed gives the same result on any number of them. */
public final class Simulation {
    public static final int USUAL_TRIALS = 10_000;
    public static final long USUAL_SEED = 1;

    private static final int TRIALS_FOR_A_SWING = 1000;
    /**
     * Moving the correlation changes every draw, so it needs more trials. An effect under three standard errors is
     * noise.
     */
    private static final int TRIALS_FOR_THE_CORRELATION = 5000;

    private static final double NOISE_IN_A_CHANCE = 0.03;
    private static final double NOISE_IN_A_COST = 0.01;

    private static final int TRIALS_PER_REPORT = 125;
    private static final double HALF_A_CENT = 0.005;

    private final Evaluation evaluation;
    private final List<WorkloadChains> workloads;
    private final boolean leavesNeededWorkOut;

    /**
     * The effect of moving one input from its better end to its worse.
     *
     * @param cost the change in the mean cost of the trials in which everything ran, so that lost work does not look
     *     like a saving; null if there is no such trial
     * @param allOnTime the change in the chance that every workload is on time
     */
    public record Swing(Input input, @Nullable Money cost, double allOnTime) {
        private double dollarsMoved() {
            return cost == null ? 0 : Math.abs(cost.dollars().doubleValue());
        }
    }

    public Simulation(Evaluation evaluation) {
        this(evaluation, evaluation.plan());
    }

    /**
     * For a scenario. If it takes a workload's GPUs away, or a {@code must} has none, everything runs in 0% of trials.
     */
    public Simulation(Evaluation evaluation, Plan original) {
        this.evaluation = evaluation;
        this.leavesNeededWorkOut = evaluation.schedule().unplaced().stream()
                .anyMatch(workload -> workload.priority() == Priority.MUST
                        || !original.workload(workload.id())
                                .orElse(workload)
                                .runs()
                                .isEmpty());
        this.workloads = WorkloadChains.allOf(evaluation);
    }

    public SimulationResult run(int trials, long seed) {
        return run(trials, seed, ProgressListener.NONE);
    }

    public SimulationResult run(int trials, long seed, ProgressListener progress) {
        return run(trials, seed, SensitivityShift.NONE, trialCounter("Simulating", trials, progress));
    }

    /** Returns a counter that any thread runs after a trial, and that reports the share of {@code all} that is done. */
    private static Runnable trialCounter(String step, int all, ProgressListener progress) {
        AtomicInteger done = new AtomicInteger();
        progress.report(step, 0);
        return () -> {
            int trials = done.incrementAndGet();
            if (trials % TRIALS_PER_REPORT == 0 || trials == all) {
                progress.report(step, (double) trials / all);
            }
        };
    }

    private static int trialsFor(Input input) {
        return input == Input.CORRELATION ? TRIALS_FOR_THE_CORRELATION : TRIALS_FOR_A_SWING;
    }

    private SimulationResult run(int trials, long seed, SensitivityShift shift, Runnable onTrial) {
        SimulationModel model = new SimulationModelBuilder(evaluation, shift).build(workloads);
        double[] costs = new double[trials];
        double[] wholeCosts = new double[trials];
        boolean[] allRan = new boolean[trials];
        ChargeChanges.Settled[] settled = new ChargeChanges.Settled[trials];
        Tally tally = new Tally(workloads.stream().map(WorkloadChains::first).toList());
        IntStream.range(0, trials).parallel().forEach(number -> {
            Trial trial = new Trial(model, seed, number);
            costs[number] = trial.cost();
            settled[number] = trial.settled();
            wholeCosts[number] = trial.costWithMissedOccurrences();
            allRan[number] = tally.add(trial) && !leavesNeededWorkOut;
            onTrial.run();
        });
        SimulationResult.Spread cost = new SimulationResult.Spread(Arrays.stream(costs));
        double[] costsIfAllRan = IntStream.range(0, trials)
                .filter(number -> allRan[number])
                .mapToDouble(number -> wholeCosts[number])
                .toArray();
        Money budget = evaluation.totals().budget();
        return new SimulationResult(
                evaluation,
                trials,
                seed,
                cost,
                costsIfAllRan.length == 0 ? null : new SimulationResult.Spread(Arrays.stream(costsIfAllRan)),
                budget == null
                        ? null
                        : cost.shareBetween(budget.dollars().doubleValue() + HALF_A_CENT, Double.POSITIVE_INFINITY),
                (double) costsIfAllRan.length / trials,
                leavesNeededWorkOut ? 0 : (double) tally.allOnTime / trials,
                tally.outcomes(trials),
                model.accounts().each().isEmpty() ? null : dealsIn(costs, settled));
    }

    private static SimulationResult.Deals dealsIn(double[] costs, ChargeChanges.Settled[] settled) {
        return new SimulationResult.Deals(
                new SimulationResult.Spread(IntStream.range(0, costs.length)
                        .mapToDouble(number -> costs[number] + settled[number].credits())),
                new SimulationResult.Spread(Arrays.stream(settled).mapToDouble(ChargeChanges.Settled::credits)),
                new SimulationResult.Spread(Arrays.stream(settled).mapToDouble(ChargeChanges.Settled::shortfall)));
    }

    /** The inputs that matter, the largest effect first. One point of on-time chance ranks with 1% of the cost. */
    public List<Swing> swings(long seed, BooleanSupplier stillWanted) {
        return swings(seed, stillWanted, ProgressListener.NONE);
    }

    public List<Swing> swings(long seed, BooleanSupplier stillWanted, ProgressListener progress) {
        int trialsEachWay =
                Arrays.stream(Input.values()).mapToInt(Simulation::trialsFor).sum();
        Runnable counter = trialCounter("Testing each assumption", 2 * trialsEachWay, progress);
        double whole = Math.max(
                1,
                Math.abs(evaluation.totals().beforeCredits().known().dollars().doubleValue()));
        return Arrays.stream(Input.values())
                .takeWhile(any -> stillWanted.getAsBoolean())
                .map(input -> {
                    int trials = trialsFor(input);
                    SimulationResult worse = run(trials, seed, new SensitivityShift(input, true), counter);
                    SimulationResult better = run(trials, seed, new SensitivityShift(input, false), counter);
                    SimulationResult.Spread dearer = worse.costIfAllRan();
                    SimulationResult.Spread cheaper = better.costIfAllRan();
                    Money cost = dearer == null || cheaper == null
                            ? null
                            : dearer.mean().minus(cheaper.mean());
                    return new Swing(input, cost, worse.allOnTime() - better.allOnTime());
                })
                .filter(swing -> swing.input() == Input.CORRELATION
                        ? Math.abs(swing.allOnTime()) > NOISE_IN_A_CHANCE
                                || swing.dollarsMoved() > NOISE_IN_A_COST * whole
                        : swing.dollarsMoved() != 0 || swing.allOnTime() != 0)
                .sorted(Comparator.comparingDouble(
                        swing -> -swing.dollarsMoved() / whole - Math.abs(swing.allOnTime())))
                .toList();
    }

    /** Counts of outcomes by workload. They are whole numbers, so trials add up the same in any order. */
    private static final class Tally {
        private final List<FallbackChain> chains;
        private final int[] ran;
        private final int[] onTime;
        private final int[][] steps;
        private final long[] gpuSecondsMissed;
        private int allOnTime;

        Tally(List<FallbackChain> chains) {
            this.chains = chains;
            ran = new int[chains.size()];
            onTime = new int[chains.size()];
            gpuSecondsMissed = new long[chains.size()];
            steps = chains.stream()
                    .map(chain -> new int[chain.steps().size() + 1])
                    .toArray(int[][]::new);
        }

        /** Counts a trial, and returns whether every workload in it ran. */
        synchronized boolean add(Trial trial) {
            boolean everythingRan = true;
            boolean everythingOnTime = true;
            for (int index = 0; index < ran.length; index++) {
                Fate fate = trial.fateOf(index);
                gpuSecondsMissed[index] += Trial.seconds(fate.gpuHoursMissed());
                ran[index] += fate.ran() ? 1 : 0;
                onTime[index] += fate.isOnTime() ? 1 : 0;
                steps[index][fate.stepUsed()]++;
                everythingRan &= fate.ran();
                everythingOnTime &= fate.isOnTime();
            }
            allOnTime += everythingOnTime ? 1 : 0;
            return everythingRan;
        }

        List<SimulationResult.WorkloadOutcome> outcomes(double trials) {
            List<SimulationResult.WorkloadOutcome> outcomes = new ArrayList<>();
            for (int index = 0; index < ran.length; index++) {
                List<Double> stepShares = Arrays.stream(steps[index])
                        .skip(1)
                        .mapToObj(count -> count / trials)
                        .toList();
                outcomes.add(new SimulationResult.WorkloadOutcome(
                        chains.get(index),
                        ran[index] / trials,
                        onTime[index] / trials,
                        stepShares,
                        gpuSecondsMissed[index] / trials / EpochSpan.HOUR));
            }
            return outcomes;
        }
    }
}
