package gpuplan.engine.actions;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Takes from the ledger the amounts of actions that are about only a part of an item's time. */
final class ActionAmounts {
    private static final Window ALWAYS = new Window(Instant.MIN, Instant.MAX);

    private ActionAmounts() {}

    /** What some rows expense in a window. */
    static Total of(List<LedgerRow> rows, Window window) {
        BigDecimal dollars = BigDecimal.ZERO;
        boolean complete = true;
        for (LedgerRow row : rows) {
            BigDecimal part = row.accrual().in(window);
            if (part.signum() != 0 && row.key().charge() != Charge.PURCHASE) {
                Total whole = row.expensedTotal();
                complete &= whole.complete();
                dollars = dollars.add(whole.known()
                        .dollars()
                        .multiply(part)
                        .divide(row.accrual().in(ALWAYS), MathContext.DECIMAL128));
            }
        }
        return new Total(new Money(dollars), complete);
    }

    /**
     * Gives each pay-as-you-go launch what its workload pays on those machines until its next launch on them. A launch
     * into a reservation has no amount, since the reservation is paid for anyway.
     *
     * @param own the workload's own rows
     */
    static List<Action> onLaunches(List<Action> entries, List<LedgerRow> own) {
        return entries.stream().map(entry -> withAmount(entry, entries, own)).toList();
    }

    private static Action withAmount(Action entry, List<Action> entries, List<LedgerRow> own) {
        List<Offering> started = meteredBy(entry);
        return started.isEmpty()
                ? entry
                : entry.worth(Total.sum(started, offering -> {
                    Instant until = entries.stream()
                            .filter(next -> next.due().isAfter(entry.due())
                                    && meteredBy(next).contains(offering))
                            .map(Action::due)
                            .reduce(Instant.MAX, Instants::earlier);
                    return of(
                            Lists.without(
                                    own,
                                    row -> row.key().charge() == Charge.TRANSFER
                                            || !row.key().offering().equals(offering)),
                            new Window(entry.due(), until));
                }));
    }

    private static List<Offering> meteredBy(Action entry) {
        Stream<Subject> launches = entry.subject() instanceof Subject.Series series
                ? series.stays().stream().map(Subject.Series.Stay::launch)
                : Stream.of(entry.subject());
        return launches.filter(any -> entry.kind() == ActionKind.LAUNCH)
                .flatMap(launch -> launch instanceof Subject.Order order && order.reservation() == null
                        ? Stream.of(order.offering())
                        : Stream.empty())
                .distinct()
                .toList();
    }
}
