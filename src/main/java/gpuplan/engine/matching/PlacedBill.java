package gpuplan.engine.matching;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.schedule.Schedule;
import gpuplan.model.bills.Bill;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.bills.BillLine;
import gpuplan.model.money.Money;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One bill with each line placed. */
final class PlacedBill {
    final Bill bill;
    final List<MatchedLine> lines;
    private final boolean tellsBilled;
    private final boolean tellsEffective;
    final boolean tellsGpus;
    private final Map<String, Map<Standing, BigDecimal>> creditShares = new HashMap<>();

    /** {@code spreadFees} has the ids of the reservations whose fees the bills' own rows of hours expense. */
    PlacedBill(Bill bill, LineMatcher matcher, Schedule schedule, ZoneId zone, Set<String> spreadFees) {
        this.bill = bill;
        tellsBilled = tells(bill.lines(), BillLine::billed);
        tellsEffective = tells(bill.lines(), BillLine::effective);
        tellsGpus = BillCoverage.tellsGpus(bill);
        Window invoice = Window.of(bill.id().month(), zone);
        List<LinePlacement> placements = matcher.place(bill.lines());
        List<MatchedLine> placed = new ArrayList<>(placements.size());
        for (BillLine line : bill.lines()) {
            LinePlacement placement = placements.get(placed.size());
            if (placement.by() == MatchedBy.GUESS && bill.status() == Bill.Status.TYPED_IN) {
                // Whoever typed the line chose no item for it.
                placement = LinePlacement.without(line.charge());
            }
            BigDecimal expensed = requireNonNullElse(line.effective(), PrepaidFee.amountOf(line));
            if (PrepaidFee.isFee(line)) {
                // With no reservation in the plan its hours are unknown, so it is expensed when it is billed.
                boolean spread = schedule.supply().find(placement.item()).isPresent()
                        || matcher.commitments.isPlanned(placement.item())
                        || spreadFees.contains(line.charge().reservationId());
                expensed = spread ? BigDecimal.ZERO : PrepaidFee.amountOf(line);
            } else if (line.effective() == null
                    && !matcher.commitments.idOf(line.charge()).isEmpty()) {
                // What a commitment is invoiced says nothing of when it is expensed, so the plan stands for that.
                expensed = BigDecimal.ZERO;
            }
            YearMonth month = Candidates.meet(invoice, line.during())
                    ? bill.id().month()
                    : YearMonth.from(line.during().start().atZone(zone));
            placed.add(new MatchedLine(
                    bill.id(), line, placement.standing(), placement.item(), placement.by(), month, expensed));
        }
        lines = placed;
    }

    /** Whether every line that has an amount has this one. */
    private static boolean tells(List<BillLine> lines, Function<BillLine, @Nullable BigDecimal> amount) {
        boolean any = false;
        for (BillLine line : lines) {
            if (amount.apply(line) != null) {
                any = true;
            } else if (line.billed() != null || line.effective() != null) {
                return false;
            }
        }
        return any;
    }

    /** Whether it tells what things cost, and not what was invoiced for them. */
    boolean tellsOnlyCost() {
        return (tellsEffective && !tellsBilled) || bill.status() == Bill.Status.TYPED_IN;
    }

    /** The share of a line, from 0 to 1, that has a standing. A credit that names nothing is shared by what it paid. */
    BigDecimal shareOf(MatchedLine line, Standing standing) {
        BillCharge charge = line.line().charge();
        if (charge.kind() != BillCharge.Kind.CREDIT || line.standing() != Standing.OUTSIDE || line.by() != null) {
            return line.standing() == standing ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        return creditShares
                .computeIfAbsent(charge.service(), this::paidByCredit)
                .getOrDefault(standing, BigDecimal.ZERO);
    }

    /** A credit pays its own service, if the bill has that, and upfront fees only beyond all else. */
    private Map<Standing, BigDecimal> paidByCredit(String service) {
        Predicate<BillCharge> isCredit = charge -> charge.kind() == BillCharge.Kind.CREDIT;
        Predicate<BillCharge> same = charge -> charge.service().equals(service);
        Predicate<BillCharge> payable = isCredit.negate().and(charge -> charge.kind() != BillCharge.Kind.TAX);
        Predicate<BillCharge> paid = sum(sums(payable.and(same))).signum() > 0 ? payable.and(same) : payable;
        Map<Standing, BigDecimal> sums = sums(paid.and(charge -> charge.kind() != BillCharge.Kind.PREPAID_FEE));
        if (sum(sums).add(sum(sums(isCredit.and(same)))).signum() < 0) {
            sums = sums(paid);
        }
        sums.replaceAll((standing, amount) -> amount.max(BigDecimal.ZERO));
        BigDecimal all = sum(sums);
        if (all.signum() == 0) {
            return Map.of(Standing.OUTSIDE, BigDecimal.ONE);
        }
        sums.replaceAll((standing, amount) -> amount.divide(all, MathContext.DECIMAL128));
        return sums;
    }

    private Map<Standing, BigDecimal> sums(Predicate<BillCharge> wanted) {
        Map<Standing, BigDecimal> sums = new EnumMap<>(Standing.class);
        for (MatchedLine line : lines) {
            if (wanted.test(line.line().charge())) {
                sums.merge(line.standing(), PrepaidFee.amountOf(line.line()), BigDecimal::add);
            }
        }
        return sums;
    }

    private static BigDecimal sum(Map<Standing, BigDecimal> sums) {
        return sums.values().stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    /** {@code feesSpread} is what the month's hours lack of prepaid fees. */
    BillTotal total(Money feesSpread) {
        BigDecimal all = BigDecimal.ZERO;
        BigDecimal matched = BigDecimal.ZERO;
        BigDecimal unmatched = BigDecimal.ZERO;
        BigDecimal gpus = BigDecimal.ZERO;
        BigDecimal effective = feesSpread.dollars();
        for (MatchedLine each : lines) {
            BillLine line = each.line();
            BigDecimal amount =
                    tellsBilled ? requireNonNullElse(line.billed(), BigDecimal.ZERO) : PrepaidFee.amountOf(line);
            all = all.add(amount);
            effective = effective.add(each.expensed());
            gpus = line.charge().onAccelerator() ? gpus.add(amount) : gpus;
            if (each.standing() == Standing.MATCHED) {
                matched = matched.add(amount);
            } else if (each.standing() == Standing.UNMATCHED) {
                unmatched = unmatched.add(amount);
            } else if (line.charge().kind() == BillCharge.Kind.CREDIT) {
                matched = matched.add(amount.multiply(shareOf(each, Standing.MATCHED)));
                unmatched = unmatched.add(amount.multiply(shareOf(each, Standing.UNMATCHED)));
            }
        }
        Money inPlan = new Money(matched.add(unmatched));
        return new BillTotal(
                bill,
                tellsBilled ? new Money(all) : null,
                tellsEffective ? new Money(effective) : null,
                tellsBilled && tellsGpus ? new Money(gpus) : null,
                new Money(matched),
                inPlan.minus(new Money(matched)),
                new Money(all).minus(inPlan),
                tellsGpus,
                lines);
    }
}
