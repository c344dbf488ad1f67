package gpuplan.engine.risk;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.WorkErrors;
import gpuplan.engine.risk.SimulationResult.Spread;
import gpuplan.engine.risk.SimulationResult.WorkloadOutcome;
import gpuplan.model.demand.Priority;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.progress.ProgressListener;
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

    /** Runs and occurrences that can be played in a few seconds, over all trials. */
    private static final long PIECES_IN_SECONDS = 5_000_000;

    private static final int FEWEST_TRIALS = 200;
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
    private final WorkErrors errors;
    private final Trial.Reach reach;

    /**
     * The effect of moving one input from its better end to its worse.
     *
     * @param cost the change in the mean cost of the trials in which everything ran, so that lost work does not look
     *     like a saving; null if there is no such trial
     * @param allOnTime the change in the chance that every workload is on time
     * @param fullCost the change in the mean cost of getting all the work done
     */
    public record Swing(Input input, @Nullable Money cost, double allOnTime, Money fullCost, boolean isEverOnTime) {
        /** "–" where an error or unplaced work keeps the chance at 0 at both ends, which does not mean that the input is harmless. */
        public String allOnTimeText() {
            return isEverOnTime ? SimulationResult.points(allOnTime) : "–";
        }

        private double dollarsMoved() {
            return Math.abs(fullCost.dollars().doubleValue());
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
        this.errors = new WorkErrors(evaluation);
        this.reach = Trial.Reach.PAYS;
    }

    private Simulation(Simulation same, Trial.Reach reach) {
        this.evaluation = same.evaluation;
        this.leavesNeededWorkOut = same.leavesNeededWorkOut;
        this.workloads = same.workloads;
        this.errors = same.errors;
        this.reach = reach;
    }

    /** A quicker simulation for a search. It prices no next way, so its result's full cost must not be shown. */
    public Simulation forChancesOnly() {
        return new Simulation(this, Trial.Reach.AS_PLANNED);
    }

    /** The usual trials, or fewer for a plan with so many runs and occurrences to come that those would take over seconds. */
    public int trialsInSeconds() {
        long pieces = evaluation
                .schedule()
                .runs()
                .filter(run -> !run.endsBy(evaluation.now()))
                .mapToLong(run -> run.repeats() ? run.stretches().size() : 1)
                .sum();
        long affordable = PIECES_IN_SECONDS / Math.max(1, pieces) / FEWEST_TRIALS * FEWEST_TRIALS;
        return (int) Math.max(FEWEST_TRIALS, Math.min(USUAL_TRIALS, affordable));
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
        Trial.Full[] full = new Trial.Full[trials];
        Tally tally = new Tally(workloads.stream().map(WorkloadChains::first).toList(), errors);
        IntStream.range(0, trials).parallel().forEach(number -> {
            Trial trial = new Trial(model, seed, number, reach);
            Trial finished = reach == Trial.Reach.PAYS && trial.heldWorkBack()
                    ? new Trial(model, seed, number, Trial.Reach.FINISHES_ALL)
                    : trial;
            full[number] = finished.full();
            costs[number] = trial.cost();
            settled[number] = trial.settled();
            wholeCosts[number] = trial.costWithMissedOccurrences();
            allRan[number] = tally.add(trial, finished.completion.uses) && !leavesNeededWorkOut;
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
                leavesNeededWorkOut ? 0 : (double) tally.allOnTime() / trials,
                tally.outcomes(trials),
                model.accounts().each().isEmpty() ? null : dealsIn(costs, settled),
                fullCost(full, tally));
    }

    private FullCost fullCost(Trial.Full[] trials, Tally tally) {
        Total unplaced = evaluation.totals().unplaced();
        Total planned = evaluation.totals().expensed().plus(unplaced);
        double estimate = ModelUnits.dollars(unplaced.known());
        Spread spread = new Spread(Arrays.stream(trials).mapToDouble(trial -> trial.cost() + estimate));
        boolean saves = reach == Trial.Reach.PAYS && planned.known().exceeds(spread.p90());
        return new FullCost(
                evaluation,
                planned,
                spread,
                new Spread(Arrays.stream(trials).mapToDouble(trial -> trial.cost() + trial.credits() + estimate)),
                unplaced,
                tally.withoutAWay(),
                tally.startedAgain(),
                saves ? savings(tally, trials.length) : List.of());
    }

    /** Why trials cost less than planned, each as a phrase. */
    private List<String> savings(Tally tally, int trials) {
        List<WorkloadOutcome> outcomes = tally.outcomes(trials);
        List<String> cheaper = IntStream.range(0, outcomes.size())
                .filter(position -> tally.hadACheaperWay(position) || hasACheaperFallback(outcomes.get(position)))
                .mapToObj(position -> outcomes.get(position).chain().workload().title())
                .toList();
        boolean idle = evaluation.ledger().rows().stream()
                .anyMatch(row -> row.key().charge() == Charge.IDLE
                        && evaluation
                                .plan()
                                .reservation(row.key().item())
                                .filter(each -> !each.isLocked())
                                .isPresent());
        List<String> savings = new ArrayList<>();
        if (!cheaper.isEmpty() || !idle) {
            savings.add("what replaces refused GPUs costs less"
                    + (cheaper.isEmpty() ? "" : " for " + FullCost.some(cheaper)));
        }
        if (idle) {
            savings.add("the idle hours of a refused reservation are not paid for");
        }
        return savings;
    }

    private boolean hasACheaperFallback(WorkloadOutcome outcome) {
        return outcome.chain().steps().stream()
                .anyMatch(step -> outcome.shareOf(step) > 0
                        && outcome.chain()
                                        .extraCostOf(step, evaluation.schedule(), evaluation.ledger())
                                        .adds()
                                        .known()
                                        .signum()
                                < 0);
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
                    return new Swing(
                            input,
                            cost,
                            worse.allOnTime() - better.allOnTime(),
                            worse.fullCost()
                                    .spread()
                                    .mean()
                                    .minus(better.fullCost().spread().mean()),
                            worse.allOnTime() > 0 || better.allOnTime() > 0);
                })
                .filter(swing -> swing.input() == Input.CORRELATION
                        ? Math.abs(swing.allOnTime()) > NOISE_IN_A_CHANCE
                                || swing.dollarsMoved() > NOISE_IN_A_COST * whole
                        : swing.dollarsMoved() != 0 || swing.allOnTime() != 0)
                .sorted(Comparator.comparingDouble(
                        swing -> -swing.dollarsMoved() / whole - Math.abs(swing.allOnTime())))
                .toList();
    }
}
