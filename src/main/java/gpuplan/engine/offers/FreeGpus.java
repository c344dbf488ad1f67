package gpuplan.engine.offers;

import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Machine;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The GPUs that a reservation and its extensions leave unused from now on. */
final class FreeGpus {

    private final ResolvedReservation reservation;
    private final Machine machine;
    private final Load free;
    private final Window span;
    private Duration longestFree;

    private FreeGpus(ResolvedReservation reservation, Machine machine, Load free, Window span) {
        this.reservation = reservation;
        this.machine = machine;
        this.free = free;
        this.span = span;
        this.longestFree = measureLongestFree();
    }

    /** Every reservation that has a GPU free at some time: booked ones first, and then the soonest. */
    static List<FreeGpus> allOf(Schedule schedule) {
        return schedule.reservations().stream()
                .filter(ResolvedReservation::isFirstPiece)
                .sorted(Comparator.comparing((ResolvedReservation each) -> each.status() != Status.BOOKED)
                        .thenComparing(each -> each.start()))
                .flatMap(reservation -> of(schedule, reservation).stream())
                .toList();
    }

    /** Empty if no GPU is ever free, or the machine is unknown. */
    static Optional<FreeGpus> of(Schedule schedule, ResolvedReservation piece) {
        ResolvedReservation reservation = schedule.supply().reservation(piece.firstPieceId());
        Machine machine = reservation.machine();
        // An open-ended reservation is costed only to the period's end, so nothing later is free.
        Window paid = Window.between(
                Instants.later(schedule.now(), reservation.start()),
                schedule.supply().lastPiece(reservation).end());
        Load free = new Load();
        paid.intersect(schedule.supply().usable(reservation)).forEach(usable -> free.add(usable, reservation.gpus()));
        schedule.demandOn(reservation).forEach(step -> free.add(step.window(), -step.count()));
        return machine != null && free.peakIn(paid) > 0
                ? Optional.of(new FreeGpus(reservation, machine, free, paid))
                : Optional.empty();
    }

    ResolvedReservation reservation() {
        return reservation;
    }

    Machine machine() {
        return machine;
    }

    /** From now, or its start, to the end of what is paid for. */
    Window span() {
        return span;
    }

    /** Its longest stretch with any GPU free, by which one that is used up is passed over unsearched. */
    Duration longestFree() {
        return longestFree;
    }

    private Duration measureLongestFree() {
        return stretchesWith(1, span).stream()
                .map(Window::length)
                .max(Duration::compareTo)
                .orElse(Duration.ZERO);
    }

    /** The free GPUs between some dates, in order, with no step where there are none. */
    List<Load.Step> stepsIn(Window dates) {
        return Need.within(free.stepsIn(dates), dates);
    }

    /** The unbroken stretches between some dates in which at least so many GPUs are free. */
    List<Window> stretchesWith(long gpus, Window dates) {
        List<Window> joined = new ArrayList<>();
        for (Load.Step step : free.stepsIn(dates)) {
            Window window = step.window().intersect(dates);
            int last = joined.size() - 1;
            if (step.count() < gpus || window.isEmpty()) {
                continue;
            }
            if (last >= 0 && joined.get(last).end().equals(window.start())) {
                joined.set(last, joined.get(last).span(window));
            } else {
                joined.add(window);
            }
        }
        return joined;
    }

    /** The GPUs that are free throughout a window. */
    long leastIn(Window window) {
        List<Load.Step> steps = free.stepsIn(window);
        if (steps.isEmpty()
                || !Need.spanOf(steps, window.start()).intersect(window).equals(window)) {
            return 0;
        }
        long least = Long.MAX_VALUE;
        for (Load.Step step : steps) {
            least = Math.min(least, step.count());
        }
        return Math.max(0, least);
    }

    /** Marks some legs' GPUs as used. Only {@link IdleTime} does this, to objects that it shares with nobody. */
    void take(List<Leg> legs) {
        legs.forEach(leg -> leg.asked().forEach(step -> free.add(step.window(), -step.count())));
        longestFree = measureLongestFree();
    }
}
