package gpuplan.engine.commitments;

import gpuplan.engine.billing.LedgerKey;
import gpuplan.engine.billing.Usage;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The demand that is said to go on after the plan: work with {@code lastsMonths}, serving and development that run to
 * the period's end, and other usage. Everything else is one-off, and counts only for its own hours.
 */
public record LastingDemand(Schedule schedule) {
    /**
     * Whether some use goes on. Only a workload's last run does, and a reservation's idle hours only if all the work on
     * that reservation does.
     */
    public boolean includes(Usage usage) {
        return usage.meter().usage() != null || !runsBehind(usage).isEmpty();
    }

    /** The lasting workloads that make some use repeat; none for other usage, or for use that does not repeat. */
    List<Workload> workloadsBehind(Usage usage) {
        return runsBehind(usage).stream().map(ResolvedRun::workload).distinct().toList();
    }

    /** When lasting use is expected to stop: {@code unstated} unless its workloads give their months. */
    Instant endOf(Usage usage, Instant unstated) {
        return workloadsBehind(usage).stream()
                .map(workload -> workload.lastsMonths() == null
                        ? unstated
                        : windowOf(workload).start().plus(Hours.ofMonths(workload.lastsMonths())))
                .max(Comparator.naturalOrder())
                .orElse(unstated);
    }

    private Window windowOf(Workload placed) {
        return schedule.workload(placed.id()).window().orElseThrow();
    }

    private List<ResolvedRun> runsBehind(Usage usage) {
        LedgerKey key = usage.key();
        Optional<ResolvedReservation> reservation = schedule.supply().find(key.item());
        if (key.workload().isEmpty()) {
            List<ResolvedRun> onIt = reservation.map(schedule::runsOn).orElse(List.of());
            return onIt.stream().allMatch(this::goesOn) ? onIt : List.of();
        }
        return schedule.workload(key.workload()).runs().stream()
                .filter(run -> goesOn(run)
                        && run.offering().equals(usage.meter().offering())
                        && Objects.equals(
                                Optional.ofNullable(run.reservation()).map(ResolvedReservation::firstPieceId),
                                reservation.map(ResolvedReservation::firstPieceId)))
                .toList();
    }

    /** Lasting work that is not placed up to its end. Where it will go on is unknown, so it does not repeat. */
    List<Workload> stillToPlace() {
        Plan plan = schedule.plan();
        Instant periodEnd = plan.period().in(plan.timeZone()).end();
        return schedule.workloads().stream()
                .filter(this::stopsShort)
                .map(ResolvedWorkload::stated)
                .filter(workload -> workload.lastsMonths() != null
                        || (workload.requirement().spansItsDates()
                                && !plan.deadlineOf(workload).isBefore(periodEnd)))
                .toList();
    }

    private boolean stopsShort(ResolvedWorkload workload) {
        Instant deadline = schedule.plan().deadlineOf(workload.stated());
        return workload.hasWorkLeft()
                && workload.runs().stream()
                        .allMatch(run -> run.end().isBefore(Instants.earlier(deadline, periodEndFor(run))));
    }

    /** The period's end in the plan's time zone or in the provider's, whichever comes first. */
    private Instant periodEndFor(ResolvedRun run) {
        PlanningInputs inputs = schedule.inputs();
        return Instants.earlier(
                inputs.plan().period().in(inputs.zone()).end(),
                inputs.billingPeriod(run.option().provider()).end());
    }

    private boolean goesOn(ResolvedRun run) {
        Workload workload = run.workload();
        Instant finish = windowOf(workload).end();
        Instant periodEnd = periodEndFor(run);
        boolean saidToLast = workload.lastsMonths() != null
                || (!workload.requirement().isAmountOfWork() && !finish.isBefore(periodEnd));
        return saidToLast
                && !stopsShort(schedule.workload(workload.id()))
                && !schedule.workload(workload.id()).isFinished()
                && !run.end().isBefore(Instants.earlier(finish, periodEnd));
    }
}
