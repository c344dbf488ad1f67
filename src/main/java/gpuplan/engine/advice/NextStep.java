package gpuplan.engine.advice;

import gpuplan.engine.commitments.ProposedCommitment;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.compare.OfferTitles;
import gpuplan.engine.offers.Leg;
import gpuplan.engine.offers.Offer;
import gpuplan.model.demand.Requirement;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Window;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** What to do to take an offer, in one sentence. */
record NextStep(Comparison comparison, Offer offer) {

    String sentence() {
        ProposedCommitment commitment = offer.commitment();
        String own = offer.idleIn() != null ? inIdleTime() : commitment != null ? committing(commitment) : buying();
        return own + theRest() + ".";
    }

    private ZoneId zone() {
        return comparison.inputs().zone();
    }

    /** Such as "8 p5.48xlarge nodes in us-east-2". */
    private static String nodes(Offer part, int count) {
        return count + " " + part.machine().name() + (count == 1 ? " node" : " nodes")
                + (part.isInAnyRegion()
                        ? " at " + part.provider().label()
                        : " in " + part.offering().region());
    }

    private String nodes() {
        return nodes(offer, offer.nodes());
    }

    private static String upTo(Offer part) {
        return part.billedNodes().steps().stream()
                                .map(Flow.Step::level)
                                .distinct()
                                .count()
                        > 1
                ? "up to "
                : "";
    }

    private String inIdleTime() {
        String where = OfferTitles.reservationsOf(comparison.market().schedule(), offer);
        if (!offer.buysNothing()) {
            return "Run what fits in " + where + ", where the GPUs would otherwise stand idle";
        }
        if (BaseLoad.is(comparison.inputs().plan(), offer.workload())) {
            return "Keep this base load in " + where + ", where the GPUs would otherwise stand idle";
        }
        String verb = comparison.removal().isWhereItIs(offer) ? "Keep it " : "Run it ";
        return verb + (offer.form() == Offer.Form.ACROSS_A_CLUSTER ? "across " : "in ") + where + " from "
                + Dates.range(offer.running().orElseThrow(), zone()) + ", where the GPUs would otherwise stand idle";
    }

    private String committing(ProposedCommitment commitment) {
        String commit = "commit to " + commitment.sizeText() + " for " + Words.count(commitment.years(), "year");
        if (offer.purchaseModel().isHeldUntilReleased()) {
            return offer.rest() != null
                    ? "Reserve its floor of " + nodes() + " today, " + commit + " on top"
                    : "Reserve " + nodes() + " today, and " + commit
                            + " on top: one holds the GPUs, and the other lowers their price";
        }
        String covered = offer.workload().ramp().isEmpty() ? "the floor of " : "";
        return Words.capitalized(commit)
                + (commitment.nodes() < offer.nodes()
                        ? ", which covers " + covered + Words.count(commitment.nodes(), "node")
                                + ", and run the rest of its " + nodes() + " on demand"
                        : ", and run on " + (offer.workload().ramp().isEmpty() ? "" : upTo(offer)) + nodes());
    }

    private String buying() {
        Window paid = offer.paid().orElseThrow();
        PurchaseModel model = offer.purchaseModel();
        Requirement requirement = offer.workload().requirement();
        if (offer.form() == Offer.Form.IN_STEPS || offer.form() == Offer.Form.FLOOR_IN_STEPS) {
            return inSteps();
        }
        String layout = OfferTitles.layoutOf(offer);
        boolean inParts = !layout.isEmpty() && offer.rest() == null && !(requirement instanceof Requirement.Pool);
        boolean poolInParts = requirement instanceof Requirement.Pool
                && model.reserves()
                && offer.legs().size() > 1;
        String parts = inParts
                ? ", as " + layout
                : poolInParts ? ", as " + Words.count(offer.legs().size(), "reservation") : "";
        boolean allFloor = BaseLoad.is(comparison.inputs().plan(), offer.workload())
                && requirement.spansItsDates()
                && requirement.isFlat();
        String floor = offer.rest() != null ? "its floor of " : allFloor ? "its base load of " : "";
        if (model.hasFixedDates() && requirement instanceof Requirement.Recurring && offer.isSplit()) {
            return "Book " + nodes() + " for each of its " + amount() + ", the first from "
                    + Dates.day(paid.start(), zone());
        }
        String size = offer.legs().size() > 1 && requirement instanceof Requirement.Pool ? upTo(offer) : "";
        if (model.hasFixedDates()) {
            return "Book " + floor + size + nodes() + " from " + Dates.range(paid, zone()) + parts;
        }
        if (model.isHeldUntilReleased()) {
            return "Reserve " + floor + nodes() + " today, " + (offer.rest() == null ? "and " : "") + "hold "
                    + (offer.nodes() == 1 ? "it" : "them") + " until " + Dates.day(paid.end(), zone()) + parts;
        }
        String from = " from " + Dates.day(paid.start(), zone());
        if (requirement instanceof Requirement.Recurring) {
            return "Run each of its " + amount() + from + " on " + nodes() + ", as "
                    + offer.option().noun() + ", and pay nothing between them";
        }
        size = offer.workload().ramp().isEmpty() ? size : upTo(offer);
        return model.waitsInQueue()
                ? "Queue for " + size + nodes() + (offer.nodes() > 1 ? ", all at once," : "") + from + parts
                : "Run on " + size + nodes() + from + ", as " + offer.option().noun();
    }

    private String amount() {
        return offer.demand().amountText(comparison.market().schedule());
    }

    /** Such as "Book 2 p5.48xlarge nodes in us-east-2 from 1 Jan, 2 more from 15 Feb and 4 more from 15 Mar". */
    private String inSteps() {
        List<String> steps = new ArrayList<>();
        for (Leg leg : offer.legs()) {
            steps.add((steps.isEmpty() ? nodes(offer, leg.nodes()) : leg.nodes() + " more") + " from "
                    + Dates.day(leg.paid().start(), zone()));
        }
        return "Book " + Words.list(steps, "and");
    }

    /** The clause for the purchase that does what the first part leaves; "" if there is none. */
    private String theRest() {
        if (offer.rest() == null || offer.buysNothing()) {
            return "";
        }
        Offer purchase = offer.rest().firstPurchase().orElseThrow();
        if (offer.idleIn() == null) {
            return ", and run the rest on demand, on " + upTo(purchase) + Words.count(purchase.nodes(), "more node");
        }
        return ", and the rest on " + upTo(purchase) + nodes(purchase, purchase.nodes()) + ", as "
                + purchase.option().noun();
    }
}
