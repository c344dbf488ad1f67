package gpuplan.engine.billing;

import gpuplan.engine.accounts.Charges;
import gpuplan.engine.billing.PeriodSplit.Side;
import gpuplan.engine.matching.Comparison.CreditBurnt;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Closing;
import gpuplan.model.plan.FrozenRow;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Provider;
import gpuplan.model.supply.Credit;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What one cloud billed in the months that were closed on its bills, where those bills are not at hand. Its
 * credits and spend commitments must go on from there, and not from what was planned for those months.
 */
record FrozenCharges(Plan plan, Provider cloud, List<Closing> closings) {

    static FrozenCharges of(Plan plan, Provider cloud, Set<YearMonth> lackingBills) {
        return new FrozenCharges(
                plan,
                cloud,
                Lists.without(
                        plan.closings(), closing -> !closing.stands() || !lackingBills.contains(closing.month())));
    }

    boolean replace(BilledPart part) {
        return part.side() == Side.INSIDE
                && closings.stream()
                        .anyMatch(closing ->
                                timeOf(closing).contains(part.line().during().start()));
    }

    /** What the bills said that credits paid, of anything on them. */
    List<CreditBurnt> burnt() {
        return closings.stream()
                .map(closing -> new CreditBurnt(
                        cloud.id(),
                        coveredBy(closing),
                        creditsOnBills(
                                closing, row -> row.billed().equals(Total.ZERO) ? row.expensed() : row.billed())))
                .toList();
    }

    private Money creditsOnBills(Closing closing, Function<FrozenRow, Total> amount) {
        return Money.ZERO.minus(Total.sum(
                        Lists.without(
                                closing.actual(),
                                row -> !isCredit(row) || !row.status().isEmpty()),
                        amount)
                .known());
    }

    private boolean isCredit(FrozenRow row) {
        return cloud.is(row.cloud()) && row.charge().equals(Charge.CREDIT.id());
    }

    private Window coveredBy(Closing closing) {
        return closing.covered().stream()
                .filter(time -> cloud.is(time.provider()) && time.item().isEmpty())
                .map(time -> time.window().intersect(timeOf(closing)))
                .findFirst()
                .orElse(timeOf(closing));
    }

    /**
     * What each credit paid of planned charges that the bills left standing. It falls at the credit's last moment in the month,
     * when those that pay before it have expired or run out.
     */
    Charges paidAsPlanned() {
        Charges all = Charges.NONE;
        for (Closing closing : closings) {
            Optional<Credit> onBills = ForecastRows.firstToPay(plan, cloud.id(), coveredBy(closing));
            for (Credit credit : plan.credits()) {
                Window valid = credit.validIn(plan.period()).intersect(timeOf(closing));
                Money paid = Money.ZERO
                        .minus(billed(
                                        closing,
                                        row -> isCredit(row) && row.item().equals(credit.id()))
                                .known())
                        .minus(
                                onBills.filter(credit::equals).isPresent()
                                        ? creditsOnBills(closing, FrozenRow::expensed)
                                        : Money.ZERO);
                if (paid.signum() > 0 && !valid.isEmpty()) {
                    all = all.plus(Charges.hourly(
                            paid, Flow.of(new Window(valid.end().minusSeconds(1), valid.end()), BigDecimal.ONE)));
                }
            }
        }
        return all;
    }

    /** What a credit paid of a planned fee in a closed month. Later months have still to expense some of it. */
    record PaidFee(Credit credit, BilledPart fee, Money amount) {}

    /** A credit's row that bills more than it expenses paid a fee of its cost center and team, one that no bill had. */
    List<PaidFee> feesPaid(List<BilledPart> fees) {
        List<PaidFee> paid = new ArrayList<>();
        for (Closing closing : closings) {
            for (FrozenRow row : closing.ledger()) {
                Credit credit = plan.item(row.item(), Credit.class).orElse(null);
                if (credit == null
                        || !credit.paysUpfrontFees()
                        || !isCredit(row)
                        || !row.expensed().known().exceeds(row.billed().known())) {
                    continue;
                }

                Money left = Money.ZERO.minus(row.billed().known());
                for (BilledPart fee : Lists.without(fees, each -> !wasClosedAsPlanned(each, closing, row))) {
                    Money unpaid = paid.stream()
                            .filter(each -> each.fee().equals(fee))
                            .map(PaidFee::amount)
                            .reduce(fee.line().amount(), Money::minus);
                    Money amount = unpaid.exceeds(left) ? left : unpaid;
                    paid.add(new PaidFee(credit, fee, amount));
                    left = left.minus(amount);
                }
            }
        }
        return paid;
    }

    private boolean wasClosedAsPlanned(BilledPart fee, Closing closing, FrozenRow payer) {
        LedgerKey key = fee.row().key();
        Total closed = billed(
                closing, row -> row.item().equals(key.item()) && row.charge().equals(Charge.PURCHASE.id()));
        boolean onABill = closing.actual().stream()
                .anyMatch(row -> row.item().equals(key.item())
                        && row.status().isEmpty()
                        && !row.matchedBy().contains(ClosedMonths.ASSUMED_FEE));
        return !onABill
                && closed.known().equals(fee.line().amount())
                && key.costCenter().equals(payer.costCenter())
                && key.team().equals(payer.team());
    }

    /** After credits. A shortfall is no spend. */
    Charges invoiced() {
        return closings.stream()
                .map(closing -> Charges.hourly(
                        billed(closing, row -> !row.charge().equals(Charge.SHORTFALL.id()))
                                .known(),
                        Flow.of(timeOf(closing), BigDecimal.ONE)))
                .reduce(Charges.NONE, Charges::plus);
    }

    private Total billed(Closing closing, Predicate<FrozenRow> wanted) {
        return Total.sum(
                Lists.without(closing.ledger(), row -> !cloud.is(row.cloud()) || !wanted.test(row)), FrozenRow::billed);
    }

    private Window timeOf(Closing closing) {
        return Window.of(closing.month(), cloud.billingZone())
                .intersect(plan.period().in(cloud.billingZone()));
    }
}
