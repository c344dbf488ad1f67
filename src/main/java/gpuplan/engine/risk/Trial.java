package gpuplan.engine.risk;

import gpuplan.engine.fallback.GpuMarket;
import gpuplan.model.supply.Quota;
import java.util.HashMap;
import java.util.Map;

/** One way in which the period might go: which reservations are obtained, and then each job in turn. */
final class Trial {
    /** In hours. Less than this is the rounding of what people type. */
    static final double NEGLIGIBLE = 0.011;

    final SimulationModel model;
    final TrialRandom random;
    private final boolean[] obtained;
    private final WorkloadTrial[] workloadTrials;

    /** The quotas whose use differs from the plan's. They are brought up to date only when a fallback asks. */
    private final Map<Quota, QuotaUse> quotaUse = new HashMap<>();

    private boolean refusedBookingsReleased;
    private int jobsReleased;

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

    WorkloadTrial workloadTrial(int job) {
        return workloadTrials[job];
    }

    boolean isObtained(int booking) {
        return obtained[booking];
    }

    boolean grants(TrialRandom.Request request, double start) {
        return random.grants(request, GpuMarket.weekOf(model.nowEpochSecond() + Math.round(start * 3600)));
    }

    /** Whether a fallback fits in its quotas, beside what the plan still has and what other fallbacks have taken. */
    boolean hasQuota(SimulationModel.Fallback step, double start, double end) {
        for (Quota quota : step.quotas()) {
            releaseWhatIsLost();
            if (useOf(quota).peakIn(start, end) + step.gpus() > quota.gpus()) {
                return false;
            }
        }
        return true;
    }

    void takeQuota(SimulationModel.Fallback step, double start, double end) {
        step.quotas().forEach(quota -> quotaUse.put(quota, useOf(quota).plus(start, end, step.gpus())));
    }

    private QuotaUse useOf(Quota quota) {
        return quotaUse.getOrDefault(quota, model.plannedQuotaUse().getOrDefault(quota, QuotaUse.NONE));
    }

    /** Gives back the quota of the reservations that were refused, and of the jobs so far that have left the plan, the one that is asking included. */
    private void releaseWhatIsLost() {
        for (int booking = 0; !refusedBookingsReleased && booking < obtained.length; booking++) {
            if (!obtained[booking]) {
                model.bookings().get(booking).claims().forEach(this::release);
            }
        }
        refusedBookingsReleased = true;
        for (; jobsReleased < workloadTrials.length && workloadTrials[jobsReleased] != null; jobsReleased++) {
            if (!workloadTrials[jobsReleased].keptToThePlan()) {
                model.workloads().get(jobsReleased).claims().forEach(this::release);
            }
        }
    }

    private void release(SimulationModel.QuotaClaim claim) {
        quotaUse.put(claim.quota(), useOf(claim.quota()).plus(claim.start(), claim.end(), -claim.gpus()));
    }
}
