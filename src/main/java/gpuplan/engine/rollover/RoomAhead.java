package gpuplan.engine.rollover;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Occurrence;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Fits the work that goes on into the next period into its reservations. What the old plan had placed there keeps its
 * GPUs. The rest goes by priority, and then to services, pools and recurring jobs in that order. Work that does not fit
 * is left to place.
 */
final class RoomAhead {
    private final Boundary boundary;
    /** The GPUs that are spoken for, by the id of a reservation's first piece. */
    private final Map<String, Load> taken = new HashMap<>();

    private final List<NoRoom> lacks = new ArrayList<>();

    RoomAhead(Boundary boundary) {
        this.boundary = boundary;
    }

    /** The carried workloads that go on, each with the runs that fit. */
    List<Workload> fit(Collection<Workload> carried) {
        for (Workload workload : carried) {
            (goesOn(workload) ? before(workload) : boundary.layOutNext(workload))
                    .runs()
                    .forEach(run -> take(run, 1));
        }
        List<Workload> fitted = new ArrayList<>();
        for (Workload workload : inTurn(carried)) {
            before(workload).runs().forEach(run -> take(run, -1));
            fitted.add(workload.repeats() == null ? fitRuns(workload) : fitOccurrences(workload));
        }
        return fitted;
    }

    List<NoRoom> lacks() {
        return List.copyOf(lacks);
    }

    private List<Workload> inTurn(Collection<Workload> carried) {
        return carried.stream()
                .filter(this::goesOn)
                .sorted(Comparator.comparing(Workload::priority)
                        .thenComparing(workload -> workload.repeats() != null)
                        .thenComparing(workload -> workload.gpuHours() != null))
                .toList();
    }

    private ResolvedWorkload before(Workload carried) {
        return boundary.schedule().workload(carried.id());
    }

    private boolean goesOn(Workload carried) {
        return (carried.repeats() != null || carried.runsOverlapFreely()) && boundary.cutsShort(before(carried));
    }

    private Load takenOn(ResolvedReservation reservation) {
        return taken.computeIfAbsent(reservation.firstPieceId(), any -> new Load());
    }

    /** {@code sign} is 1 to take a run's GPUs, and -1 to give them back. */
    private void take(ResolvedRun run, int sign) {
        ResolvedReservation reservation = run.reservation();
        if (reservation != null) {
            run.demand().forEach(step -> takenOn(reservation).add(step.window(), sign * step.count()));
        }
    }

    /** A service's runs are fitted in the order listed, because each later one takes up what an earlier one gives up. */
    private Workload fitRuns(Workload carried) {
        Workload workload = carried;
        int index = 0;
        while (index < workload.runs().size()) {
            List<Run> parts =
                    partsThatFit(boundary.layOutNext(workload).run(index).orElseThrow());
            workload = workload.withRuns(Lists.splice(workload.runs(), index, parts));
            ResolvedWorkload laidOut = boundary.layOutNext(workload);
            for (int end = index + parts.size(); index < end; index++) {
                take(laidOut.run(index).orElseThrow(), 1);
            }
        }
        return workload;
    }

    /** The run up to its reservation's end, and narrower or absent from the first to the last time that this is full. */
    private List<Run> partsThatFit(ResolvedRun run) {
        ResolvedReservation reservation = run.reservation();
        if (reservation == null) {
            return List.of(run.stated());
        }
        Window held = Window.between(run.start(), Instants.earlier(run.end(), boundary.usableUntil(run)));
        Optional<Window> full = fullTimes(run, held).stream().reduce(Window::span);
        boolean outlasts = held.end().isBefore(run.end());
        if (full.isEmpty() && !outlasts) {
            return List.of(run.stated());
        }
        Window tight = full.orElse(held.from(held.end()));
        noteLack(run, tight.start(), full.isEmpty());
        long free = reservation.gpus() - takenOn(reservation).peakIn(tight);
        return Stream.of(
                        partIn(new Window(held.start(), tight.start()), run, run.gpus()),
                        partIn(tight, run, free),
                        partIn(held.from(tight.end()), run, run.gpus()))
                .flatMap(Optional::stream)
                .toList();
    }

    /** A run with hours keeps the GPUs that it states, whatever is needed, so a part states no more than it takes. */
    private static Optional<Run> partIn(Window window, ResolvedRun run, long mostGpus) {
        Duration length = run.timeUntil(window.end()).minus(run.timeUntil(window.start()));
        int gpus = (int) Math.min(mostGpus, new Load().add(run.asked()).peakIn(window));
        if (length.toMinutes() == 0 || gpus < requireNonNullElse(run.workload().minGpus(), 1)) {
            return Optional.empty();
        }
        Run whole = run.stated();
        Run part = window.start().equals(run.start())
                ? whole
                : whole.recording(null).startingAt(window.start());
        boolean takesAll = whole.gpus() == null && mostGpus >= run.gpus();
        return Optional.of((takesAll ? part : part.using(gpus)).lasting(Hours.of(length)));
    }

    /** The times in a window, and in the next period, at which a run asks its reservation for more than is free. */
    private List<Window> fullTimes(ResolvedRun run, Window within) {
        ResolvedReservation reservation = run.reservation();
        if (reservation == null || reservation.machine() == null) {
            return List.of();
        }
        Window ahead = within.from(boundary.midnight());
        List<Window> full = new ArrayList<>();
        for (Load.Step asked : run.demand()) {
            Window window = asked.window().intersect(ahead);
            if (!window.isEmpty()) {
                Load both = new Load().add(takenOn(reservation).stepsIn(window));
                both.add(window, asked.count());
                full.addAll(window.intersect(both.steps().stream()
                        .filter(step -> step.count() > reservation.gpus())
                        .map(Load.Step::window)
                        .toList()));
            }
        }
        return full;
    }

    /** A run that starts anew on the day that the clocks change can shift its later occurrences, so it is checked again. */
    private Workload fitOccurrences(Workload series) {
        ResolvedWorkload laidOut = boundary.layOutNext(series);
        Set<Occurrence> leftOut = new HashSet<>();
        // The parts of a job that spans reservations lose an occurrence together.
        laidOut.runs().forEach(run -> leftOut.addAll(withoutRoom(run)));
        if (leftOut.isEmpty()) {
            laidOut.runs().forEach(run -> take(run, 1));
            return series;
        }
        return fitOccurrences(series.withRuns(laidOut.runsAsListed().stream()
                .flatMap(run -> around(leftOut, run).stream())
                .toList()));
    }

    private List<Occurrence> withoutRoom(ResolvedRun run) {
        List<Window> held = Window.joined(run.counted());
        List<Window> full = fullTimes(run, run.window());
        List<Occurrence> without = new ArrayList<>();
        for (int turn = 0; turn < run.stretches().size(); turn++) {
            Window stretch = run.stretches().get(turn);
            if (!stretch.intersect(held).equals(List.of(stretch))
                    || !stretch.intersect(full).isEmpty()) {
                without.add(run.occurrences().get(turn));
                noteLack(run, stretch.start(), stretch.end().isAfter(boundary.usableUntil(run)));
            }
        }
        return without;
    }

    /** One run for each unbroken row of the occurrences that are kept. */
    private static List<Run> around(Set<Occurrence> leftOut, ResolvedRun run) {
        List<Run> rows = new ArrayList<>();
        int first = 0;
        for (int turn = 0; turn <= run.occurrences().size(); turn++) {
            if (turn == run.occurrences().size()
                    || leftOut.contains(run.occurrences().get(turn))) {
                if (turn > first) {
                    Run whole = first == 0 ? run.stated() : run.stated().recording(null);
                    rows.add(
                            whole.startingAt(run.stretches().get(first).start()).taking(turn - first));
                }
                first = turn + 1;
            }
        }
        return rows;
    }

    private void noteLack(ResolvedRun run, Instant from, boolean ended) {
        String id = run.workload().id();
        ResolvedReservation reservation = requireNonNull(run.reservation());
        if (lacks.stream()
                .noneMatch(lack ->
                        lack.workloadId().equals(id) && lack.reservation().equals(reservation))) {
            lacks.add(new NoRoom(id, reservation, from, ended));
        }
    }
}
