package gpuplan.engine.billing;

import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The costs in an earlier ledger that an edit has left as they were. An item's cost rests only on the item, on the runs in it and on the plan's setting, unless it is
 * metered: then it shares commitments with other items, and is always worked out again. Whether it is metered rests on the same things, so an unchanged item was not
 * metered before either.
 */
final class KnownCosts {
    private final Schedule schedule;
    private final Metering metering;
    private final Optional<Ledger> earlier;

    KnownCosts(Schedule schedule, Metering metering, @Nullable Ledger earlier) {
        this.schedule = schedule;
        this.metering = metering;
        this.earlier = Optional.ofNullable(earlier)
                .filter(ledger -> ledger.schedule().inputs().hasSettingOf(schedule.inputs()));
    }

    Optional<ItemCost> of(ResolvedReservation reservation) {
        return earlier.filter(ledger -> metering.of(reservation).isEmpty() && isIn(ledger.schedule(), reservation))
                .map(ledger -> ledger.item(reservation.id()));
    }

    Optional<ItemCost> of(ResolvedWorkload workload) {
        return earlier.filter(ledger -> !isMetered(workload) && isIn(ledger.schedule(), workload))
                .map(ledger -> ledger.item(workload.stated().id()));
    }

    private boolean isMetered(ResolvedWorkload workload) {
        return workload.runs().stream().anyMatch(run -> metering.of(run).isPresent());
    }

    private boolean isIn(Schedule other, ResolvedReservation reservation) {
        return other.supply().find(reservation.id()).equals(Optional.of(reservation))
                && other.runsOn(reservation).equals(schedule.runsOn(reservation));
    }

    private static boolean isIn(Schedule other, ResolvedWorkload workload) {
        return other.find(workload.stated().id()).equals(Optional.of(workload));
    }
}
