package gpuplan.cli;

import gpuplan.cli.text.TextTable;
import gpuplan.engine.variance.Cause;
import gpuplan.engine.variance.ItemVariance;
import gpuplan.engine.variance.Variance;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A variance as the command line prints it. The components are its JSON fields. */
record VarianceReport(
        @Nullable String month,
        @Nullable String baseline,
        Money approved,
        Money actual,
        Money difference,
        boolean complete,
        Map<String, Money> parts,
        List<Item> items,
        List<String> notes) {

    record Item(
            @Nullable String id,
            String title,
            Money approved,
            Money actual,
            Money difference,
            boolean complete,
            Map<String, Money> parts,
            @Nullable BigDecimal gpuHours,
            String matchedBy,
            String reason) {
        static Item of(ItemVariance item) {
            return new Item(
                    item.isUnmatched() ? null : item.id(),
                    item.title(),
                    item.approved().known(),
                    item.actual().known(),
                    item.difference().known(),
                    item.difference().complete(),
                    byId(item.parts()),
                    item.gpuHours(),
                    item.matchedBy(),
                    item.reason());
        }
    }

    static VarianceReport of(Variance variance) {
        return new VarianceReport(
                variance.month() == null ? null : variance.month().toString(),
                variance.baseline().isEmpty() ? null : variance.baseline(),
                variance.approved().known(),
                variance.actual().known(),
                variance.difference().known(),
                variance.difference().complete(),
                byId(variance.parts()),
                variance.items().stream().map(Item::of).toList(),
                variance.notes());
    }

    private static Map<String, Money> byId(Map<Cause, Money> parts) {
        Map<String, Money> byId = new LinkedHashMap<>();
        parts.forEach((cause, amount) -> byId.put(cause.id(), amount));
        return byId;
    }

    static String text(Variance variance) {
        if (variance.items().isEmpty()) {
            return variance.headline() + ".\n";
        }
        TextTable steps = new TextTable(1);
        steps.row(
                variance.startLabel() + (variance.baseline().isEmpty() ? "" : " (" + variance.baseline() + ")"),
                variance.approved().exact());
        variance.parts()
                .forEach((cause, amount) ->
                        steps.row("  " + cause.label(), Total.of(amount).signed()));
        steps.row("Actual", variance.actual().exact());
        TextTable items = new TextTable(2, 3, 4, 5);
        items.row("Item", "Matched by", variance.startLabel(), "Actual", "Difference", "GPU-hours", "Why");
        Stream.concat(variance.differing().stream(), variance.asPlanned().stream())
                .forEach(item -> items.row(
                        item.title(),
                        item.matchedBy(),
                        item.approved().exact(),
                        item.actual().exact(),
                        item.difference().signed(),
                        item.gpuHours() == null ? "" : Words.number(item.gpuHours(), 0),
                        item.reason()));
        return variance.headline() + ".\n\n" + steps + "\n" + items
                + TextTable.printable(
                        variance.notes().stream().map(note -> "\n" + note).collect(Collectors.joining()))
                + (variance.notes().isEmpty() ? "" : "\n");
    }
}
