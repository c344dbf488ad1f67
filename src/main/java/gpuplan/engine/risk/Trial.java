package gpuplan.engine.risk;

import gpuplan.engine.fallback.GpuMarket;
import gpuplan.model.supply.Quota;
import gpuplan.model.time.CapacityProfile;
import gpuplan.model.time.EpochSpan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One way in which the period might go: which reservations are obtained, and then each workload in turn. */
final class Trial {
    /** In hours. A smaller difference is only the rounding of what people type. */
    static final double NEGLIGIBLE = 0.011;

    final SimulationModel model;
    final TrialRandom random;
    private final boolean[] obtained;
    private final WorkloadTrial[] workloadTrials;

    /** The GPUs left of each quota in this trial, before {@link #released} is added back. */
    private final Map<Quota, CapacityProfile> quotaLeft = new HashMap<>();

    private final List<SimulationModel.QuotaClaim> released = new ArrayList<>();

    private double cost;

    Trial(SimulationModel model, long seed, int number) {
        this.model = model;
        random = new TrialRandom(seed, number, model.correlation());
        obtained = new boolean[model.bookings().size()];
        workloadTrials = new WorkloadTrial[model.workloads().size()];
        cost = model.cost();
        for (int index = 0; index < obtained.length; index++) {
            SimulationModel.Booking booking = model.bookings().get(index);
            obtained[index] = (booking.extended() < 0 || obtained[booking.extended()])
                    && grants(booking.request(), booking.start());
            if (!obtained[index]) {
                cost -= booking.refund();
                release(booking.claims());
            }
        }
        for (int index = 0; index < workloadTrials.length; index++) {
            workloadTrials[index] = new WorkloadTrial(this, model.workloads().get(index));
            workloadTrials[index].play();
            cost += workloadTrials[index].extraCost();
        }
    }

    double cost() {
        return cost;
    }

    WorkloadTrial workloadTrial(int workload) {
        return workloadTrials[workload];
    }

    boolean isObtained(int booking) {
        return obtained[booking];
    }

    boolean grants(TrialRandom.Request request, double start) {
        return random.grants(request, GpuMarket.weekOf(model.nowEpochSecond() + seconds(start)));
    }

    /** Whether a fallback fits in its quotas, beside what the plan still has and what other fallbacks have taken. */
    boolean hasQuota(SimulationModel.Fallback step, double start, double end) {
        released.forEach(
                claim -> leftOf(claim.quota()).add(seconds(claim.start()), seconds(claim.end()), claim.gpus()));
        released.clear();
        for (Quota quota : step.quotas()) {
            if (leftOf(quota).leastIn(seconds(start), seconds(end)) < step.gpus()) {
                return false;
            }
        }
        return true;
    }

    void takeQuota(SimulationModel.Fallback step, double start, double end) {
        step.quotas().forEach(quota -> leftOf(quota).add(seconds(start), seconds(end), -step.gpus()));
    }

    /** Gives back the quota of a refused reservation, or of a workload that has left the plan. */
    void release(List<SimulationModel.QuotaClaim> claims) {
        released.addAll(claims);
    }

    private CapacityProfile leftOf(Quota quota) {
        return quotaLeft.computeIfAbsent(quota, any -> {
            CapacityProfile planned = model.quotaLeft().get(quota);
            return planned == null ? new CapacityProfile(quota.gpus()) : planned.copy();
        });
    }

    static long seconds(double hours) {
        return Math.round(hours * EpochSpan.HOUR);
    }
}
