package gpuplan.engine.offers;

import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.billing.Meter;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.odds.Odds;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.basics.Editable;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.catalog.RateKey;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.rules.Terms;
import gpuplan.model.supply.Term;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What it would take to do some work on one offering.
 *
 * @param offering its region is "" where the option does not sell the machine anywhere
 * @param idleIn the plan's own reservation, if this is idle time in it; null for a purchase
 * @param unbooked for idle time, the first piece that it needs and that is not booked: the reservation itself or an extension; otherwise null
 * @param speed null where it is unknown
 * @param legs empty where the work cannot be sized
 * @param rate per node-hour; null for idle time, and where there is no price
 * @param transfer the cost of bringing the workload's data, if any must move
 * @param cost what it adds to the plan if nothing interrupts it, with the whole term of any new commitment; null if that is unknown
 * @param objections empty if the offer can be taken
 */
@Editable
public record Offer(
        Demand demand,
        Offering offering,
        BuyingOption option,
        Machine machine,
        @Nullable ResolvedReservation idleIn,
        @Nullable ResolvedReservation unbooked,
        @Nullable Speed speed,
        List<Leg> legs,
        @Nullable Price rate,
        @Nullable Formula transfer,
        CommitmentEffect commitmentEffect,
        @Nullable Money cost,
        ExpectedCost expected,
        List<Objection> objections) {

    /** The cheapest first and the unpriced last. Among equals: fewer parts, a surer price, the earlier finish. */
    public static final Comparator<Offer> CHEAPEST = Comparator.comparing(
                    Offer::cost, Comparator.nullsLast(Comparator.naturalOrder()))
            .thenComparing(offer -> offer.legs().size())
            .thenComparing(Offer::isEstimated)
            .thenComparing(offer -> offer.running().map(Window::end).orElse(Instant.MAX));

    /** By the cost over the months that the workload is expected to last, which is the plain cost if it ends with its dates. */
    public static final Comparator<Offer> BEST_VALUE = Comparator.comparing(
                    (Offer offer) -> offer.expected().total(), Comparator.nullsLast(Comparator.<Money>naturalOrder()))
            .thenComparing(CHEAPEST);

    /** An offer with no size, price or objections yet. */
    static Offer blank(Demand demand, Offering offering, BuyingOption option, Machine machine) {
        return OfferBuilder.builder()
                .demand(demand)
                .offering(offering)
                .option(option)
                .machine(machine)
                .legs(List.of())
                .commitmentEffect(CommitmentEffect.NONE)
                .expected(new ExpectedCost(List.of(), null))
                .objections(List.of())
                .build();
    }

    Offer with(UnaryOperator<OfferBuilder> changes) {
        return changes.apply(OfferBuilder.builder(this)).build();
    }

    /**
     * The offer with its cost, rounded as the ledger will round it: each reservation by itself, and the workload's own
     * costs together.
     */
    Offer costed(CommitmentEffect under) {
        List<Formula> together = new ArrayList<>(
                under.lines().stream().map(ItemCost.Line::formula).toList());
        Total reserved = Total.ZERO;
        for (Leg leg : legs) {
            if (option.purchaseModel().reserves() && under.lines().isEmpty()) {
                reserved = reserved.plus(Formula.sum(leg.formulas(rate)));
            } else {
                together.addAll(leg.formulas(rate));
            }
        }
        if (transfer != null) {
            together.add(transfer);
        }
        Money known =
                legs.isEmpty() ? null : reserved.plus(Formula.sum(together)).ifComplete();
        Offer priced = with(copy -> copy.commitmentEffect(under).cost(known));
        return priced.with(copy -> copy.expected(ExpectedCost.of(priced)));
    }

    /** The same offer, with the average that reclaims or a queue add to its cost and finish. */
    Offer expecting(Odds odds) {
        return option.purchaseModel().canBeReclaimed() || option.purchaseModel().waitsInQueue()
                ? with(copy -> copy.expected(expected.disrupted(this, odds)))
                : this;
    }

    /** With the average wait in a queue, or the average time lost to reclaims. */
    public Optional<Instant> expectedFinish() {
        return running().map(window -> window.end().plus(expected.delay()));
    }

    public Workload workload() {
        return demand.workload();
    }

    public Provider provider() {
        return option.provider();
    }

    /** How its GPUs are bought, apart from any commitment on top. */
    public PurchaseModel purchaseModel() {
        return option.purchaseModel();
    }

    /** Whether taking it drafts a reservation or a commitment, which must then be booked. */
    public boolean needsBooking() {
        return commitment() != null || (idleIn == null && purchaseModel().reserves());
    }

    public @Nullable ProposedCommitment commitment() {
        return commitmentEffect.commitment();
    }

    /** The option that names the offer: its new commitment, or else the option that supplies its GPUs. */
    public BuyingOption bought() {
        ProposedCommitment commitment = commitment();
        return commitment == null ? option : commitment.option();
    }

    /** The missing or stale rate that the user could give; empty if there is none. */
    public Optional<RateKey> missingRate() {
        if (has(FindingCode.STALE_PRICE)) {
            return Optional.of(RateKey.of(offering));
        }
        if (idleIn != null || !has(FindingCode.NO_PRICE)) {
            return Optional.empty();
        }
        return Optional.ofNullable(rate == null ? RateKey.of(offering) : commitmentEffect.missingRate());
    }

    Meter meter() {
        return Meter.of(offering, machine, rate);
    }

    /** What an offer has in common with the same offer in other regions. The reservation is "" for a purchase. */
    public record Kind(
            String option,
            String machine,
            boolean split,
            String reservation,
            @Nullable Term commitment) {}

    /** Tells an offer from the others, and stays the same while the demand or the prices change. */
    public record Key(Kind kind, String region) {}

    public Kind kind() {
        ProposedCommitment commitment = commitment();
        return new Kind(
                option.id(),
                machine.name(),
                isSplit(),
                idleIn == null ? "" : idleIn.id(),
                commitment == null ? null : commitment.rateTerm());
    }

    public Key key() {
        return new Key(kind(), offering.region());
    }

    /** The same offer, with one more thing against it. */
    public Offer against(Objection objection) {
        return against(List.of(objection));
    }

    Offer against(List<Objection> more) {
        List<Objection> all = Lists.concat(objections, more);
        return with(copy -> copy.objections(all));
    }

    public boolean isEstimated() {
        return rate != null && rate.basis() == Basis.ESTIMATED;
    }

    public boolean isEligible() {
        return objections.isEmpty();
    }

    public boolean has(FindingCode code) {
        return objections.stream().anyMatch(objection -> objection.code() == code);
    }

    /** Whether a rate from the user is all that it lacks. */
    public boolean needsOnlyAQuote() {
        return objections.size() == 1 && missingRate().isPresent();
    }

    /** Whether the work stops and resumes, in parts that follow one another. */
    public boolean isSplit() {
        return legs.stream().anyMatch(leg -> !leg.paid().equals(legs.get(0).paid()));
    }

    /** Such as {@code p5.48xlarge · us-east-2}. */
    public String where() {
        return machine.label() + (offering.region().isEmpty() ? "" : " · " + offering.region());
    }

    public Terms terms() {
        return option.termsFor(machine.family());
    }

    /** The arithmetic of each leg that is bought, of what commitments do to that, and then of any transfer. */
    public List<Formula> formulas() {
        return Stream.of(
                        legs.stream().flatMap(leg -> leg.formulas(rate).stream()),
                        commitmentEffect.lines().stream().map(ItemCost.Line::formula),
                        Stream.ofNullable(transfer))
                .flatMap(formulas -> formulas)
                .toList();
    }

    /** The nodes of the legs that lie side by side. Each stage of a split has as many. */
    public int nodes() {
        return legs.stream()
                .filter(leg -> leg.paid().equals(legs.get(0).paid()))
                .mapToInt(Leg::nodes)
                .sum();
    }

    /** From the first paid moment to the last; empty where the work cannot be sized. */
    public Optional<Window> paid() {
        return span(Leg::paid);
    }

    public Optional<Window> running() {
        return span(Leg::running);
    }

    private Optional<Window> span(Function<Leg, Window> window) {
        return legs.isEmpty()
                ? Optional.empty()
                : Optional.of(window.apply(legs.get(0)).span(window.apply(Lists.last(legs))));
    }

    /** The cost over the GPU-hours that the work needs on its own accelerator, so that faster GPUs compare fairly. */
    public Optional<Money> perGpuHour() {
        Integer months = demand.workload().lastsMonths();
        Duration time = months == null || Hours.ofMonths(months).compareTo(demand.work()) < 0
                ? demand.work()
                : Hours.ofMonths(months);
        BigDecimal gpuHours =
                Hours.of(time).multiply(demand.workload().requirement().averageGpus());
        return Optional.ofNullable(expected.total())
                .filter(any -> gpuHours.signum() > 0)
                .map(whole -> Money.ofRatio(whole.dollars(), gpuHours));
    }

    /** When its first part can be booked; empty where booking is always open, or there is none. */
    public Optional<Instant> bookingOpens() {
        Duration lead = terms().longestLead();
        return idleIn != null || lead == null
                ? Optional.empty()
                : paid().map(window -> window.start().minus(lead));
    }

    /** The same, but empty if booking has opened by {@code now}. */
    public Optional<Instant> bookingOpensAfter(Instant now) {
        return bookingOpens().filter(now::isBefore);
    }

    /** When a refusal would be known. Idle time in a dated reservation needs no booking, so whether it can be had is known now. */
    public Instant refusalKnownAt(Instant now) {
        PurchaseModel model = option.purchaseModel();
        return idleIn != null && model.hasFixedDates()
                ? now
                : model.refusalKnownAt(terms(), paid().orElseThrow().start(), now);
    }

    /** The edit that drafts what must be bought, and adds the runs. */
    public Edit edit(Plan plan) {
        return new Placement(this, plan).edit();
    }
}
