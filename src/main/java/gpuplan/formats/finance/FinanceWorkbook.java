package gpuplan.formats.finance;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.evaluation.Dimension;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Exposure;
import gpuplan.engine.evaluation.Summary;
import gpuplan.engine.versions.Diff;
import gpuplan.formats.finance.Tab.Column;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Rulebook;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The finance workbook, as XLSX. Its totals are formulas, stored with the planner's own results. */
public final class FinanceWorkbook {
    private FinanceWorkbook() {}

    public static byte[] write(Report report) {
        Book book = new Book(report.actualOrPlanned());
        Tab summary = SummaryTab.addTo(book);
        byMonth(book, report, "Billed", Summary.Cell::billed, Summary.Cell::billedInPeriod);
        byMonth(book, report, "Expensed", Summary.Cell::expensed, Summary.Cell::expensedInPeriod);
        int nonRefundable = commitments(book, report);
        changes(book, report);
        BasisTabs.assumptions(book, report);
        BasisTabs.prices(book, report);
        ledger(book, report);
        WorkloadsTab.write(book, report);
        DealsTab.write(book, report);
        ActualsTabs.write(book, report);
        AccountingTabs.write(book, report);
        RiskTab.write(book, report);
        // In the order of the headline figures: the ledger's two columns for the period, and the two totals of
        // Commitments.
        SummaryTab.write(
                summary,
                report,
                List.of(
                        "SUM(Ledger!S:S)",
                        "SUM(Ledger!R:R)",
                        "N(Commitments!H" + nonRefundable + ")",
                        "N(Commitments!I" + nonRefundable + ")"));
        return book.finish();
    }

    private static void byMonth(
            Book book,
            Report report,
            String name,
            Function<Summary.Cell, Total> whole,
            Function<Summary.Cell, Total> inPeriod) {
        Summary summary = report.summary();
        List<YearMonth> months = summary.months();
        Tab tab = book.add(name, Lists.concat(List.of(30), Collections.nCopies(months.size() + 2, 20)));
        tab.title(
                name + " by month and "
                        + Words.uncapitalized(summary.dimension().label()) + report.afterCredits(),
                report.subtitle());
        tab.skip();
        tab.header(Lists.<Object>concat(
                List.of(summary.dimension().label(), ">In the " + report.period(), ">All months"), months));
        tab.pinHeader(1);
        String allMonths = "SUM(D#:" + Tab.letters(months.size() + 2) + "#)";
        for (String key : summary.keys()) {
            Summary.Cell all = summary.cell(key, null);
            tab.row(Stream.concat(
                            Stream.of(
                                    report.nameOf(key),
                                    inPeriod.apply(all),
                                    Amount.of(whole.apply(all)).from(allMonths)),
                            months.stream().map(month -> whole.apply(summary.cell(key, month))))
                    .toArray());
        }
        Summary.Cell all = report.everything();
        tab.total(Stream.concat(
                        Stream.of("Total", inPeriod.apply(all), whole.apply(all)),
                        months.stream().map(month -> whole.apply(summary.cell(null, month))))
                .toArray());
        if (report.hasCredits()) {
            Summary.Cell before = summary.beforeCredits(null, null);
            tab.row(Stream.concat(
                            Stream.of(
                                    Report.BEFORE_CREDITS,
                                    inPeriod.apply(before),
                                    Amount.of(whole.apply(before)
                                                    .plus(report.evaluation()
                                                            .ledger()
                                                            .beyondItsRows()))
                                            .from(allMonths)),
                            months.stream().map(month -> whole.apply(summary.beforeCredits(null, month))))
                    .toArray());
        }
        tab.skip();
        tab.warning(report.caveat());
    }

    /** Returns the number of the row of totals. */
    private static int commitments(Book book, Report report) {
        Exposure exposure = report.exposure();
        List<Column<Exposure.Purchase>> columns = List.of(
                new Column<>("Item", 30, Exposure.Purchase::title),
                new Column<>("What is bought", 42, purchase -> purchase.option().title() + "\n" + purchase.size()),
                new Column<>("Status", 11, purchase -> purchase.status().label()),
                new Column<>("Cost center", 14, purchase -> purchase.item().costCenter()),
                new Column<>("Starts", 20, purchase -> local(purchase.term().start(), report)),
                new Column<>("Ends", 20, purchase -> endOf(purchase, report)),
                new Column<>(">Whole cost", 19, Exposure.Purchase::cost),
                new Column<>(">" + Report.NON_REFUNDABLE_TODAY, 19, Exposure.Purchase::today),
                new Column<>(">" + Report.NON_REFUNDABLE_ONCE_BOOKED, 19, Exposure.Purchase::onceBooked),
                new Column<>("Free to cancel until", 20, purchase -> local(purchase.freeToCancelUntil(), report)),
                new Column<>("Provider's reference", 26, Exposure.Purchase::reference),
                new Column<>(
                        Report.PURCHASE_ORDER, 18, purchase -> purchase.item().purchaseOrder()),
                new Column<>(
                        Report.LEDGER_ACCOUNT, 18, purchase -> purchase.item().ledgerAccount()));
        Tab tab = book.addFitting("Commitments", columns);
        tab.title(
                "Reservations and commitments",
                report.subtitle() + " · times in " + report.zone().getId());
        tab.skip();
        tab.table(columns, exposure.purchases());
        Total spent = exposure.spentAsItRanToday();
        if (spent.known().signum() != 0) {
            Total onceBooked = exposure.spentAsItRanOnceBooked();
            tab.row(
                    Report.SPENT_AS_IT_RAN,
                    "Runs, tokens and other costs",
                    "",
                    "",
                    "",
                    "",
                    "",
                    spent,
                    onceBooked,
                    "",
                    "",
                    "",
                    "");
        }
        exposure.shortfalls().forEach(owed -> adjustment(tab, owed, "The shortfall if nothing avoidable ran"));
        exposure.credits().forEach(paid -> adjustment(tab, paid, "What this credit pays of the rows above"));
        tab.total("Total", "", "", "", "", "", "", exposure.today(), exposure.onceBooked(), "", "", "", "");
        int totals = tab.lastRow();
        tab.skip();
        tab.note(
                "Whole costs are not added up: a commitment's includes the use that it covers. An open-ended reservation is costed to the end of the "
                        + report.period() + ".");
        return totals;
    }

    private static void adjustment(Tab tab, Exposure.Adjustment line, String meaning) {
        tab.row(
                line.item().title(),
                meaning,
                "",
                line.item().costCenter(),
                "",
                "",
                "",
                line.today(),
                line.onceBooked(),
                "",
                "",
                "",
                "");
    }

    private static @Nullable Object endOf(Exposure.Purchase purchase, Report report) {
        boolean openEnded = purchase.item() instanceof Reservation reservation && reservation.end() == null;
        return openEnded ? "Open-ended" : local(purchase.term().end(), report);
    }

    private static @Nullable LocalDateTime local(@Nullable Instant time, Report report) {
        return time == null ? null : LocalDateTime.ofInstant(time, report.zone());
    }

    private static void changes(Book book, Report report) {
        Tab tab = book.add("Since the baseline", List.of(36, 56, 26, 24, 24));
        tab.title("Change since the baseline" + report.afterCredits(), report.subtitle());
        tab.skip();
        Report.Drift drift = report.drift().orElse(null);
        if (drift == null) {
            tab.note("No version of this plan has been frozen as approved, so there is nothing to compare it with.");
            return;
        }
        Diff diff = drift.diff();
        tab.header(List.of(
                "Change",
                "Details",
                ">Expensed in the " + report.period(),
                ">Billed in the " + report.period(),
                ">" + Report.NON_REFUNDABLE_TODAY));
        tab.pinHeader(0);
        String frozen = "As frozen on "
                + Dates.full(LocalDate.ofInstant(drift.baseline().frozenAt(), report.zone()));
        tab.total(cellsOf(
                drift.baseline().name(),
                frozen + Report.inBrackets(Diff.beforeCredits(diff.before(), Total::exact)),
                diff.before(),
                Amount::of));
        int before = tab.lastRow();
        diff.changes()
                .forEach(change -> tab.row(cellsOf(change.title(), change.details(), change.effect(), Amount::change)));
        tab.total(cellsOf(
                "The plan now",
                Words.capitalized(Diff.beforeCredits(diff.after(), Total::exact)),
                diff.after(),
                amount -> amount));
        String whole = "N(@" + tab.lastRow() + ")-N(@" + before + ")";
        tab.row(cellsOf(
                "Whole change",
                Words.count(diff.changes().size(), "change")
                        + Report.inBrackets(Diff.beforeCredits(diff.whole(), Total::signed)),
                diff.whole(),
                amount -> Amount.change(amount).from(whole)));
        tab.skip();
        tab.note("The changes are made in this order, each on top of those above it, so they add up exactly.");
    }

    private static Object[] cellsOf(
            String name, String details, Baseline.Figures figures, Function<Total, Object> shown) {
        Stream<Total> amounts = Stream.of(figures.expensed(), figures.billed(), figures.committed());
        return Stream.concat(Stream.of(name, details), amounts.map(shown)).toArray();
    }

    /** A bare table from the first cell, so that it filters and pivots. */
    private static void ledger(Book book, Report report) {
        Evaluation evaluation = report.evaluation();
        Ledger ledger = evaluation.ledger();
        Rulebook rules = report.rules();
        UnaryOperator<String> title = id -> id.isEmpty() ? "" : evaluation.titleOf(id);
        UnaryOperator<String> cloud = id -> id.isEmpty() ? "" : Dimension.CLOUD.nameOf(id, rules);
        UnaryOperator<String> option =
                id -> rules.find(id).map(BuyingOption::title).orElse("");
        UnaryOperator<String> status =
                id -> Keyword.find(Status.class, id).map(Status::label).orElse(Words.capitalized(id));
        List<Column<LedgerRow>> columns = List.of(
                new Column<>("Month", 12, LedgerRow::month),
                new Column<>("Fiscal quarter", 14, row -> report.plan().fiscalQuarter(row.month())),
                new Column<>("Cost center", 18, row -> row.key().costCenter()),
                new Column<>("Team", 18, row -> row.key().team()),
                new Column<>("Workload", 32, row -> title.apply(row.key().workload())),
                new Column<>("Item", 34, row -> evaluation.titleOf(row.key().item())),
                new Column<>("Cloud", 14, row -> cloud.apply(row.key().cloud())),
                new Column<>("Region", 18, row -> row.key().offering().region()),
                new Column<>(
                        "Option", 32, row -> option.apply(row.key().offering().option())),
                new Column<>("Machine", 32, row -> row.key().offering().machine()),
                new Column<>("Status", 12, row -> status.apply(row.key().status())),
                new Column<>("Charge", 12, row -> row.key().charge().label()),
                new Column<>(">GPU-hours", 15, row -> Tab.number(row.gpuHours(), "#,##0.00")),
                new Column<>(">Rate per node-hour", 15, row -> Tab.rate(row.rate())),
                new Column<>(
                        "Price date",
                        15,
                        row -> row.price() == null ? null : row.price().asOf()),
                new Column<>(">Billed", 18, LedgerRow::billedTotal),
                new Column<>(">Expensed", 18, LedgerRow::expensedTotal),
                new Column<>(">Billed in the " + report.period(), 18, ledger::billedInPeriod),
                new Column<>(">Expensed in the " + report.period(), 18, ledger::expensedInPeriod),
                new Column<>("Arithmetic", 100, LedgerRow::arithmetic),
                new Column<>("Commitment", 30, row -> title.apply(ledger.commitmentOf(row))),
                new Column<>(Report.PURCHASE_ORDER, 18, report.coding()::purchaseOrder),
                new Column<>(Report.LEDGER_ACCOUNT, 18, report.coding()::ledgerAccount),
                new Column<>(
                        "Actual through",
                        15,
                        row -> report.actualTime().through(row).orElse(null)));
        Tab tab = book.addFitting("Ledger", columns);
        tab.table(columns, ledger.rows());
        tab.filter();
    }
}
