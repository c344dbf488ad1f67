package gpuplan.ui.commitments;

import gpuplan.engine.billing.ItemCost;
import gpuplan.model.basics.Item;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.LongTermActions;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import gpuplan.ui.offers.TokenOffersView;
import java.util.List;
import java.util.Optional;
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
        table = ItemTable.of(
                context,
                "token-workloads",
                Plan::tokenWorkloads,
                List.of(
                        Field.<TokenWorkload>derived("Name", Item::title).width(180),
                        Field.derived("Model", TokenWorkload::model).width(152),
                        Field.<TokenWorkload>figure(
                                        "Tokens",
                                        work -> Words.large(work.tokens()),
                                        work -> Optional.of(work.tokens()))
                                .width(84),
                        Field.<TokenWorkload>derived(
                                        "Paid by",
                                        work -> work.way().label()
                                                + (work.units() == null
                                                        ? ""
                                                        : ", " + Words.count(work.units(), "unit")))
                                .width(220),
                        ItemTable.amount(
                                "Cost",
                                work -> context.evaluation()
                                        .ledger()
                                        .find(work.id())
                                        .map(ItemCost::total))),
                Nodes.emptyState(
                        "No Bedrock workloads yet",
                        "Give a model and its tokens, to see it priced on demand, in batch and on Provisioned Throughput.",
                        Nodes.button(
                                Feather.PLUS,
                                "Add a workload",
                                new LongTermActions(context)::newTokenWorkload,
                                "accent")));
        offers = new TokenOffersView(
                context,
                offer -> context.apply("Pay for " + offer.work().title() + " another way", new PutItem(offer.work())),
                work -> context.applyOrThrow("Enter a quote", new PutItem(work)));
        scroller = Nodes.grow(Nodes.scroller(offers));
        getChildren().addAll(table, scroller);
        context.selection().addListener((selection, before, now) -> draw());
        context.draw(this, this::draw);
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
