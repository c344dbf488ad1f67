package gpuplan.formats.finance;

import gpuplan.engine.evaluation.Dimension;
import gpuplan.engine.matching.Actuals;
import gpuplan.engine.matching.BillTotal;
import gpuplan.engine.variance.Cause;
import gpuplan.engine.variance.ItemVariance;
import gpuplan.engine.variance.Variance;
import gpuplan.formats.finance.Tab.Column;
import gpuplan.model.bills.Bill;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Closing;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sheets of what happened. A plan with no bill and no closing has neither. They hold sums, and no bill's rows. */
final class ActualsTabs {
    private ActualsTabs() {}

    static void write(Book book, Report report) {
        Actuals actuals = report.evaluation().ledger().actuals();
        if (actuals.bills().isEmpty() && report.plan().closings().isEmpty()) {
            return;
        }
        Tab tab = book.add("Actuals", List.of(30, 18, 14, 16, 20, 20, 20, 20, 12, 34));
        tab.title("Actuals, bills and closed months", report.subtitle());
        tab.warning(report.caveat());
        forecast(tab, report, actuals);
        bills(tab, report, actuals.bills());
        closings(tab, report);
        variance(book, report);
    }

    private static void forecast(Tab tab, Report report, Actuals actuals) {
        Money spent = report.totals().spent();
        if (spent == null) {
            return;
        }
        Total forecast = report.totals().expensed();
        tab.section("In the " + report.period());
        tab.explained(
                "Spent", spent, "What the bills expense on the plan's items and on unmatched GPUs, less credits.");
        int row = tab.lastRow();
        tab.explained(
                "Still as planned", forecast.minus(Total.of(spent)), "What the plan expenses where no bill covers it.");
        tab.explained(
                "Forecast",
                Amount.of(forecast).from("SUM(B" + row + ":B" + tab.lastRow() + ")"),
                "The expense that the other sheets show.");
        if (actuals.months().isEmpty()) {
            // Closed months record what was spent, but only their bills tell the rest.
            return;
        }
        tab.explained(
                "Unmatched", actuals.unmatched(), "Spend on GPUs that matches no item of the plan, before credits.");
        tab.explained(
                "Outside the plan", actuals.outside(), "Storage, network, other machines and tax. In no other figure.");
    }

    private static void bills(Tab tab, Report report, List<BillTotal> bills) {
        tab.section("Bills");
        if (bills.isEmpty()) {
            tab.note("No bill came with this plan. Closed months keep the figures with which they were closed.");
            return;
        }
        tab.header(List.of(
                "Provider and account",
                "Status",
                "Invoice month",
                "Usage through",
                ">Matched",
                ">Unmatched",
                ">Outside the plan",
                ">Total",
                ">Rows",
                "Read from"));
        for (BillTotal sums : bills) {
            Bill bill = sums.bill();
            String provider = bill.id().provider();
            ZoneId zone = report.evaluation().inputs().billingZone(provider);
            tab.row(
                    Dimension.CLOUD.nameOf(provider, report.rules())
                            + Report.inBrackets(bill.id().account()),
                    bill.status().label(),
                    bill.id().month(),
                    LocalDate.ofInstant(bill.through().minusNanos(1), zone),
                    sums.matched(),
                    sums.unmatched(),
                    sums.outside(),
                    Amount.of(sums.total()).from("SUM(E#:G#)"),
                    Tab.number(BigDecimal.valueOf(bill.rows()), "#,##0"),
                    sourceOf(sums));
        }
        tab.total(
                "Total",
                "",
                "",
                "",
                sum(bills, BillTotal::matched),
                sum(bills, BillTotal::unmatched),
                sum(bills, BillTotal::outside),
                sum(bills, BillTotal::total),
                "",
                "");
        tab.note(
                "These are whole invoices, whatever the " + report.period()
                        + ". Their parts are after credits. A prepaid fee counts here when it is billed, and in what is spent as its hours pass.");
    }

    private static Total sum(List<BillTotal> bills, Function<BillTotal, Money> amount) {
        return Total.sum(bills, amount.andThen(Total::of));
    }

    private static String sourceOf(BillTotal sums) {
        Bill bill = sums.bill();
        List<String> files = bill.files();
        return (files.isEmpty()
                        ? "A typed invoice"
                        : files.size() == 1 ? files.get(0) : Words.count(files.size(), "file"))
                + (bill.currency().equals(Money.CURRENCY)
                        ? ""
                        : ". In " + bill.currency() + ", at $"
                                + bill.dollarsPerUnit().toPlainString())
                + (sums.billed() == null ? ". Amortised cost only" : "")
                + (sums.tellsGpus() ? "" : ". It cannot tell GPUs from the rest");
    }

    private static void closings(Tab tab, Report report) {
        tab.section("Closed months");
        List<Closing> closings = report.plan().closings();
        if (closings.isEmpty()) {
            tab.note("No month has been closed, so any of these figures may still change.");
            return;
        }
        tab.header(List.of("Month", "Status", "Closed on", "Reopened on", ">Expensed at the close"));
        for (Closing closing : closings) {
            Instant reopened = closing.reopenedAt();
            tab.row(
                    closing.month(),
                    closing.stands() ? "Closed" : "Reopened",
                    LocalDate.ofInstant(closing.closedAt(), report.zone()),
                    reopened == null ? null : LocalDate.ofInstant(reopened, report.zone()),
                    closing.expensed());
            tab.note(closing.stands() ? "" : "Reason for reopening: " + closing.reason());
        }
        tab.note("A closed month is frozen. What a later bill changes in it is an adjustment in the first open month.");
    }

    private static void variance(Book book, Report report) {
        Variance period = Variance.of(report.evaluation(), null, null);
        List<Variance> months = report.plan().months().stream()
                .map(month -> Variance.of(report.evaluation(), month, null))
                .filter(month -> !month.items().isEmpty())
                .toList();
        // A period with one month of actuals would only repeat that month.
        List<Variance> shown = months.size() == 1 && months.get(0).items().equals(period.items())
                ? months
                : Lists.concat(List.of(period), months);
        List<Cause> causes = shown.stream()
                .flatMap(variance -> variance.items().stream())
                .flatMap(item -> Stream.concat(period.parts().keySet().stream(), item.parts().keySet().stream()))
                .distinct()
                .sorted()
                .toList();
        Tab tab = book.addFitting("Variance", columns(period, causes));
        tab.title("Variance: from " + Words.uncapitalized(period.startLabel()) + " to actual", report.subtitle());
        for (Variance variance : shown) {
            tab.section(variance.headline());
            if (!variance.items().isEmpty()) {
                List<Column<ItemVariance>> columns = columns(variance, causes);
                tab.list(columns, variance.items());
                tab.total(Stream.<List<?>>of(
                                List.of("Total", variance.approved()),
                                causes.stream()
                                        .map(cause -> Amount.change(
                                                        Total.sum(variance.items(), item -> Total.of(item.part(cause))))
                                                .from(tab.sumOfColumn()))
                                        .toList(),
                                List.of(
                                        variance.actual(),
                                        Amount.change(variance.difference()).from(tab.sumOfColumn()),
                                        "",
                                        "",
                                        ""))
                        .flatMap(List::stream)
                        .toArray());
            }
            variance.notes().forEach(tab::note);
        }
    }

    private static List<Column<ItemVariance>> columns(Variance variance, List<Cause> causes) {
        List<Column<ItemVariance>> columns = new ArrayList<>();
        columns.add(new Column<>("Item", 30, ItemVariance::title));
        columns.add(new Column<>(">" + variance.startLabel(), 18, ItemVariance::approved));
        causes.forEach(cause -> columns.add(new Column<>(">" + cause.label(), 16, item -> part(item, cause))));
        String lastCause = Tab.letters(columns.size() - 1);
        String actual = Tab.letters(columns.size());
        columns.add(new Column<>(">Actual", 18, item -> Amount.of(item.actual()).from("SUM(B#:" + lastCause + "#)")));
        columns.add(new Column<>(
                ">Difference", 17, item -> Amount.change(item.difference()).from("N(" + actual + "#)-N(B#)")));
        columns.add(new Column<>(">GPU-hours billed", 13, item -> Tab.number(item.gpuHours(), "#,##0")));
        columns.add(new Column<>("Matched by", 18, ItemVariance::matchedBy));
        columns.add(new Column<>("Why", 56, item -> item.isAsPlanned() ? "As planned" : item.reason()));
        return columns;
    }

    private static @Nullable Amount part(ItemVariance item, Cause cause) {
        return item.part(cause).signum() == 0 ? null : Amount.change(Total.of(item.part(cause)));
    }
}
