package gpuplan.engine.optimize.search;

import gpuplan.engine.optimize.problem.Candidate;
import gpuplan.engine.optimize.problem.CapacitySource;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.engine.optimize.problem.Need;
import gpuplan.engine.optimize.problem.Stretch;
import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.catalog.Location;
import gpuplan.model.rules.Terms;
import gpuplan.model.time.CapacityProfile;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is still to be placed of a pool, a service or a recurring job, while {@link Filler} places it run by run. Each
 * kind knows which runs would suit it in the room that a source has. It prices none of them.
 */
abstract sealed class Remainder permits PoolRemainder, ServiceRemainder, SeriesRemainder {
    final MovableWorkload workload;
    final EpochSpan window;

    /** Whether runs are offered that are too small to be worth a line in the plan, because nothing else is left. */
    boolean takesSmallRuns;

    /** Whether a draft may leave work over for another run, so that none of the draft is idle. */
    boolean leavesEdges = true;

    private final List<Location> visited = new ArrayList<>();
    private double shareTaken;

    Remainder(MovableWorkload workload, EpochSpan window) {
        this.workload = workload;
        this.window = window;
    }

    static Remainder of(MovableWorkload workload, EpochSpan window) {
        if (workload.need instanceof Need.Pool pool) {
            return new PoolRemainder(workload, window, pool);
        }
        return workload.need instanceof Need.Series series
                ? new SeriesRemainder(workload, window, series)
                : new ServiceRemainder(workload, window, ((Need.Service) workload.need).stretches(), false);
    }

    abstract boolean isEmpty();

    /** The run that does the most on GPUs that are paid for anyway; null if none is worth having. */
    abstract @Nullable PlannedRun inPaidTime(Candidate candidate, CapacityProfile spare);

    /** The pay-as-you-go run that does the most on the GPUs that quotas allow; null if there is none. */
    abstract @Nullable PlannedRun payingAsItGoes(Candidate candidate, CapacityProfile allowed);

    /** Runs of which any one could have a new draft of its own. */
    abstract List<PlannedRun> forNewDraft(Candidate candidate, CapacityProfile allowed);

    /** Takes what a run does off what is left. */
    abstract void subtract(PlannedRun run);

    /** Whether the plan would be valid with the runs so far, and no more. */
    boolean mayStop() {
        return false;
    }

    /** A run cut to at most a share of its length; null if this kind cannot be cut, or too little would be left. */
    @Nullable
    PlannedRun shortened(PlannedRun run, double share) {
        return null;
    }

    final void take(PlannedRun run) {
        subtract(run);
        visited.add(run.candidate().source().location());
        shareTaken += run.share();
    }

    final int runsTaken() {
        return visited.size();
    }

    /** The share of the work that no run does yet. It stays above 0, so that it can be divided by. */
    final double shareLeft() {
        return Math.max(1e-9, 1 - shareTaken);
    }

    final boolean movesDataTo(CapacitySource source) {
        return !visited.contains(source.location());
    }

    /**
     * The next run, from the start of its load to the end.
     *
     * @param worstCase the seconds for which it keeps its GPUs after each stretch of its load
     * @param delay the further seconds that its followers wait
     */
    final PlannedRun run(Candidate candidate, List<Stretch> load, long worstCase, long delay, boolean completes) {
        int gpus = 0;
        for (Stretch stretch : load) {
            gpus = Math.max(gpus, stretch.gpus());
        }
        long end = Lists.last(load).end();
        return new PlannedRun(
                candidate,
                gpus,
                load.get(0).start(),
                end,
                end + worstCase,
                end + worstCase + delay,
                movesDataTo(candidate.source()),
                visited.isEmpty(),
                new PlannedRun.Piece(runsTaken(), load, candidate.shareDoneBy(load), completes));
    }

    /** The most usable seconds, up to {@code most}, of a draft that is sold; 0 if every draft has more. */
    static long longestSold(CapacitySource source, long most) {
        Terms terms = source.terms();
        long usable = SaleableShapes.atMost(
                        terms,
                        Instant.EPOCH,
                        Duration.ofSeconds(Math.max(1, most)).plus(terms.closing()))
                .length()
                .minus(terms.closing())
                .toSeconds();
        return usable > most ? 0 : usable;
    }

    /** The most GPUs, up to {@code most}, that one draft holds. */
    static int widestSold(CapacitySource source, int most) {
        return (int)
                Math.min(most, (long) source.nodesFor(most) * source.machine().gpus());
    }
}
