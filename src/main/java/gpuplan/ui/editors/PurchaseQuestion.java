package gpuplan.ui.editors;

import gpuplan.app.edits.NotBought;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.DialogHost;
import gpuplan.ui.controls.Nodes;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/** Asks whether a draft or quote whose start has passed was bought, and acts on the answer. */
public record PurchaseQuestion(PlanContext context, String id) {
    private static final double WIDTH = 560;

    /** The question as a dialog, with what each answer does. */
    public void open() {
        unanswered().ifPresent(no -> {
            DialogHost dialogs = context.dialogs();
            Total cost = no.current().ledger().item(id).total();
            VBox body = new VBox(
                    12,
                    Nodes.paragraph("Its start has passed, and it is not marked as booked. The totals count it"
                            + (cost.isUnknown() ? "" : " at " + cost.whole())
                            + " for now, and are incomplete until you answer."),
                    Nodes.paragraph(
                            "If it was bought, you confirm its "
                                    + (no.item() instanceof TokenWorkload ? "price" : "price and date")
                                    + " next. If not, "
                                    + no.consequence() + ".",
                            "muted"));
            postponement(dialogs::close).ifPresent(body.getChildren()::add);
            dialogs.ask(
                    "Was " + no.current().titleOf(id) + " bought?",
                    WIDTH,
                    body,
                    notBought(dialogs::close),
                    Nodes.styled(bought(dialogs::close), "accent"));
        });
    }

    /** The answers alone, to stand under the finding that asks. */
    public Node view() {
        Runnable stay = () -> {};
        VBox view = new VBox(
                4, new FlowPane(4, 4, Nodes.styled(bought(stay), "small"), Nodes.styled(notBought(stay), "small")));
        postponement(stay).ifPresent(view.getChildren()::add);
        return view;
    }

    private Button bought(Runnable close) {
        return Nodes.named(
                "was-bought", Nodes.button("It was bought", answer(close, any -> BookingSheet.open(context, id))));
    }

    private Button notBought(Runnable close) {
        return Nodes.named(
                "was-not-bought", Nodes.button("It was not bought", answer(close, no -> context.run(no.drop()))));
    }

    private Optional<Node> postponement(Runnable close) {
        Runnable postpone = answer(close, no -> no.postponement().ifPresent(move -> context.run(no.postpone(move))));
        return unanswered().flatMap(NotBought::postponement).map(move -> {
            Hyperlink link = Nodes.link("Not bought, but still wanted: " + Words.uncapitalized(move.label()), postpone);
            link.setWrapText(true);
            return Nodes.named("postpone", link);
        });
    }

    private Runnable answer(Runnable close, Consumer<NotBought> action) {
        return () -> {
            close.run();
            unanswered().ifPresent(action);
        };
    }

    /** Empty once the question has been answered, which the screen may not show yet. */
    private Optional<NotBought> unanswered() {
        return context.plan()
                .item(id)
                .filter(item -> Unconfirmed.is(context.inputs(), item))
                .map(item -> new NotBought(context.current(), item));
    }
}
