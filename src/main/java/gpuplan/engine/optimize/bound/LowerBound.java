package gpuplan.engine.optimize.bound;

import static java.util.Objects.requireNonNull;

import com.google.ortools.linearsolver.MPConstraint;
import com.google.ortools.linearsolver.MPSolver;
import com.google.ortools.linearsolver.MPSolverParameters;
import com.google.ortools.linearsolver.MPVariable;
import gpuplan.engine.optimize.problem.Candidate;
import gpuplan.engine.optimize.problem.CapacitySource;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.engine.optimize.problem.Problem;
import gpuplan.model.time.CapacityProfile;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.util.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The fewest dollars that the admitted workloads can add to the fixed part, on any allowed offering at any time. Each
 * workload takes modes of its {@link Relaxation}, and no resource gives more GPU-hours in a stretch than it has.
 */
final class LowerBound {
    /** The most starts, and the most ends, of the stretches that are checked for one resource. */
    private static final int MOST_EDGES = 20;

    /** Allows for the solver's tolerances. */
    private static final double SAFETY = 1e-9;

    private static final long MILLIS_BETWEEN_LOOKS = 50;

    private final Problem problem;
    private final Map<Relaxation, List<Relaxation.Mode>> modes = new LinkedHashMap<>();

    /**
     * What a solver variable takes of a resource when its value is 1: so much, for so many seconds of a window.
     *
     * @param rigid whether the seconds must be one unbroken stretch
     */
    private record Use(MPVariable variable, double amount, double seconds, EpochSpan window, boolean rigid) {
        /**
         * The seconds that must lie in a stretch, wherever in its window the use is put. A rigid use of 8 h in a window
         * of 10 h has at least 3 h in the window's first half.
         */
        double within(long start, long end) {
            if (!rigid) {
                return start <= window.start() && window.end() <= end ? seconds : 0;
            }
            double ifEarliest = window.start() + seconds - start;
            double ifLatest = end - window.end() + seconds;
            return Math.max(0, Math.min(Math.min(seconds, (double) (end - start)), Math.min(ifEarliest, ifLatest)));
        }
    }

    LowerBound(Problem problem, Set<MovableWorkload> admitted) {
        this.problem = problem;
        List<MovableWorkload> workloads = Lists.without(problem.workloads(), workload -> !admitted.contains(workload));
        Map<Integer, Long> takers = workloads.stream()
                .flatMap(workload -> workload.allowed.stream())
                .collect(Collectors.groupingBy(candidate -> candidate.source().index(), Collectors.counting()));
        windowsOf(workloads).forEach((workload, window) -> {
            Relaxation relaxed = new Relaxation(problem, workload, window);
            modes.put(relaxed, relaxed.modes(source -> takers.getOrDefault(source.index(), 0L) > 1));
        });
    }

    /** Each workload's dates, less the least time that its forerunners and followers need. */
    private static Map<MovableWorkload, EpochSpan> windowsOf(List<MovableWorkload> inOrder) {
        ToLongFunction<MovableWorkload> fastest = workload -> workload.allowed.stream()
                .mapToLong(candidate -> candidate.seconds() - 1)
                .min()
                .orElse(0);
        Map<MovableWorkload, Long> ends = Problem.latestEnds(inOrder, workload -> workload.dates.end(), fastest);
        Map<MovableWorkload, EpochSpan> windows = new LinkedHashMap<>();
        for (MovableWorkload workload : inOrder) {
            long start = workload.forerunners.stream()
                    .filter(windows::containsKey)
                    .mapToLong(before -> requireNonNull(windows.get(before)).start() + fastest.applyAsLong(before))
                    .reduce(workload.dates.start(), Math::max);
            windows.put(workload, new EpochSpan(start, requireNonNull(ends.get(workload))));
        }
        return windows;
    }

    /**
     * A weaker bound that needs no solver: each workload on its cheapest mode, as if it had every resource to itself.
     */
    double simple() {
        return modes.values().stream()
                .mapToDouble(each -> each.stream()
                        .mapToDouble(mode -> mode.candidate().source().mayBePaidFor()
                                ? mode.candidate().transfer()
                                : mode.cost())
                        .min()
                        .orElse(0))
                .sum();
    }

    /** What the solver has proved when the time is up, or when it is stopped. */
    double solved(BooleanSupplier giveUp) {
        MPSolver solver = requireNonNull(MPSolver.createSolver("SCIP"));
        MPSolverParameters exactly = new MPSolverParameters();
        try {
            Map<Integer, List<Use>> uses = new TreeMap<>();
            BiConsumer<Integer, Use> addUse = (resource, use) ->
                    uses.computeIfAbsent(resource, any -> new ArrayList<>()).add(use);
            modes.forEach((relaxed, each) -> addWorkload(solver, relaxed, each, addUse));
            uses.forEach((resource, each) ->
                    addResource(solver, problem.resources().get(resource).freeAtMost(), each));
            solver.objective().setMinimization();
            solver.setSolverSpecificParametersAsString("limits/totalnodes = 200");
            exactly.setDoubleParam(MPSolverParameters.DoubleParam.RELATIVE_MIP_GAP, 0);
            MPSolver.ResultStatus status = solve(solver, exactly, giveUp);
            boolean bounded = status == MPSolver.ResultStatus.OPTIMAL || status == MPSolver.ResultStatus.FEASIBLE;
            return Math.max(simple(), bounded ? solver.objective().bestBound() * (1 - SAFETY) : 0);
        } finally {
            exactly.delete();
            solver.delete();
        }
    }

    /** The solver takes no callback, so it works on a thread of its own while this thread watches for Stop. */
    private static MPSolver.ResultStatus solve(MPSolver solver, MPSolverParameters parameters, BooleanSupplier giveUp) {
        CompletableFuture<MPSolver.ResultStatus> solving =
                CompletableFuture.supplyAsync(() -> solver.solve(parameters), work -> {
                    Thread thread = new Thread(work, "bound");
                    thread.setDaemon(true);
                    thread.start();
                });
        while (!solving.isDone()) {
            if (giveUp.getAsBoolean()) {
                solver.interruptSolve();
            }
            solving.copy()
                    .completeOnTimeout(MPSolver.ResultStatus.NOT_SOLVED, MILLIS_BETWEEN_LOOKS, TimeUnit.MILLISECONDS)
                    .join();
        }
        return solving.join();
    }

    private static void addWorkload(
            MPSolver solver, Relaxation relaxed, List<Relaxation.Mode> modes, BiConsumer<Integer, Use> uses) {
        MPConstraint whole = solver.makeConstraint(1, 1);
        MPConstraint inTime = solver.makeConstraint(0, (relaxed.window().length() + 1.0) / EpochSpan.HOUR);
        for (Relaxation.Mode mode : modes) {
            Candidate candidate = mode.candidate();
            CapacitySource source = candidate.source();
            CapacitySource.IdleTime idle = source.idle();
            double seconds = candidate.hours() * EpochSpan.HOUR;
            MPVariable share = solver.makeVar(0, mode.mostShare(), !relaxed.divisible, "");
            whole.setCoefficient(share, 1);
            inTime.setCoefficient(share, candidate.hours());
            solver.objective().setCoefficient(share, mode.cost());
            if (source.isIdleTime()) {
                uses.accept(
                        requireNonNull(idle).resource(),
                        new Use(share, relaxed.floorGpus(), seconds, mode.window(), !relaxed.divisible));
            }
            if (idle == null) {
                for (CapacitySource.NodeUse limit : source.limits()) {
                    double amount =
                            (double) relaxed.floorGpus() / source.machine().gpus() * limit.perNode();
                    uses.accept(limit.resource(), new Use(share, amount, seconds, mode.window(), !relaxed.divisible));
                }
            }
            // What a commitment covers, or what runs before an extension begins, costs nothing.
            boolean straddles = source.isExtension()
                    && !relaxed.divisible
                    && mode.window().start() < requireNonNull(idle).usableEnd();
            if (straddles || !source.commitments().isEmpty()) {
                MPConstraint part = solver.makeConstraint(0, 1);
                part.setCoefficient(share, 1);
                Supplier<MPVariable> freeShare = () -> {
                    MPVariable free = solver.makeNumVar(0, 1, "");
                    part.setCoefficient(free, -1);
                    solver.objective().setCoefficient(free, candidate.transfer() - mode.cost());
                    return free;
                };
                for (CapacitySource.NodeUse commitment : source.commitments()) {
                    double amount = mode.nodes() * commitment.perNode();
                    uses.accept(commitment.resource(), new Use(freeShare.get(), amount, seconds, mode.window(), false));
                }
                if (straddles) {
                    long end = requireNonNull(idle).usableEnd();
                    EpochSpan inside = new EpochSpan(Math.max(mode.window().start(), end - candidate.seconds()), end);
                    MPVariable early = freeShare.get();
                    early.setUb(Math.min(1, inside.length() / seconds));
                    uses.accept(idle.resource(), new Use(early, relaxed.floorGpus(), seconds, inside, false));
                }
            }
        }
    }

    private static void addResource(MPSolver solver, CapacityProfile free, List<Use> uses) {
        long[] ends = someOf(uses.stream().mapToLong(use -> use.window().end()));
        for (long start : someOf(uses.stream().mapToLong(use -> use.window().start()))) {
            for (long end : Arrays.stream(ends).filter(later -> later > start).toArray()) {
                double has = free.levelsIn(start, end).stream()
                        .mapToDouble(level -> (double) Math.max(0, level.free()) * (level.end() - level.start() + 2))
                        .sum();
                double wanted = uses.stream()
                        .mapToDouble(use -> use.amount() * use.within(start, end))
                        .sum();
                if (wanted > has) {
                    MPConstraint row = solver.makeConstraint(Double.NEGATIVE_INFINITY, has / wanted * uses.size());
                    uses.stream()
                            .filter(use -> use.within(start, end) > 0)
                            .forEach(use -> row.setCoefficient(
                                    use.variable(), use.amount() * use.within(start, end) / wanted * uses.size()));
                }
            }
        }
    }

    /** At most {@link #MOST_EDGES} of some moments, evenly picked, including the first and the last. */
    private static long[] someOf(LongStream moments) {
        long[] all = moments.distinct().sorted().toArray();
        return all.length <= MOST_EDGES
                ? all
                : IntStream.range(0, MOST_EDGES)
                        .mapToLong(index -> all[index * (all.length - 1) / (MOST_EDGES - 1)])
                        .toArray();
    }
}
