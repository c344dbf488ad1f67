package gpuplan.engine.advice;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.commitments.ProposedCommitment;
import gpuplan.engine.compare.Comparison;
import gpuplan.engine.compare.OfferTitles;
import gpuplan.engine.eligibility.QuotaUsage;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.RateKey;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What the user must know before acting on an offer. */
public final class Cautions {
    private final Comparison comparison;
    private final PlanningInputs inputs;
    private final Schedule schedule;
    private final Workload workload;
    private final Offer offer;
    private final Set<String> sentences;

    private Cautions(Comparison comparison, Offer offer, Set<String> sentences) {
        this.sentences = sentences;
        this.comparison = comparison;
        this.inputs = comparison.inputs();
        this.schedule = comparison.market().schedule();
        this.workload = comparison.workload();
        this.offer = offer;
    }

    /** For an offer that can be taken. */
    public static List<String> about(Comparison comparison, Offer offer) {
        Set<String> sentences = new LinkedHashSet<>();
        Cautions whole = new Cautions(comparison, offer, sentences);
        whole.aboutThePlan();
        sentences.addAll(ReliefCautions.about(comparison.inputs(), offer));
        offer.formulas().stream().map(Formula::price).filter(Objects::nonNull).forEach(whole::aboutPrice);
        List<Cautions> parts = offer.parts().stream()
                .map(part -> new Cautions(comparison, part, sentences))
                .toList();
        for (Cautions part : parts) {
            if (part.offer.idleIn() == null) {
                part.aboutBuying();
                part.aboutQuota();
            }
        }
        whole.aboutCommitting();
        parts.forEach(Cautions::aboutRunning);
        sentences.addAll(new KindCautions(comparison, offer).all());
        return List.copyOf(sentences);
    }

    private void aboutThePlan() {
        Set<String> used = offer.parts().stream()
                .flatMap(part -> part.reservations().stream())
                .map(ResolvedReservation::id)
                .collect(Collectors.toSet());
        if (comparison.removal().hasStarted()) {
            sentences.add("It has started. This is for the " + offer.demand().amountText(schedule)
                    + " still to run; what has run stays in the plan.");
        }
        for (ResolvedReservation left : comparison.removal().vacated()) {
            if (left.status() == Status.BOOKED && !used.contains(left.id())) {
                sentences.add("It leaves " + schedule.titleOf(left) + ", which is booked and goes on being paid for.");
            }
        }
        for (Offer part : offer.parts()) {
            ResolvedReservation unbooked = part.unbooked();
            if (unbooked != null && part.purchaseModel().isBought()) {
                sentences.add(
                        schedule.titleOf(unbooked) + " is not booked. This time is free only if you buy that anyway.");
            }
        }
        workload.after().stream()
                .map(schedule::workload)
                .filter(ResolvedWorkload::hasWorkLeft)
                .forEach(before -> sentences.add("It follows " + before.title()
                        + ", which is not fully placed, so these dates may be too early."));
    }

    private void aboutPrice(Price price) {
        ProposedCommitment commitment = offer.commitment();
        String subject = price.equals(offer.rate())
                ? "Its price"
                : commitment != null && price.equals(commitment.rate())
                        ? "Its committed rate"
                        : offer.parts().stream()
                                .filter(part -> price.equals(part.rate()))
                                .findFirst()
                                .map(part -> "The " + part.option().title() + " price")
                                .orElse("The price of moving the data");
        if (price.basis() == Basis.ESTIMATED) {
            sentences.add(subject + " is an estimate, not a published figure.");
        }
        if (price.isStaleAt(inputs.now())) {
            sentences.add(outOfDate(subject, price));
        }
    }

    private void aboutBuying() {
        BuyingOption option = offer.option();
        Optional.ofNullable(option.platformNeeds().get(workload.platform()))
                .ifPresent(need -> sentences.add("It needs " + need + "."));
        offer.bookingOpensAfter(inputs.now())
                .ifPresent(opens -> sentences.add("It cannot be booked until " + Dates.day(opens, inputs.zone())
                        + ", and may be sold out or repriced by then."));
        if (option.isContract()) {
            sentences.add("It assumes that " + option.provider().label() + " sells a contract of "
                    + Hours.inDays(offer.paid().orElseThrow().length())
                    + " at this rate. A quoted rate often has a least term.");
        }
        if (!option.caveat().isEmpty()) {
            sentences.add(option.caveat());
        }
    }

    /** A region must not look better than another only because nobody has entered its quota. */
    private void aboutQuota() {
        String region = offer.offering().region();
        QuotaUsage quotas = comparison.market().quotaUsage();
        if (quotas.quotasOn(offer.option(), offer.machine(), region).isEmpty()) {
            comparison.otherRegions(offer).stream()
                    .filter(other -> other.has(FindingCode.OVER_QUOTA))
                    .findFirst()
                    .ifPresent(over ->
                            sentences.add("Your quota in " + over.offering().region()
                                    + " is too small for it, and that in " + region + " is unknown."));
        }
    }

    private void aboutCommitting() {
        ProposedCommitment commitment = offer.commitment();
        if (commitment != null) {
            ZoneId billingZone = commitment.option().billingZone();
            LocalDate lastDay = LocalDate.ofInstant(commitment.term().end().minusNanos(1), billingZone);
            sentences.add(Total.of(commitment.wholeTerm().amount()).whole() + " is owed through " + Dates.full(lastDay)
                    + ", used or not."
                    + (offer.purchaseModel().isHeldUntilReleased()
                            ? ""
                            : " A commitment is a discount, and holds no GPUs."));
        }
        RateKey missing = offer.commitmentEffect().missingRate();
        if (missing != null) {
            sentences.add(
                    "Your " + inputs.option(missing.offering()).label()
                            + " has no rate for it. It is costed without that plan here, and the ledger will ask for the rate.");
        }
        if (offer.commitmentEffect().later().isEmpty()) {
            return;
        }
        ResolvedReservation idleIn = offer.idleIn();
        if (idleIn != null && idleIn.stated().end() != null) {
            String end = Dates.day(schedule.supply().lastPiece(idleIn).end(), inputs.zone());
            sentences.add(schedule.titleOf(idleIn) + " ends on " + end + ". The months after that are not booked.");
        }
        sentences.add(
                "The cost" + Wording.span(offer) + " assumes that demand and rates stay as they are in the plan.");
    }

    private void aboutRunning() {
        comparison
                .market()
                .resumesFrom(offer.demand())
                .filter(last -> !last.option().provider().equals(offer.provider()))
                .ifPresent(last -> sentences.add("Its checkpoint must be copied from "
                        + last.option().provider().label() + " first, which takes time that is not planned for."
                        + (workload.checkpointGb() == null ? " Give its size to cost that." : "")));
        if (workload.needsOneNetwork()
                && offer.nodes() > 1
                && !offer.machine().networkCaveat().isEmpty()) {
            sentences.add(offer.machine().networkCaveat());
        }
        if (offer.purchaseModel().canBeReclaimed()) {
            sentences.add("Its cost and finish are averages. "
                    + offer.expected().basis() + " Keep reserved or on-demand capacity behind it.");
        }
        if (offer.purchaseModel().waitsInQueue()) {
            sentences.add(offer.expected().basis());
        }
        offer.expectedFinish()
                .filter(any -> workload.repeats() == null)
                .filter(inputs.plan().deadlineOf(workload)::isBefore)
                .ifPresent(late -> sentences.add(
                        "On average it finishes on " + Dates.day(late, inputs.zone()) + ", after its deadline."));
        if (offer.purchaseModel().hasFixedDates()
                && Scoring.lapsesUnder(inputs.plan(), workload)
                && offer.form() != Offer.Form.IN_PART) {
            sentences.add("The reservation ends, and this workload goes on.");
        }
        if (OfferTitles.mostSideBySide(offer) > 1 && !(workload.requirement() instanceof Requirement.Pool)) {
            sentences.add("Reservations side by side may not share a network.");
        }
    }

    static String outOfDate(String subject, Price stale) {
        LocalDate ended = stale.ended();
        return subject + " is from " + Dates.full(requireNonNull(stale.asOf()))
                + (ended == null
                        ? ", and may be out of date."
                        : ", and new prices were announced for " + Dates.full(ended) + ".");
    }
}
