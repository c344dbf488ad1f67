package gpuplan.engine.optimize;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Workload;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Places a plan's workloads at the least cost that a goal allows. It changes nothing that is booked, quoted, started or pinned. */
public final class AutoPlanner {
    private static final int MOST_ATTEMPTS = 4;

    /** Leaving out {@code must} work is worse than overrunning a very short search, so admitting it may always take this long. */
    private static final Duration LEAST_TIME_FOR_MUSTS = Duration.ofSeconds(4);

    private static final int FEWEST_TRIALS = 1000;

    /** Trials times workloads: the full simulation for a plan of 50. */
    private static final int WORKLOAD_TRIALS_IN_OVERTIME = 500_000;

    private final Leeway leeway;
    private final ProblemReader reader;
    private final long seed;
    private final BooleanSupplier solver;
    private final Prover prover;

    /** Each goal starts from the last one's plan. */
    private Evaluation latest;

    /** Follows a search, on its thread. */
    public interface Watcher {
        Watcher NONE = new Watcher() {};

        default boolean isStopped() {
            return false;
        }

        /** The best plan so far, already checked. */
        default void found(Goal goal, Standing standing) {}
    }

    private record Attempt(Checked checked, Evaluation evaluation, double shortfall) {
        boolean beats(Attempt other) {
            if (checked.worth() != other.checked.worth()) {
                return checked.worth() > other.checked.worth();
            }
            boolean differInSafety =
                    Math.abs(shortfall - other.shortfall) > 0.01 || (shortfall > 0) != (other.shortfall > 0);
            return differInSafety
                    ? shortfall < other.shortfall
                    : other.checked.cost().exceeds(checked.cost());
        }
    }

    public AutoPlanner(Evaluation start, long seed) {
        this(start, seed, NativeSolver::isAvailable);
    }

    AutoPlanner(Evaluation start, long seed, BooleanSupplier solver) {
        this.leeway = Leeway.of(start);
        this.reader = new ProblemReader(leeway);
        this.seed = seed;
        this.solver = solver;
        this.prover = new Prover(leeway, solver);
        this.latest = start;
    }

    /** Searches for about so long, or less if it stops getting better. Once it is stopped it gives the best that it has. */
    public Proposal plan(Goal goal, Duration time, Watcher watcher) {
        Timer timer = new Timer(time, watcher::isStopped);
        Timer forMusts = new Timer(LEAST_TIME_FOR_MUSTS, watcher::isStopped);
        Safeguards safeguards = new Safeguards(goal, leeway);
        boolean careful = goal.leastOnTime() > 0 || goal.worstCaseRoom();
        Attempt best = null;
        for (int attempt = 1; best == null || (attempt <= MOST_ATTEMPTS && !timer.isStopped()); attempt++) {
            Timer share = timer.part(goal.leastOnTime() > 0 ? 1.0 / (MOST_ATTEMPTS + 1 - attempt) : 0.9);
            Problem problem = reader.read(safeguards::careOf, goal.keep());
            Search search = new Search(problem, latest, seed, share);
            Checked first = Checked.of(search.best());
            watcher.found(goal, prover.soFar(problem, first.evaluation()));
            admitMore(
                    search,
                    goal.keep() ? () -> reader.read(safeguards::careOf, false) : null,
                    share.part(0.5),
                    forMusts);
            Checked checked = improve(search, first, share, standing -> watcher.found(goal, standing));
            Evaluation evaluation = safeguards.withFallbacks(checked.evaluation(), timer);
            Attempt made = new Attempt(checked, evaluation, Math.max(0, safeguards.shortfall(evaluation)));
            best = best == null || made.beats(best) ? made : best;
            latest = checked.evaluation();
            if (timer.isStopped()
                    || !safeguards.adjustTo(
                            evaluation, admissibleWithoutSlack(checked, careful, timer.orLonger(forMusts)))) {
                break;
            }
        }
        latest = best.checked().evaluation();
        return proposal(
                goal,
                best.checked(),
                careful || !startIsAsGood(best.checked()) ? best.evaluation() : leeway.start(),
                timer);
    }

    /**
     * Admitting work ranks above moving little, and may take the savings that only moving gives.
     *
     * @param freeToMove the same problem with no such wish; null if the search has none
     */
    private void admitMore(Search search, @Nullable Supplier<Problem> freeToMove, Timer share, Timer forMusts) {
        if (share.isStopped() || search.shortOf().isEmpty()) {
            return;
        }
        Timer timer = search.shortOf().orElseThrow() == Priority.MUST ? share.orLonger(forMusts) : share;
        search.admitMore(freeToMove == null ? timer : timer.part(0.25));
        if (freeToMove != null && search.shortOf().isPresent() && !timer.isUp()) {
            Search moving =
                    new Search(freeToMove.get(), Checked.of(search.best()).evaluation(), seed, timer);
            moving.admitMore(timer.part(0.8));
            search.adopt(Checked.of(moving.best()).evaluation(), timer);
        }
    }

    private Checked improve(Search search, Checked first, Timer timer, Consumer<Standing> onFound) {
        Problem problem = first.layout().problem;
        Checked[] best = {betterOf(first, search.best())};
        search.improve(timer, layout -> {
            long worthBefore = best[0].worth();
            best[0] = betterOf(best[0], layout);
            // A bound is for one set of admitted jobs, so it waits until that has settled.
            Standing standing = timer.isUp() || best[0].worth() != worthBefore
                    ? prover.soFar(problem, best[0].evaluation())
                    : prover.proved(problem, best[0].evaluation(), timer);
            onFound.accept(standing);
            return !standing.optimal() || standing.leftOut() > 0;
        });
        return best[0];
    }

    private static Checked betterOf(Checked known, Layout found) {
        if (!found.score().beats(known.layout().score())) {
            return known;
        }
        Checked checked = Checked.of(found);
        return known.layout().score().beats(checked.layout().score()) ? known : checked;
    }

    /** Leaving work out is worse than planning it with no slack, so what a layout without any can add is worth another attempt. */
    private List<Workload> admissibleWithoutSlack(Checked checked, boolean careful, Timer timer) {
        Layout found = checked.layout();
        if (found.problem.jobs().stream().allMatch(job -> job.routes.isEmpty() || found.isPlaced(job))) {
            return List.of();
        }
        Problem tight = reader.read(any -> Care.TIGHT, false);
        Layout layout = careful
                ? new Search(tight, checked.evaluation(), seed, timer).best()
                : Importer.layoutOf(tight, checked.evaluation());
        new Sequencer(layout, new Random(seed)).complete(tight.jobs());
        return layout.score().worth() <= checked.worth()
                ? List.of()
                : tight.jobs().stream()
                        .filter(job -> layout.isPlaced(job) && !found.isPlaced(job))
                        .map(job -> job.workload)
                        .toList();
    }

    /** A valid plan is never traded for one that admits no more and costs no less. */
    private boolean startIsAsGood(Checked found) {
        Evaluation start = leeway.start();
        Set<Job> admitted = found.layout().problem.admittedIn(start);
        long worth = admitted.stream().mapToLong(job -> job.worth).sum();
        long foundWorth = found.worth();
        return leeway.faultsOf(start).isEmpty()
                && admitted.stream().allMatch(job -> admitted.containsAll(job.before))
                && (worth != foundWorth
                        ? worth > foundWorth
                        : !start.ledger().wholeLifeOfThisPlan().known().exceeds(found.cost()));
    }

    private Proposal proposal(Goal goal, Checked checked, Evaluation evaluation, Timer timer) {
        Problem problem = checked.layout().problem;
        Standing standing = prover.proved(problem, evaluation, timer);
        List<LeftOut> leftOut = standing.leftOut() == 0
                ? List.of()
                : Obstacles.of(checked, evaluation).leftOut();
        return new Proposal(
                goal,
                leeway.start(),
                evaluation,
                standing,
                simulated(evaluation, timer),
                leftOut,
                solver.getAsBoolean());
    }

    /** Once the time is up, a large plan gets fewer trials, and so does any plan after Stop. */
    private static SimulationResult simulated(Evaluation evaluation, Timer timer) {
        int affordable = WORKLOAD_TRIALS_IN_OVERTIME
                / Math.max(1, evaluation.plan().workloads().size());
        int trials = timer.isStopped()
                ? FEWEST_TRIALS
                : timer.isUp()
                        ? Math.max(FEWEST_TRIALS, Math.min(Simulation.USUAL_TRIALS, affordable))
                        : Simulation.USUAL_TRIALS;
        return new Simulation(evaluation).run(trials, Simulation.USUAL_SEED);
    }
}
