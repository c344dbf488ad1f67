package gpuplan.engine.matching;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.matching.Difference.Change;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.bills.BillLine;
import gpuplan.model.money.Money;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Adds up what one provider's month has beside the plan's items: unmatched spend, spend outside the plan, and credits. */
final class MonthRemainder {
    private final BillCoverage.Month month;
    private final Window period;
    private final List<MatchedLine> lines = new ArrayList<>();
    private final List<PlannedCost> plannedCredits = new ArrayList<>();
    private final PeriodSum unmatched;
    private final PeriodSum unmatchedBilled;
    private final PeriodSum outside;
    private final PeriodSum credits;
    private final PeriodSum creditsBilled;
    private final PeriodSum creditsOutside;
    private boolean hasTokensOutside;

    MonthRemainder(BillCoverage.Month month, Window period) {
        this.month = month;
        this.period = period;
        unmatched = new PeriodSum(period);
        unmatchedBilled = new PeriodSum(period);
        outside = new PeriodSum(period);
        credits = new PeriodSum(period);
        creditsBilled = new PeriodSum(period);
        creditsOutside = new PeriodSum(period);
    }

    void expense(MatchedLine each, PlacedBill bill) {
        BillLine line = each.line();
        lines.add(each);
        if (line.charge().kind() == BillCharge.Kind.CREDIT) {
            BigDecimal elsewhere = each.expensed().multiply(bill.shareOf(each, Standing.OUTSIDE));
            outside.add(elsewhere, line.during());
            credits.add(each.expensed().subtract(elsewhere), line.during());
        } else if (each.standing() == Standing.UNMATCHED) {
            unmatched.add(each.expensed(), line.during());
        } else {
            outside.add(each.expensed(), line.during());
            hasTokensOutside = hasTokensOutside
                    || (each.by() == null
                            && (line.charge().service().contains("Bedrock")
                                    || line.charge().option().startsWith("bedrock")));
        }
    }

    void bill(MatchedLine each, PlacedBill bill, Window invoiced) {
        BigDecimal amount = bill.tellsOnlyCost()
                ? each.expensed()
                : requireNonNullElse(each.line().billed(), BigDecimal.ZERO);
        if (each.line().charge().kind() == BillCharge.Kind.CREDIT) {
            BigDecimal elsewhere = amount.multiply(bill.shareOf(each, Standing.OUTSIDE));
            creditsOutside.add(elsewhere, invoiced);
            creditsBilled.add(amount.subtract(elsewhere), invoiced);
        } else if (each.standing() == Standing.UNMATCHED) {
            unmatchedBilled.add(amount, invoiced);
        }
    }

    void plan(PlannedCost credit) {
        plannedCredits.add(credit);
    }

    /** Whether hosted models' rows matched no item, so that a token workload with no rows may have run all the same. */
    boolean hasTokensOutside() {
        return hasTokensOutside;
    }

    private Money credits() {
        return credits.inPeriod(plannedCredits, PlannedCost::expensed);
    }

    private Money creditsBilled() {
        return creditsBilled.inPeriod(plannedCredits, PlannedCost::billed);
    }

    /** What credits paid in the period, of anything on the bills; positive. */
    Money creditsBurnt() {
        return Money.ZERO.minus(creditsBilled()).minus(creditsOutside.inPeriod());
    }

    ProviderMonth result(Window covered) {
        return new ProviderMonth(
                month.provider(),
                month.month(),
                covered,
                unmatched.inPeriod(),
                outside.inPeriod(),
                Money.ZERO.minus(credits()),
                List.copyOf(lines));
    }

    /** The unmatched spend, and the credits, which are shared in proportion among it and the items' {@code costs}. */
    List<Difference> differences(Window during, List<Difference> costs) {
        Difference notPlanned = new Difference(
                Difference.Kind.UNMATCHED,
                "",
                "",
                month.provider(),
                month.month(),
                null,
                during,
                period,
                Change.unplanned(unmatchedBilled.inPeriod()),
                Change.unplanned(unmatched.inPeriod()));
        List<Difference> differences = new ArrayList<>(List.of(notPlanned));
        if (credits().signum() == 0 && creditsBilled().signum() == 0) {
            return differences;
        }
        List<Difference> paid = new ArrayList<>(costs);
        paid.add(notPlanned);
        List<BigDecimal> weights = paid.stream()
                .map(cost -> cost.expensed().actual().dollars().max(BigDecimal.ZERO))
                .toList();
        Iterator<Money> expensed = credits().split(weights).iterator();
        Iterator<Money> billed = creditsBilled().split(weights).iterator();
        for (Difference cost : paid) {
            differences.add(new Difference(
                    Difference.Kind.CREDIT,
                    cost.item(),
                    "",
                    month.provider(),
                    month.month(),
                    cost.like(),
                    during,
                    period,
                    Change.unplanned(billed.next()),
                    Change.unplanned(expensed.next())));
        }
        return differences;
    }
}
