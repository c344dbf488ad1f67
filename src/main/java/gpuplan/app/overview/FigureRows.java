package gpuplan.app.overview;

import gpuplan.app.ledger.LedgerQuery;
import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.status.Phase;
import gpuplan.engine.status.PlanStatus;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.rules.Provider;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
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
            return Optional.of(LedgerQuery.behind(
                    title,
                    (latest, row) -> unbought.contains(row.key().item())
                                    || unbought.contains(latest.ledger().commitmentOf(row))
                            ? latest.ledger().expensedInPeriod(row)
                            : Total.ZERO));
        }
        return Optional.of(LedgerQuery.behind(title, (latest, row) -> {
                    ZoneId zone = latest.ledger()
                            .providerOf(row)
                            .map(Provider::billingZone)
                            .orElse(latest.zone());
                    Instant today = status.today().atStartOfDay(zone).toInstant();
                    return partIn(new Window(Instant.MIN, today), latest, row);
                })
                .noting(latest -> latest.hasCredits()
                        ? "A credit's row is shared evenly over its time here, and on the Overview it counts on the days that it pays."
                        : ""));
    }

    public LedgerQuery idle() {
        String title = status.idleAhead().title();
        return status.phase() == Phase.AFTER
                ? LedgerQuery.expensedInPeriod(title, key -> key.charge() == Charge.IDLE)
                : LedgerQuery.behind(
                        title,
                        (latest, row) -> row.key().charge() == Charge.IDLE
                                ? partIn(new Window(status.evaluation().now(), Instant.MAX), latest, row)
                                : Total.ZERO);
    }

    private static Total partIn(Window window, Evaluation evaluation, LedgerRow row) {
        BigDecimal share = row.shareOfPeriodIn(window);
        Total whole = evaluation.ledger().expensedInPeriod(row);
        return share.signum() == 0
                ? Total.ZERO
                : new Total(new Money(whole.known().dollars().multiply(share)), whole.complete());
    }
}
