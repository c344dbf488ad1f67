package gpuplan.engine.offers;

import gpuplan.engine.offers.fitting.GpuSteps;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Work that needs GPUs: what the runs that stay leave of a workload.
 *
 * @param workload the workload, with only the runs that are to stay
 * @param work how much is to be placed, as time on the workload's own accelerator: a job's hours, a pool's time at its
 *     widest, the hours of all the occurrences, or the time from a service's first lack of GPUs to its last
 * @param decidedAt nothing can be ordered for it before this, or before now
 * @param replaced the one run whose work this is; null where it is whatever the runs that stay leave
 * @param width the GPUs on which a pool is to run; null for the width that is cheapest
 */
public record Demand(
        Workload workload,
        Duration work,
        Instant notBefore,
        Instant decidedAt,
        @Nullable ResolvedRun replaced,
        @Nullable Integer width) {

    public Demand(Workload workload, Duration work, Instant notBefore, Instant decidedAt) {
        this(workload, work, notBefore, decidedAt, null, null);
    }

    /** For a purchase that can be made at once. */
    public Demand(Workload workload, Duration work, Instant notBefore) {
        this(workload, work, notBefore, Instant.EPOCH);
    }

    /** What a workload's runs leave undone, from the moment it could be taken up. */
    public static Demand leftBy(Schedule schedule, ResolvedWorkload workload) {
        Workload stated = workload.stated();
        Instant ready = Instants.later(schedule.readyAt(stated), schedule.now());
        Requirement requirement = stated.requirement();
        if (requirement instanceof Requirement.Pool pool) {
            // A standing pool's floor is bought even where its GPU-hours are done.
            Duration floor = atItsWidest(pool, workload.unmet());
            return new Demand(stated, Collections.max(List.of(workload.workLeft(), floor)), ready);
        }
        if (isOneAfterAnother(requirement)) {
            Instant lastEnd = workload.window().map(Window::end).orElse(ready);
            return new Demand(stated, workload.workLeft(), Instants.later(ready, lastEnd));
        }
        Window unmet = GpuSteps.spanOf(workload.unmet(), ready);
        Duration work = requirement.spansItsDates() ? unmet.length() : workload.workLeft();
        return new Demand(stated, work, Instants.later(ready, unmet.start()));
    }

    /** All of a workload, in place of the runs that it has. */
    public static Demand wholeOf(Schedule schedule, Workload workload) {
        return leftBy(schedule, schedule.layOut(workload.withRuns(List.of())));
    }

    /**
     * What one run has still to do. The workload keeps its other runs, and this one up to now. A job's runs follow one
     * another, so the work of those after it is left as well.
     */
    public static Demand insteadOf(Schedule schedule, ResolvedRun run) {
        Workload workload = run.workload();
        Requirement requirement = workload.requirement();
        Instant now = schedule.now();
        if (isOneAfterAnother(requirement)) {
            List<Run> kept = schedule.layOut(workload).runsKept(now, run.start());
            return leftBy(schedule, schedule.layOut(workload.withRuns(kept)));
        }
        Workload cut = workload.withRuns(Lists.splice(
                workload.runs(), run.index(), run.elapsed(now).stream().toList()));
        List<Load.Step> ahead = aheadOf(run, now);
        Window span = GpuSteps.spanOf(ahead, now);
        if (requirement instanceof Requirement.Pool pool) {
            Duration work = run.speedOrSame().workIn(atItsWidest(pool, ahead));
            return new Demand(cut, work, span.start(), Instant.EPOCH, run, Math.min(run.gpus(), pool.gpus()));
        }
        Duration work = requirement
                .hours()
                .map(each -> each.length().multipliedBy(ahead.size()))
                .orElse(span.length());
        return new Demand(cut, work, span.start(), Instant.EPOCH, run, null);
    }

    /** The GPUs that a run takes from now on. An occurrence that has begun stays with the run, whole. */
    static List<Load.Step> aheadOf(ResolvedRun run, Instant now) {
        return run.repeats()
                ? Lists.without(run.asked(), step -> step.window().start().isBefore(now))
                : GpuSteps.within(run.asked(), run.window().from(now));
    }

    /** Whether each run takes up the work where the one before it stopped: a job, or a service of so many hours. */
    public static boolean isOneAfterAnother(Requirement requirement) {
        return requirement instanceof Requirement.Job
                || (requirement instanceof Requirement.Service && !requirement.spansItsDates());
    }

    private static Duration atItsWidest(Requirement.Pool pool, List<Load.Step> gpus) {
        return Hours.toDuration(Load.hoursOf(gpus).divide(BigDecimal.valueOf(pool.gpus()), MathContext.DECIMAL128));
    }

    /** The same work, to start no sooner than a moment. */
    public Demand from(Instant start) {
        return new Demand(workload, work, start, decidedAt, replaced, width);
    }

    public Demand decidedAt(Instant moment) {
        return new Demand(workload, work, notBefore, moment, replaced, width);
    }

    /** The same GPU-hours of a pool, on so many GPUs. Other kinds have no choice of width. */
    public Demand atWidth(int gpus) {
        return new Demand(workload, work, notBefore, decidedAt, replaced, gpus);
    }

    /** What is left once some legs have done their part. Those in idle time become runs that stay. */
    Demand after(List<Leg> legs, Duration workLeft, Instant start) {
        List<Run> runs =
                legs.stream().flatMap(leg -> leg.runInIdleTime().stream()).toList();
        return new Demand(runs.isEmpty() ? workload : withRuns(runs), workLeft, start, decidedAt, replaced, width);
    }

    /** Whether nothing is left to place. */
    public boolean isDone() {
        return work.isZero();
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
        return new PutItem(withRuns(runs));
    }

    /** New runs go last, or else in the place of the run that they replace, because a service's fill in order. */
    private Workload withRuns(List<Run> added) {
        List<Run> runs = new ArrayList<>(workload.runs());
        int behind = replaced == null ? 0 : replaced.workload().runs().size() - 1 - replaced.index();
        runs.addAll(runs.size() - behind, added);
        return workload.withRuns(runs);
    }

    /** The work in GPU-hours on the workload's own accelerator. */
    public BigDecimal gpuHours(Schedule schedule) {
        return Need.of(schedule, this).gpuHours();
    }

    /** Such as "300 h", "12,000 GPU-hours" or "45 occurrences". */
    public String amountText(Schedule schedule) {
        return Need.of(schedule, this).amountText();
    }

    /** Such as {@code 64 × H100 for 300 h, 1 Feb to 28 Feb}. */
    public String describe(Schedule schedule) {
        Plan plan = schedule.plan();
        return Need.of(schedule, this).text() + ", " + Dates.day(notBefore, plan.timeZone()) + " to "
                + Dates.lastDay(plan.deadlineOf(workload), plan.timeZone());
    }
}
