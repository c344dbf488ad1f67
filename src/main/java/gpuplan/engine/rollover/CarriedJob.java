package gpuplan.engine.rollover;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.RampStep;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.demand.WorkloadBuilder;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Hours;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What the next plan gets of a job or a service: the runs that are not over, and the hours that are left. */
record CarriedJob(Boundary boundary, ResolvedWorkload resolved) {

    /** {@code costsLater} is whether the old ledger has any of the workload's own costs after its period. */
    Optional<Workload> workload(boolean costsLater) {
        return isUnfinished() || goesOn() || !resolved.runs().stream().allMatch(this::isOver) || costsLater
                ? Optional.of(redated())
                : Optional.empty();
    }

    /** Whether it is a service that is planned up to the period's end, and so continues in the next. */
    private boolean goesOn() {
        return spansItsDates() && boundary.cutsShort(resolved) && !hasWoundDown();
    }

    private boolean spansItsDates() {
        return resolved.stated().requirement().spansItsDates();
    }

    /** Whether its ramp has come down to no GPUs for good. */
    private boolean hasWoundDown() {
        List<RampStep> ramp = resolved.stated().ramp();
        return !ramp.isEmpty()
                && Lists.last(ramp).gpus() == 0
                && !Lists.last(ramp).from().start(boundary.zone()).isAfter(boundary.midnight());
    }

    /** Serving or development whose dates end within the period is not made up for later. */
    private boolean isUnfinished() {
        return resolved.hasWorkLeft()
                && !hasWoundDown()
                && (!spansItsDates()
                        || !boundary.plan().deadlineOf(resolved.stated()).isBefore(boundary.midnight()));
    }

    /** A service that stops only because the period does has not ended. */
    private boolean isOver(ResolvedRun run) {
        boolean onlyCutShort =
                goesOn() && run.stated().hours() == null && !run.end().isBefore(boundary.midnight());
        return !onlyCutShort && !run.end().isAfter(boundary.edgeOf(run));
    }

    /** The first runs, which stay in the old plan because they are over and did their work. */
    private List<ResolvedRun> over() {
        List<ResolvedRun> over = resolved.stages().stream()
                .takeWhile(stage -> stage.stream()
                        .allMatch(run -> isOver(run) && run.outside().isZero()))
                .flatMap(List::stream)
                .toList();
        // Every workload needs some hours, so one with none left to do keeps its runs.
        return !spansItsDates() && workLeftAfter(over).isZero() ? List.of() : over;
    }

    private Duration workLeftAfter(List<ResolvedRun> runs) {
        return boundary.schedule()
                .layOut(resolved.stated()
                        .withRuns(runs.stream().map(ResolvedRun::stated).toList()))
                .workLeft();
    }

    private Workload redated() {
        Workload workload = resolved.stated();
        Plan plan = boundary.plan();
        Instant end = boundary.midnight();
        boolean lapses = goesOn()
                || (isUnfinished() && !plan.deadlineOf(workload).isAfter(end))
                || (workload.deadline() == null
                        && !resolved.window().orElseThrow().end().isBefore(end));
        List<ResolvedRun> over = over();
        List<Run> runs = Lists.without(resolved.runsAsListed(), over::contains).stream()
                .map(ResolvedRun::stated)
                .toList();
        return workload.with(copy -> {
            copy.earliestStart(
                    !over.isEmpty()
                            ? boundary.resumption(runs)
                            : resolved.isPlaced()
                                    ? requireNonNullElse(
                                            workload.earliestStart(),
                                            plan.period().from())
                                    : plan.datesOf(workload).start().isAfter(end) ? workload.earliestStart() : null);
            copy.deadline(
                    lapses
                            ? null
                            : requireNonNullElse(
                                    workload.deadline(), plan.period().to()));
            if (copy.earliestStart() != null
                    && copy.deadline() != null
                    && !copy.deadline()
                            .end(plan.timeZone())
                            .isAfter(copy.earliestStart().start(plan.timeZone()))) {
                // One of its dates lies outside the old period, so the period's edge cannot serve as its other date.
                copy.earliestStart(workload.earliestStart());
                copy.deadline(workload.deadline());
            }
            copy.runs(runs);
            if (!over.isEmpty()) {
                leaveBehind(over, copy);
            }
        });
    }

    /** Takes the finished work off its hours, and notes where its data is, so that neither is paid for again. */
    private void leaveBehind(List<ResolvedRun> over, WorkloadBuilder rest) {
        resolved.stated().requirement().hours().ifPresent(hours -> {
            BigDecimal left = Hours.of(workLeftAfter(over));
            BigDecimal worstCase =
                    hours.worstCase().subtract(hours.expected()).add(left).max(left);
            rest.hours(left).worstCaseHours(rest.worstCaseHours() == null ? null : worstCase);
        });
        rest.data(Boundary.dataAfter(resolved.stated(), over));
    }
}
