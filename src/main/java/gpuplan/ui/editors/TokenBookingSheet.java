package gpuplan.ui.editors;

import gpuplan.engine.billing.Prices;
import gpuplan.engine.billing.TokenBill;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.catalog.TokenRate;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.supply.Status;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FormSheet;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** Asks what provisioned throughput was bought for, and marks it as booked. It is billed from its start, so there is no date to ask for. */
final class TokenBookingSheet {
    private TokenBookingSheet() {}

    static void open(PlanContext context, TokenWorkload draft) {
        TokenRate rate = draft.way().rates().get(0);
        Field<TokenWorkload> price = Field.<TokenWorkload>dollars(
                        "Rate",
                        work -> Optional.ofNullable(work.rates().get(rate)),
                        (work, dollars) -> work.withRate(rate, dollars.orElse(null)))
                .prompt("Not confirmed")
                .aside(work -> "per " + rate.per());
        new FormSheet<>(draft.with(copy -> copy.status(Status.BOOKED)), List.of(price))
                .summarizing(work -> summary(context.inputs(), work))
                .open(
                        context.services().dialogs(),
                        "Mark " + draft.title() + " as booked",
                        "Mark as booked",
                        booked -> context.applyOrThrow("Mark as booked", new PutItem(booked)));
    }

    private static Node summary(PlanningInputs inputs, TokenWorkload work) {
        VBox summary = new VBox(8);
        new TokenBill(inputs, new Prices(inputs), work)
                .lines()
                .forEach(line -> summary.getChildren().add(CostViews.arithmetic(line.formula())));
        summary.getChildren()
                .add(Nodes.paragraph(
                        "This records a purchase, and buys nothing. Without a rate, the list price stands in and is labelled as estimated.",
                        "small",
                        "muted"));
        return summary;
    }
}
