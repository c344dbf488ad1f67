package gpuplan.engine.schedule;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Occurrence;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lays one workload's runs out in time. Each kind of demand has a layout of its own, and this is what they share. */
record RunLayout(PlanningInputs inputs, Workload workload, Supply supply) {
    /** Hours are typed to two decimals, so less than a hundredth of one is rounding, not work. */
    static final Duration NEGLIGIBLE = Duration.ofSeconds(36);

    ResolvedWorkload resolve() {
        Requirement requirement = workload.requirement();
        if (requirement instanceof Requirement.Pool pool) {
            return new PoolLayout(this, pool).resolve();
        }
        if (requirement instanceof Requirement.Recurring recurring) {
            return new SeriesLayout(this, recurring).resolve();
        }
        if (requirement instanceof Requirement.Service service) {
            return new ServiceLayout(this, service).resolve();
        }
        return new JobLayout(this).resolve();
    }

    /** The positions of the workload's runs, in order of their starts. */
    List<Integer> byStart() {
        List<Run> runs = workload.runs();
        return IntStream.range(0, runs.size())
                .boxed()
                .sorted(Comparator.comparing(index -> runs.get(index).start()))
                .toList();
    }

    Run run(int index) {
        return workload.runs().get(index);
    }

    boolean isFinished() {
        return workload.runs().stream().anyMatch(Run::finished);
    }

    /** What is left of the workload's dates. GPUs that were lacking before now can no longer be given. */
    Window datesAhead() {
        return inputs.plan().datesOf(workload).from(inputs.now());
    }

    /** The steps of a shortfall that are above 0 and longer than rounding. */
    static List<Load.Step> lacking(Load shortfall) {
        return Lists.without(
                Load.positive(shortfall.steps()), step -> step.window().length().compareTo(NEGLIGIBLE) < 0);
    }

    /** A run that states its GPUs and hours keeps them, so that a shrinking workload leaves the past as it was. */
    int gpusOf(Run run) {
        int widest = workload.requirement().gpus();
        int stated = requireNonNullElse(run.gpus(), widest);
        return run.hours() != null ? stated : Math.min(widest, stated);
    }

    private @Nullable ResolvedReservation reservationOf(Run run) {
        return run.reservation() == null ? null : supply.reservation(run.reservation());
    }

    private Offering offeringOf(Run run) {
        ResolvedReservation reservation = reservationOf(run);
        return reservation == null ? requireNonNull(run.offering()) : reservation.offering();
    }

    private @Nullable Machine machineOf(Run run) {
        ResolvedReservation reservation = reservationOf(run);
        return reservation == null ? inputs.catalog().machine(offeringOf(run)).orElse(null) : reservation.machine();
    }

    private @Nullable Speed knownSpeedOf(Run run) {
        Machine machine = machineOf(run);
        return machine == null
                ? Speed.SAME
                : Speed.of(workload, machine.accelerator(), inputs.catalog()).orElse(null);
    }

    /** An unknown speed counts as 1, which gives the run a window that stands in for its real one. */
    Speed speedOf(Run run) {
        return requireNonNullElse(knownSpeedOf(run), Speed.SAME);
    }

    /** A run that lasts for one stretch, at one width. */
    ResolvedRun lasting(int index, Duration length) {
        Run run = run(index);
        ResolvedReservation reservation = reservationOf(run);
        Window window = Window.of(run.start(), length);
        return resolved(
                index,
                List.of(reservation == null ? window : pausingInGaps(window, supply.usable(reservation))),
                length,
                List.of());
    }

    /** A run that has GPUs in each of some stretches, which come to {@code length} without any pauses. */
    ResolvedRun resolved(int index, List<Window> stretches, Duration length, List<Occurrence> occurrences) {
        Run run = run(index);
        ResolvedReservation reservation = reservationOf(run);
        Offering offering = offeringOf(run);
        int gpus = gpusOf(run);
        List<Window> counted = stretches;
        if (reservation != null) {
            List<Window> usable = supply.usable(reservation);
            counted = new ArrayList<>();
            for (Window stretch : stretches) {
                counted.addAll(stretch.intersect(usable));
            }
        }
        return new ResolvedRun(
                workload,
                index,
                offering,
                inputs.option(offering),
                machineOf(run),
                reservation,
                gpus,
                knownSpeedOf(run),
                stretches.isEmpty()
                        ? Window.of(run.start(), Duration.ZERO)
                        : stretches.get(0).span(Lists.last(stretches)),
                stretches,
                occurrences,
                stretches.stream().map(stretch -> new Load.Step(stretch, gpus)).toList(),
                List.copyOf(counted),
                length.minus(Window.totalLength(counted)));
    }

    /** A job on a training plan is paused between its segments, and finishes that much later. */
    private static Window pausingInGaps(Window run, List<Window> usable) {
        Instant end = run.end();
        for (int next = 1; next < usable.size(); next++) {
            Window gap = Window.between(
                    Instants.later(run.start(), usable.get(next - 1).end()),
                    usable.get(next).start());
            if (gap.start().isBefore(end)) {
                end = end.plus(gap.length());
            }
        }
        return new Window(run.start(), end);
    }
}
