package gpuplan.ui.inspector;

import gpuplan.engine.billing.CommitmentUse;
import gpuplan.engine.billing.ResolvedCommitment;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.edit.PutItem;
import gpuplan.model.money.Money;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.CommitmentFields;
import gpuplan.ui.editors.CostViews;
import gpuplan.ui.editors.LongTermActions;
import gpuplan.ui.editors.SignedRatesSheet;
import gpuplan.ui.offers.MissingRates;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A commitment's terms, what it covers, and what it saves or wastes. */
final class CommitmentPanel extends ItemPanel<Commitment> {
    private final MissingRates missing;
    private final Button book;
    private final Button signedRates;

    CommitmentPanel(PlanContext context, String id, CommitmentFields fields) {
        super(context, id, Commitment.class, PutItem::new, Lists.plus(fields.shape(), fields.status()));
        missing = new MissingRates(context);
        book = Nodes.named("book", Nodes.button("", () -> new LongTermActions(context).book(id)));
        signedRates =
                Nodes.named("signed-rates", Nodes.button("Signed rates…", () -> SignedRatesSheet.open(context, id)));
        addSection("Details", fields.details(), Inspector.LABEL_WIDTH);
    }

    @Override
    List<Node> costOf(Evaluation evaluation) {
        CommitmentUse use = evaluation.ledger().commitment(id).orElse(null);
        book.setText(
                use != null && use.commitment().stated().status() == Status.BOOKED
                        ? "Correct the booking…"
                        : "Mark as booked");
        Nodes.show(signedRates, use != null && !use.commitment().terms().countsNodes());
        if (use == null) {
            return List.of(Nodes.paragraph("Nothing is owed for it.", "muted"));
        }
        ResolvedCommitment commitment = use.commitment();
        String period = evaluation.plan().period().noun(evaluation.plan().timeZone());
        missing.draw(commitment, commitment.terms().countsNodes() ? List.of() : use.unpriced());
        Money saved = use.saved().known();
        VBox facts = new VBox(
                4,
                Nodes.fact("Owed in the " + period, use.owedInPeriod().exact()),
                Nodes.fact("Used", use.useText()),
                Nodes.fact("On idle reservations", use.onIdleReservations().exact()),
                Nodes.fact("Unused", evaluation.ledger().item(id).idle().exact()),
                Nodes.fact("The same on demand", use.avoided().exact()),
                Nodes.fact(
                        saved.signum() < 0 ? "Lost, against what is owed" : "Saved, less what is owed",
                        saved.signum() < 0
                                ? Money.ZERO.minus(saved).exact()
                                : use.saved().exact()),
                Nodes.fact("Owed after the " + period, use.owedAfterPeriod().exact()));
        List<String> covered = use.covered().stream()
                .map(part -> evaluation.titleOf(part.usage().key().item()))
                .distinct()
                .toList();
        if (use.onIdleReservations().known().shareOf(use.owedInPeriod().known()).doubleValue() > 0.5) {
            facts.getChildren()
                    .add(Nodes.paragraph(
                            "Most of it pays for reserved GPUs on which nothing runs, so this saves only against keeping those.",
                            "small",
                            "caution"));
        }
        return List.of(
                missing,
                CostViews.arithmetic(commitment.wholeTerm()),
                facts,
                Nodes.paragraph(
                        covered.isEmpty()
                                ? "It covers nothing in the " + period + "."
                                : "It covers "
                                        + (covered.size() > 5
                                                ? Words.count(covered.size(), "item")
                                                : Words.list(covered, "and"))
                                        + ". Covered hours are expensed there, at the committed rate.",
                        "small",
                        "muted"),
                CostViews.terms(commitment));
    }

    @Override
    public Node mark() {
        return Nodes.icon(Feather.PERCENT);
    }

    @Override
    public List<Button> buttons() {
        return List.of(book, signedRates);
    }
}
