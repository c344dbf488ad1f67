package gpuplan.engine.variance;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.ClosedMonths;
import gpuplan.engine.billing.Ledger;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.matching.Actuals;
import gpuplan.engine.matching.BillTotal;
import gpuplan.engine.matching.Comparison.CreditBurnt;
import gpuplan.engine.matching.ItemActual;
import gpuplan.engine.matching.MatchedBy;
import gpuplan.engine.matching.ProviderMonth;
import gpuplan.model.bills.Bill;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Closing;
import gpuplan.model.plan.FrozenRow;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A month's figures as closing it would freeze them. */
public record MonthEnd(Evaluation evaluation, YearMonth month) {
    private static final int MOST_NAMED = 3;

    /** By the plan's own clock. The last month of a period that ends within it is over when the period is. */
    public boolean hasEnded() {
        return !evaluation.now().isBefore(timeIn(evaluation.zone()).end());
    }

    private Window timeIn(ZoneId zone) {
        return Window.of(month, zone).intersect(evaluation.plan().period().in(zone));
    }

    public Total expensed() {
        return new Costs(rows()).total();
    }

    private List<FrozenRow> rows() {
        Ledger ledger = evaluation.ledger();
        return new ClosedMonths(ledger, evaluation.inputs()).frozen(ledger.rows(), month);
    }

    public Closing closing() {
        ActualCosts bills = new ActualCosts(evaluation);
        Baseline baseline = VarianceScope.latestOf(evaluation.plan());
        List<FrozenRow> actual = bills.in(month);
        return new Closing(
                month,
                evaluation.now(),
                expensed(),
                null,
                "",
                baseline == null ? "" : baseline.name(),
                bills.covered(month),
                rows(),
                new ApprovedCosts(evaluation, baseline).in(month, bills.covered(month), actual),
                withCreditsBurnt(actual, bills.covered(month)),
                evaluation.plan().sharedCosts(),
                extraHours());
    }

    /** Credits also pay for what is outside the plan. All that came off their balances is then kept as the row's billed amount. */
    private List<FrozenRow> withCreditsBurnt(List<FrozenRow> actual, List<Closing.Covered> covered) {
        List<FrozenRow> rows = new ArrayList<>(actual);
        for (CreditBurnt burnt : evaluation.ledger().creditsBurnt()) {
            FrozenRow row = FrozenRow.builder("", Charge.CREDIT.id())
                    .cloud(burnt.provider())
                    .build();
            Total all = Total.of(Money.ZERO.minus(burnt.amount()));
            Total onItems = Total.sum(
                    Lists.without(actual, each -> !each.withoutAmounts().equals(row)), FrozenRow::expensed);
            if (!all.equals(onItems)
                    && covered.stream()
                            .anyMatch(time -> time.provider().equals(burnt.provider())
                                    && time.item().isEmpty()
                                    && time.window().overlaps(burnt.during()))) {
                rows.add(row.withBilled(all));
            }
        }
        return FrozenRow.summed(rows);
    }

    /** A ledger row from bills has money and no hours. These rows are what workloads' own runs were billed, less the hours planned. */
    public List<FrozenRow> extraHours() {
        List<FrozenRow> rows = new ArrayList<>();
        for (ItemActual actual : evaluation.ledger().actuals().items()) {
            BigDecimal billed = actual.gpuHours();
            BigDecimal planned = actual.plannedGpuHours();
            if (actual.month().equals(month) && billed != null && planned != null && billed.compareTo(planned) != 0) {
                evaluation
                        .plan()
                        .workload(actual.item())
                        .ifPresent(work -> rows.add(FrozenRow.builder(work.id(), Charge.ACTUAL.id())
                                .team(work.team())
                                .costCenter(work.costCenter())
                                .gpuHours(ActualCosts.rounded(billed.subtract(planned)))
                                .build()));
            }
        }
        return rows;
    }

    /** What is doubtful about the figures, each as a sentence. */
    public List<String> doubts() {
        Reasons names = new Reasons(evaluation, false);
        Actuals actuals = evaluation.ledger().actuals();
        List<String> doubts = new ArrayList<>(missingBills(names));
        actuals.bills().stream()
                .map(BillTotal::bill)
                .filter(bill -> bill.id().month().equals(month) && bill.status() == Bill.Status.MAY_CHANGE)
                .map(bill -> "The bill from " + names.providerOf(bill.id().provider()) + " may still change.")
                .distinct()
                .forEach(doubts::add);
        Money unmatched = actuals.months().stream()
                .filter(billed -> billed.month().equals(month))
                .map(ProviderMonth::unmatched)
                .reduce(Money.ZERO, Money::plus);
        if (unmatched.signum() != 0) {
            doubts.add(unmatched.exact() + " of GPU spend matches no item.");
        }
        name(doubts, names, itemsThat(item -> item.matchedBy() == MatchedBy.GUESS), "Matched only by a guess");
        name(doubts, names, itemsThat(ItemActual::feeAssumed), "On no bill, so the plan's fee stands");
        name(
                doubts,
                names,
                itemsThat(item -> item.matchedBy() == null
                        && item.actual().signum() == 0
                        && !item.planned().equals(Total.ZERO)),
                "Planned but on no bill, so closed at nothing");
        name(
                doubts,
                names,
                new Costs(rows()).where(row -> !row.expensed().complete()).each(FrozenRow::item),
                "Without a price, so the total is incomplete");
        return doubts;
    }

    private List<String> itemsThat(Predicate<ItemActual> holds) {
        return evaluation.ledger().actuals().items().stream()
                .filter(item -> item.month().equals(month) && holds.test(item))
                .map(ItemActual::item)
                .distinct()
                .toList();
    }

    private static void name(List<String> doubts, Reasons names, List<String> items, String doubt) {
        if (!items.isEmpty()) {
            doubts.add(doubt + ": "
                    + Words.someOf(items.stream().map(names::titleOf).toList(), MOST_NAMED) + ".");
        }
    }

    /** Own capacity sends no bill, so it lacks none. */
    private List<String> missingBills(Reasons names) {
        ActualCosts bills = new ActualCosts(evaluation);
        List<Closing.Covered> covered = bills.covered(month);
        Costs unbilled = new Costs(new ApprovedCosts(evaluation, null).in(month, covered, bills.in(month)))
                .unbilled()
                .where(row -> !row.isEmpty() && !row.charge().equals(Charge.CREDIT.id()));
        List<String> doubts = new ArrayList<>();
        unbilled.by(FrozenRow::cloud)
                .forEach((cloud, costs) -> evaluation
                        .inputs()
                        .rules()
                        .findProvider(cloud)
                        .filter(provider -> !provider.isOwn())
                        .ifPresent(provider -> {
                            ZoneId zone = provider.billingZone();
                            Window billed = covered.stream()
                                    .filter(time -> time.provider().equals(cloud)
                                            && time.item().isEmpty())
                                    .map(Closing.Covered::window)
                                    .findFirst()
                                    .orElse(null);
                            String stands = ", so the plan's " + costs.total().exact() + " stands";
                            if (billed == null) {
                                doubts.add(
                                        "No bill tells the GPU spend with " + names.providerOf(cloud) + stands + ".");
                            } else if (billed.start().isAfter(timeIn(zone).start())) {
                                doubts.add("The bill from " + names.providerOf(cloud) + " begins on "
                                        + Dates.day(billed.start(), zone) + stands + " for the rest.");
                            } else if (billed.end().isBefore(timeIn(zone).end())) {
                                doubts.add("The bill from " + names.providerOf(cloud) + " ends on "
                                        + Dates.lastDay(billed.end(), zone) + stands + " for the rest.");
                            } else {
                                name(
                                        doubts,
                                        names,
                                        costs.each(FrozenRow::item),
                                        "The bill from " + names.providerOf(cloud) + " cannot tell of some costs"
                                                + stands);
                            }
                        }));
        return doubts;
    }
}
