package gpuplan.ui.compare;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.advice.Wording;
import gpuplan.engine.compare.Availability;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.compare.Guarantee;
import gpuplan.engine.compare.Matrix;
import gpuplan.engine.eligibility.Code;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.offers.Pledge;
import gpuplan.model.money.Money;
import gpuplan.model.rules.Cloud;
import gpuplan.model.rules.Way;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.ui.kit.Boxes;
import gpuplan.ui.kit.Nodes;
import gpuplan.ui.kit.PlanContext;
import gpuplan.ui.kit.offers.OfferViews;
import gpuplan.ui.kit.offers.QuoteField;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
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
        quote.onQuoted(this::pick);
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
                                && row.bought().way() == way
                                && row.option().cloud() == cloud)
                        .isPresent());
        Nodes.show(quote, offer != null && offer.needsOnlyAQuote());
        if (offer == null) {
            facts.getChildren().setAll(absence(shown));
        } else if (offer.isEligible()) {
            facts.getChildren().setAll(workable(shown, offer));
        } else if (offer.needsOnlyAQuote()) {
            quote.quoteFor(offer.missingRate().orElseThrow());
            facts.getChildren()
                    .setAll(Boxes.remark(
                            Nodes.icon(Feather.EDIT_2),
                            offer.has(Code.STALE_PRICE)
                                    ? "Stale price · " + shown.unit().text(offer)
                                    : "No price: enter a quote",
                            offer.missingRate()
                                            .filter(key -> key.years() != null)
                                            .map(key -> shown.comparison()
                                                            .situation()
                                                            .option(key.offering())
                                                            .label() + "\n")
                                            .orElse("")
                                    + offer.where()));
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
                        : cloud.label() + " does not sell GPUs this way.");
    }

    private static List<Node> workable(Shown shown, Offer offer) {
        String doubt = OfferViews.doubt(offer, shown.now());
        Node top = new Ends(
                Nodes.label(shown.unit().text(offer), "figure"),
                shown.markOf(offer)
                        .<Node>map(OfferViews::mark)
                        .orElseGet(() -> Nodes.label(tagOf(offer), "small", "muted")));
        Availability.Part evidence = new Availability(shown.comparison(), offer).mostTelling();
        ZoneId zone = shown.comparison().situation().zone();
        Pledge pledge = offer.pledge();
        String accelerator = offer.machine().accelerator();
        List<Node> lines = new ArrayList<>(List.of(
                top,
                Nodes.paragraph(
                        offer.where()
                                + (accelerator.equals(
                                                shown.comparison().workload().accelerator())
                                        ? ""
                                        : " · " + accelerator),
                        "small"),
                Nodes.paragraph(
                        (pledge == null
                                        ? "Finishes " + Wording.finish(offer, zone)
                                        : pledge.option().label() + " · " + Words.count(pledge.years(), "year") + " · "
                                                + Words.count(pledge.nodes(), "node"))
                                + (offer.deal().usesThePlansCommitments() ? " · uses your commitment" : "")
                                + (offer.legs().size() > 1 ? " · " + Comparison.partsOf(offer) : "")
                                + offer.bookingOpens()
                                        .filter(shown.now()::isBefore)
                                        .map(opens -> " · book from " + Dates.day(opens, zone))
                                        .orElse(""),
                        "small",
                        "muted"),
                new Ends(
                        OfferViews.badge(Guarantee.of(offer, shown.now())),
                        Nodes.label(
                                doubt.isEmpty()
                                        ? evidence.evidence() == Availability.Evidence.ASSUMED
                                                ? evidence.source()
                                                : "by rule"
                                        : doubt,
                                "tiny",
                                doubt.isEmpty() ? "muted" : "caution"))));
        if (evidence.evidence() == Availability.Evidence.OBSERVED) {
            lines.add(Nodes.paragraph(
                    evidence.aspect() + ": " + evidence.statement() + " (" + evidence.source() + ")", "tiny", "muted"));
        }
        return lines;
    }

    private static String tagOf(Offer offer) {
        Pledge pledge = offer.pledge();
        return offer.option().way() == Way.DATED
                ? offer.option().label()
                : new Money(requireNonNull(pledge == null ? offer.rate() : pledge.rate())
                                        .dollars())
                                .exact() + "/h";
    }
}
