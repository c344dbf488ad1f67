package gpuplan.engine.offers;

import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.catalog.Catalog;
import gpuplan.model.catalog.Machine;
import gpuplan.model.demand.Workload;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Idle time in a reservation of the plan that would hold some work. */
public record IdleSlot(ResolvedReservation reservation, Speed speed, Window running) {
    /** Every reservation with room in time for the deadline, booked ones first and then the soonest. */
    static List<IdleSlot> all(Schedule schedule, Demand demand) {
        Workload workload = demand.workload();
        Instant deadline = schedule.plan().deadlineOf(workload);
        List<IdleSlot> slots = new ArrayList<>();
        for (ResolvedReservation reservation : schedule.reservations()) {
            Machine machine = reservation.machine();
            boolean candidate = machine != null
                    && reservation.gpus() >= workload.gpus()
                    && workload.runsOn(machine.accelerator())
                    && reservation.isFirstPiece()
                    && reservation.start().isBefore(deadline);
            if (candidate) {
                in(schedule, demand, reservation)
                        .filter(slot -> !slot.running().end().isAfter(deadline))
                        .filter(slot -> !demand.spansItsDates()
                                || slot.running().length().equals(demand.work()))
                        .filter(slot -> Eligibility.toReservation(schedule.inputs(), workload, reservation)
                                .isEmpty())
                        .ifPresent(slots::add);
            }
        }
        slots.sort(Comparator.comparing((IdleSlot slot) -> slot.reservation().status() != Status.BOOKED)
                .thenComparing(slot -> slot.running().start()));
        return slots;
    }

    /** The earliest stretch in one reservation with enough free GPUs throughout. */
    public static Optional<IdleSlot> in(Schedule schedule, Demand demand, ResolvedReservation reservation) {
        // An open-ended reservation is costed only to the period's end, so nothing later is free.
        Instant paidUntil = schedule.supply().lastPiece(reservation).end();
        if (paidUntil.isBefore(demand.notBefore())) {
            return Optional.empty();
        }
        Catalog catalog = schedule.inputs().catalog();
        Optional<Speed> speed = Optional.ofNullable(reservation.machine())
                .flatMap(machine -> Speed.of(demand.workload(), machine.accelerator(), catalog));
        long gpusForOthers = reservation.gpus() - demand.workload().gpus();
        if (speed.isEmpty() || gpusForOthers < 0 || demand.work().isZero()) {
            return Optional.empty();
        }
        for (Window usable : joined(schedule.supply().usable(reservation))) {
            Instant start = Instants.later(usable.start(), demand.notBefore());
            Window running = Window.of(start, demand.timeFrom(start, speed.get(), schedule.plan()));
            Instant latestEnd = Instants.earlier(usable.end(), paidUntil);
            if (running.end().isAfter(latestEnd)) {
                continue;
            }
            for (Load.Step step : schedule.demandOn(reservation)) {
                if (step.count() > gpusForOthers && step.window().overlaps(running)) {
                    running = Window.of(Instants.roundUp(step.window().end(), ChronoUnit.MINUTES), running.length());
                }
            }
            if (!running.end().isAfter(latestEnd)) {
                return Optional.of(new IdleSlot(reservation, speed.get(), running));
            }
        }
        return Optional.empty();
    }

    /** Windows that are in order of time, with those that touch made into one. */
    static List<Window> joined(List<Window> windows) {
        List<Window> joined = new ArrayList<>();
        for (Window window : windows) {
            int last = joined.size() - 1;
            if (last >= 0 && joined.get(last).end().equals(window.start())) {
                joined.set(last, joined.get(last).span(window));
            } else {
                joined.add(window);
            }
        }
        return joined;
    }
}
