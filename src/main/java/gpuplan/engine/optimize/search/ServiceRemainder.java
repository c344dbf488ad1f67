package gpuplan.engine.optimize.search;

import gpuplan.engine.optimize.problem.Candidate;
import gpuplan.engine.optimize.problem.CapacitySource;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.engine.optimize.problem.Stretch;
import gpuplan.model.time.CapacityProfile;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.Limits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The GPUs that a service still lacks, over time. Each run takes up to its GPUs of what the runs before it left, as in
 * a plan, so the order of the runs matters. A standing pool's floor is covered in the same way.
 */
final class ServiceRemainder extends Remainder {
    /** A service is not moved to paid time for less than this. */
    private static final long SHORTEST_STAY = EpochSpan.DAY;

    /** How many of the largest layers that are needed without a break are tried as drafts. */
    private static final int MOST_LAYERS = 2;

    private final CapacityProfile lacking = new CapacityProfile(0);
    private final boolean undivided;
    private final EpochSpan span;
    private double gpuSecondsLeft;

    /** With {@code undivided}, a run gives all of the GPUs that are lacking at every moment of its time. */
    ServiceRemainder(MovableWorkload workload, EpochSpan window, List<Stretch> needed, boolean undivided) {
        super(workload, window);
        this.undivided = undivided;
        needed.forEach(stretch -> lacking.add(stretch.start(), stretch.end(), stretch.gpus()));
        this.gpuSecondsLeft = Stretch.gpuSeconds(needed);
        this.span = needed.isEmpty()
                ? new EpochSpan(0, 0)
                : new EpochSpan(
                        Math.max(window.start(), needed.get(0).start()),
                        Math.min(window.end(), Lists.last(needed).end()));
    }

    double gpuSecondsLeft() {
        return gpuSecondsLeft;
    }

    @Override
    boolean isEmpty() {
        return gpuSecondsLeft < 1;
    }

    @Override
    void subtract(PlannedRun run) {
        for (Stretch stretch : run.load()) {
            for (Stretch given : takenIn(stretch)) {
                lacking.add(given.start(), given.end(), -given.gpus());
                gpuSecondsLeft -= given.gpuSeconds();
            }
        }
    }

    @Override
    @Nullable
    PlannedRun inPaidTime(Candidate candidate, CapacityProfile spare) {
        return largest(candidate, spare, takesSmallRuns ? 0 : SHORTEST_STAY);
    }

    @Override
    @Nullable
    PlannedRun payingAsItGoes(Candidate candidate, CapacityProfile allowed) {
        return largest(candidate, allowed, 0);
    }

    private @Nullable PlannedRun largest(Candidate candidate, CapacityProfile available, long shortest) {
        CapacitySource source = candidate.source();
        List<Stretch> load = largestLoad(source, available, shortest);
        // A request that waits in a queue leaves the service without GPUs.
        boolean possible = !load.isEmpty()
                && !source.option().purchaseModel().waitsInQueue()
                && Lists.last(load).end() - load.get(0).start() <= source.longestRun();
        return possible ? runOf(candidate, load) : null;
    }

    /** A run may be as wide as it likes while all that is lacking fits, since it takes no more than that. */
    private List<Stretch> largestLoad(CapacitySource source, CapacityProfile available, long shortest) {
        boolean unbroken = undivided || source.hasPauses();
        Outline widest = Outline.of(lacking, available, span, (lack, free) -> {
            if (lack == 0) {
                return unbroken ? 0 : workload.gpus;
            }
            return free >= lack ? workload.gpus : undivided ? 0 : free;
        });
        List<Stretch> best = List.of();
        double most = 0;
        for (Stretch rectangle : widest.rectangles()) {
            if (rectangle.gpuSeconds() > most) {
                List<Stretch> load = takenIn(rectangle);
                double given = Stretch.gpuSeconds(load);
                if (given > most
                        && (completes(load)
                                || Lists.last(load).end() - load.get(0).start() >= shortest)) {
                    best = load;
                    most = given;
                }
            }
        }
        return best;
    }

    /** One draft for all that is lacking, or one for a layer that would keep it busy throughout. */
    @Override
    List<PlannedRun> forNewDraft(Candidate candidate, CapacityProfile allowed) {
        CapacitySource source = candidate.source();
        List<Stretch> layers = new ArrayList<>(
                Outline.of(lacking, allowed, span, (lack, free) -> undivided && free < lack ? 0 : Math.min(lack, free))
                        .rectangles());
        layers.sort(Comparator.comparingDouble(layer -> -layer.gpuSeconds()));
        Set<Stretch> shapes = new LinkedHashSet<>(layers.subList(0, Math.min(layers.size(), MOST_LAYERS)));
        List<Stretch> all = largestLoad(source, allowed, 0);
        if (!all.isEmpty()) {
            PlannedRun whole = runOf(candidate, all);
            shapes.add(new Stretch(whole.start(), whole.end(), whole.gpus()));
        }
        List<PlannedRun> runs = new ArrayList<>();
        for (Stretch shape : shapes) {
            int widest = widestSold(source, shape.gpus());
            int inWholeNodes = widest - widest % source.machine().gpus();
            if (widest == shape.gpus() || !undivided) {
                addDrafted(candidate, shape, widest, runs);
            }
            if (inWholeNodes > 0 && inWholeNodes < widest && !undivided) {
                addDrafted(candidate, shape, inWholeNodes, runs);
            }
        }
        return runs;
    }

    /** Adds the run for a draft around a shape, and for the longest draft inside it, whose edges are paid as they go. */
    private void addDrafted(Candidate candidate, Stretch shape, int gpus, List<PlannedRun> runs) {
        CapacitySource source = candidate.source();
        long start = Math.max(shape.start(), source.firstStart());
        long lastSold = source.startBy(start) + longestSold(source, Limits.LONGEST_WINDOW.toSeconds());
        Set<Stretch> rectangles = new LinkedHashSet<>();
        rectangles.add(new Stretch(start, Math.min(shape.end(), lastSold), gpus));
        if (leavesEdges && source.startStep() > 0) {
            long onTheClock = source.startFrom(start);
            rectangles.add(new Stretch(onTheClock, onTheClock + longestSold(source, shape.end() - onTheClock), gpus));
        }
        for (Stretch rectangle : rectangles) {
            List<Stretch> load = takenIn(rectangle);
            if (!load.isEmpty()) {
                runs.add(runOf(candidate, load));
            }
        }
    }

    /** What a run of so many GPUs would take of what is lacking. */
    private List<Stretch> takenIn(Stretch run) {
        List<Stretch> load = new ArrayList<>();
        if (run.length() > 0) {
            for (CapacityProfile.Level level : lacking.levelsIn(run.start(), run.end())) {
                int gpus = (int) Math.min(level.free(), run.gpus());
                Stretch before = load.isEmpty() ? null : Lists.last(load);
                if (before != null && before.end() == level.start() && before.gpus() == gpus) {
                    load.set(load.size() - 1, new Stretch(before.start(), level.end(), gpus));
                } else if (gpus > 0) {
                    load.add(new Stretch(level.start(), level.end(), gpus));
                }
            }
        }
        return load;
    }

    private boolean completes(List<Stretch> load) {
        return gpuSecondsLeft - Stretch.gpuSeconds(load) < 1;
    }

    private PlannedRun runOf(Candidate candidate, List<Stretch> load) {
        return run(candidate, load, 0, 0, completes(load));
    }
}
