package gpuplan.engine.billing;

import gpuplan.engine.billing.PeriodSplit.Side;
import gpuplan.engine.matching.Actuals;
import gpuplan.engine.matching.Comparison;
import gpuplan.engine.matching.Difference;
import gpuplan.engine.matching.PlannedCost;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.basics.Item;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Credit;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows that bills add to a plan's ledger, which make its sums the actuals so far and the plan from there. */
final class ForecastRows {
    private static final Offering NO_OFFERING = new Offering("", "", "");

    private final Ledger ledger;
    private final Plan plan;
    private final List<LedgerRow> planned;
    private final IdentityHashMap<LedgerRow, Integer> positions = new IdentityHashMap<>();
    private final IdentityHashMap<LedgerRow, Money> replacedExpense = new IdentityHashMap<>();
    private final Comparison comparison;
    private final List<LedgerRow> rows = new ArrayList<>();

    private record Key(YearMonth month, LedgerKey key, String commitment, Side side) {}

    /** {@code committed} is what the planned part had of committed money. */
    private record Sum(
            Difference.Change billed, Difference.Change expensed, Money committed, Window during, Window period) {
        Sum plus(Sum other) {
            boolean atOneMoment = during.isEmpty() && other.during.isEmpty();
            return new Sum(
                    billed.plus(other.billed),
                    expensed.plus(other.expensed),
                    committed.plus(other.committed),
                    atOneMoment ? other.during : during.span(other.during),
                    period);
        }
    }

    /** The ledger has its items and commitments, but no rows yet. */
    ForecastRows(Schedule schedule, Ledger ledger, List<LedgerRow> planned) {
        this.ledger = ledger;
        this.plan = schedule.plan();
        this.planned = planned;
        planned.forEach(row -> positions.put(row, positions.size()));
        comparison = Comparison.of(
                schedule,
                IntStream.range(0, planned.size()).mapToObj(this::costOf).toList());
        Map<Key, Sum> sums = new LinkedHashMap<>();
        for (Difference each : comparison.differences()) {
            PlannedCost like = each.like();
            if (like != null) {
                replacedExpense.merge(planned.get(like.row()), each.expensed().planned(), Money::plus);
            }

            Side side =
                    each.kind() == Difference.Kind.FEE ? Side.of(each.during().start(), each.period()) : Side.INSIDE;
            sums.merge(
                    new Key(each.month(), keyOf(each), each.commitment(), side),
                    new Sum(each.billed(), each.expensed(), committedOf(each), each.during(), each.period()),
                    Sum::plus);
        }
        sums.forEach((key, sum) -> {
            if (sum.billed().amount().signum() != 0
                    || sum.expensed().amount().signum() != 0
                    || !sum.committed().equals(sum.expensed().actual())) {
                rows.add(row(key, sum));
            }
        });
    }

    private PlannedCost costOf(int position) {
        LedgerRow row = planned.get(position);
        LedgerKey key = row.key();
        String commitment = ledger.commitmentOf(row);
        PlannedCost.Kind kind = switch (key.charge()) {
            case PURCHASE -> PlannedCost.Kind.FEE;
            case CREDIT -> PlannedCost.Kind.CREDIT;
            case USED, IDLE, UNPLANNED ->
                ledger.optionOf(row)
                                .filter(option -> option.purchaseModel().sellsTokens())
                                .isPresent()
                        ? PlannedCost.Kind.TOKENS
                        : PlannedCost.Kind.MACHINES;
            default -> commitment.equals(key.item()) ? PlannedCost.Kind.MACHINES : PlannedCost.Kind.BESIDE;
        };
        return new PlannedCost(
                position,
                kind,
                key.item(),
                key.workload(),
                commitment,
                key.cloud(),
                key.offering(),
                row.month(),
                row.during(),
                row.period(),
                new PlannedCost.Amount(row.billedTotal(), ledger.billedInPeriod(row)),
                new PlannedCost.Amount(row.expensedTotal(), ledger.expensedInPeriod(row)),
                row.gpuHours() == null ? null : row.gpuHoursInPeriod(),
                row::shareOfPeriodIn);
    }

    private LedgerKey keyOf(Difference each) {
        PlannedCost like = each.like();
        LedgerKey key = like != null ? planned.get(like.row()).key() : ownKey(each);
        return switch (each.kind()) {
            case COST -> key.charged(Charge.ACTUAL);
            case FEE -> key.charged(Charge.PURCHASE);
            case UNMATCHED -> key.charged(Charge.UNMATCHED);
            case CREDIT ->
                new LedgerKey(
                        key.costCenter(),
                        key.team(),
                        "",
                        creditOf(each),
                        each.provider(),
                        NO_OFFERING,
                        "",
                        Charge.CREDIT);
        };
    }

    /** For money that the plan has no row for in that month. */
    private LedgerKey ownKey(Difference each) {
        Item item = plan.item(each.item()).orElse(null);
        if (item == null) {
            return new LedgerKey("", "", "", "", each.provider(), NO_OFFERING, "", Charge.ACTUAL);
        }
        Optional<LedgerKey> other = ledger.find(item.id()).stream()
                .flatMap(cost -> cost.rows().stream())
                .map(LedgerRow::key)
                .filter(key -> key.cloud().equals(each.provider())
                        && !(item instanceof Workload || item instanceof TokenWorkload))
                .findFirst();
        return LedgerKey.of(
                item,
                item,
                each.provider(),
                other.map(LedgerKey::offering).orElse(NO_OFFERING),
                other.map(LedgerKey::status).orElse(""),
                Charge.ACTUAL);
    }

    /** The id of the plan's credit that expires soonest of those that could have paid; "" if the plan has none. */
    private String creditOf(Difference each) {
        return firstToPay(plan, each.provider(), each.during()).map(Credit::id).orElse("");
    }

    static Optional<Credit> firstToPay(Plan plan, String provider, Window during) {
        return plan.credits().stream()
                .filter(credit -> credit.cloud().is(provider)
                        && credit.validIn(plan.period()).overlaps(during))
                .min(Comparator.comparing(Credit::expires));
    }

    /** A row's earliest hours are its committed ones, and a booked commitment counts whole by itself. */
    private Money committedOf(Difference each) {
        PlannedCost like = each.like();
        Money replaced = each.expensed().planned();
        if (like == null
                || plan.item(like.commitment()).filter(Item::isLocked).isPresent()
                || planned.get(like.row()).key().charge() == Charge.SHORTFALL) {
            return replaced;
        }
        Money committed = planned.get(like.row()).committed().known();
        return committed.dollars().abs().compareTo(replaced.dollars().abs()) < 0 ? committed : replaced;
    }

    private LedgerRow row(Key key, Sum sum) {
        boolean onlyBilled = sum.expensed().equals(Difference.Change.NONE);
        Difference.Change change = onlyBilled ? sum.billed() : sum.expensed();
        String text = change.actual().exact()
                + (onlyBilled ? " invoiced" : " on the bills")
                + (change.planned().signum() == 0
                        ? ""
                        : " - " + change.planned().exact() + " in the plan");
        LedgerRow.Covered covered = ledger.commitment(key.commitment())
                .filter(use -> !key.commitment().equals(key.key().item()))
                .map(use -> new LedgerRow.Covered(use.commitment(), null))
                .orElse(null);
        return new LedgerRow(
                key.month(),
                key.key(),
                null,
                BigDecimal.ZERO,
                null,
                PeriodSplit.of(key.side(), sum.billed().amount()),
                PeriodSplit.of(key.side(), sum.expensed().amount()),
                Total.of(sum.expensed().actual().minus(sum.committed())),
                sum.during(),
                sum.period(),
                List.of(new Formula.Stated(text, change.amount())),
                BigDecimal.ONE,
                null,
                covered,
                Accrual.evenlyOver(sum.during()));
    }

    Actuals actuals() {
        return comparison.actuals();
    }

    List<LedgerRow> rows() {
        return rows;
    }

    boolean isPlanned(LedgerRow row) {
        return positions.containsKey(row);
    }

    /** The time in which bills replace what a planned row bills; null if there is none. */
    @Nullable
    Window billedIn(LedgerRow row) {
        Integer position = positions.get(row);
        return position == null ? null : comparison.replaced().billOf(position).orElse(null);
    }

    /** The part of a planned row's expense that bills replace. */
    Money expenseReplacedIn(LedgerRow row) {
        return replacedExpense.getOrDefault(row, Money.ZERO);
    }

    /** Whether a planned row has no price, and bills have replaced all of it. */
    boolean prices(LedgerRow row) {
        Integer position = positions.get(row);
        return position != null
                && (row.expensed() == null || row.billed() == null)
                && comparison
                        .replaced()
                        .expenseOf(position)
                        .filter(window -> window.span(row.during()).equals(window))
                        .isPresent();
    }

    /** The row itself, or with amounts of zero where bills give it a cost that the plan could not. */
    LedgerRow inForecast(LedgerRow row) {
        return !prices(row)
                ? row
                : new LedgerRow(
                        row.month(),
                        row.key(),
                        row.gpuHours(),
                        row.gpuHoursInPeriod(),
                        null,
                        PeriodSplit.ZERO,
                        PeriodSplit.ZERO,
                        Total.ZERO,
                        row.during(),
                        row.period(),
                        List.of(new Formula.Stated("No price in the plan; the bills give its cost", Money.ZERO)),
                        BigDecimal.ONE,
                        null,
                        row.covered(),
                        row.accrual());
    }

    List<Comparison.CreditBurnt> burnt() {
        return comparison.burnt();
    }
}
