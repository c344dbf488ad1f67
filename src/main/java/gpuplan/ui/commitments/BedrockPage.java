package gpuplan.ui.commitments;

import gpuplan.app.offers.AddOffer;
import gpuplan.engine.offers.TokenOffer;
import gpuplan.model.basics.Item;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.NewItemSheets;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import gpuplan.ui.offers.TokenOffersView;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The plan's token workloads, over the ways of paying for the selected one. */
final class BedrockPage extends VBox {
    private static final int MOST_ROWS_SHOWN = 5;

    private final PlanContext context;
    private final FieldTable<TokenWorkload> table;
    private final TokenOffersView offers;
    private final Region scroller;

    BedrockPage(PlanContext context) {
        this.context = context;
        List<Field<TokenWorkload>> columns = List.of(
                Field.derived("Name", 180, Item::title),
                Field.derived("Model", 152, TokenWorkload::model),
                Field.figure("Tokens", 84, work -> Words.large(work.tokens()), work -> Optional.of(work.tokens())),
                Field.derived("Paid by", 220, BedrockPage::paidBy),
                ItemTable.cost(context));
        Node whenEmpty = Nodes.emptyState(
                "No Bedrock workloads yet",
                "Give a model and its tokens, to see it priced on demand, in batch and on Provisioned Throughput.",
                Nodes.button(Feather.PLUS, "Add a workload", new NewItemSheets(context)::newTokenWorkload, "accent"));
        table = ItemTable.of(context, "token-workloads", Plan::tokenWorkloads, columns, whenEmpty);
        offers = new TokenOffersView(
                context, this::payBy, work -> context.applyOrThrow("Enter a quote", new PutItem(work)));
        scroller = Nodes.grow(Nodes.scroller(offers));
        getChildren().addAll(table, scroller);
        context.selection().addListener((selection, before, now) -> draw());
        context.draw(this, this::draw);
    }

    private static String paidBy(TokenWorkload work) {
        return work.way().label() + (work.units() == null ? "" : ", " + Words.count(work.units(), "unit"));
    }

    private void payBy(TokenOffer offer) {
        context.plan()
                .item(offer.work().id(), TokenWorkload.class)
                .ifPresent(work -> context.run(AddOffer.forTokens(context.inputs(), work, offer)));
    }

    private void draw() {
        List<TokenWorkload> all = context.plan().tokenWorkloads();
        Nodes.show(scroller, !all.isEmpty());
        double height = 30 + table.getFixedCellSize() * Math.min(MOST_ROWS_SHOWN, all.size());
        table.setMinHeight(height);
        table.setMaxHeight(all.isEmpty() ? Double.MAX_VALUE : height);
        context.selected()
                .flatMap(selection -> context.plan().item(selection.id(), TokenWorkload.class))
                .or(all.stream()::findFirst)
                .ifPresent(offers::draw);
    }
}
