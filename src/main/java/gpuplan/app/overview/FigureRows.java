package gpuplan.app.overview;

import gpuplan.app.ledger.LedgerQuery;
import gpuplan.engine.billing.Charge;
import gpuplan.engine.status.Phase;
import gpuplan.engine.status.PlanStatus;
import gpuplan.engine.status.StatusAmounts;
import gpuplan.model.money.Total;
import gpuplan.model.rules.Provider;
import gpuplan.model.time.Window;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import java.util.Set;

/** The ledger rows behind a status's amounts. Each query takes the title of its amount. */
public record FigureRows(PlanStatus status) {

    public LedgerQuery forecast() {
        return LedgerQuery.expensedInPeriod(status.forecast().title(), key -> true);
    }

    /** Empty once there are bills, whose own rows are behind the amount. */
    public Optional<LedgerQuery> spent() {
        if (status.evaluation().totals().spent() != null) {
            return Optional.empty();
        }
        String title = status.spent().title();
        if (status.spend().daysPast() == 0) {
            Set<String> unbought = status.figures().unbought();
            return Optional.of(
                    LedgerQuery.behind(title, (latest, row) -> StatusAmounts.toBook(latest.ledger(), row, unbought)));
        }
        return Optional.of(LedgerQuery.behind(title, (latest, row) -> {
                    ZoneId zone = latest.ledger()
                            .providerOf(row)
                            .map(Provider::billingZone)
                            .orElse(latest.zone());
                    Instant today = status.today().atStartOfDay(zone).toInstant();
                    return StatusAmounts.expensedIn(new Window(Instant.MIN, today), latest.ledger(), row);
                })
                .noting(latest -> latest.hasCredits()
                        ? "A credit's row is shared evenly over its time here, and on the Overview it counts on the days that it pays."
                        : ""));
    }

    public LedgerQuery unavoidable() {
        return LedgerQuery.behind(status.unavoidable().title(), StatusAmounts::committedInPeriod)
                .noting(latest -> {
                    Total promised = Total.sum(
                            latest.plan().spendCommitments(),
                            promise -> latest.ledger().item(promise.id()).committed());
                    return promised.equals(Total.ZERO)
                            ? ""
                            : "Spend commitments add " + promised.exact()
                                    + ", which is owed as spend or as a shortfall.";
                });
    }

    public LedgerQuery idle() {
        String title = status.idleAhead().title();
        return status.phase() == Phase.AFTER
                ? LedgerQuery.expensedInPeriod(title, key -> key.charge() == Charge.IDLE)
                : LedgerQuery.behind(title, StatusAmounts::idleAhead);
    }
}
