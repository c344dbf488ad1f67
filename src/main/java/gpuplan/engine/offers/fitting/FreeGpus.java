package gpuplan.engine.offers.fitting;

import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Machine;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The GPUs that a reservation and its extensions leave unused from now on. */
public final class FreeGpus {

    private final ResolvedReservation reservation;
    private final Machine machine;
    private final Load free;
    private final Window span;
    private volatile @Nullable Duration longestFree;

    private FreeGpus(ResolvedReservation reservation, Machine machine, Load free, Window span) {
        this.reservation = reservation;
        this.machine = machine;
        this.free = free;
        this.span = span;
    }

    /** Every reservation that has a GPU free at some time: booked ones first, and then the soonest. */
    public static List<FreeGpus> allOf(Schedule schedule) {
        return schedule.reservations().stream()
                .filter(ResolvedReservation::isFirstPiece)
                .sorted(Comparator.comparing((ResolvedReservation each) -> each.status() != Status.BOOKED)
                        .thenComparing(each -> each.start()))
                .flatMap(reservation -> of(schedule, reservation, new Window(schedule.now(), Instant.MAX)).stream())
                .toList();
    }

    /** Within a window, from the next whole minute on. Empty if no GPU is free then, or the machine is unknown. */
    public static Optional<FreeGpus> within(Window window, Schedule schedule, ResolvedReservation piece) {
        return of(schedule, piece, window.from(Instants.roundUp(schedule.now(), ChronoUnit.MINUTES)));
    }

    private static Optional<FreeGpus> of(Schedule schedule, ResolvedReservation piece, Window window) {
        ResolvedReservation reservation = schedule.supply().reservation(piece.firstPieceId());
        Machine machine = reservation.machine();
        // An open-ended reservation is costed only to the period's end, so nothing later is free.
        Window paid = Window.between(
                Instants.later(window.start(), reservation.start()),
                Instants.earlier(
                        window.end(), schedule.supply().lastPiece(reservation).end()));
        Load free = new Load();
        paid.intersect(schedule.supply().usable(reservation)).forEach(usable -> free.add(usable, reservation.gpus()));
        schedule.demandOn(reservation).forEach(step -> free.add(step.window(), -step.count()));
        return machine != null && free.peakIn(paid) > 0
                ? Optional.of(new FreeGpus(reservation, machine, free, paid))
                : Optional.empty();
    }

    public ResolvedReservation reservation() {
        return reservation;
    }

    public Machine machine() {
        return machine;
    }

    /** From now, or its start, to the end of what is paid for. */
    public Window span() {
        return span;
    }

    /** Its longest stretch with any GPU free, by which one that is used up is passed over unsearched. */
    public Duration longestFree() {
        Duration known = longestFree;
        if (known == null) {
            known = measureLongestFree();
            longestFree = known;
        }
        return known;
    }

    private Duration measureLongestFree() {
        return stretchesWith(1, span).stream()
                .map(Window::length)
                .max(Duration::compareTo)
                .orElse(Duration.ZERO);
    }

    /** The free GPUs through all of its span. */
    public List<Load.Step> steps() {
        return stepsIn(span);
    }

    /** The free GPUs between some dates, in order, with no step where there are none. */
    public List<Load.Step> stepsIn(Window dates) {
        return GpuSteps.within(free.stepsIn(dates), dates);
    }

    /** The unbroken stretches between some dates in which at least so many GPUs are free. */
    public List<Window> stretchesWith(long gpus, Window dates) {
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
    public long leastIn(Window window) {
        List<Load.Step> steps = free.stepsIn(window);
        if (steps.isEmpty()
                || !GpuSteps.spanOf(steps, window.start()).intersect(window).equals(window)) {
            return 0;
        }
        long least = Long.MAX_VALUE;
        for (Load.Step step : steps) {
            least = Math.min(least, step.count());
        }
        return Math.max(0, least);
    }

    /** Marks some GPUs as used. This is only for a caller that shares the object with nobody. */
    public void take(List<Load.Step> gpus) {
        gpus.forEach(step -> free.add(step.window(), -step.count()));
        longestFree = null;
    }
}
