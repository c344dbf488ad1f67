package gpuplan.engine.offers;

import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Work that needs GPUs.
 *
 * @param workload the workload, with only the runs that are to stay
 * @param work how much is to be placed, as time on the workload's own accelerator
 * @param decidedAt nothing can be ordered for it before this, or before now
 */
public record Demand(Workload workload, Duration work, Instant notBefore, Instant decidedAt) {

    /** For a purchase that can be made at once. */
    public Demand(Workload workload, Duration work, Instant notBefore) {
        this(workload, work, notBefore, Instant.EPOCH);
    }

    /** What a workload's runs leave undone, from the moment it could be taken up. */
    public static Demand leftBy(Schedule schedule, ResolvedWorkload workload) {
        Instant ready = Instants.later(schedule.readyAt(workload.stated()), schedule.now());
        Instant notBefore =
                Instants.later(ready, workload.window().map(Window::end).orElse(ready));
        return new Demand(workload.stated(), workload.workLeft(), notBefore);
    }

    /** All of a workload, in place of the runs that it has. */
    public static Demand wholeOf(Schedule schedule, Workload workload) {
        Workload unplaced = workload.withRuns(List.of());
        return new Demand(
                unplaced,
                Schedule.workOf(schedule.inputs(), unplaced),
                Instants.later(schedule.readyAt(workload), schedule.now()));
    }

    /** Whether the work is a stretch of the calendar, which cannot be made up later, and not so many hours. */
    public boolean spansItsDates() {
        return workload.requirement().spansItsDates();
    }

    /** The clock time it takes from {@code start}. Work that only spans its dates stops at its deadline. */
    public Duration timeFrom(Instant start, Speed speed, Plan plan) {
        Duration time = speed.timeFor(work);
        if (!spansItsDates()) {
            return time;
        }
        Duration untilDeadline = Duration.between(start, plan.deadlineOf(workload));
        boolean cutShort = untilDeadline.compareTo(time) < 0 && untilDeadline.compareTo(Duration.ZERO) > 0;
        return cutShort ? untilDeadline : time;
    }

    /** The time before the deadline that the work does not need; negative if there is too little. */
    public Duration slack(Plan plan) {
        return Duration.between(notBefore, plan.deadlineOf(workload)).minus(work);
    }

    /** The edit that adds runs for this work. */
    public Edit placedOn(List<Run> runs) {
        return new PutItem(workload.withRuns(Lists.concat(workload.runs(), runs)));
    }

    /** Such as {@code 64 × H100 for 300 h, 1 Feb to 28 Feb}. */
    public String describe(Plan plan) {
        return workload.gpus() + " × " + workload.accelerator() + " for " + Hours.text(work) + ", "
                + Dates.day(notBefore, plan.timeZone()) + " to "
                + Dates.lastDay(plan.deadlineOf(workload), plan.timeZone());
    }
}
