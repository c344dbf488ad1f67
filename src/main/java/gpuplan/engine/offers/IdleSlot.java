package gpuplan.engine.offers;

import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.time.Window;
import java.util.List;
import java.util.Optional;

/** Idle time in a reservation of the plan that would hold some work. {@code running} is from its start to its end. */
public record IdleSlot(ResolvedReservation reservation, Speed speed, Window running) {

    /** The earliest place in one reservation for all of the work, whatever its deadline or its other limits. */
    public static Optional<IdleSlot> in(Schedule schedule, Demand demand, ResolvedReservation reservation) {
        FreeGpus free = FreeGpus.of(schedule, reservation).orElse(null);
        Speed speed = free == null
                ? null
                : Speed.of(
                                demand.workload(),
                                free.machine().accelerator(),
                                schedule.inputs().catalog())
                        .orElse(null);
        if (free == null || speed == null) {
            return Optional.empty();
        }
        Need need = Need.of(schedule, demand);
        List<Leg> legs = need.inIdleTime(free, speed);
        return legs.stream()
                .map(Leg::running)
                .reduce(Window::span)
                .filter(any -> need.without(legs, speed).isEmpty())
                .map(running -> new IdleSlot(reservation, speed, running));
    }
}
