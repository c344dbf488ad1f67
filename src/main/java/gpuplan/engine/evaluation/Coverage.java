package gpuplan.engine.evaluation;

import gpuplan.engine.offers.Demand;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Speed;
import gpuplan.model.plan.Status;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.util.List;

/** GPUs reserved against GPUs needed, over time, across all accelerators. */
public record Coverage(Load reserved, Load needed) {
    /** Work with no run yet is counted from the moment it could start. */
    public static Coverage of(Schedule schedule) {
        Load reserved = new Load();
        for (Holding holding : schedule.supply().holdings()) {
            List<Window> held = holding.status() == Status.CANCELLED ? holding.usable() : holding.held();
            held.forEach(window -> reserved.add(window, holding.gpus()));
        }
        Load needed = new Load();
        for (Progress progress : schedule.workloads()) {
            progress.stays()
                    .forEach(stay -> stay.workload()
                            .demandIn(
                                    stay.window(),
                                    stay.gpus(),
                                    schedule.situation().zone())
                            .forEach(step -> needed.add(step.window(), step.count())));
            if (progress.hasWorkLeft()) {
                Demand demand = Demand.leftBy(schedule, progress);
                needed.add(
                        Window.of(demand.notBefore(), demand.timeFrom(demand.notBefore(), Speed.SAME, schedule.plan())),
                        progress.workload().gpus());
            }
        }
        return new Coverage(reserved, needed);
    }
}
