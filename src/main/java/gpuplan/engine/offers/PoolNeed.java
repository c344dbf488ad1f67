package gpuplan.engine.offers;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.offers.fitting.FreeGpus;
import gpuplan.engine.offers.fitting.GpuSteps;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.demand.Requirement;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The GPU-hours that a pool has still to do, beside the runs that it has.
 *
 * @param gpuSeconds on its own accelerator
 * @param taken the GPUs of its other runs, which count against its widest
 * @param keepsFloor whether it must have its fewest GPUs wherever those runs leave it without
 */
record PoolNeed(
        PlanningInputs inputs,
        Demand demand,
        Requirement.Pool pool,
        BigDecimal gpuSeconds,
        List<Load.Step> taken,
        boolean keepsFloor)
        implements Need {

    static PoolNeed of(Schedule schedule, Demand demand, Requirement.Pool pool) {
        List<Load.Step> taken = schedule.layOut(demand.workload()).runs().stream()
                .flatMap(run -> run.asked().stream())
                .toList();
        // Time at its widest is kept to the nanosecond, so this gives back the GPU-hours that it came from.
        BigDecimal gpuSeconds = Hours.seconds(demand.work())
                .multiply(BigDecimal.valueOf(pool.gpus()))
                .setScale(2, RoundingMode.HALF_UP);
        boolean keepsFloor = pool.standing() && demand.replaced() == null && !demand.isDone();
        return new PoolNeed(schedule.inputs(), demand, pool, gpuSeconds, taken, keepsFloor);
    }

    @Override
    public Optional<Need> putOffTo(Instant start) {
        return pool.standing()
                ? Optional.empty()
                : Optional.of(new PoolNeed(inputs, demand.from(start), pool, gpuSeconds, taken, false));
    }

    @Override
    public int fewestGpus() {
        return pool.minGpus();
    }

    @Override
    public Window dates() {
        return Window.between(demand.notBefore(), inputs.plan().deadlineOf(workload()));
    }

    @Override
    public BigDecimal gpuHours() {
        return gpuSeconds.divide(Hours.SECONDS_PER_HOUR, 6, RoundingMode.HALF_UP);
    }

    @Override
    public String text() {
        return new Requirement.Pool(gpuHours(), pool.minGpus(), pool.gpus(), pool.standing())
                .text(workload().accelerator());
    }

    @Override
    public String amountText() {
        return Words.number(gpuHours(), 1) + " GPU-hours";
    }

    /** The GPUs by which it could still widen, through a window, in order. */
    List<Load.Step> roomIn(Window window) {
        return GpuSteps.less(List.of(new Load.Step(window, pool.gpus())), taken);
    }

    /** The stretches of a window in which a standing pool has less than its floor. */
    List<Window> gapsIn(Window window) {
        return !keepsFloor
                ? List.of()
                : GpuSteps.less(List.of(new Load.Step(window, pool.minGpus())), taken).stream()
                        .map(Load.Step::window)
                        .filter(gap -> gap.length().compareTo(NEGLIGIBLE) >= 0)
                        .toList();
    }

    @Override
    public List<Objection> objections() {
        return toGap(Duration.ZERO);
    }

    /** The objection to going below its floor for some time, on top of the time before it can start at all. */
    List<Objection> toGap(Duration gap) {
        Window ahead = inputs.plan().datesOf(workload()).from(inputs.now());
        Window waiting = Window.between(ahead.start(), Instants.earlier(ahead.end(), demand.notBefore()));
        Duration all = Window.totalLength(gapsIn(waiting)).plus(gap);
        return all.compareTo(NEGLIGIBLE) < 0
                ? List.of()
                : List.of(new Objection(
                        FindingCode.WORK_LEFT,
                        workload().title() + " would be below its floor of " + Words.count(pool.minGpus(), "GPU")
                                + " for " + Hours.inDays(all) + "."));
    }

    @Override
    public List<Sizing> sizings(Sizer sizer) {
        if (isEmpty()) {
            return List.of(new Sizing(Offer.Form.WHOLE, List.of(), List.of(nothingLeft())));
        }
        PoolSizer widths = new PoolSizer(this, sizer);
        return widths.floorAlone()
                .map(floor -> List.of(widths.cheapest(), floor))
                .orElseGet(() -> List.of(widths.cheapest()));
    }

    @Override
    public List<Sizing> otherWidths(Sizer sizer) {
        return isEmpty() ? List.of() : new PoolSizer(this, sizer).allThatWork();
    }

    /** The clock time that so many GPUs take over some work, up to a whole second. */
    static Duration timeFor(BigDecimal gpuSeconds, long gpus, Speed speed) {
        BigDecimal seconds =
                gpuSeconds.divide(speed.factor().multiply(BigDecimal.valueOf(gpus)), 4, RoundingMode.HALF_UP);
        return Duration.ofSeconds(
                Math.max(1, seconds.setScale(0, RoundingMode.CEILING).longValueExact()));
    }

    /** The GPU-seconds of work that so many GPUs do in a window. */
    static BigDecimal workIn(Window window, long gpus, Speed speed) {
        return Hours.seconds(window.length())
                .multiply(speed.factor())
                .multiply(BigDecimal.valueOf(gpus))
                .setScale(2, RoundingMode.HALF_UP);
    }

    /** A run's hours are kept to nine decimals, which hold whole seconds exactly. */
    static Window inWholeSeconds(Window window) {
        return Window.of(window.start(), Duration.ofSeconds(window.length().toSeconds()));
    }

    /** Every free GPU that it can use, the soonest first, until its work is done. A floor takes its GPUs throughout. */
    @Override
    public List<Leg> inIdleTime(FreeGpus free, Speed speed) {
        List<Window> gaps = gapsIn(dates());
        BigDecimal aboveFloor = gpuSeconds;
        for (Window gap : gaps) {
            aboveFloor = aboveFloor.subtract(workIn(gap, pool.minGpus(), speed));
        }
        List<Load.Step> widths = new ArrayList<>();
        for (Load.Step open : isEmpty() ? List.<Load.Step>of() : openIn(free)) {
            Window window = open.window();
            int floor = gaps.stream().anyMatch(window::overlaps) ? pool.minGpus() : 0;
            Window wide = aboveFloor.signum() > 0 && open.count() > floor
                    ? window.intersect(Window.of(window.start(), timeFor(aboveFloor, open.count() - floor, speed)))
                    : Window.of(window.start(), Duration.ZERO);
            if (floor == 0 && wide.equals(window) && window.length().compareTo(GpuSteps.SHORTEST_RUN) < 0) {
                continue;
            }
            aboveFloor = aboveFloor.subtract(workIn(wide, open.count() - floor, speed));
            widths.add(new Load.Step(wide, open.count()));
            widths.add(new Load.Step(window.from(wide.end()), floor));
        }
        return Load.positive(widths).stream()
                .map(step -> new Load.Step(inWholeSeconds(step.window()), step.count()))
                .filter(step -> !step.window().isEmpty())
                .map(step -> Leg.inIdleTime(
                        free, (int) step.count(), step.window(), List.of(step), Leg.RunSize.of(step.window(), (int)
                                step.count())))
                .toList();
    }

    /** The widest run that it could have in a reservation at each time. No step spans the edge of one of its own runs. */
    private List<Load.Step> openIn(FreeGpus free) {
        int widest = requireNonNullElse(demand.width(), pool.gpus());
        List<Load.Step> open = new ArrayList<>();
        for (Load.Step room : roomIn(dates().intersect(free.span()))) {
            long most = Math.min(widest, room.count());
            open.addAll(Load.positive(free.stepsIn(room.window()).stream()
                    .map(step -> new Load.Step(step.window(), Math.min(most, step.count())))
                    .filter(step -> step.count() >= pool.minGpus())
                    .toList()));
        }
        return open;
    }

    @Override
    public PoolNeed without(List<Leg> legs, Speed speed) {
        BigDecimal left = gpuSeconds;
        List<Load.Step> more = new ArrayList<>(taken);
        for (Leg leg : legs) {
            left = left.subtract(workIn(leg.running(), leg.gpus(), speed));
            more.addAll(leg.asked());
        }
        BigDecimal widest = BigDecimal.valueOf(pool.gpus());
        left = left.compareTo(Hours.seconds(NEGLIGIBLE).multiply(widest)) < 0 ? BigDecimal.ZERO : left;
        Duration gaps = Window.totalLength(new PoolNeed(inputs, demand, pool, left, more, keepsFloor).gapsIn(dates()));
        left = left.max(Hours.seconds(gaps).multiply(BigDecimal.valueOf(pool.minGpus())));
        Duration work = Hours.ofSeconds(left.divide(widest, MathContext.DECIMAL128));
        return new PoolNeed(inputs, demand.after(legs, work, demand.notBefore()), pool, left, more, keepsFloor);
    }
}
