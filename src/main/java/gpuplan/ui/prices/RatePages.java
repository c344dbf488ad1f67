package gpuplan.ui.prices;

import static java.util.Objects.requireNonNull;

import gpuplan.app.edits.DefaultOffering;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.RateKey;
import gpuplan.model.money.Money;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.CommitmentTerms;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.Choices;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import gpuplan.ui.forms.FormSheet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.binding.Bindings;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The two pages of rates per node-hour. Both can be searched, and have a column for the user's own rate. */
record RatePages(PlanContext context, PricesViewModel model, TextField search) {
    private static final String FOOTNOTE = ", per node-hour, for Linux. Per GPU-hour is after your rate or discount."
            + " Held and future reservations pay the on-demand price."
            + " Derived: worked out from list prices. Estimated: assumed from another region or option.";
    private static final String NOTE =
            "Per node-hour, with nothing paid up front. For another way of paying, enter the offer's effective rate.";

    /** Every list price with its date and basis. */
    Region catalog() {
        Function<RateRow, String> gpus = row ->
                model.catalog().machine(row.offering()).map(Machine::contents).orElse("Unknown");
        Function<RateRow, String> perGpuHour = row ->
                model.perGpuHour(row).map(rate -> new Money(rate).exact()).orElse("Unknown");
        List<Field<RateRow>> columns = List.of(
                option(164),
                machine(),
                Field.derived("GPUs", 132, gpus),
                region(),
                PriceFields.price("List price", RateRow::listed).width(104),
                PriceFields.asOf(RateRow::listed).width(104),
                basis(),
                PriceFields.ownRate("Your rate").prompt("Enter").width(92),
                Field.figure("Per GPU-hour", perGpuHour, model::perGpuHour));
        FieldTable<RateRow> table = table("catalog", columns, model::catalogRates);
        table.setPlaceholder(
                Nodes.emptyState("Nothing matches", "Try fewer words, such as an accelerator and a region."));
        Label footnote = Nodes.paragraph("", "footnote");
        footnote.textProperty()
                .bind(Bindings.size(table.getItems()).map(count -> Words.count(count.longValue(), "price") + FOOTNOTE));
        return new VBox(table, footnote);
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
                PriceFields.ownRate("Your rate").prompt("Enter"));
        FieldTable<RateRow> table = table("committed-rates", columns, model::committedRates);
        table.setPlaceholder(Nodes.emptyState(
                "Nothing matches", "Published commitment rates are few. Add your own from the provider's offer."));
        Button add = Nodes.named("add-committed-rate", Nodes.button(Feather.PLUS, "Rate", this::addRate));
        return new VBox(table, Nodes.foot(Nodes.grow(Nodes.note(NOTE)), add));
    }

    private FieldTable<RateRow> table(String id, List<Field<RateRow>> columns, Supplier<List<RateRow>> rows) {
        FieldTable.Change<RateRow> onEdit = (field, shown, change) -> model.setOwnRate(change.apply(shown));
        FieldTable<RateRow> table = new FieldTable<>(columns, RateRow::key, onEdit, context.toasts()::warn);
        search.textProperty().addListener((text, before, query) -> table.filter(query, any -> true));
        context.draw(table, () -> table.setSubjects(rows.get()));
        return Nodes.named(id, table.fitted());
    }

    private Field<RateRow> option(double width) {
        return Field.derived("Option", width, row -> optionOf(row).title());
    }

    private static Field<RateRow> machine() {
        return Field.derived("Machine", 196, row -> row.offering().machine());
    }

    private static Field<RateRow> region() {
        return Field.derived("Region", 140, row -> row.offering().region());
    }

    private static Field<RateRow> basis() {
        return Field.derived(
                "Basis",
                88,
                row -> row.listed().map(price -> price.basis().label()).orElse(""));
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
                PriceFields.ownRate("Rate").unit("per node-hour"));
        new FormSheet<>(RateRow.blank(likelyUnder(options.get(0)), 1), fields)
                .open(context.dialogs(), "Add a committed rate", "Add rate", model::addCommittedRate);
    }
}
