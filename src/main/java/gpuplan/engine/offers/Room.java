package gpuplan.engine.offers;

import gpuplan.engine.eligibility.Fitness;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Speed;
import gpuplan.model.catalog.Machine;
import gpuplan.model.plan.Status;
import gpuplan.model.plan.Workload;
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
public record Room(Holding holding, Speed speed, Window running) {
    /** Every reservation with room in time for the deadline, booked ones first and then the soonest. */
    static List<Room> all(Schedule schedule, Demand demand) {
        Workload workload = demand.workload();
        Instant deadline = schedule.plan().deadlineOf(workload);
        List<Room> rooms = new ArrayList<>();
        for (Holding holding : schedule.supply().holdings()) {
            Machine machine = holding.machine();
            boolean candidate = machine != null
                    && holding.gpus() >= workload.gpus()
                    && workload.runsOn(machine.accelerator())
                    && holding.chain().equals(holding.id())
                    && holding.window().start().isBefore(deadline);
            if (candidate) {
                in(schedule, demand, holding)
                        .filter(room -> !room.running().end().isAfter(deadline))
                        .filter(room -> !demand.spansItsDates()
                                || room.running().length().equals(demand.work()))
                        .filter(room -> Fitness.toReservation(schedule.situation(), workload, holding)
                                .isEmpty())
                        .ifPresent(rooms::add);
            }
        }
        rooms.sort(Comparator.comparing((Room room) -> room.holding().status() != Status.BOOKED)
                .thenComparing(room -> room.running().start()));
        return rooms;
    }

    /** The earliest stretch in one reservation with enough free GPUs throughout. */
    public static Optional<Room> in(Schedule schedule, Demand demand, Holding holding) {
        // An open-ended reservation is costed only to the period's end, so nothing later is free.
        Instant paidUntil = schedule.supply().lastPiece(holding).window().end();
        if (paidUntil.isBefore(demand.notBefore())) {
            return Optional.empty();
        }
        Machine machine = holding.machine();
        Optional<Speed> speed = machine == null
                ? Optional.empty()
                : Speed.of(
                        demand.workload(),
                        machine.accelerator(),
                        schedule.situation().catalog());
        long mayBeTaken = holding.gpus() - demand.workload().gpus();
        if (speed.isEmpty() || mayBeTaken < 0 || demand.work().isZero()) {
            return Optional.empty();
        }
        for (Window usable : joined(schedule.supply().usable(holding))) {
            Instant start = Instants.later(usable.start(), demand.notBefore());
            Window running = Window.of(start, demand.timeFrom(start, speed.get(), schedule.plan()));
            Instant latestEnd = Instants.earlier(usable.end(), paidUntil);
            if (running.end().isAfter(latestEnd)) {
                continue;
            }
            for (Load.Step step : schedule.demandOn(holding)) {
                if (step.count() > mayBeTaken && step.window().overlaps(running)) {
                    running = Window.of(Instants.roundUp(step.window().end(), ChronoUnit.MINUTES), running.length());
                }
            }
            if (!running.end().isAfter(latestEnd)) {
                return Optional.of(new Room(holding, speed.get(), running));
            }
        }
        return Optional.empty();
    }

    private static List<Window> joined(List<Window> windows) {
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
