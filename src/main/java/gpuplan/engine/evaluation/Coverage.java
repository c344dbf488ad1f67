package gpuplan.engine.evaluation;

import gpuplan.engine.offers.Demand;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.util.List;

/** GPUs reserved against GPUs needed, over time, across all accelerators. */
public record Coverage(Load reserved, Load needed) {
    /** Work with no run yet is counted from the moment it could start. */
    public static Coverage of(Schedule schedule) {
        Load reserved = new Load();
        for (ResolvedReservation reservation : schedule.reservations()) {
            List<Window> held = reservation.status() == Status.CANCELLED ? reservation.usable() : reservation.held();
            held.forEach(window -> reserved.add(window, reservation.gpus()));
        }
        Load needed = new Load();

        for (ResolvedWorkload workload : schedule.workloads()) {
            for (ResolvedRun run : workload.runs()) {
                for (Load.Step step : run.asked()) {
                    needed.add(step.window(), step.count());
                }
            }
            if (workload.hasWorkLeft()) {
                Demand demand = Demand.leftBy(schedule, workload);
                needed.add(
                        Window.of(demand.notBefore(), demand.timeFrom(demand.notBefore(), Speed.SAME, schedule.plan())),
                        workload.stated().gpus());
            }
        }
        return new Coverage(reserved, needed);
    }
}
