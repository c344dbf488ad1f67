package gpuplan.ui.prices;

import static java.util.Objects.requireNonNull;

import gpuplan.app.edits.DefaultOffering;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.RateKey;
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
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The rates per node-hour under each kind of commitment, listed and the user's own. */
final class CommittedRatesPage extends VBox {
    private static final String NOTE =
            "Per node-hour, with nothing paid up front. For another way of paying, enter the offer's effective rate.";

    private final PlanContext context;
    private final PricesViewModel model;

    CommittedRatesPage(PlanContext context, PricesViewModel model, TextField search) {
        this.context = context;
        this.model = model;
        List<Field<RateRow>> columns = List.of(
                PriceFields.option(model).width(240),
                Field.derived("Term", 72, row -> Words.count(yearsOf(row), "year")),
                PriceFields.machine(),
                PriceFields.region(),
                PriceFields.price("List price", RateRow::listed),
                PriceFields.asOf(RateRow::listed),
                PriceFields.basis(),
                PriceFields.ownRate("Your rate").prompt("Enter"));
        FieldTable<RateRow> table = Nodes.named("committed-rates", PriceFields.rateTable(context, model, columns));
        table.setPlaceholder(Nodes.emptyState(
                "Nothing matches", "Published commitment rates are few. Add your own from the provider's offer."));
        Button add = Nodes.named("add-committed-rate", Nodes.button(Feather.PLUS, "Rate", this::addRate));
        getChildren().addAll(table, Nodes.foot(Nodes.grow(Nodes.note(NOTE)), add));
        search.textProperty().addListener((text, before, query) -> table.filter(query, any -> true));
        context.draw(table, () -> table.setSubjects(model.committedRates()));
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
                        CommittedRatesPage::yearsOf,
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
