package gpuplan.engine.offers.fitting;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Moves one pool into a reservation's idle GPUs. Its pay-as-you-go runs are taken away from now on, the idle GPUs are
 * filled, and those runs are put back as far as the pool still needs them.
 */
public final class PoolMove {
    private final Schedule schedule;
    private final ResolvedWorkload before;
    private final Requirement.Pool pool;
    private final FreeGpus free;
    private final Instant from;

    /** The pool as it stands, while runs are added to it. */
    private ResolvedWorkload placed;

    private PoolMove(Schedule schedule, Workload workload, FreeGpus free) {
        this.schedule = schedule;
        this.before = schedule.layOut(workload);
        this.pool = (Requirement.Pool) workload.requirement();
        this.free = free;
        this.from = Instants.roundUp(schedule.now(), ChronoUnit.MINUTES);
        this.placed = before;
    }

    /** Whether a run still has hours to be billed for, which idle time could save. */
    public static boolean givesWay(ResolvedRun run, Instant now) {
        return run.reservation() == null
                && run.end().isAfter(now)
                && run.workload().runs().stream().noneMatch(Run::finished);
    }

    /** The changed pool, whose new runs are taken off {@code free}; empty if it gains none. */
    public static Optional<Workload> into(FreeGpus free, Schedule schedule, Workload pool) {
        // Every edit asks this of each pool and each idle reservation, and the first pools usually leave no room.
        int fewest = ((Requirement.Pool) pool.requirement()).minGpus();
        boolean hasRoom = free.stretchesWith(fewest, schedule.plan().datesOf(pool)).stream()
                .anyMatch(stretch -> stretch.length().compareTo(GpuSteps.SHORTEST_RUN) >= 0);
        return hasRoom ? new PoolMove(schedule, pool, free).move() : Optional.empty();
    }

    private Optional<Workload> move() {
        List<ResolvedRun> billed =
                before.runs().stream().filter(run -> givesWay(run, from)).toList();
        List<Load.Step> taken = fill(billed);
        // Runs that were put back can be too narrow to count. The pool must not end up with less than it had.
        if (placed.gpuHoursLeft().compareTo(before.gpuHoursLeft()) > 0
                || Load.hoursOf(placed.unmet()).compareTo(Load.hoursOf(before.unmet())) > 0) {
            taken = fill(List.of());
        }
        free.take(taken);
        return taken.isEmpty() ? Optional.empty() : Optional.of(placed.stated());
    }

    /** Returns the idle GPUs that it takes. */
    private List<Load.Step> fill(List<ResolvedRun> givingWay) {
        List<Run> kept = new ArrayList<>();
        for (ResolvedRun run : before.runs()) {
            if (givingWay.contains(run)) {
                if (run.start().isBefore(from)) {
                    kept.add(run.splitAt(from).get(0).using(run.gpus()));
                }
            } else if (!run.window().isEmpty()) {
                // A run with no hours would shrink as others are added.
                kept.add(
                        run.stated().hours() == null
                                ? run.stated().lasting(Hours.of(run.runningTime()))
                                : run.stated());
            }
        }
        placed = schedule.layOut(before.stated().withRuns(kept));
        Speed speed = Speed.of(
                        before.stated(),
                        free.machine().accelerator(),
                        schedule.inputs().catalog())
                .orElseThrow();
        List<Load.Step> room = GpuSteps.worthARun(widthLeftIn(free.steps(), 1), pool.minGpus());
        Run onIdle = Run.on(free.reservation().id(), from);
        List<Load.Step> taken = add(room, onIdle, speed);
        givingWay.forEach(this::restoreFloor);
        givingWay.stream().sorted(Comparator.comparing(ResolvedRun::start)).forEach(this::restoreWork);

        return taken;
    }

    /** Puts back as much of a run as the work still needs, and never more GPUs in its place than were there before. */
    private void restoreWork(ResolvedRun run) {
        Load spare = new Load();
        before.runs().stream()
                .filter(other -> isPayingFor(other, run))
                .forEach(other -> spare.add(other.window(), other.gpus()));
        placed.runs().stream()
                .filter(other -> isPayingFor(other, run))
                .forEach(other -> spare.add(other.window(), -other.gpus()));
        Window window = run.window().from(from);
        List<Load.Step> offered = spare.stepsIn(window).stream()
                .map(step -> new Load.Step(step.window().intersect(window), Math.min(step.count(), run.gpus())))
                .toList();
        add(widthLeftIn(offered, nodeOf(run)), run.stated().recording(null), run.speedOrSame());
    }

    private static boolean isPayingFor(ResolvedRun other, ResolvedRun run) {
        return other.reservation() == null && other.offering().equals(run.offering());
    }

    private static int nodeOf(ResolvedRun run) {
        return run.machine() == null ? 1 : run.machine().gpus();
    }

    /** A standing pool keeps the part of a run that held its floor, whether or not it has GPU-hours left. */
    private void restoreFloor(ResolvedRun run) {
        List<Run> floor = new ArrayList<>();
        for (Load.Step gap : placed.unmet()) {
            Window window = gap.window().intersect(run.window().from(from));
            if (!window.isEmpty()) {
                floor.add(part(run.stated().recording(null), window, pool.minGpus()));
            }
        }
        placed = schedule.layOut(
                placed.stated().withRuns(Lists.concat(placed.stated().runs(), floor)));
    }

    /**
     * Some GPUs on offer, cut to the pool's dates and to the width that its runs leave. A width that is cut is rounded down
     * to whole nodes of {@code gpusPerNode}.
     */
    private List<Load.Step> widthLeftIn(List<Load.Step> offered, int gpusPerNode) {
        Window dates = dates();
        Load unused = new Load();
        unused.add(dates, pool.gpus());
        placed.runs().forEach(run -> unused.add(run.window(), -run.gpus()));
        List<Load.Step> left = new ArrayList<>();
        for (Load.Step step : offered) {
            for (Load.Step width : unused.stepsIn(step.window())) {
                long gpus = width.count() >= step.count() ? step.count() : width.count() / gpusPerNode * gpusPerNode;
                left.add(new Load.Step(width.window().intersect(step.window()), gpus < pool.minGpus() ? 0 : gpus));
            }
        }
        return Load.positive(left);
    }

    /** After what the pool follows, and before its deadline and the start of whatever follows it. */
    private Window dates() {
        Workload workload = before.stated();
        Instant end = schedule.workloads().stream()
                .filter(other -> other.stated().after().contains(workload.id()))
                .flatMap(follower -> follower.window().stream())
                .map(Window::start)
                .reduce(schedule.plan().deadlineOf(workload), Instants::earlier);
        return Window.between(Instants.later(from, schedule.readyAt(workload)), end);
    }

    /** Adds a run like {@code model} for each step in turn, until no work is left. Returns what they take. */
    private List<Load.Step> add(List<Load.Step> steps, Run model, Speed speed) {
        List<Load.Step> taken = new ArrayList<>();
        BigDecimal gpuHoursLeft = placed.gpuHoursLeft();
        for (Load.Step step : steps) {
            if (gpuHoursLeft.signum() <= 0) {
                break;
            }
            BigDecimal pace = speed.factor().multiply(BigDecimal.valueOf(step.count()));
            Duration untilDone = Duration.ofSeconds(gpuHoursLeft
                    .multiply(Hours.SECONDS_PER_HOUR)
                    .divide(pace, 0, RoundingMode.UP)
                    .longValueExact());
            Window window = step.window().intersect(Window.of(step.window().start(), untilDone));
            taken.add(new Load.Step(window, step.count()));
            gpuHoursLeft = window.equals(step.window())
                    ? gpuHoursLeft.subtract(Hours.of(window.length()).multiply(pace))
                    : BigDecimal.ZERO;
        }
        List<Run> runs = taken.stream()
                .map(step -> part(model, step.window(), (int) step.count()))
                .toList();
        placed = schedule.layOut(
                placed.stated().withRuns(Lists.concat(placed.stated().runs(), runs)));
        return taken;
    }

    private static Run part(Run model, Window window, int gpus) {
        return model.startingAt(window.start())
                .lasting(Hours.of(window.length()))
                .using(gpus);
    }
}
