package gpuplan.engine.advice;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.compare.Comparison;
import gpuplan.engine.eligibility.QuotaUsage;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.offers.Leg;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.offers.ProposedCommitment;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.catalog.RateKey;
import gpuplan.model.demand.WorkHours;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** What the user must know before acting on an offer. */
public final class Cautions {
    private final Comparison comparison;
    private final PlanningInputs inputs;
    private final Schedule schedule;
    private final Workload workload;
    private final Offer offer;
    private final Set<String> sentences = new LinkedHashSet<>();

    private Cautions(Comparison comparison, Offer offer) {
        this.comparison = comparison;
        this.inputs = comparison.inputs();
        this.schedule = comparison.market().schedule();
        this.workload = comparison.workload();
        this.offer = offer;
    }

    /** For an offer that can be taken. */
    public static List<String> about(Comparison comparison, Offer offer) {
        Cautions cautions = new Cautions(comparison, offer);
        cautions.aboutThePlan();
        offer.formulas().stream().map(Formula::price).filter(Objects::nonNull).forEach(cautions::aboutPrice);
        if (offer.idleIn() == null) {
            cautions.aboutBuying();
            cautions.aboutQuota();
        }
        cautions.aboutCommitting();
        cautions.aboutRunning();
        cautions.aboutTheWorstCase();
        return List.copyOf(cautions.sentences);
    }

    private void aboutThePlan() {
        ResolvedReservation idleIn = offer.idleIn();
        if (comparison.removal().hasStarted()) {
            sentences.add("It has started. This is for the "
                    + Hours.text(offer.demand().work()) + " that are left; what has run stays in the plan.");
        }
        for (ResolvedReservation left : comparison.removal().vacated()) {
            if (left.status() == Status.BOOKED
                    && (idleIn == null || !idleIn.id().equals(left.id()))) {
                sentences.add("It leaves " + schedule.titleOf(left) + ", which is booked and goes on being paid for.");
            }
        }
        ResolvedReservation unbooked = offer.unbooked();
        if (unbooked != null && offer.purchaseModel().isBought()) {
            sentences.add(
                    schedule.titleOf(unbooked) + " is not booked. This time is free only if you buy that anyway.");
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
                        : "The price of moving the data";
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
        if (offer.purchaseModel().canBeReclaimed()) {
            sentences.add("Its cost and finish are averages. "
                    + offer.expected().basis() + " Keep reserved or on-demand capacity behind it.");
        }
        if (offer.purchaseModel().waitsInQueue()) {
            sentences.add(offer.expected().basis());
        }
        offer.expectedFinish()
                .filter(inputs.plan().deadlineOf(workload)::isBefore)
                .ifPresent(late -> sentences.add(
                        "On average it finishes on " + Dates.day(late, inputs.zone()) + ", after its deadline."));
        if (offer.purchaseModel().hasFixedDates() && Scoring.lapsesUnder(workload)) {
            sentences.add("The reservation ends, and this workload goes on.");
        }
        if (offer.legs().stream().anyMatch(leg -> leg.gpus() < workload.gpus())) {
            sentences.add("Reservations side by side may not share a network.");
        }
    }

    private void aboutTheWorstCase() {
        WorkHours hours = workload.requirement().hours().orElse(null);
        Speed speed = offer.speed();
        if (hours == null || speed == null || hours.overrun().isZero()) {
            return;
        }
        Duration extra = speed.timeFor(hours.overrun());
        Leg last = Lists.last(offer.legs());
        Instant finish = last.running().end().plus(extra);
        List<String> effects = new ArrayList<>();
        ResolvedReservation idleIn = offer.idleIn();
        if (idleIn != null || offer.purchaseModel().hasFixedDates()) {
            Instant usableUntil = idleIn != null
                    ? schedule.supply().usableSpan(idleIn).end()
                    : last.paid().end().minus(offer.terms().closing());
            if (finish.isAfter(usableUntil)) {
                effects.add("outlasts the reservation by " + Hours.inDays(Duration.between(usableUntil, finish)));
            }
        } else {
            effects.add("costs "
                    + Total.of(new Formula.NodeHours(offer.nodes(), extra, offer.rate()).amount())
                            .whole() + " more");
        }
        Duration longest = offer.option().longestRun();
        if (longest != null && last.running().length().plus(extra).compareTo(longest) > 0) {
            effects.add("passes the " + Hours.inDays(longest) + " after which a run is stopped");
        }
        if (finish.isAfter(inputs.plan().deadlineOf(workload))) {
            effects.add("misses its deadline");
        }
        if (!effects.isEmpty()) {
            sentences.add("At its worst case of " + Words.number(hours.worstCase(), 1) + " h it "
                    + Words.list(effects, "and") + ".");
        }
    }

    static String outOfDate(String subject, Price stale) {
        return subject + " is from " + Dates.full(requireNonNull(stale.asOf())) + ", and may be out of date.";
    }
}
