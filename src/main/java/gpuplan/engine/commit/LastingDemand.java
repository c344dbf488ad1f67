package gpuplan.engine.commit;

import gpuplan.engine.billing.Account;
import gpuplan.engine.billing.Usage;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.Workload;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The demand that is said to go on after the plan: work with {@code lastsMonths}, serving and development that run to the period's end, and other usage.
 * Everything else is one-off, and counts only for its own hours.
 */
public final class LastingDemand {
    private final Schedule schedule;

    public LastingDemand(Schedule schedule) {
        this.schedule = schedule;
    }

    /** A workload goes on where it runs last. A reservation's idle hours go on only if all the work on it does. */
    public boolean includes(Usage usage) {
        return usage.meter().usage() != null || !staysBehind(usage).isEmpty();
    }

    /** The workloads whose going on makes some use repeat; none for other usage, and for use that does not. */
    List<Workload> workloadsBehind(Usage usage) {
        return staysBehind(usage).stream().map(Stay::workload).distinct().toList();
    }

    /** When use that goes on is expected to stop. {@code unstated} is for that which does not say. */
    Instant endOf(Usage usage, Instant unstated) {
        return workloadsBehind(usage).stream()
                .map(workload -> workload.lastsMonths() == null
                        ? unstated
                        : schedule.progress(workload.id())
                                .window()
                                .orElseThrow()
                                .start()
                                .plus(Hours.ofMonths(workload.lastsMonths())))
                .max(Comparator.naturalOrder())
                .orElse(unstated);
    }

    private List<Stay> staysBehind(Usage usage) {
        Account account = usage.account();
        Optional<Holding> holding = schedule.supply().find(account.item());
        if (account.workload().isEmpty()) {
            List<Stay> onIt = holding.map(schedule::staysOn).orElse(List.of());
            return onIt.stream().allMatch(this::goesOn) ? onIt : List.of();
        }
        return schedule.progress(account.workload()).stays().stream()
                .filter(stay -> goesOn(stay)
                        && stay.offering().equals(usage.meter().offering())
                        && Objects.equals(
                                Optional.ofNullable(stay.holding()).map(Holding::chain), holding.map(Holding::chain)))
                .toList();
    }

    /** The work that is said to go on, but is not placed up to its end. Nobody knows yet where it will go on, so it does not repeat. */
    List<Workload> stillToPlace() {
        Plan plan = schedule.plan();
        Instant periodEnd = plan.period().in(plan.timeZone()).end();
        return schedule.workloads().stream()
                .filter(this::stopsShort)
                .map(Progress::workload)
                .filter(workload -> workload.lastsMonths() != null
                        || (workload.hours() == null
                                && !plan.deadlineOf(workload).isBefore(periodEnd)))
                .toList();
    }

    private boolean stopsShort(Progress progress) {
        Instant deadline = schedule.plan().deadlineOf(progress.workload());
        return progress.hasWorkLeft()
                && progress.stays().stream()
                        .allMatch(stay -> stay.window().end().isBefore(Instants.earlier(deadline, periodEndFor(stay))));
    }

    /** The plan's midnight or the provider's, whichever comes first. */
    private Instant periodEndFor(Stay stay) {
        Situation situation = schedule.situation();
        return Instants.earlier(
                situation.plan().period().in(situation.zone()).end(),
                situation.billingPeriod(stay.option().cloud()).end());
    }

    private boolean goesOn(Stay stay) {
        Workload workload = stay.workload();
        Instant finish = schedule.progress(workload.id()).window().orElseThrow().end();
        Instant periodEnd = periodEndFor(stay);
        boolean said =
                workload.lastsMonths() != null || (!workload.kind().isAmountOfWork() && !finish.isBefore(periodEnd));
        return said
                && !stopsShort(schedule.progress(workload.id()))
                && !schedule.progress(workload.id()).isFinished()
                && !stay.window().end().isBefore(Instants.earlier(finish, periodEnd));
    }
}
