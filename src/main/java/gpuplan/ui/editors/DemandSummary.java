package gpuplan.ui.editors;

import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.WholeWork;
import gpuplan.model.demand.Occurrence;
import gpuplan.model.demand.RampStep;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a workload asks for, in a few words. Days that passed before its first run are left out.
 *
 * @param workload one of the schedule's, a changed form of one, or a new one
 */
public record DemandSummary(Schedule schedule, Workload workload) {
    /** In characters: what the table's GPUs column has room for. */
    private static final int LONGEST_WIDTHS = 12;

    /** On its own accelerator. */
    public BigDecimal gpuHours() {
        return new WholeWork(schedule, workload).gpuHours();
    }

    /** Such as "90 runs, 2,880 GPU-hours" or "40,000 GPU-hours on 16 to 128 GPUs". */
    public String line() {
        Requirement requirement = workload.requirement();
        String gpuHours = gpuHoursText(gpuHours());
        ResolvedWorkload inPlan = schedule.find(workload.id()).orElse(null);
        if (inPlan != null && inPlan.isFinished()) {
            return "Finished, after " + gpuHours;
        }
        if (requirement instanceof Requirement.Recurring job) {
            return Words.count(new WholeWork(schedule, workload).occurrences(job), "run") + ", " + gpuHours;
        }
        if (requirement.floorGpus() < requirement.gpus()) {
            return gpuHours + " on " + Words.number(requirement.floorGpus()) + " to "
                    + Words.count(requirement.gpus(), "GPU");
        }
        return requirement instanceof Requirement.Pool
                ? gpuHours + " on " + Words.count(requirement.gpus(), "GPU")
                : gpuHours + " in " + Hours.inDays(Schedule.workOf(schedule.inputs(), workload));
    }

    public static String gpuHoursText(BigDecimal gpuHours) {
        String number = Words.number(gpuHours, 1);
        return number + (number.equals("1") ? " GPU-hour" : " GPU-hours");
    }

    /** Such as "64", "16 to 128" for a pool, or "16 → 32 → 64" for a ramp. */
    public static String widths(Workload workload) {
        if (workload.requirement() instanceof Requirement.Pool pool && pool.minGpus() < pool.gpus()) {
            return Words.number(pool.minGpus()) + " to " + Words.number(pool.gpus());
        }
        return Stream.concat(
                        Stream.of(workload.gpus()), workload.ramp().stream().map(RampStep::gpus))
                .map(Words::number)
                .collect(Collectors.joining(" → "));
    }

    /** The same, shortened to fit a table's column without losing the peak, as in "16 → … → 64" or "up to 1,024". */
    static String briefWidths(Workload workload) {
        String peak = Words.number(workload.requirement().gpus());
        boolean endsAtItsPeak =
                workload.requirement() instanceof Requirement.Service service && service.lastGpus() == service.gpus();
        String ends = Words.number(workload.gpus()) + " → … → " + peak;
        String all = widths(workload);
        return all.length() <= LONGEST_WIDTHS
                ? all
                : endsAtItsPeak && ends.length() <= LONGEST_WIDTHS ? ends : "up to " + peak;
    }

    /** Why a pool or a recurring job cannot be done as it is stated, wherever it runs; "" if it can. */
    public String caution() {
        Requirement requirement = workload.requirement();
        if (requirement instanceof Requirement.Recurring job) {
            Optional<Duration> shortest = occurrences(job).stream()
                    .map(occurrence -> occurrence.window().length())
                    .min(Comparator.naturalOrder());
            Duration each = job.length().length();
            return shortest.map(window -> window.compareTo(each) < 0
                            ? "Each run takes " + Hours.text(each) + ", and must end within " + Hours.text(window) + "."
                            : "")
                    .orElse("No run is still to come between its dates.");
        }
        if (requirement instanceof Requirement.Pool pool) {
            BigDecimal hours =
                    Hours.of(dates().from(workload.firstChance(schedule.now())).length());
            BigDecimal most = hours.multiply(BigDecimal.valueOf(pool.gpus()));
            BigDecimal floor = hours.multiply(BigDecimal.valueOf(pool.minGpus()));
            if (most.compareTo(pool.gpuHours()) < 0) {
                return "Between its dates, " + Words.count(pool.gpus(), "GPU") + " can do only " + gpuHoursText(most)
                        + ".";
            }
            if (pool.standing() && floor.compareTo(pool.gpuHours()) > 0) {
                return "Its standing floor alone comes to " + gpuHoursText(floor) + ".";
            }
        }
        return "";
    }

    /** Those from its first run on, or from now. */
    public List<Occurrence> occurrences(Requirement.Recurring job) {
        return job.occurrencesFrom(
                dates(), workload.firstChance(schedule.now()), schedule.inputs().zone());
    }

    private Window dates() {
        return schedule.plan().datesOf(workload);
    }
}
