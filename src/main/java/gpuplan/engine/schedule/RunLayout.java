package gpuplan.engine.schedule;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Lays one workload's runs out in time, each taking up the work that those before it left. */
record RunLayout(PlanningInputs inputs, Workload workload, Supply supply) {
    /** Hours are typed to two decimals, so less than a hundredth of one is rounding, not work. */
    private static final Duration NEGLIGIBLE = Duration.ofSeconds(36);

    ResolvedWorkload resolve() {
        List<Run> runs = workload.runs();
        List<Integer> byStart = IntStream.range(0, runs.size())
                .boxed()
                .sorted(Comparator.comparing(index -> runs.get(index).start()))
                .toList();
        List<ResolvedRun> laidOut = new ArrayList<>();
        Duration undone = Schedule.workOf(inputs, workload);
        Duration unattempted = undone;
        Duration undoneAtStart = undone;
        Run previous = null;
        for (int index : byStart) {
            Run run = runs.get(index);
            if (previous == null || !run.isBeside(previous)) {
                undoneAtStart = undone.compareTo(NEGLIGIBLE) < 0 && previous != null ? Duration.ZERO : undone;
            }
            ResolvedRun resolved = run(index, undoneAtStart);
            laidOut.add(resolved);
            undone = run.finished()
                    ? Duration.ZERO
                    : undone.minus(workDone(resolved, Window.totalLength(resolved.counted())));
            unattempted = unattempted.minus(workDone(resolved, resolved.runningTime()));
            previous = run;
        }
        if (runs.stream().anyMatch(Run::finished)) {
            return new ResolvedWorkload(workload, List.copyOf(laidOut), Duration.ZERO, Duration.ZERO);
        }
        boolean covered = !laidOut.isEmpty() && unattempted.compareTo(NEGLIGIBLE) < 0;
        return new ResolvedWorkload(
                workload,
                List.copyOf(laidOut),
                covered ? Duration.ZERO : unattempted,
                unattempted.isNegative() ? unattempted.negated() : Duration.ZERO);
    }

    private Duration workDone(ResolvedRun run, Duration time) {
        // Hours lost from a stretch of dates are not made up later.
        Duration useful = workload.requirement().spansItsDates()
                ? time
                : time.minus(run.stated().lost());
        Duration work =
                requireNonNullElse(run.speed(), Speed.SAME).workIn(useful.isNegative() ? Duration.ZERO : useful);
        long whole = gpusForAllTheWork(run.stated());
        return run.gpus() == whole ? work : work.multipliedBy(run.gpus()).dividedBy(whole);
    }

    /**
     * The GPUs on which an hour of a run is an hour of work. A job needs all of its GPUs for that, while a service is
     * served at whatever size it had then.
     */
    private long gpusForAllTheWork(Run run) {
        return workload.requirement().isAmountOfWork() || run.gpus() == null || run.hours() == null
                ? workload.gpus()
                : workload.runs().stream()
                        .filter(run::isBeside)
                        .mapToLong(this::gpusOf)
                        .sum();
    }

    /** A run that states its GPUs and hours keeps them, so that a shrinking workload leaves the past as it was. */
    private int gpusOf(Run run) {
        int stated = requireNonNullElse(run.gpus(), workload.gpus());
        return run.hours() != null ? stated : Math.min(workload.gpus(), stated);
    }

    private ResolvedRun run(int index, Duration work) {
        Run run = workload.runs().get(index);
        ResolvedReservation reservation = run.reservation() == null ? null : supply.reservation(run.reservation());
        Offering offering = reservation == null ? requireNonNull(run.offering()) : reservation.offering();
        Machine machine =
                reservation == null ? inputs.catalog().machine(offering).orElse(null) : reservation.machine();
        Speed speed = machine == null
                ? Speed.SAME
                : Speed.of(workload, machine.accelerator(), inputs.catalog()).orElse(null);
        Duration length = length(run, requireNonNullElse(speed, Speed.SAME), work);
        int gpus = gpusOf(run);
        Window window = Window.of(run.start(), length);
        List<Window> counted = List.of(window);
        if (reservation != null) {
            List<Window> usable = supply.usable(reservation);
            window = pausingInGaps(window, usable);
            counted = window.intersect(usable);
        }
        return new ResolvedRun(
                workload,
                index,
                offering,
                inputs.option(offering),
                machine,
                reservation,
                gpus,
                speed,
                window,
                counted,
                length.minus(Window.totalLength(counted)));
    }

    private Duration length(Run run, Speed speed, Duration work) {
        if (run.hours() != null) {
            return Hours.toDuration(run.hours());
        }
        for (Run other : workload.runs()) {
            if (other.finished() && other.isBeside(run)) {
                return Hours.toDuration(requireNonNull(other.hours()));
            }
        }
        Window untilDone = Window.of(run.start(), speed.timeFor(work));
        Instant deadline = inputs.plan().deadlineOf(workload);
        return workload.requirement().spansItsDates()
                ? Window.between(run.start(), Instants.earlier(untilDone.end(), deadline))
                        .length()
                : untilDone.length().plus(run.lost());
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
