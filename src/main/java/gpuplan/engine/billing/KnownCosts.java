package gpuplan.engine.billing;

import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Schedule;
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
                .filter(ledger -> ledger.schedule().situation().hasSettingOf(schedule.situation()));
    }

    Optional<ItemCost> of(Holding holding) {
        return earlier.filter(ledger -> metering.of(holding).isEmpty() && isIn(ledger.schedule(), holding))
                .map(ledger -> ledger.item(holding.id()));
    }

    Optional<ItemCost> of(Progress progress) {
        return earlier.filter(ledger -> !isMetered(progress) && isIn(ledger.schedule(), progress))
                .map(ledger -> ledger.item(progress.workload().id()));
    }

    private boolean isMetered(Progress progress) {
        return progress.stays().stream().anyMatch(stay -> metering.of(stay).isPresent());
    }

    private boolean isIn(Schedule other, Holding holding) {
        return other.supply().find(holding.id()).equals(Optional.of(holding))
                && other.staysOn(holding).equals(schedule.staysOn(holding));
    }

    private static boolean isIn(Schedule other, Progress progress) {
        return other.find(progress.workload().id()).equals(Optional.of(progress));
    }
}
