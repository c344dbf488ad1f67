package gpuplan.engine.optimize;

import gpuplan.engine.eligibility.Code;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.risk.Simulation;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Workload;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Places a plan's workloads at the least cost that a goal allows. It changes nothing that is booked, quoted, started or pinned. */
public final class AutoPlanner {
    private static final int MOST_ATTEMPTS = 4;
    private static final Duration LONGEST_PROOF = Duration.ofSeconds(3);
    private static final Duration SHORTEST_PROOF = Duration.ofMillis(500);

    private final Leeway leeway;
    private final ProblemReader reader;
    private final long seed;
    private final BooleanSupplier solver;
    private final Map<Set<Job>, Double> bounds = new HashMap<>();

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
            long more = checked.layout().score().worth()
                    - other.checked.layout().score().worth();
            return more != 0
                    ? more > 0
                    : (Math.abs(shortfall - other.shortfall) > 0.01 || (shortfall > 0 ^ other.shortfall > 0))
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
        this.latest = start;
    }

    /** Searches for about so long, or less if it stops getting better. Once it is stopped it gives the best that it has. */
    public Proposal plan(Goal goal, Duration time, Watcher watcher) {
        Timer timer = new Timer(time, watcher::isStopped);
        Safeguards safeguards = new Safeguards(goal, leeway);
        boolean careful = goal.leastOnTime() > 0 || goal.worstCaseRoom();
        Attempt best = null;
        for (int attempt = 1; best == null || (attempt <= MOST_ATTEMPTS && !timer.isStopped()); attempt++) {
            Checked checked = search(
                    reader.read(safeguards::careOf, goal.keep()),
                    timer.part(goal.leastOnTime() > 0 ? 1.0 / (MOST_ATTEMPTS + 1 - attempt) : 0.9),
                    goal,
                    watcher);
            Evaluation evaluation = safeguards.withFallbacks(checked.evaluation(), timer);
            Attempt made = new Attempt(checked, evaluation, Math.max(0, safeguards.shortfall(evaluation)));
            best = best == null || made.beats(best) ? made : best;
            latest = checked.evaluation();
            if (!safeguards.adjustTo(evaluation, admissibleWithoutSlack(checked, careful))) {
                break;
            }
        }
        latest = best.checked().evaluation();
        return proposal(
                goal,
                best.checked().layout(),
                careful || !startIsAsGood(best.checked()) ? best.evaluation() : leeway.start(),
                timer);
    }

    private Checked search(Problem problem, Timer timer, Goal goal, Watcher watcher) {
        Search search = new Search(problem, latest, seed);
        Checked[] best = {Checked.of(search.best())};
        watcher.found(goal, standing(problem, best[0].evaluation(), Duration.ZERO));
        search.improve(timer, !timer.isUp() && solver.getAsBoolean(), layout -> {
            Checked checked = Checked.of(layout);
            best[0] = best[0].layout().score().beats(checked.layout().score()) ? best[0] : checked;
            Standing standing = standing(
                    problem,
                    best[0].evaluation(),
                    timer.isUp() || best[0].layout().lots().isEmpty() || leavesOut(best[0])
                            ? Duration.ZERO
                            : proofTime(timer));
            watcher.found(goal, standing);
            return !standing.optimal() || standing.leftOut() > 0;
        });
        return best[0];
    }

    private static boolean leavesOut(Checked checked) {
        return checked.layout().problem.jobs().stream()
                .anyMatch(job -> !job.routes.isEmpty() && !checked.layout().isPlaced(job));
    }

    private static Duration proofTime(Timer timer) {
        return Collections.max(List.of(
                SHORTEST_PROOF,
                Collections.min(List.of(LONGEST_PROOF, timer.left().dividedBy(8)))));
    }

    /** Leaving work out is worse than planning it with no slack, so what a layout without any can add is worth another attempt. */
    private List<Workload> admissibleWithoutSlack(Checked checked, boolean careful) {
        if (!leavesOut(checked)) {
            return List.of();
        }
        Problem tight = reader.read(any -> Care.TIGHT, false);
        Layout layout = careful
                ? new Search(tight, checked.evaluation(), seed).best()
                : Importer.layoutOf(tight, checked.evaluation());
        new Sequencer(layout, new Random(seed))
                .placeAll(
                        tight.jobs().stream()
                                .sorted(Neighbours.FIRST_ORDERS.get(0))
                                .toList(),
                        0);
        return layout.score().worth() <= checked.layout().score().worth()
                ? List.of()
                : tight.jobs().stream()
                        .filter(job -> layout.isPlaced(job) && !checked.layout().isPlaced(job))
                        .map(job -> job.workload)
                        .toList();
    }

    /** A valid plan is never traded for one that admits no more and costs no less. */
    private boolean startIsAsGood(Checked found) {
        Evaluation start = leeway.start();
        Set<Job> admitted = admitted(found.layout().problem, start);
        long worth = admitted.stream().mapToLong(job -> job.worth).sum();
        long foundWorth = found.layout().score().worth();
        return leeway.faultsOf(start).isEmpty()
                && admitted.stream().allMatch(job -> admitted.containsAll(job.before))
                && (worth != foundWorth
                        ? worth > foundWorth
                        : !start.ledger().wholeLife().known().exceeds(found.cost()));
    }

    private static Set<Job> admitted(Problem problem, Evaluation evaluation) {
        return problem.jobs().stream()
                .filter(job -> evaluation.schedule().progress(job.workload.id()).isPlaced())
                .collect(Collectors.toSet());
    }

    /** With no time for a proof, it takes one made earlier or the bound that needs none. */
    private Standing standing(Problem problem, Evaluation evaluation, Duration proofTime) {
        Set<Job> admitted = admitted(problem, evaluation);
        if (!bounds.containsKey(admitted) && !proofTime.isZero() && solver.getAsBoolean()) {
            bounds.put(admitted, new LowerBound(problem, admitted).solved(proofTime));
        }
        double added =
                Optional.ofNullable(bounds.get(admitted)).orElseGet(() -> new LowerBound(problem, admitted).simple());
        Total cost = evaluation.ledger().wholeLife();
        // Each item is rounded to the cent, and each run to the second.
        double rounding = admitted.stream()
                .mapToDouble(job -> 0.01 + 2 * job.usualCost / Math.max(1, job.shortest))
                .sum();
        Money bound = leeway.fixed()
                .ledger()
                .wholeLife()
                .known()
                .plus(new Money(BigDecimal.valueOf(Math.max(0, added)).setScale(2, RoundingMode.DOWN)));
        boolean optimal = Math.abs(cost.known().minus(bound).dollars().doubleValue()) <= rounding;
        return new Standing(
                cost,
                optimal ? cost.known() : bound,
                (int) evaluation.plan().workloads().stream()
                        .filter(workload -> workload.runs().isEmpty())
                        .count(),
                optimal);
    }

    private Proposal proposal(Goal goal, Layout layout, Evaluation evaluation, Timer timer) {
        Problem problem = layout.problem;
        Obstacles obstacles =
                new Obstacles(evaluation.equals(leeway.start()) ? Importer.layoutOf(problem, evaluation) : layout);
        Map<String, Job> jobs = problem.jobs().stream().collect(Collectors.toMap(job -> job.workload.id(), job -> job));
        List<LeftOut> leftOut = evaluation.plan().workloads().stream()
                .filter(workload -> workload.runs().isEmpty())
                .sorted(Comparator.comparing(Workload::priority))
                .map(workload -> Optional.ofNullable(jobs.get(workload.id()))
                        .map(obstacles::explain)
                        .orElseGet(
                                () -> new LeftOut(workload, Code.UNPLACED, "It is pinned.", List.of("Unpinning it"))))
                .toList();
        return new Proposal(
                goal,
                leeway.start(),
                evaluation,
                standing(problem, evaluation, timer.isStopped() ? SHORTEST_PROOF : proofTime(timer)),
                new Simulation(evaluation).run(Simulation.USUAL_TRIALS, Simulation.USUAL_SEED),
                leftOut,
                solver.getAsBoolean());
    }
}
