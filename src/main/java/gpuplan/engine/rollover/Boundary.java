package gpuplan.engine.rollover;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.basics.PlanPeriod;
import gpuplan.model.demand.DataLocation;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The meeting of a plan's period and the next, as each kind of workload that crosses it needs to know it. */
record Boundary(Schedule schedule, PlanPeriod next) {
    Plan plan() {
        return schedule.plan();
    }

    ZoneId zone() {
        return plan().timeZone();
    }

    /** The midnight between the two plans. */
    Instant midnight() {
        return plan().period().in(zone()).end();
    }

    Instant nextEnd() {
        return next.in(zone()).end();
    }

    /** The moment before which a run is the old plan's alone: its midnight, or the end of the provider's month. */
    Instant edgeOf(ResolvedRun run) {
        return Instants.earlier(
                midnight(),
                schedule.inputs().billingPeriod(run.option().provider()).end());
    }

    /** Whether a workload's dates stop only because the period does. */
    boolean cutsShort(ResolvedWorkload workload) {
        return !workload.isFinished() && plan().deadlineOf(workload.stated()).equals(midnight());
    }

    /** A carried workload as the next plan will lay it out. */
    ResolvedWorkload layOutNext(Workload carried) {
        return schedule.layOut(
                carried.with(copy -> copy.earliestStart(requireNonNullElse(carried.earliestStart(), next.from()))
                        .deadline(requireNonNullElse(carried.deadline(), next.to()))));
    }

    /** When a run's place has no more GPUs for it: the end of its reservation, or never. */
    Instant usableUntil(ResolvedRun run) {
        ResolvedReservation reservation = run.reservation();
        return reservation == null
                ? Instant.MAX
                : schedule.supply().usableSpan(reservation).end();
    }

    /** The earliest start of remaining work: null, for the new period's start, unless one of its runs is earlier. */
    @Nullable
    Moment resumption(List<Run> runs) {
        return runs.stream()
                .map(Run::start)
                .filter(midnight()::isAfter)
                .reduce(Instants::earlier)
                .map(Moment::of)
                .orElse(null);
    }

    /** A workload's {@code lastsMonths} if its start moves on to a later moment: less the whole months between. */
    @Nullable
    Integer monthsLeft(Workload workload, Instant newStart) {
        Integer months = workload.lastsMonths();
        return months == null ? null : (int) Math.max(1, months - monthsUntil(newStart, workload));
    }

    /** Whether a workload's {@code lastsMonths} reach into the next period. */
    boolean isOutlastedBy(Workload workload) {
        Integer months = workload.lastsMonths();
        return months != null && months > monthsUntil(midnight(), workload);
    }

    /** Whole months from a workload's earliest start, by the plan's calendar. */
    private long monthsUntil(Instant moment, Workload workload) {
        return Math.max(
                0,
                ChronoUnit.MONTHS.between(
                        LocalDate.ofInstant(plan().datesOf(workload).start(), zone()),
                        LocalDate.ofInstant(moment, zone())));
    }

    /** A workload's data with a copy wherever some of its runs have been, so that no transfer is paid for again. */
    static @Nullable DataLocation dataAfter(Workload workload, List<ResolvedRun> runs) {
        DataLocation data = workload.data();
        for (ResolvedRun run : runs) {
            if (data != null && !Window.totalLength(run.counted()).isZero()) {
                data = data.copiedTo(run.option().provider(), run.offering().region());
            }
        }
        return data;
    }
}
