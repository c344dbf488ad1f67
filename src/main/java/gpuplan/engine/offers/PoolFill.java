package gpuplan.engine.offers;

import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.offers.fitting.FreeGpus;
import gpuplan.engine.offers.fitting.GpuSteps;
import gpuplan.engine.offers.fitting.PoolMove;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.rules.Assurance;
import gpuplan.model.rules.Platform;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Load;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Pools put into a reservation's idle GPUs. A pool brings the work that it has left, and then the work that it was to do on
 * pay-as-you-go. Nothing else moves.
 *
 * @param pools as they are afterwards, the first to be served first
 * @param gpuHours those of the reservation that were idle and are now used
 */
public record PoolFill(List<Workload> pools, BigDecimal gpuHours) {

    public Edit edit() {
        return Edit.all(pools.stream().<Edit>map(PutItem::new).toList());
    }

    /** The idle GPUs of a reservation and its extensions within a window, from the next whole minute on. */
    public static List<Load.Step> idleIn(Schedule schedule, ResolvedReservation reservation, Window within) {
        return FreeGpus.within(within, schedule, reservation)
                .map(FreeGpus::steps)
                .orElse(List.of());
    }

    /** The plan's pools that may run on a reservation and have work to bring, the highest priority first. */
    public static List<Workload> takers(Schedule schedule, ResolvedReservation reservation) {
        return schedule.workloads().stream()
                .filter(each -> each.stated().gpuHours() != null
                        && !each.stated().pinned()
                        && (each.hasWorkLeft()
                                || each.runs().stream().anyMatch(run -> PoolMove.givesWay(run, schedule.now()))))
                .map(ResolvedWorkload::stated)
                .filter(pool -> mayUse(schedule, pool, reservation))
                .sorted(Comparator.comparing(Workload::priority))
                .toList();
    }

    private static boolean mayUse(Schedule schedule, Workload pool, ResolvedReservation reservation) {
        return reservation.machine() != null
                && Eligibility.toReservation(schedule.inputs(), pool, reservation)
                        .isEmpty();
    }

    /** Fills a window of a reservation with some pools, each in turn; empty if none of them gains a run. */
    public static Optional<PoolFill> with(
            List<Workload> pools, Schedule schedule, ResolvedReservation reservation, Window within) {
        FreeGpus free = FreeGpus.within(within, schedule, reservation).orElse(null);
        if (free == null) {
            return Optional.empty();
        }
        BigDecimal idleBefore = Load.hoursOf(free.steps());
        List<Workload> changed = new ArrayList<>();
        for (Workload pool : pools) {
            if (mayUse(schedule, pool, reservation)) {
                PoolMove.into(free, schedule, pool).ifPresent(changed::add);
            }
        }
        return changed.isEmpty()
                ? Optional.empty()
                : Optional.of(new PoolFill(List.copyOf(changed), idleBefore.subtract(Load.hoursOf(free.steps()))));
    }

    /** A new pool, of the lowest priority, that is exactly as large as the idle time; empty if there is under an hour of it. */
    public static Optional<PoolFill> withNewPool(Schedule schedule, ResolvedReservation reservation, Window within) {
        List<Load.Step> idle = GpuSteps.worthARun(idleIn(schedule, reservation, within), 1);
        if (idle.isEmpty() || reservation.machine() == null) {
            return Optional.empty();
        }
        PlanningInputs inputs = schedule.inputs();
        Window span = GpuSteps.spanOf(idle, within.start());
        int widest = GpuSteps.peakOf(idle);
        Workload pool = Workload.builder(
                        new FreshIds(inputs.plan()).from("spare time"),
                        reservation.machine().accelerator(),
                        widest,
                        null)
                .name("Spare time from " + Dates.day(span.start(), inputs.zone()))
                .kind(WorkKind.BATCH)
                .gpuHours(Load.hoursOf(idle).setScale(2, RoundingMode.UP))
                .earliestStart(Moment.of(LocalDate.ofInstant(span.start(), inputs.zone())))
                .deadline(Moment.of(LocalDate.ofInstant(span.end().minusNanos(1), inputs.zone())))
                .priority(Priority.COULD)
                .assurance(
                        reservation.assurance(inputs.now()).isBelow(Assurance.UNINTERRUPTED)
                                ? Assurance.ANY
                                : Assurance.UNINTERRUPTED)
                .platform(reservation.option().platforms().stream()
                        .min(Comparator.naturalOrder())
                        .orElse(Platform.VM))
                .costCenter(reservation.stated().costCenter())
                .account(reservation.stated().account())
                .build();
        // The plan's own lists of clouds and regions may rule out a reservation that it holds all the same.
        Workload anywhere = mayUse(schedule, pool, reservation)
                ? pool
                : pool.with(copy -> copy.clouds(List.of()).regions(List.of()));
        return with(List.of(anywhere), schedule, reservation, within);
    }
}
