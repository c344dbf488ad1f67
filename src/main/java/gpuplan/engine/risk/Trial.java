package gpuplan.engine.risk;

import gpuplan.engine.fallback.GpuMarket;
import gpuplan.model.supply.Quota;
import gpuplan.model.time.CapacityProfile;
import gpuplan.model.time.EpochSpan;
import java.util.HashMap;
import java.util.Map;

/** One way in which the period might go: which reservations are obtained, and then each workload in turn. */
final class Trial {
    /** In hours. A smaller difference is only the rounding of what people type. */
    static final double NEGLIGIBLE = 0.011;

    final SimulationModel model;
    final TrialRandom random;
    private final boolean[] obtained;
    private final WorkloadTrial[] workloadTrials;

    /** The GPUs left of each quota in this trial. A quota is brought up to date only when a fallback asks for it. */
    private final Map<Quota, CapacityProfile> quotaLeft = new HashMap<>();

    private boolean refusedBookingsReleased;
    private int workloadsReleased;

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
            cost -= obtained[index] ? 0 : booking.refund();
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
        for (Quota quota : step.quotas()) {
            releaseWhatIsLost();
            if (leftOf(quota).leastIn(seconds(start), seconds(end)) < step.gpus()) {
                return false;
            }
        }
        return true;
    }

    void takeQuota(SimulationModel.Fallback step, double start, double end) {
        step.quotas().forEach(quota -> leftOf(quota).add(seconds(start), seconds(end), -step.gpus()));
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

    /** Gives back the quota of refused reservations, and of workloads that have left the plan, the asking one too. */
    private void releaseWhatIsLost() {
        for (int booking = 0; !refusedBookingsReleased && booking < obtained.length; booking++) {
            if (!obtained[booking]) {
                model.bookings().get(booking).claims().forEach(this::release);
            }
        }
        refusedBookingsReleased = true;
        for (;
                workloadsReleased < workloadTrials.length && workloadTrials[workloadsReleased] != null;
                workloadsReleased++) {
            if (!workloadTrials[workloadsReleased].keptToThePlan()) {
                model.workloads().get(workloadsReleased).claims().forEach(this::release);
            }
        }
    }

    private void release(SimulationModel.QuotaClaim claim) {
        leftOf(claim.quota()).add(seconds(claim.start()), seconds(claim.end()), claim.gpus());
    }
}
