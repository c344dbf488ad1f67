package gpuplan.app.calendar;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Occurrence;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Carries a recurring job. Its occurrences keep their days, and all move by the same time within their windows. */
final class CarrySeries extends Carry {

    private static final Duration HOUR = Duration.ofHours(1);

    /** How many of the run's occurrences have begun or been missed, and so do not move. */
    private final int begun;

    CarrySeries(Evaluation evaluation, SnapGrid grid, Workload workload, @Nullable ResolvedRun run) {
        super(evaluation, grid, workload, run);
        begun = run == null
                ? 0
                : (int) run.stretches().stream()
                        .filter(stretch -> stretch.start().isBefore(inputs.now()))
                        .count();
    }

    /** Whether the run is in its last occurrence, or has none, so that nothing of it can move. */
    private boolean isSpent() {
        return run != null && begun >= run.stretches().size();
    }

    private ProposedEdit refuseSpent() {
        return ProposedEdit.refused(requireNonNull(run).window(), "It has no occurrence left that could move.");
    }

    private Instant nextStart() {
        return startOf(begun);
    }

    /** A new run takes the occurrence in whose window it starts, so one that has strayed from its window goes back in. */
    private Instant startOf(int index) {
        ResolvedRun held = requireNonNull(run);
        Instant start = held.stretches().get(index).start();
        Window allowed = held.occurrences().get(index).window();
        boolean overtaken = index + 1 < held.occurrences().size()
                && !start.isBefore(held.occurrences().get(index + 1).window().start());
        return allowed.contains(start) && !overtaken ? start : notInThePast(allowed.start());
    }

    private boolean hasStrayed() {
        return !nextStart().equals(requireNonNull(run).stretches().get(begun).start());
    }

    /** The start of the next occurrence, moved as far as every window allows. */
    @Override
    Instant startAfter(Instant pointer, Duration shift) {
        return run == null || isSpent() ? readyAt() : shifted(grid.rounded(shift));
    }

    /** A day is too long a step for a job that must run each night. */
    @Override
    Instant startAfterStep(int direction) {
        if (isSpent()) {
            return readyAt();
        }
        Duration slack = room(1).plus(room(-1));
        return shifted((slack.compareTo(grid.step()) < 0 ? HOUR : grid.step()).multipliedBy(direction));
    }

    private Instant shifted(Duration shift) {
        int direction = shift.isNegative() ? -1 : 1;
        Duration allowed = shift.abs().compareTo(room(direction)) < 0 ? shift.abs() : room(direction);
        return allowed.isZero() || hasStrayed()
                ? nextStart()
                : notInThePast(nextStart().plus(allowed.multipliedBy(direction)));
    }

    /** How much later (1) or earlier (-1) all the coming occurrences could run. */
    private Duration room(int direction) {
        ResolvedRun held = requireNonNull(run);
        List<Duration> rooms = new ArrayList<>();
        for (int index = begun; index < held.stretches().size(); index++) {
            Window running = held.stretches().get(index);
            Window allowed = held.occurrences().get(index).window();
            rooms.add((direction > 0
                            ? Window.between(running.end(), allowed.end())
                            : Window.between(allowed.start(), running.start()))
                    .length());
        }
        return rooms.stream().min(Comparator.naturalOrder()).orElse(Duration.ZERO);
    }

    @Override
    ProposedEdit into(ResolvedReservation reservation, Instant wanted) {
        if (isSpent()) {
            return refuseSpent();
        }
        if (isIn(reservation)) {
            return inPlace(Run.on(reservation.id(), wanted));
        }
        return refusalIn(reservation)
                .or(() -> evaluation
                        .market()
                        .idleOfferIn(demand(), reservation)
                        .map(offer -> splitWith(offer, reservation)))
                .orElseGet(() -> noRoomIn(reservation));
    }

    private Demand demand() {
        if (run == null) {
            return leftBy(workload);
        }
        return leftBy(PickedRuns.stopped(schedule, List.of(run)))
                .from(Instants.later(
                        inputs.now(), run.occurrences().get(begun).window().start()));
    }

    /** The reservation takes the occurrences that it has room for, and the others stay where they were. */
    private ProposedEdit splitWith(Offer offer, ResolvedReservation reservation) {
        List<Run> staying = offer.workload().runs();
        List<Run> added = runsOf(offer);
        List<ResolvedRun> laidOut =
                schedule.layOut(workload.withRuns(Lists.concat(staying, added))).runs();
        long moved = laidOut.stream()
                .filter(each -> each.index() >= staying.size())
                .mapToLong(each -> each.occurrences().size())
                .sum();
        List<Run> others = stayingBehind(
                laidOut.stream().flatMap(each -> each.occurrences().stream()).collect(Collectors.toSet()));
        String note = Words.count(moved, "run") + " in " + schedule.titleOf(reservation)
                + (others.isEmpty() ? "" : ", and the others where they are");
        return placed(
                new PutItem(workload.withRuns(Lists.concat(Lists.concat(staying, added), others))),
                offer.running().orElseThrow(),
                note,
                staying.size(),
                others.isEmpty());
    }

    /** A run at the old place for each unbroken row of the coming occurrences that nothing else has taken. */
    private List<Run> stayingBehind(Set<Occurrence> taken) {
        List<Run> runs = new ArrayList<>();
        int count = run == null ? 0 : run.occurrences().size();
        int first = begun;
        for (int index = begun; run != null && index <= count; index++) {
            if (index == count || taken.contains(run.occurrences().get(index))) {
                if (index > first) {
                    runs.add(occurrences(first, index));
                }
                first = index + 1;
            }
        }
        return runs;
    }

    /** The run with only its occurrences from {@code first} up to {@code end}. One that had no limit keeps none at its end. */
    private Run occurrences(int first, int end) {
        ResolvedRun held = requireNonNull(run);
        boolean open = end == held.stretches().size() && held.stated().occurrences() == null;
        return held.stated().recording(null).startingAt(startOf(first)).taking(open ? null : end - first);
    }

    @Override
    ProposedEdit ontoPayAsYouGo(Offering lane, Instant wanted) {
        if (run == null) {
            return bought(demand(), lane, schedule.plan().datesOf(workload), this::taking);
        }
        if (isSpent()) {
            return refuseSpent();
        }
        // Ctrl+Up and Ctrl+Down ask for the run's own start, which may have passed.
        Run target = Run.on(lane, wanted.equals(run.start()) ? nextStart() : wanted);
        return isOn(lane)
                ? inPlace(target)
                : moved(target, machineOf(lane), inputs.option(lane).title() + ", at ", true);
    }

    @Override
    ProposedEdit inNewDraft(Offering lane, Instant wanted) {
        return isSpent()
                ? refuseSpent()
                : bought(demand(), lane, schedule.plan().datesOf(workload), this::taking);
    }

    private ProposedEdit inPlace(Run target) {
        ResolvedRun held = requireNonNull(run);
        if (hasStrayed() || !target.start().equals(nextStart())) {
            return moved(target, held.machine(), "Every run starts at ", false);
        }
        String rule = requireNonNull(workload.repeats()).text();
        return ProposedEdit.refused(held.window(), "It can move only within its windows: " + rule + ".");
    }

    private ProposedEdit moved(Run target, @Nullable Machine machine, String lead, boolean leavesHome) {
        ResolvedRun held = requireNonNull(run);
        Duration shift = Duration.between(nextStart(), target.start());
        Window window = Window.between(nextStart(), held.end()).shiftedBy(shift);
        String note =
                lead + Dates.clock(target.start(), grid.zone()) + " from " + Dates.day(target.start(), grid.zone());
        Workload cut = PickedRuns.stopped(schedule, List.of(held));
        Run moved = like(occurrences(begun, held.stretches().size()), target);
        return refusalOf(machine, window)
                .orElseGet(() -> placed(
                        new PutItem(cut.withRuns(Lists.plus(cut.runs(), moved))),
                        window,
                        note,
                        cut.runs().size(),
                        leavesHome));
    }
}
