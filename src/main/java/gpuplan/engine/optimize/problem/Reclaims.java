package gpuplan.engine.optimize.problem;

import gpuplan.engine.offers.ExpectedDisruption;
import gpuplan.engine.offers.Market;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.WorkHours;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Hours;
import java.time.Duration;

/** What spot and queues are expected to do to a workload on one offering. The search and its budgets both ask here. */
record Reclaims(ExpectedDisruption disruption, double hours) {
    /** A reclaim hits one of a pool's small jobs, and one occurrence of a recurring job. */
    static Reclaims of(Market market, Workload workload, Offering offering, Machine machine, Speed speed) {
        Requirement requirement = workload.requirement();
        int gpus = requirement instanceof Requirement.Pool pool ? pool.minGpus() : requirement.gpus();
        Duration work = requirement.hours().map(WorkHours::length).orElse(Duration.ZERO);
        return new Reclaims(
                ExpectedDisruption.of(
                        market.odds(), market.inputs().option(offering), offering, workload, machine.nodesFor(gpus)),
                Hours.of(speed.timeFor(work)).doubleValue());
    }

    double lossShare() {
        return disruption.lossShare(hours);
    }

    double delayShare() {
        return hours <= 0 ? 0 : disruption.delayShare(hours);
    }
}
