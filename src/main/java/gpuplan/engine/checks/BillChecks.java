package gpuplan.engine.checks;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.matching.Actuals;
import gpuplan.engine.matching.BillTotal;
import gpuplan.engine.matching.ItemActual;
import gpuplan.engine.matching.MatchedBy;
import gpuplan.engine.matching.MatchedLine;
import gpuplan.engine.matching.ProviderMonth;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.edit.PutItem;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.Dates;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;

/** Whether the bills and the plan tell of the same things. */
final class BillChecks extends CheckGroup {
    private final Actuals actuals;

    BillChecks(Scope scope) {
        super(scope, Finding.WHOLE_PLAN);
        actuals = ledger.actuals();
    }

    void allMachineSpendIsMatched() {
        for (ProviderMonth month : actuals.months()) {
            if (month.unmatched().signum() != 0) {
                String provider = inputs.rules().providerLabel(month.provider());
                add(new Finding(
                        FindingCode.UNMATCHED_SPEND,
                        Finding.WHOLE_PLAN,
                        provider + " billed " + month.unmatched().exact() + " for accelerator machines in "
                                + Dates.month(month.month())
                                + " that match no item. It counts as spent, under no cost center."));
            }
        }
    }

    /** The hours that no bill covers yet are forecast at the plan's price, which is then known to be wrong. */
    void feesAreAsPlanned() {
        Map<String, BigDecimal> fees = new LinkedHashMap<>();
        for (BillTotal bill : actuals.bills()) {
            for (MatchedLine each : bill.lines()) {
                if (each.line().charge().kind() == BillCharge.Kind.PREPAID_FEE
                        && each.line().billed() != null) {
                    fees.merge(each.item(), requireNonNullElse(each.line().billed(), BigDecimal.ZERO), BigDecimal::add);
                }
            }
        }
        fees.forEach((item, fee) -> plan.reservation(item)
                .filter(held -> inputs.option(held.offering()).prepaid() && held.end() != null && !held.isCancelled())
                .ifPresent(held -> checkFee(held, new Money(fee))));
    }

    private void checkFee(Reservation reservation, Money billed) {
        Total planned = ledger.item(reservation.id()).total();
        if (billed.signum() > 0 && !planned.equals(Total.of(billed))) {
            add(about(
                            reservation.id(),
                            FindingCode.FEE_DIFFERS,
                            "was billed " + billed.exact() + ", and the plan has "
                                    + (planned.isUnknown() ? "no price" : planned.exact())
                                    + ". Hours that no bill covers are forecast from the plan.")
                    .withFix(new Fix(
                            "Set its fee to " + billed.exact(),
                            () -> new PutItem(reservation.with(copy ->
                                    copy.fee(billed.dollars()).rate(null).priceEstimated(false))))));
        }
    }

    void noMatchIsAGuess() {
        actuals.items().stream()
                .filter(item -> item.matchedBy() == MatchedBy.GUESS)
                .map(ItemActual::item)
                .distinct()
                .forEach(item -> add(about(
                        item,
                        FindingCode.GUESSED_MATCH,
                        "has rows of a bill by a guess: it is the only item that fits them. Its provider's id, the tag "
                                + BillCharge.TAG + " or a rule would make that certain.")));
    }
}
