package gpuplan.ui.kit.editors;

import gpuplan.engine.billing.Prices;
import gpuplan.engine.billing.TokenBill;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.catalog.TokenRate;
import gpuplan.model.edit.PutTokenWorkload;
import gpuplan.model.plan.Status;
import gpuplan.model.plan.TokenWorkload;
import gpuplan.ui.kit.Nodes;
import gpuplan.ui.kit.PlanContext;
import gpuplan.ui.kit.form.Field;
import gpuplan.ui.kit.form.FormSheet;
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
        new FormSheet<>(draft.with(copy -> copy.status = Status.BOOKED), List.of(price))
                .summarizing(work -> summary(context.situation(), work))
                .open(
                        context.desk().sheets(),
                        "Mark " + draft.title() + " as booked",
                        "Mark as booked",
                        booked -> context.applyOrThrow("Mark as booked", new PutTokenWorkload(booked)));
    }

    private static Node summary(Situation situation, TokenWorkload work) {
        VBox summary = new VBox(8);
        new TokenBill(situation, new Prices(situation), work)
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
