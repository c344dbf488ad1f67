package gpuplan.engine.risk;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.model.demand.Priority;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.progress.ProgressListener;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs trials of a plan on all cores. The same seed gives the same result on any number of them. */
public final class Simulation {
    public static final int USUAL_TRIALS = 10_000;
    public static final long USUAL_SEED = 1;

    private static final int TRIALS_FOR_A_SWING = 1000;
    /** Moving the correlation deals every request new luck, so its effect needs more trials, and is noise below three standard errors. */
    private static final int TRIALS_FOR_THE_CORRELATION = 5000;

    private static final double NOISE_IN_A_CHANCE = 0.03;
    private static final double NOISE_IN_A_COST = 0.01;

    private static final int TRIALS_PER_BATCH = 125;
    private static final double HALF_A_CENT = 0.005;

    private final Evaluation evaluation;
    private final List<FallbackChain> chains;
    private final boolean leavesNeededWorkOut;

    /** What moving one input from its better end to its worse does.
     *
     * @param cost to the mean cost when everything ran, so that work which is lost does not look like a saving; null if it never does
     * @param allOnTime to the chance that every workload is on time
     */
    public record Swing(Input input, @Nullable Money cost, double allOnTime) {
        private double dollarsMoved() {
            return cost == null ? 0 : Math.abs(cost.dollars().doubleValue());
        }
    }

    public Simulation(Evaluation evaluation) {
        this(evaluation, evaluation.plan());
    }

    /** For a scenario. Work that it leaves without GPUs, like {@code must} work that has none, counts against everything having run. */
    public Simulation(Evaluation evaluation, Plan original) {
        this.evaluation = evaluation;
        this.leavesNeededWorkOut = evaluation.plan().workloads().stream()
                .anyMatch(workload -> workload.runs().isEmpty()
                        && (workload.priority() == Priority.MUST
                                || original.workload(workload.id())
                                        .filter(before -> !before.runs().isEmpty())
                                        .isPresent()));
        this.chains = evaluation.plan().inOrderOfWork().stream()
                .flatMap(workload ->
                        FallbackChain.of(
                                evaluation.market(), evaluation.schedule().workload(workload.id()))
                                .stream())
                .toList();
    }

    public SimulationResult run(int trials, long seed) {
        return run(trials, seed, ProgressListener.NONE);
    }

    public SimulationResult run(int trials, long seed, ProgressListener progress) {
        return run(trials, seed, SensitivityShift.NONE, trialCounter("Simulating", trials, progress));
    }

    /** Takes the number of trials in each finished batch, from any thread, and reports their share of {@code all}. */
    private static IntConsumer trialCounter(String step, int all, ProgressListener progress) {
        AtomicInteger done = new AtomicInteger();
        progress.report(step, 0);
        return trials -> progress.report(step, (double) done.addAndGet(trials) / all);
    }

    private static int trialsFor(Input input) {
        return input == Input.CORRELATION ? TRIALS_FOR_THE_CORRELATION : TRIALS_FOR_A_SWING;
    }

    private SimulationResult run(int trials, long seed, SensitivityShift shift, IntConsumer counter) {
        SimulationModel model = new SimulationModelBuilder(evaluation, shift).build(chains);
        double[] costs = new double[trials];
        boolean[] allRan = new boolean[trials];
        Tally tally = IntStream.range(0, (trials + TRIALS_PER_BATCH - 1) / TRIALS_PER_BATCH)
                .parallel()
                .mapToObj(batch -> {
                    Tally part = new Tally(chains);
                    for (int number = batch * TRIALS_PER_BATCH;
                            number < Math.min(trials, (batch + 1) * TRIALS_PER_BATCH);
                            number++) {
                        Trial trial = new Trial(model, seed, number);
                        costs[number] = trial.cost();
                        allRan[number] = part.add(trial) && !leavesNeededWorkOut;
                    }
                    counter.accept(Math.min(TRIALS_PER_BATCH, trials - batch * TRIALS_PER_BATCH));
                    return part;
                })
                .reduce(Tally::plus)
                .orElseThrow();
        SimulationResult.Spread cost = new SimulationResult.Spread(Arrays.stream(costs));
        long complete =
                IntStream.range(0, trials).filter(number -> allRan[number]).count();
        Money budget = evaluation.totals().budget();
        return new SimulationResult(
                evaluation,
                trials,
                seed,
                cost,
                complete == 0
                        ? null
                        : new SimulationResult.Spread(IntStream.range(0, trials)
                                .filter(number -> allRan[number])
                                .mapToDouble(number -> costs[number])),
                budget == null
                        ? null
                        : cost.shareBetween(budget.dollars().doubleValue() + HALF_A_CENT, Double.POSITIVE_INFINITY),
                (double) complete / trials,
                leavesNeededWorkOut ? 0 : (double) tally.allOnTime / trials,
                tally.outcomes(trials));
    }

    /** The inputs that matter, the largest effect first. A point of the chance of being on time ranks with a percent of the cost. */
    public List<Swing> swings(long seed, BooleanSupplier stillWanted) {
        return swings(seed, stillWanted, ProgressListener.NONE);
    }

    public List<Swing> swings(long seed, BooleanSupplier stillWanted, ProgressListener progress) {
        IntConsumer counter = trialCounter(
                "Testing each assumption",
                2
                        * Arrays.stream(Input.values())
                                .mapToInt(Simulation::trialsFor)
                                .sum(),
                progress);
        double whole = Math.max(
                1, Math.abs(evaluation.totals().expensed().known().dollars().doubleValue()));
        return Arrays.stream(Input.values())
                .takeWhile(any -> stillWanted.getAsBoolean())
                .map(input -> {
                    int trials = trialsFor(input);
                    SimulationResult worse = run(trials, seed, new SensitivityShift(input, true), counter);
                    SimulationResult better = run(trials, seed, new SensitivityShift(input, false), counter);
                    SimulationResult.Spread dearer = worse.costIfAllRan();
                    SimulationResult.Spread cheaper = better.costIfAllRan();
                    return new Swing(
                            input,
                            dearer == null || cheaper == null
                                    ? null
                                    : dearer.mean().minus(cheaper.mean()),
                            worse.allOnTime() - better.allOnTime());
                })
                .filter(swing -> swing.input() == Input.CORRELATION
                        ? Math.abs(swing.allOnTime()) > NOISE_IN_A_CHANCE
                                || swing.dollarsMoved() > NOISE_IN_A_COST * whole
                        : swing.dollarsMoved() != 0 || swing.allOnTime() != 0)
                .sorted(Comparator.comparingDouble(
                        swing -> -swing.dollarsMoved() / whole - Math.abs(swing.allOnTime())))
                .toList();
    }

    /** Whole counts, which add up the same in any order. */
    private static final class Tally {
        private final List<FallbackChain> chains;
        private final int[] ran;
        private final int[] onTime;
        private final int[][] steps;
        private int allOnTime;

        Tally(List<FallbackChain> chains) {
            this.chains = chains;
            ran = new int[chains.size()];
            onTime = new int[chains.size()];
            steps = chains.stream()
                    .map(chain -> new int[chain.steps().size() + 1])
                    .toArray(int[][]::new);
        }

        /** Says whether everything ran. */
        boolean add(Trial trial) {
            boolean everythingRan = true;
            boolean everythingOnTime = true;
            for (int job = 0; job < ran.length; job++) {
                WorkloadTrial workloadTrial = trial.workloadTrial(job);
                ran[job] += workloadTrial.ran() ? 1 : 0;
                onTime[job] += workloadTrial.isOnTime() ? 1 : 0;
                steps[job][workloadTrial.stepUsed()]++;
                everythingRan &= workloadTrial.ran();
                everythingOnTime &= workloadTrial.isOnTime();
            }
            allOnTime += everythingOnTime ? 1 : 0;
            return everythingRan;
        }

        Tally plus(Tally other) {
            allOnTime += other.allOnTime;
            for (int job = 0; job < ran.length; job++) {
                ran[job] += other.ran[job];
                onTime[job] += other.onTime[job];
                for (int step = 0; step < steps[job].length; step++) {
                    steps[job][step] += other.steps[job][step];
                }
            }
            return this;
        }

        List<SimulationResult.WorkloadOutcome> outcomes(int trials) {
            return IntStream.range(0, ran.length)
                    .mapToObj(job -> new SimulationResult.WorkloadOutcome(
                            chains.get(job),
                            (double) ran[job] / trials,
                            (double) onTime[job] / trials,
                            Arrays.stream(steps[job])
                                    .skip(1)
                                    .mapToObj(count -> (double) count / trials)
                                    .toList()))
                    .toList();
        }
    }
}
