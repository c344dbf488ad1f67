package gpuplan.cli;

import gpuplan.cli.text.TextTable;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.matching.Actuals;
import gpuplan.engine.matching.BillTotal;
import gpuplan.engine.matching.ItemActual;
import gpuplan.engine.matching.MatchedBy;
import gpuplan.model.bills.Bill;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What {@code actuals} prints. The forecast is its known part beside {@code complete}. */
record ActualsReport(
        List<Invoice> bills,
        List<Item> items,
        Money unmatched,
        Money outside,
        Money spent,
        Money forecast,
        Money credits,
        boolean complete) {

    /** One bill. Its last three amounts add up to {@code billed}, or to {@code effective} where that is null. */
    record Invoice(
            String provider,
            String month,
            @Nullable Money billed,
            @Nullable Money effective,
            @Nullable Money gpuBilled,
            long rows,
            Instant through,
            String account,
            Bill.Status status,
            Money matched,
            Money unmatched,
            Money outside) {

        static Invoice of(BillTotal total) {
            Bill bill = total.bill();
            return new Invoice(
                    bill.id().provider(),
                    bill.id().month().toString(),
                    total.billed(),
                    total.effective(),
                    total.gpuBilled(),
                    bill.rows(),
                    bill.through(),
                    bill.id().account(),
                    bill.status(),
                    total.matched(),
                    total.unmatched(),
                    total.outside());
        }
    }

    /** One item over all months. {@code planned} and {@code variance} are null where the plan has no price. */
    record Item(
            String id,
            @Nullable Money planned,
            Money actual,
            @Nullable Money variance,
            @Nullable MatchedBy matchedBy,
            boolean feeAssumed) {

        static Item of(List<ItemActual> months) {
            return new Item(
                    months.get(0).item(),
                    Total.sum(months, ItemActual::planned).ifComplete(),
                    months.stream().map(ItemActual::actual).reduce(Money.ZERO, Money::plus),
                    Total.sum(months, ItemActual::variance).ifComplete(),
                    months.stream()
                            .map(ItemActual::matchedBy)
                            .filter(Objects::nonNull)
                            .max(Comparator.naturalOrder())
                            .orElse(null),
                    months.stream().anyMatch(ItemActual::feeAssumed));
        }
    }

    static ActualsReport of(Evaluation evaluation) {
        Actuals actuals = evaluation.ledger().actuals();
        Total forecast = evaluation.totals().expensed();
        return new ActualsReport(
                actuals.bills().stream().map(Invoice::of).toList(),
                actuals.items().stream()
                        .collect(Collectors.groupingBy(ItemActual::item, LinkedHashMap::new, Collectors.toList()))
                        .values()
                        .stream()
                        .map(Item::of)
                        .toList(),
                actuals.unmatched(),
                actuals.outside(),
                actuals.spent(),
                forecast.known(),
                actuals.credits(),
                forecast.complete());
    }

    String text(Evaluation evaluation) {
        if (bills.isEmpty()) {
            return "No bills are kept for this plan. Name billing files after the plan, with --keep to store them.\n";
        }
        String period = evaluation.plan().period().noun(evaluation.zone());
        return (evaluation.ledger().actuals().months().isEmpty()
                        ? "None of these bills is for the plan's " + period + ".\n"
                        : totals(evaluation, period))
                + "\n" + bills(evaluation);
    }

    private String totals(Evaluation evaluation, String period) {
        TextTable table = new TextTable(1);
        table.row("Spent on these bills", spent.exact());
        table.row("  of which matches no item", unmatched.exact());
        if (credits.signum() != 0) {
            table.row("  after credits of", credits.exact());
        }
        table.row("Forecast for the " + period, evaluation.totals().expensed().exact());
        evaluation
                .totals()
                .budgetLeft()
                .ifPresent(left -> table.row(
                        complete
                                ? "Budget left"
                                : "Budget left, "
                                        + evaluation.totals().hedgeOfLeft().strip(),
                        left.exact()));
        table.row("Outside the plan, in no other figure", outside.exact());
        return table.toString();
    }

    private String bills(Evaluation evaluation) {
        TextTable table = new TextTable(2, 3, 4, 5, 6, 7);
        table.row("Bill", "Through", "Rows", "Billed", "Matched", "Unmatched", "Outside", "Effective");
        StringBuilder notes = new StringBuilder();
        for (BillTotal total : evaluation.ledger().actuals().bills()) {
            String title = titleOf(evaluation, total.bill());
            table.row(
                    title,
                    Dates.dayAndTime(total.bill().through(), ZoneOffset.UTC),
                    Words.number(total.bill().rows()),
                    Total.of(total.billed()).exact(),
                    total.matched().exact(),
                    total.unmatched().exact(),
                    total.outside().exact(),
                    Total.of(total.effective()).exact());
            if (!total.tellsGpus()) {
                notes.append("\n")
                        .append(TextTable.printable(title))
                        .append(" cannot tell GPUs from the rest, so the plan's figures stand for that month.\n");
            }
        }
        return table + notes.toString();
    }

    private static String titleOf(Evaluation evaluation, Bill bill) {
        String provider = bill.id().provider();
        YearMonth month = bill.id().month();
        return evaluation.inputs().rules().providerLabel(provider)
                + (bill.id().account().isEmpty() ? "" : " " + bill.id().account()) + ", " + Dates.month(month);
    }
}
