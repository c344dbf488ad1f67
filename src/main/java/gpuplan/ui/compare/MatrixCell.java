package gpuplan.ui.compare;

import gpuplan.engine.advice.Wording;
import gpuplan.engine.compare.Availability;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.compare.Guarantee;
import gpuplan.engine.compare.Matrix;
import gpuplan.engine.offers.Offer;
import gpuplan.model.rules.Cloud;
import gpuplan.model.rules.Way;
import gpuplan.ui.kit.Boxes;
import gpuplan.ui.kit.Nodes;
import gpuplan.ui.kit.PlanContext;
import gpuplan.ui.kit.offers.OfferViews;
import gpuplan.ui.kit.offers.QuoteField;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** One way of buying on one cloud: its best offering, or why it has none. */
final class MatrixCell extends VBox {
    private final Way way;
    private final Cloud cloud;
    private final Consumer<Pick> onPick;
    private final VBox facts = new VBox(2);
    private final QuoteField quote;
    private boolean hasOffer;

    MatrixCell(PlanContext context, Way way, Cloud cloud, Consumer<Pick> onPick) {
        super(4);
        this.way = way;
        this.cloud = cloud;
        this.onPick = onPick;
        quote = new QuoteField(context);
        Nodes.show(quote, false);
        setId("cell-" + way.id() + "-" + cloud.id());
        getStyleClass().add("tile");
        getChildren().addAll(facts, quote);
        Boxes.pickable(this, this::pick);
    }

    void pick() {
        if (hasOffer) {
            onPick.accept(Pick.cell(way, cloud));
        }
    }

    void draw(Shown shown, Optional<Offer> chosen) {
        Offer offer = shown.matrix().cell(way, cloud).orElse(null);
        hasOffer = offer != null;
        Nodes.toggleStyle(this, "shaded", offer == null || !offer.isEligible());
        Nodes.toggleStyle(
                this,
                "picked",
                chosen.filter(row -> row.idleIn() == null
                                && row.option().way() == way
                                && row.option().cloud() == cloud)
                        .isPresent());
        Nodes.show(quote, offer != null && offer.needsOnlyAQuote());
        if (offer == null) {
            facts.getChildren().setAll(absence(shown));
        } else if (offer.isEligible()) {
            facts.getChildren().setAll(workable(shown, offer));
        } else if (offer.needsOnlyAQuote()) {
            quote.quoteFor(offer.offering());
            facts.getChildren()
                    .setAll(Boxes.remark(Nodes.icon(Feather.EDIT_2), "No price: enter a quote", offer.where()));
        } else {
            String cost = offer.cost() == null ? "" : " · " + shown.unit().text(offer);
            facts.getChildren()
                    .setAll(Boxes.remark(Nodes.icon(Feather.SLASH), OfferViews.verdict(offer) + cost, brief(offer)));
        }
        setAccessibleText(way.label() + " on " + cloud.label() + ". "
                + (offer == null
                        ? "Nothing"
                        : offer.isEligible() ? shown.unit().text(offer) + ", " + offer.where() : brief(offer)));
    }

    /** The first objection, without the workload's name, which stands above the whole matrix. */
    private static String brief(Offer offer) {
        String sentence = offer.objections().get(0).sentence();
        String name = offer.demand().workload().title() + " ";
        return sentence.startsWith(name) ? "It " + sentence.substring(name.length()) : sentence;
    }

    private Node absence(Shown shown) {
        Comparison comparison = shown.comparison();
        if (new Matrix(comparison.rows(), shown.now()).cell(way, cloud).isPresent()) {
            return Boxes.remark(Nodes.icon(Feather.FILTER), "Hidden by the filters", "");
        }
        boolean sold = comparison.situation().catalog().rules().options(way::equals).stream()
                .anyMatch(option -> option.cloud() == cloud);
        return Boxes.remark(
                Nodes.icon(Feather.SLASH),
                "Not offered",
                sold
                        ? "The catalog has no " + comparison.workload().accelerator() + " machine on " + cloud.label()
                                + "."
                        : cloud.label() + " has no such way of buying.");
    }

    private static List<Node> workable(Shown shown, Offer offer) {
        Matrix matrix = shown.matrix();
        boolean cheapest = matrix.cheapest().filter(offer::equals).isPresent();
        boolean safest = matrix.cheapestGuaranteed().filter(offer::equals).isPresent();
        FlowPane top = new FlowPane(6, 2, Nodes.label(shown.unit().text(offer), "figure"));
        if (cheapest || safest) {
            top.getChildren()
                    .add(OfferViews.mark(
                            cheapest && safest
                                    ? "Cheapest, guaranteed"
                                    : cheapest ? "Cheapest" : "Cheapest guaranteed"));
        }
        String doubt = OfferViews.doubt(offer, shown.now());
        if (!doubt.isEmpty()) {
            top.getChildren().add(Nodes.label(doubt, "tiny", "caution"));
        }
        Availability.Part evidence = new Availability(shown.comparison(), offer).mostTelling();
        String parts = offer.legs().size() > 1 ? " · " + Comparison.partsOf(offer) : "";
        boolean namesOption = offer.option().way() == Way.DATED
                || !offer.option().title().startsWith(offer.option().cloud().label());
        return List.of(
                top,
                Nodes.paragraph(offer.where(), "small"),
                Nodes.paragraph(
                        (namesOption ? offer.option().label() + " · finishes " : "Finishes ")
                                + Wording.finish(
                                        offer, shown.comparison().situation().zone())
                                + parts,
                        "small",
                        "muted"),
                new FlowPane(
                        6,
                        2,
                        OfferViews.badge(Guarantee.of(offer, shown.now())),
                        Nodes.label(
                                evidence.evidence() == Availability.Evidence.PROVIDER_RULE
                                        ? "by rule"
                                        : evidence.source(),
                                "tiny",
                                "muted")));
    }
}
