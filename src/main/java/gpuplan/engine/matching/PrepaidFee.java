package gpuplan.engine.matching;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.matching.Difference.Change;
import gpuplan.engine.pricing.CancellationRules;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.bills.Bill;
import gpuplan.model.bills.BillCharge;
import gpuplan.model.bills.BillLine;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** What was paid up front for one reservation, spread evenly over its hours. */
final class PrepaidFee {
    /** A bill that spreads a fee itself may round it differently by this many dollars in a month. */
    private static final BigDecimal ROUNDING = new BigDecimal("0.03");

    private final String item;
    private final String provider;
    private final BillCoverage coverage;
    private final List<Window> hours;
    private final BigDecimal shareUpFront;
    private final List<PlannedCost> plannedFees;
    private final Total plannedCost;
    private final List<MatchedLine> feeLines;
    private final BigDecimal onBills;
    private final boolean assumed;

    /** {@code planned} and {@code lines} are all of the reservation's. */
    PrepaidFee(
            PlanningInputs inputs,
            BillCoverage coverage,
            String provider,
            ResolvedReservation reservation,
            List<PlannedCost> planned,
            List<MatchedLine> lines) {
        this.item = reservation.id();
        this.provider = provider;
        this.coverage = coverage;
        List<Window> paid = CancellationRules.paid(inputs, reservation);
        hours = Window.totalLength(paid).isZero() ? reservation.held() : paid;
        shareUpFront = reservation.stated().shareUpFront(reservation.option());
        plannedFees = Lists.without(planned, cost -> cost.kind() != PlannedCost.Kind.FEE);
        plannedCost = Total.sum(planned, cost -> cost.expensed().whole());
        feeLines = Lists.without(
                lines,
                each -> !isFee(each.line())
                        || (each.line().billed() == null && each.line().effective() == null));
        onBills = feeLines.stream().map(each -> amountOf(each.line())).reduce(BigDecimal.ZERO, BigDecimal::add);
        boolean paidByTheHour = shareUpFront.compareTo(BigDecimal.ONE) == 0
                && !reservation.stated().isLocked()
                && lines.stream()
                        .anyMatch(each -> each.line().gpuHours() != null
                                && !isTyped(each)
                                && requireNonNullElse(each.line().billed(), BigDecimal.ZERO)
                                                .signum()
                                        > 0);
        boolean neverSeen = lines.isEmpty() && planned.stream().allMatch(this::wouldBeOnABill);
        assumed = !plannedFees.isEmpty()
                && feeLines.stream().allMatch(each -> amountOf(each.line()).signum() < 0)
                && !paidByTheHour
                && !neverSeen;
    }

    private boolean isTyped(MatchedLine line) {
        return coverage.bills(new BillCoverage.Month(provider, line.bill().month())).stream()
                .anyMatch(bill -> bill.id().equals(line.bill()) && bill.status() == Bill.Status.TYPED_IN);
    }

    private boolean wouldBeOnABill(PlannedCost cost) {
        BillCoverage.Month month = new BillCoverage.Month(provider, cost.month());
        Window covered = coverage.covered(month);
        return !covered.isEmpty()
                && !cost.during().end().isAfter(covered.end())
                && (covered.start().equals(coverage.whole(month).start())
                        || !cost.during().start().isBefore(covered.start()))
                && coverage.bills(month).stream()
                        .anyMatch(bill -> bill.status() != Bill.Status.TYPED_IN && BillCoverage.tellsGpus(bill));
    }

    static boolean isFee(BillLine line) {
        return line.charge().kind() == BillCharge.Kind.PREPAID_FEE;
    }

    /** What a line is invoiced at, or its effective cost where the bill tells only that. */
    static BigDecimal amountOf(BillLine line) {
        return requireNonNullElse(line.billed(), requireNonNullElse(line.effective(), BigDecimal.ZERO));
    }

    /** What a line of hours expenses of a fee: its effective cost beyond what it bills. */
    static BigDecimal carriedBy(BillLine line) {
        BigDecimal effective = line.effective();
        return effective == null || isFee(line) || !line.charge().commitmentId().isEmpty()
                ? BigDecimal.ZERO
                : effective.subtract(requireNonNullElse(line.billed(), BigDecimal.ZERO));
    }

    /** Whether the plan's fee stands, because it was paid in a month whose bill is not at hand. */
    boolean isAssumed() {
        return assumed;
    }

    /** The planned fees that bills replace. */
    List<PlannedCost> replaced() {
        return assumed ? List.of() : plannedFees;
    }

    List<MatchedLine> lines() {
        return feeLines;
    }

    /** What the hours of a window lack of the fee, given what the plan expenses in it and what their lines carry. */
    Money lackIn(Window window, Money planned, BigDecimal carried) {
        if (assumed) {
            return carried.signum() != 0
                    ? Money.ZERO
                    : new Money(planned.dollars().multiply(shareUpFront)).plus(spreadOver(window));
        }
        return lack(Total.of(new Money(onBills)).equals(plannedCost) ? planned : spreadOver(window), carried);
    }

    /** The same from the bills alone, with no fee assumed. */
    Money lackOnBills(Window window, BigDecimal carried) {
        return assumed ? spreadOver(window) : lack(spreadOver(window), carried);
    }

    private Money lack(Money share, BigDecimal carried) {
        BigDecimal lack = share.dollars().subtract(carried);
        boolean spreadByTheBill = carried.signum() != 0 && lack.abs().compareTo(ROUNDING) <= 0;
        return feeLines.isEmpty() || spreadByTheBill ? Money.ZERO : new Money(lack);
    }

    /** Rounds the running total, so that the months add up to the fee. */
    private Money spreadOver(Window window) {
        return before(window.end()).minus(before(window.start()));
    }

    private Money before(Instant moment) {
        Window past = Window.between(Instants.earlier(hours.get(0).start(), moment), moment);
        BigDecimal all = Hours.seconds(Window.totalLength(hours));
        return all.signum() == 0
                ? Money.ZERO
                : Money.ofRatio(onBills.multiply(Hours.seconds(Window.totalLength(past.intersect(hours)))), all);
    }

    /** Takes the planned fee out of its month, and puts each billed one in its own. */
    List<Difference> differences(Window period) {
        List<Difference> differences = new ArrayList<>();
        PlannedCost like = plannedFees.isEmpty() ? null : plannedFees.get(0);
        for (PlannedCost fee : replaced()) {
            differences.add(new Difference(
                    Difference.Kind.FEE,
                    item,
                    "",
                    provider,
                    fee.month(),
                    fee,
                    fee.during(),
                    period,
                    new Change(fee.billed().whole().known(), Money.ZERO),
                    Change.NONE));
        }
        for (MatchedLine fee : feeLines) {
            Instant at = ItemMonth.invoiced(fee, coverage.zone(provider)).start();
            differences.add(new Difference(
                    Difference.Kind.FEE,
                    item,
                    "",
                    provider,
                    fee.bill().month(),
                    like,
                    new Window(at, at),
                    period,
                    Change.unplanned(new Money(amountOf(fee.line()))),
                    Change.NONE));
        }
        return differences;
    }
}
