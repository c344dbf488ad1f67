package gpuplan.engine.risk;

import gpuplan.engine.odds.RunShare;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Requirement;
import gpuplan.model.text.Words;
import java.math.BigDecimal;

/**
 * The work that a placed pool, service or recurring job has no run for, and how the simulation counts it.
 *
 * @param isFatal whether the workload can never be on time without it. A pool that is not {@code must} may be trimmed,
 *     and is then judged on the hours that are placed.
 * @param text such as "Trimmed to 21,472 of 30,000 GPU-hours"; "" if nothing is lacking
 */
record Shortfall(boolean isFatal, String text) {

    static Shortfall of(ResolvedWorkload workload) {
        Requirement requirement = workload.stated().requirement();
        if (requirement instanceof Requirement.Pool pool) {
            return of(workload, pool);
        }
        if (!workload.hasWorkLeft() || !RunShare.divides(workload)) {
            return new Shortfall(false, "");
        }
        return requirement instanceof Requirement.Recurring job
                ? new Shortfall(false, "No run takes " + Words.number(untaken(workload, job)) + " of them")
                : new Shortfall(true, "No run supplies " + gpuHours(workload.gpuHoursLeft()));
    }

    private static Shortfall of(ResolvedWorkload workload, Requirement.Pool pool) {
        if (!workload.unmet().isEmpty()) {
            return new Shortfall(true, "Its runs leave it below its floor of " + Words.count(pool.minGpus(), "GPU"));
        }
        if (!workload.hasWorkLeft()) {
            return new Shortfall(false, "");
        }
        String placed =
                Words.number(pool.gpuHours().subtract(workload.gpuHoursLeft()), 0) + " of " + gpuHours(pool.gpuHours());
        return workload.stated().priority() == Priority.MUST
                ? new Shortfall(true, "Only " + placed + " are placed, and it must have them all")
                : new Shortfall(false, "Trimmed to " + placed + ", and judged on those");
    }

    /** The occurrences still to come that no run takes. A run that is too short for some counts as not taking a part. */
    static int untaken(ResolvedWorkload workload, Requirement.Recurring job) {
        return (int) Math.ceil(ModelUnits.hours(workload.workLeft())
                        / ModelUnits.hours(job.length().length())
                - 1e-9);
    }

    static String gpuHours(BigDecimal amount) {
        return Words.number(amount, 0) + " GPU-hours";
    }
}
