package gpuplan.ui.commitments;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.billing.ResolvedCommitment;
import gpuplan.engine.commitments.CommitCurve;
import gpuplan.engine.commitments.CommitmentDrafts;
import gpuplan.model.edit.PutItem;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Money;
import gpuplan.model.supply.Commitment;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Selection;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.CostViews;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import gpuplan.ui.forms.Typed;
import gpuplan.ui.offers.MissingRates;
import gpuplan.ui.offers.OfferViews;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** One commitment at its best size, or at the user's: what it saves, what it binds, and the way into the plan. */
final class ProspectPanel extends VBox {
    private final PlanContext context;
    private final BiConsumer<CommitCurve, Optional<CommitCurve.Point>> onDrawn;
    private final VBox head = new VBox(4);
    private final Form<BigDecimal> size;
    private final Hyperlink lowest = Nodes.link("Back to the lowest cost", () -> choose(null));
    private final MissingRates missing;
    private final VBox figures = Nodes.named("prospect-figures", new VBox());
    private final Button add = Nodes.named("add-to-plan", Nodes.button("Add to plan", this::add, "accent"));
    private @Nullable CommitCurve curve;

    /** Null until the user chooses one. */
    private @Nullable BigDecimal ownSize;

    ProspectPanel(PlanContext context, BiConsumer<CommitCurve, Optional<CommitCurve.Point>> onDrawn) {
        this.context = context;
        this.onDrawn = onDrawn;
        setId("offer");
        missing = new MissingRates(context);
        Field<BigDecimal> field = Field.<BigDecimal>number("Commit", Optional::of, (old, typed) -> {
                    BigDecimal wanted = Require.between(
                            "", Typed.required(typed), BigDecimal.ZERO, BigDecimal.valueOf(Limits.NODES));
                    return countsNodes() ? BigDecimal.valueOf(Typed.whole(wanted)) : wanted;
                })
                .aside(any -> countsNodes() ? "nodes" : "$ an hour");
        size = new Form<>(
                        List.of(field), 56, () -> point().map(CommitCurve.Point::size), (any, chosen) -> choose(chosen))
                .asTyped();
        getChildren()
                .addAll(
                        Nodes.grow(Nodes.scroller(new VBox(Nodes.section(head, size, lowest, missing), figures))),
                        Nodes.styled(Nodes.row(8, Nodes.grow(add)), "inspector-foot"));
    }

    private boolean countsNodes() {
        return curve != null && curve.commitment().terms().countsNodes();
    }

    private Optional<CommitCurve.Point> point() {
        return Optional.ofNullable(curve)
                .filter(CommitCurve::isPriced)
                .map(priced -> ownSize == null ? priced.best() : priced.at(ownSize));
    }

    void show(CommitCurve other) {
        boolean same = curve != null
                && curve.commitment().stated().equals(other.commitment().stated());
        curve = other;
        if (!same) {
            ownSize = null;
            size.reset();
        }
        draw();
    }

    void chooseNear(double wanted) {
        choose(BigDecimal.valueOf(wanted).setScale(countsNodes() ? 0 : 2, RoundingMode.HALF_UP));
        size.reset();
    }

    private void choose(@Nullable BigDecimal chosen) {
        ownSize = chosen;
        if (chosen == null) {
            size.reset();
        }
        draw();
    }

    private void draw() {
        CommitCurve shown = requireNonNull(curve);
        Optional<CommitCurve.Point> point = point();
        ResolvedCommitment commitment = shown.commitment();
        head.getChildren()
                .setAll(
                        Nodes.row(
                                8,
                                Nodes.swatch(commitment.option().provider()),
                                Nodes.paragraph(commitment.option().title(), "heading")),
                        Nodes.paragraph(
                                Words.count(commitment.stated().years(), "year") + " · " + commitment.scopeText()
                                        + " · from "
                                        + Dates.day(
                                                commitment.stated().start(),
                                                commitment.option().provider().billingZone()),
                                "small",
                                "muted"),
                        Nodes.named(
                                "prospect-verdict",
                                Nodes.paragraph(
                                        point.map(chosen -> verdict(shown, chosen))
                                                .orElse("Needs a rate"),
                                        "display")),
                        Nodes.paragraph(assumption(shown), "small"));
        shown.cautions().forEach(caution -> head.getChildren().add(OfferViews.caution(caution)));
        size.refresh();
        Nodes.show(size, point.isPresent());
        Nodes.show(lowest, ownSize != null);
        missing.draw(commitment, shown.unpriced());
        add.setDisable(point.filter(chosen -> chosen.size().signum() > 0).isEmpty());
        figures.getChildren()
                .setAll(point.map(chosen -> sections(shown, chosen)).orElse(List.of()));
        onDrawn.accept(shown, point);
    }

    private String assumption(CommitCurve shown) {

        return (context.evaluation().ledger().commitments().isEmpty()
                        ? ""
                        : "A further commitment, on top of the plan's. ")
                + shown.assumption();
    }

    private static String verdict(CommitCurve curve, CommitCurve.Point point) {
        Money saving = curve.saving(point);
        return point.size().signum() == 0
                ? "Commit nothing"
                : saving.signum() < 0 ? "Loses " + Money.ZERO.minus(saving).whole() : "Saves " + saving.whole();
    }

    private List<Node> sections(CommitCurve shown, CommitCurve.Point point) {
        VBox basis = Nodes.section(Nodes.heading("Prices used"));
        shown.pricesUsed()
                .forEach(price -> basis.getChildren()
                        .add(Nodes.paragraph(
                                Money.rateText(price.dollars()) + ": " + Words.uncapitalized(price.evidence())
                                        + (price.isStaleAt(context.inputs().now()) ? ", and may be out of date." : "."),
                                "small",
                                price.basis() == Basis.ESTIMATED
                                                || price.isStaleAt(
                                                        context.inputs().now())
                                        ? "caution"
                                        : "muted")));
        if (point.size().signum() == 0) {
            return List.of(
                    Nodes.section(
                            Nodes.paragraph(
                                    ownSize == null
                                            ? "No size pays for itself on this demand."
                                            : "Everything stays on demand."),
                            Nodes.fact("All on demand", point.cost().exact())),
                    basis);
        }
        String period = context.plan().period().noun(context.plan().timeZone());
        return List.of(
                Nodes.section(new VBox(
                        4,
                        Nodes.fact("Use", Words.percent(point.use())),
                        Nodes.fact("Coverage", Words.percent(point.coverage())),
                        Nodes.fact("Breaks even", point.breakEvenText()),
                        Nodes.fact(
                                "Owed after the " + period, point.afterPeriod().exact()))),
                Nodes.section(
                        Nodes.heading("Over " + Words.count(shown.months(), "month")),
                        new VBox(
                                4,
                                new VBox(
                                        Nodes.fact(
                                                point.terms() == 1
                                                        ? "The commitment"
                                                        : point.terms() + " terms in a row",
                                                point.owed().exact()),
                                        Nodes.paragraph(shown.owedFormula(point).text(), "small", "muted")),
                                new VBox(
                                        Nodes.fact(
                                                "Left on demand",
                                                point.onDemand().exact()),
                                        Nodes.paragraph(
                                                Words.percent(BigDecimal.ONE.subtract(point.coverage()))
                                                        + " of all on demand",
                                                "small",
                                                "muted")),
                                Nodes.styled(Nodes.fact("Total", point.cost().exact()), "total"),
                                Nodes.fact(
                                        "All on demand",
                                        shown.at(BigDecimal.ZERO).cost().exact())),
                        CostViews.terms(shown.commitment())),
                basis);
    }

    private void add() {
        CommitCurve shown = requireNonNull(curve);
        if (size.commit()) {
            point().filter(chosen -> chosen.size().signum() > 0).ifPresent(chosen -> {
                Commitment added = CommitmentDrafts.named(
                        context.plan(), shown.commitment().option(), shown.sized(chosen.size()));
                context.applyAndTell(
                        "Add commitment",
                        new PutItem(added),
                        added.title() + " is in the plan. It is a draft; nothing is bought.");
                context.select(Selection.of(added.id()));
            });
        }
    }
}
