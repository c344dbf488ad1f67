package gpuplan.ui.commitments;

import gpuplan.engine.billing.ResolvedCommitment;
import gpuplan.engine.commitments.CommitCurve;
import gpuplan.engine.commitments.CommitCurve.Point;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.rules.Provider;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.CostViews;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Form;
import gpuplan.ui.forms.Typed;
import gpuplan.ui.offers.MissingRates;
import gpuplan.ui.offers.OfferViews;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.VBox;

/** One commitment at its best size, or at the user's: what it saves, what it binds, and the way into the plan. */
final class CandidatePanel extends VBox {
    private final PlanContext context;
    private final HowMuchViewModel model;
    private final Runnable onDrawn;
    private final VBox head = new VBox(4);
    private final Form<BigDecimal> size;
    private final Hyperlink lowest;
    private final MissingRates missing;
    private final VBox figures = new VBox();
    private final Button add = Nodes.named("add-to-plan", Nodes.button("Add to plan", this::add, "accent"));

    CandidatePanel(PlanContext context, HowMuchViewModel model, Runnable onDrawn) {
        this.context = context;
        this.model = model;
        this.onDrawn = onDrawn;
        setId("offer");
        missing = new MissingRates(context);
        Field<BigDecimal> field = Field.<BigDecimal>number("Commit", Optional::of, (old, typed) -> {
                    BigDecimal wanted = Require.between(
                            "", Typed.required(typed), BigDecimal.ZERO, BigDecimal.valueOf(Limits.NODES));
                    return model.countsNodes() ? BigDecimal.valueOf(Typed.whole(wanted)) : wanted;
                })
                .aside(any -> model.countsNodes() ? "nodes" : "$ an hour");
        size = new Form<>(List.of(field), 56, () -> model.point().map(Point::size), (any, chosen) -> {
            model.choose(chosen);
            draw(false);
        });
        lowest = Nodes.link("Back to the lowest cost", () -> {
            model.choose(null);
            draw(true);
        });
        Node body = Nodes.scroller(new VBox(Nodes.section(head, size.asTyped(), lowest, missing), figures));
        getChildren().addAll(Nodes.grow(body), Nodes.foot(Nodes.grow(add)));
    }

    /** {@code dropsTyping} is for a size that was chosen in another way than by typing it. */
    void draw(boolean dropsTyping) {
        CommitCurve curve = model.curve();
        ResolvedCommitment commitment = curve.commitment();
        Provider provider = commitment.option().provider();
        String terms = Words.count(commitment.stated().years(), "year") + " · " + commitment.scopeText() + " · from "
                + Dates.day(commitment.stated().start(), provider.billingZone());
        boolean first = context.evaluation().ledger().commitments().isEmpty();
        head.getChildren()
                .setAll(
                        Nodes.row(
                                8,
                                Nodes.swatch(provider),
                                Nodes.paragraph(commitment.option().title(), "heading")),
                        Nodes.note(terms),
                        Nodes.paragraph(model.verdict(), "display"),
                        Nodes.paragraph(
                                (first ? "" : "A further commitment, on top of the plan's. ") + curve.assumption(),
                                "small"));
        head.getChildren().addAll(OfferViews.cautions(curve.cautions()));
        if (dropsTyping) {
            size.reset();
        }
        size.refresh();
        Optional<Point> point = model.point();
        Nodes.show(size, point.isPresent());
        Nodes.show(lowest, model.hasOwnSize());
        missing.draw(commitment, curve.unpriced());
        add.setDisable(point.filter(chosen -> chosen.size().signum() > 0).isEmpty());
        figures.getChildren()
                .setAll(point.map(chosen -> sections(curve, chosen)).orElse(List.of()));
        onDrawn.run();
    }

    private List<Node> sections(CommitCurve curve, Point point) {
        Node onDemand =
                Nodes.fact("All on demand", curve.at(BigDecimal.ZERO).cost().exact());
        if (point.size().signum() == 0) {
            String why = model.hasOwnSize() ? "Everything stays on demand." : "No size pays for itself on this demand.";
            return List.of(Nodes.section(Nodes.paragraph(why), onDemand), pricesUsed(curve));
        }
        String period = context.plan().period().noun(context.plan().timeZone());
        Node use = new VBox(
                4,
                Nodes.fact("Use", Words.percent(point.use())),
                Nodes.fact("Coverage", Words.percent(point.coverage())),
                Nodes.fact("Breaks even", point.breakEvenText()),
                Nodes.fact("Owed after the " + period, point.afterPeriod().exact()));
        String owed = point.terms() == 1 ? "The commitment" : point.terms() + " terms in a row";
        String uncovered = Words.percent(BigDecimal.ONE.subtract(point.coverage())) + " of all on demand";
        Node costs = new VBox(
                4,
                new VBox(
                        Nodes.fact(owed, point.owed().exact()),
                        Nodes.note(curve.owedFormula(point).text())),
                new VBox(Nodes.fact("Left on demand", point.onDemand().exact()), Nodes.note(uncovered)),
                Nodes.styled(Nodes.fact("Total", point.cost().exact()), "total"),
                onDemand);
        Node heading = Nodes.heading("Over " + Words.count(curve.months(), "month"));
        return List.of(
                Nodes.section(use),
                Nodes.section(heading, costs, CostViews.terms(curve.commitment())),
                pricesUsed(curve));
    }

    private Node pricesUsed(CommitCurve curve) {
        VBox section = Nodes.section(Nodes.heading("Prices used"));
        for (Price price : curve.pricesUsed()) {
            boolean stale = price.isStaleAt(context.inputs().now());
            String text = Money.rateText(price.dollars()) + ": " + Words.uncapitalized(price.evidence())
                    + (stale ? ", and may be out of date." : ".");
            section.getChildren()
                    .add(Nodes.paragraph(
                            text, "small", stale || price.basis() == Basis.ESTIMATED ? "caution" : "muted"));
        }
        return section;
    }

    private void add() {
        if (size.commit()) {
            model.addition(context.plan()).ifPresent(context::run);
        }
    }
}
