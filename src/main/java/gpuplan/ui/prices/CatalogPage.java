package gpuplan.ui.prices;

import gpuplan.model.catalog.Machine;
import gpuplan.model.money.Money;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import java.util.List;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** Every list price with its date and basis, and a column for the user's own rate. */
final class CatalogPage extends VBox {
    private static final String FOOTNOTE = ", per node-hour, for Linux. Per GPU-hour is after your rate or discount."
            + " Held and future reservations pay the on-demand price."
            + " Derived: worked out from list prices. Estimated: assumed from another region or option.";

    CatalogPage(PlanContext context, PricesViewModel model, TextField search) {
        FieldTable<RateRow> table = Nodes.named("catalog", PriceFields.rateTable(context, model, columns(model)));
        table.setPlaceholder(
                Nodes.emptyState("Nothing matches", "Try fewer words, such as an accelerator and a region."));
        Label footnote = Nodes.paragraph("", "footnote");
        footnote.textProperty()
                .bind(Bindings.size(table.getItems()).map(count -> Words.count(count.longValue(), "price") + FOOTNOTE));
        getChildren().addAll(table, footnote);
        search.textProperty().addListener((text, before, query) -> table.filter(query, any -> true));
        context.draw(this, () -> table.setSubjects(model.catalogRates()));
    }

    private static List<Field<RateRow>> columns(PricesViewModel model) {
        Function<RateRow, String> gpus = row ->
                model.catalog().machine(row.offering()).map(Machine::contents).orElse("Unknown");
        Function<RateRow, String> perGpuHour = row ->
                model.perGpuHour(row).map(rate -> new Money(rate).exact()).orElse("Unknown");
        return List.of(
                PriceFields.option(model).width(164),
                PriceFields.machine(),
                Field.derived("GPUs", 132, gpus),
                PriceFields.region(),
                PriceFields.price("List price", RateRow::listed).width(104),
                PriceFields.asOf(RateRow::listed).width(104),
                PriceFields.basis(),
                PriceFields.ownRate("Your rate").prompt("Enter").width(92),
                Field.figure("Per GPU-hour", perGpuHour, model::perGpuHour));
    }
}
