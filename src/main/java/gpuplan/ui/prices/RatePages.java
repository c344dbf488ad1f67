package gpuplan.ui.prices;

import static java.util.Objects.requireNonNull;

import gpuplan.app.edits.DefaultOffering;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.RateKey;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.CommitmentTerms;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.controls.Segments;
import gpuplan.ui.editors.Choices;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import gpuplan.ui.forms.FormSheet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The two pages of rates per node-hour. Both can be searched, and have a column for the user's own rate. */
record RatePages(PlanContext context, PricesViewModel model, TextField search) {
    private static final String BASIS = "Basis";
    private static final String FOOTNOTE = ", per node-hour, for Linux. Per GPU-h is after your rate or discount."
            + " Held and future reservations pay the on-demand price. Derived: worked out from list prices."
            + " Estimated: assumed from another region or option. No saving: a spot price that only repeats on demand.";
    private static final String NOTE =
            "Per node-hour, with nothing paid up front. For another way of paying, enter the offer's effective rate.";

    /** Every list price with its date and basis. */
    Region catalog() {
        Function<RateRow, String> gpus = row ->
                model.catalog().machine(row.offering()).map(Machine::contents).orElse("Unknown");
        Function<RateRow, String> perGpuHour = row ->
                model.perGpuHour(row).map(rate -> new Money(rate).exact()).orElse("Unknown");
        ObjectProperty<PriceAges> ages = new SimpleObjectProperty<>(model.ages());
        Function<RateRow, Optional<Total>> cost = row -> ages.get().costOf(row.offering());
        List<Field<RateRow>> columns = List.of(
                option(192),
                machine().width(136),
                Field.derived("GPUs", 120, gpus),
                region().width(116),
                PriceFields.price("List price", RateRow::listed).width(92),
                PriceFields.asOf(RateRow::listed).width(96),
                basis(),
                PriceFields.ownRate("Your rate", model).prompt("Enter").width(80),
                Field.figure("Per GPU-h", perGpuHour, model::perGpuHour).width(84),
                Field.<RateRow>figure(
                                "In plan",
                                row -> cost.apply(row).map(Total::whole).orElse(""),
                                row -> cost.apply(row)
                                        .map(total -> total.known().dollars()))
                        .width(88));
        Map<String, Predicate<RateRow>> views = new LinkedHashMap<>();
        views.put("All", any -> true);
        views.put("In this plan", row -> cost.apply(row).isPresent());
        views.put("No list price", row -> row.listed().isEmpty());
        ObjectProperty<Predicate<RateRow>> view = new SimpleObjectProperty<>(any -> true);
        FieldTable<RateRow> table = table("catalog", columns, view, () -> {
            ages.set(model.ages());
            return model.catalogRates();
        });
        table.setPlaceholder(Nodes.emptyState(
                "Nothing matches", "Try fewer words, such as an accelerator and a region, or choose All."));
        Label footnote = Nodes.grow(Nodes.note(""));
        footnote.textProperty()
                .bind(Bindings.size(table.getItems()).map(count -> Words.count(count.longValue(), "price") + FOOTNOTE));
        Segments<String> shown =
                new Segments<>(List.copyOf(views.keySet()), name -> name, name -> view.set(views.get(name)));
        return new VBox(table, Nodes.foot(Nodes.named("price-views", shown), footnote));
    }

    /** The rates under each kind of commitment. */
    Region committed() {
        List<Field<RateRow>> columns = List.of(
                option(240),
                Field.derived("Term", 72, row -> Words.count(yearsOf(row), "year")),
                machine(),
                region(),
                PriceFields.price("List price", RateRow::listed),
                PriceFields.asOf(RateRow::listed),
                basis(),
                PriceFields.ownRate("Your rate", model).prompt("Enter"));
        FieldTable<RateRow> table =
                table("committed-rates", columns, new SimpleObjectProperty<>(any -> true), model::committedRates);
        table.setPlaceholder(Nodes.emptyState(
                "Nothing matches", "Published commitment rates are few. Add your own from the provider's offer."));
        Button add = Nodes.named("add-committed-rate", Nodes.button(Feather.PLUS, "Rate", this::addRate));
        return new VBox(table, Nodes.foot(Nodes.grow(Nodes.note(NOTE)), add));
    }

    private FieldTable<RateRow> table(
            String id,
            List<Field<RateRow>> columns,
            ObjectProperty<Predicate<RateRow>> view,
            Supplier<List<RateRow>> rows) {
        FieldTable.Change<RateRow> onEdit = (field, shown, change) -> model.setOwnRate(change.apply(shown));
        FieldTable<RateRow> table = new FieldTable<>(columns, RateRow::key, onEdit, context.toasts()::warn);
        Runnable filter = () -> table.filter(Machine.labelOf(search.getText().strip()), view.get());
        search.textProperty().addListener((text, before, query) -> filter.run());
        view.addListener((test, before, now) -> filter.run());
        table.decorateWith((cell, field, row) -> Nodes.toggleStyle(
                cell,
                "doubtful-price",
                row != null
                        && field.label().equals(BASIS)
                        && !model.doubtAbout(row).isEmpty()));
        context.draw(table, () -> table.setSubjects(rows.get()));
        return Nodes.named(id, table.fitted());
    }

    private Field<RateRow> option(double width) {
        return Field.derived("Option", width, row -> optionOf(row).title());
    }

    private static Field<RateRow> machine() {
        return Field.derived("Machine", 196, row -> row.offering().machineLabel());
    }

    private static Field<RateRow> region() {
        return Field.derived("Region", 140, row -> row.offering().region());
    }

    /** A doubt about the list price takes the place of its basis. */
    private Field<RateRow> basis() {
        return Field.derived(BASIS, 96, row -> {
            String doubt = model.doubtAbout(row);
            return doubt.isEmpty()
                    ? row.listed().map(price -> price.basis().label()).orElse("")
                    : doubt;
        });
    }

    private static int yearsOf(RateRow row) {
        return requireNonNull(row.key().years());
    }

    private BuyingOption optionOf(RateRow row) {
        return model.inputs().option(row.offering());
    }

    private Offering likelyUnder(BuyingOption commitment) {
        return model.defaults().likelyUnder(commitment).withOption(commitment.id());
    }

    private void addRate() {
        Choices choices = new Choices(context);
        List<BuyingOption> options = DefaultOffering.options(model.inputs(), PurchaseModel::isCommitment);
        List<Field<RateRow>> fields = List.of(
                Field.choice(
                        "Option",
                        any -> options,
                        BuyingOption::title,
                        this::optionOf,
                        (row, option) -> row.with(likelyUnder(option))),
                Field.<RateRow, Integer>choice(
                        "Term",
                        any -> CommitmentTerms.YEARS,
                        years -> Words.count(years, "year"),
                        RatePages::yearsOf,
                        (row, years) -> row.with(new RateKey(row.offering(), years))),
                Field.<RateRow, String>choice(
                        "Machine",
                        row -> choices.ofMachines(optionOf(row), Machine::name),
                        choices::machineName,
                        row -> row.offering().machine(),
                        (row, name) -> row.with(new Offering(
                                optionOf(row).id(), name, row.offering().region()))),
                PriceFields.regionChoice(model),
                PriceFields.ownRate("Rate", model).unit("per node-hour"));
        new FormSheet<>(RateRow.blank(likelyUnder(options.get(0)), 1), fields)
                .open(context.dialogs(), "Add a committed rate", "Add rate", model::addCommittedRate);
    }
}
