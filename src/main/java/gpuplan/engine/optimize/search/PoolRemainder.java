package gpuplan.engine.optimize.search;

import gpuplan.engine.optimize.problem.Candidate;
import gpuplan.engine.optimize.problem.CapacitySource;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.engine.optimize.problem.Need;
import gpuplan.engine.optimize.problem.Stretch;
import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.time.CapacityProfile;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.time.Window;
import gpuplan.model.validation.Limits;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The work that a pool has left, and the width that it can still use at each moment. A standing pool covers its floor
 * first.
 */
final class PoolRemainder extends Remainder {
    private static final long SHORTEST_RUN = EpochSpan.HOUR;

    /** Paid time is worth a run if that lasts a day, does this share of the work, or finishes it. */
    private static final double SHARE_WORTH_A_RUN = 0.05;

    /** The most node counts that are tried for one draft. */
    private static final int MOST_WIDTHS = 16;

    private final int least;
    private final CapacityProfile room;
    private final ServiceRemainder floor;

    /** In GPU-seconds on the pool's own accelerator. */
    private double workLeft;

    PoolRemainder(MovableWorkload workload, EpochSpan window, Need.Pool need) {
        super(workload, window);
        this.least = need.least();
        this.room = need.room().copy();
        this.floor = new ServiceRemainder(workload, window, need.floor(), true);
        this.workLeft = need.gpuSecondsLeft();
    }

    @Override
    boolean isEmpty() {
        return workLeft < 1 && floor.isEmpty();
    }

    @Override
    boolean mayStop() {
        return floor.isEmpty();
    }

    @Override
    void subtract(PlannedRun run) {
        floor.subtract(run);
        room.add(run.start(), run.end(), -run.gpus());
        workLeft -= Stretch.gpuSeconds(run.load()) * run.candidate().speed();
    }

    private ServiceRemainder floor() {
        floor.takesSmallRuns = takesSmallRuns;
        floor.leavesEdges = leavesEdges;
        return floor;
    }

    @Override
    @Nullable
    PlannedRun inPaidTime(Candidate candidate, CapacityProfile spare) {
        return floor.isEmpty()
                ? largest(candidate, spare, true)
                : widened(floor().inPaidTime(candidate, spare), spare, true);
    }

    @Override
    @Nullable
    PlannedRun payingAsItGoes(Candidate candidate, CapacityProfile allowed) {
        return floor.isEmpty()
                ? largest(candidate, allowed, false)
                : widened(floor().payingAsItGoes(candidate, allowed), allowed, false);
    }

    /**
     * A run of the floor, widened by the work that the rest of the floor will not do. That takes the GPUs which are
     * paid for anyway. A pool too narrow for a second run beside the floor must also buy its average width here.
     */
    private @Nullable PlannedRun widened(@Nullable PlannedRun run, CapacityProfile available, boolean paid) {
        if (run == null) {
            return null;
        }
        Candidate candidate = run.candidate();
        CapacitySource source = candidate.source();
        double beyondFloor = workLeft / candidate.speed() - floor.gpuSecondsLeft();
        long wholeNodes =
                (long) source.machine().nodesFor(least) * source.machine().gpus();
        double extra =
                Math.min(beyondFloor / (run.end() - run.start()), (double) (paid ? workload.gpus : wholeNodes - least));
        if (workload.gpus < 2 * least) {
            extra = Math.max(extra, Math.ceil(beyondFloor / floor.gpuSecondsLeft() * least));
        }
        long most = Math.min(available.leastIn(run.start(), run.end()), room.leastIn(run.start(), run.end()));
        int gpus = (int) Math.max(least, Math.min(most, least + (long) extra));
        return runOf(candidate, new Stretch(run.start(), run.end(), gpus), 0);
    }

    private @Nullable PlannedRun largest(Candidate candidate, CapacityProfile available, boolean paid) {
        Stretch best = null;
        for (Stretch rectangle : Outline.of(room, available, window, Math::min).rectangles()) {
            int gpus = paid ? rectangle.gpus() : inWholeNodes(candidate.source(), rectangle.gpus());
            Stretch run = gpus < least ? null : fitted(candidate, rectangle.start(), rectangle.end(), gpus);
            if (run != null
                    && (!paid || isWorthARun(candidate, run))
                    && (best == null || beats(candidate, run, best))) {
                best = run;
            }
        }
        return best == null ? null : runOf(candidate, best, candidate.delay(best.length()));
    }

    private boolean beats(Candidate candidate, Stretch run, Stretch other) {
        return finishes(candidate, other)
                ? finishes(candidate, run) && run.end() < other.end()
                : run.gpuSeconds() > other.gpuSeconds();
    }

    private boolean isWorthARun(Candidate candidate, Stretch run) {
        return takesSmallRuns
                || run.length() >= EpochSpan.DAY - EpochSpan.HOUR
                || finishes(candidate, run)
                || candidate.shareDoneBy(List.of(run)) >= SHARE_WORTH_A_RUN;
    }

    /** The most GPUs that leave no part of a node unused, unless that would be too few. */
    private int inWholeNodes(CapacitySource source, int gpus) {
        int whole = gpus - gpus % source.machine().gpus();
        return whole >= least && !takesSmallRuns ? whole : gpus;
    }

    /** The longest run that is of any use between two moments, with time after it for delays; null if too short. */
    private @Nullable Stretch fitted(Candidate candidate, long from, long until, int gpus) {
        long start = workload.startFrom(from);
        long seconds = Math.min(
                secondsToFinish(candidate, gpus),
                Math.min(until - start, candidate.source().longestRun()));
        seconds = Math.min(seconds, window.end() - start - candidate.delay(seconds));
        Stretch run = new Stretch(start, start + EpochSpan.roundDown(seconds, WorkToPlace.HUNDREDTH), gpus);
        return run.length() >= SHORTEST_RUN || (run.length() > 0 && finishes(candidate, run)) ? run : null;
    }

    private long secondsToFinish(Candidate candidate, int gpus) {
        long seconds = (long) Math.ceil((workLeft - 0.5) / candidate.speed() / gpus);
        return EpochSpan.roundUp(seconds, WorkToPlace.HUNDREDTH);
    }

    private boolean finishes(Candidate candidate, Stretch run) {
        return workLeft - run.gpuSeconds() * candidate.speed() < 1;
    }

    /** In the largest room: the draft that does the most, the cheapest that finishes, and the largest with no waste. */
    @Override
    List<PlannedRun> forNewDraft(Candidate candidate, CapacityProfile allowed) {
        if (!floor.isEmpty()) {
            return floor().forNewDraft(candidate, allowed).stream()
                    .flatMap(run -> Stream.ofNullable(widened(run, allowed, false)))
                    .toList();
        }
        CapacitySource source = candidate.source();
        EpochSpan bookable = new EpochSpan(Math.max(window.start(), source.firstStart()), window.end());
        Stretch largest = Outline.of(room, allowed, bookable, Math::min).rectangles().stream()
                .filter(rectangle -> rectangle.gpus() >= least)
                .max(Comparator.comparingDouble(Stretch::gpuSeconds))
                .orElse(null);
        int widest = largest == null ? 0 : inWholeNodes(source, widestSold(source, largest.gpus()));
        if (largest == null || widest < least) {
            return List.of();
        }
        long start = source.startFrom(largest.start());
        long end = Math.min(largest.end(), start + longestSold(source, Limits.LONGEST_WINDOW.toSeconds()));
        long busy = leavesEdges ? longestSold(source, Math.min(end - start, secondsToFinish(candidate, widest))) : 0;
        return Stream.of(
                        fitted(candidate, largest.start(), end, widest),
                        cheapestToFinish(candidate, new Stretch(start, end, widest)),
                        fitted(candidate, start, start + busy, widest))
                .filter(Objects::nonNull)
                .distinct()
                .map(run -> runOf(candidate, run, 0))
                .toList();
    }

    /** Of the widths at which the work fits in some room, the one whose draft has the fewest node-hours. */
    private @Nullable Stretch cheapestToFinish(Candidate candidate, Stretch within) {
        CapacitySource source = candidate.source();
        int perNode = source.machine().gpus();
        int step = perNode * Math.max(1, within.gpus() / perNode / MOST_WIDTHS);
        Stretch best = null;
        double fewest = Double.POSITIVE_INFINITY;
        for (int gpus = within.gpus(); gpus >= least; gpus -= step) {
            long seconds = secondsToFinish(candidate, gpus);
            Window sold = seconds > within.length()
                    ? null
                    : SaleableShapes.shortestFor(source.terms(), Instant.EPOCH, Duration.ofSeconds(seconds))
                            .orElse(null);
            if (sold == null) {
                break;
            }
            double nodeSeconds = (double) source.nodesFor(gpus) * sold.length().toSeconds();
            if (nodeSeconds < fewest) {
                fewest = nodeSeconds;
                best = fitted(candidate, within.start(), within.end(), gpus);
            }
        }
        return best;
    }

    @Override
    @Nullable
    PlannedRun shortened(PlannedRun run, double share) {
        CapacitySource source = run.candidate().source();
        long most = (long) (share * (run.end() - run.start()));
        long seconds =
                EpochSpan.roundDown(source.needsDraft() ? longestSold(source, most) : most, WorkToPlace.HUNDREDTH);
        return seconds < SHORTEST_RUN || !floor.isEmpty()
                ? null
                : runOf(
                        run.candidate(),
                        new Stretch(run.start(), run.start() + seconds, run.gpus()),
                        run.candidate().delay(seconds));
    }

    private PlannedRun runOf(Candidate candidate, Stretch run, long delay) {
        boolean coversFloor = floor.gpuSecondsLeft() - (double) least * run.length() < 1;
        return run(candidate, List.of(run), 0, delay, coversFloor && finishes(candidate, run));
    }
}
