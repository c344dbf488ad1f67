package gpuplan.ui.compare;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.advice.Wording;
import gpuplan.engine.compare.Availability;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.compare.Guarantee;
import gpuplan.engine.compare.Matrix;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.offers.ProposedCommitment;
import gpuplan.model.money.Money;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Boxes;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.offers.OfferViews;
import gpuplan.ui.offers.QuoteField;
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
    private final PurchaseModel purchaseModel;
    private final Provider provider;
    private final Consumer<Pick> onPick;
    private final VBox facts = new VBox(2);
    private final QuoteField quote;
    private boolean hasOffer;

    MatrixCell(PlanContext context, PurchaseModel purchaseModel, Provider provider, Consumer<Pick> onPick) {
        super(4);
        this.purchaseModel = purchaseModel;
        this.provider = provider;
        this.onPick = onPick;
        quote = new QuoteField(context);
        quote.onQuoted(this::pick);
        Nodes.show(quote, false);
        setId("cell-" + purchaseModel.id() + "-" + provider.id());
        getStyleClass().add("tile");
        getChildren().addAll(facts, quote);
        Boxes.pickable(this, this::pick);
    }

    void pick() {
        if (hasOffer) {
            onPick.accept(Pick.cell(purchaseModel, provider));
        }
    }

    void draw(Shown shown, Optional<Offer> chosen) {
        Offer offer = shown.matrix().cell(purchaseModel, provider).orElse(null);
        hasOffer = offer != null;
        Nodes.toggleStyle(this, "shaded", offer == null || !offer.isEligible());
        Nodes.toggleStyle(
                this,
                "picked",
                chosen.filter(row -> row.idleIn() == null
                                && row.bought().purchaseModel() == purchaseModel
                                && row.provider().equals(provider))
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
                            offer.has(FindingCode.STALE_PRICE)
                                    ? "Stale price · " + shown.unit().text(offer)
                                    : "No price: enter a quote",
                            offer.missingRate()
                                            .filter(key -> key.years() != null)
                                            .map(key -> shown.comparison()
                                                            .inputs()
                                                            .option(key.offering())
                                                            .label() + "\n")
                                            .orElse("")
                                    + offer.where()));
        } else {
            String cost = offer.cost() == null ? "" : " · " + shown.unit().text(offer);
            facts.getChildren()
                    .setAll(Boxes.remark(Nodes.icon(Feather.SLASH), OfferViews.verdict(offer) + cost, brief(offer)));
        }
        setAccessibleText(purchaseModel.label() + " on " + provider.label() + ". "
                + (offer == null
                        ? "Nothing"
                        : offer.isEligible() ? shown.unit().text(offer) + ", " + offer.where() : brief(offer)));
    }

    /** The first objection, without the workload's name, which stands above the whole matrix. */
    private static String brief(Offer offer) {
        String sentence = offer.objections().get(0).sentence();
        String name = offer.workload().title() + " ";
        return sentence.startsWith(name) ? "It " + sentence.substring(name.length()) : sentence;
    }

    private Node absence(Shown shown) {
        Comparison comparison = shown.comparison();
        if (new Matrix(comparison.rows(), shown.now())
                .cell(purchaseModel, provider)
                .isPresent()) {
            return Boxes.remark(Nodes.icon(Feather.FILTER), "Hidden by the filters", "");
        }
        boolean sold = comparison.inputs().catalog().rules().options(purchaseModel::equals).stream()
                .anyMatch(option -> option.provider().equals(provider));
        return Boxes.remark(
                Nodes.icon(Feather.SLASH),
                "Not offered",
                sold
                        ? "The catalog has no " + comparison.workload().accelerator() + " machine on "
                                + provider.label() + "."
                        : provider.label() + " does not sell GPUs this way.");
    }

    private static List<Node> workable(Shown shown, Offer offer) {
        String doubt = OfferViews.doubt(offer, shown.now());
        Node top = new Ends(
                Nodes.label(shown.unit().text(offer), "figure"),
                shown.markOf(offer)
                        .<Node>map(OfferViews::mark)
                        .orElseGet(() -> Nodes.label(tagOf(offer), "small", "muted")));
        Availability.Fact evidence = new Availability(shown.comparison(), offer).mostTelling();
        ZoneId zone = shown.comparison().inputs().zone();
        ProposedCommitment commitment = offer.commitment();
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
                        (commitment == null
                                        ? "Finishes " + Wording.finish(offer, zone)
                                        : commitment.option().label() + " · " + Words.count(commitment.years(), "year")
                                                + " · " + Words.count(commitment.nodes(), "node"))
                                + (offer.commitmentEffect().usesThePlansCommitments() ? " · uses your commitment" : "")
                                + (offer.legs().size() > 1 ? " · " + Comparison.partsOf(offer) : "")
                                + offer.bookingOpensAfter(shown.now())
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
        ProposedCommitment commitment = offer.commitment();
        return offer.purchaseModel().hasFixedDates()
                ? offer.option().label()
                : new Money(requireNonNull(commitment == null ? offer.rate() : commitment.rate())
                                        .dollars())
                                .exact() + "/h";
    }
}
