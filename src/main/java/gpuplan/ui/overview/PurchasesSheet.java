package gpuplan.ui.overview;

import gpuplan.app.edits.EditResult;
import gpuplan.app.overview.BoughtAsPlanned;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.status.Decision;
import gpuplan.model.basics.Item;
import gpuplan.model.supply.Reservation;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.DialogHost;
import gpuplan.ui.controls.Nodes;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/** Asks of all the drafts whose start has passed, at once, whether they were bought. */
final class PurchasesSheet {
    private static final double WIDTH = 560;

    private PurchasesSheet() {}

    static void open(PlanContext context) {
        Evaluation evaluation = context.current();
        BoughtAsPlanned answer = new BoughtAsPlanned(evaluation);
        List<Item> drafts = answer.inDoubt();
        if (drafts.isEmpty()) {
            return;
        }
        GridPane table = Cards.table(2, 0);
        Cards.alignRight(table, 1);
        for (Item draft : drafts) {
            String cost = answer.covers(draft)
                    ? Decision.costOfDraft(evaluation, draft.id()).whole()
                    : "No price, so it stays a draft";
            Cards.addRow(
                    table,
                    28,
                    Nodes.label(evaluation.titleOf(draft.id())
                            + (draft instanceof Reservation held
                                    ? ", from " + Dates.day(held.start(), evaluation.zone())
                                    : "")),
                    Nodes.rigid(Nodes.label(cost)));
        }
        DialogHost dialogs = context.dialogs();
        Button all = dialogs.closeButton(
                "All were bought as planned",
                () -> context.fix(new BoughtAsPlanned(context.current()).fix()),
                "accent");
        all.setDisable(drafts.stream().noneMatch(answer::covers));
        dialogs.ask(
                "Were these " + Words.count(drafts.size(), "draft") + " bought?",
                WIDTH,
                new VBox(
                        12,
                        table,
                        Nodes.paragraph(
                                "This records purchases, and buys nothing. A price that was not quoted stays labelled as estimated.",
                                "muted")),
                dialogs.closeButton(
                        "One at a time",
                        () -> context.run(
                                new EditResult.AskIfBought(drafts.get(0).id()))),
                Nodes.named("all-bought", all));
    }
}
