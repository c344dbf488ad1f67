package gpuplan.ui.prices;

import gpuplan.model.catalog.Listing;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutRate;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.supply.OwnRate;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** Every list price with its date and basis, and a column for the user's own rate. */
final class CatalogPage extends VBox {
    private final PlanContext context;
    private final FieldTable<Entry> table;
    private final Label footnote = Nodes.paragraph("", "footnote");

    private record Entry(Listing listing, Optional<BigDecimal> ownRate) {
        Offering offering() {
            return listing.offering();
        }

        Optional<Price> listed() {
            return Optional.ofNullable(listing.price());
        }
    }

    CatalogPage(PlanContext context) {
        this.context = context;
        table = Nodes.named(
                "catalog",
                new FieldTable<>(
                                columns(),
                                Entry::offering,
                                (field, shown, change) -> setOwnRate(change.apply(shown)),
                                context.services().toasts())
                        .fitted());
        table.setPlaceholder(
                Nodes.emptyState("Nothing matches", "Try fewer words, such as an accelerator and a region."));
        getChildren().addAll(table, footnote);
        context.draw(this, this::draw);
    }

    private List<Field<Entry>> columns() {
        return List.of(
                Field.<Entry>derived(
                                "Option",
                                entry -> context.catalog()
                                        .rules()
                                        .option(entry.offering().option())
                                        .title())
                        .width(164),
                Field.<Entry>derived("Machine", entry -> entry.offering().machine())
                        .width(196),
                Field.<Entry>derived(
                                "GPUs",
                                entry -> machine(entry).map(Machine::contents).orElse("Unknown"))
                        .width(132),
                Field.<Entry>derived("Region", entry -> entry.offering().region())
                        .width(140),
                Field.<Entry>figure(
                                "List price",
                                entry -> entry.listed()
                                        .map(price -> Money.rateText(price.dollars()))
                                        .orElse("No price"),
                                entry -> entry.listed().map(Price::dollars))
                        .width(104),
                Field.<Entry>derived(
                                "As of",
                                entry -> entry.listed()
                                        .map(Price::asOf)
                                        .map(Dates::full)
                                        .orElse(""))
                        .sortedBy(entry -> entry.listed().map(Price::asOf))
                        .width(104),
                Field.<Entry>derived(
                                "Basis",
                                entry -> entry.listed()
                                        .map(price -> price.basis().label())
                                        .orElse(""))
                        .width(88),
                Field.<Entry>dollars("Your rate", Entry::ownRate, (entry, rate) -> new Entry(entry.listing(), rate))
                        .prompt("Enter")
                        .width(92),
                Field.<Entry>figure(
                                "Per GPU-hour",
                                entry -> perGpuHour(entry)
                                        .map(rate -> new Money(rate).exact())
                                        .orElse("Unknown"),
                                this::perGpuHour)
                        .width(112));
    }

    private Optional<Machine> machine(Entry entry) {
        return context.catalog().machine(entry.offering());
    }

    private Optional<BigDecimal> perGpuHour(Entry entry) {
        return context.evaluation()
                .market()
                .prices()
                .rate(entry.offering())
                .flatMap(price -> machine(entry)
                        .map(machine ->
                                price.dollars().divide(BigDecimal.valueOf(machine.gpus()), MathContext.DECIMAL64)));
    }

    private void setOwnRate(Entry entry) {
        context.applyOrThrow(
                "Change your rate",
                entry.ownRate()
                        .<Edit>map(rate -> new PutRate(new OwnRate(
                                entry.offering(), rate, null, context.inputs().today())))
                        .orElseGet(() -> new ChangePlan(plan -> plan.prices(Lists.without(
                                plan.prices(), rate -> rate.offering().equals(entry.offering()))))));
    }

    private void draw() {
        Map<Offering, BigDecimal> ownRates = new HashMap<>();
        context.evaluation().plan().prices().forEach(rate -> ownRates.put(rate.offering(), rate.rate()));
        table.setSubjects(context.catalog().listings().stream()
                .map(listing -> new Entry(listing, Optional.ofNullable(ownRates.get(listing.offering()))))
                .toList());
        count();
    }

    void search(String query) {
        table.filter(query, entry -> true);
        count();
    }

    private void count() {
        footnote.setText(Words.count(table.getItems().size(), "price")
                + ", per node-hour, for Linux. Per GPU-hour is after your rate or discount. Held and future reservations pay the on-demand price. "
                + "Derived: worked out from list prices. Estimated: assumed from another region or option.");
    }
}
