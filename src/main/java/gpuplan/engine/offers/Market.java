package gpuplan.engine.offers;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.eligibility.OfferingIndex;
import gpuplan.engine.eligibility.QuotaUsage;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.odds.Odds;
import gpuplan.engine.offers.OfferingsByMachine.MachineOnSale;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.pricing.Prices;
import gpuplan.engine.schedule.CheckpointMove;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Location;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.DataLocation;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Price;
import gpuplan.model.rules.Provider;
import gpuplan.model.supply.Commitment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything on sale, and the plan's own idle time, ready to be sized and priced for a demand. Safe to share between threads. */
public final class Market {
    private final Schedule schedule;
    private final PlanningInputs inputs;
    private final Prices prices;
    private final OfferingIndex offerings;
    private final QuotaUsage quotaUsage;
    private final Set<String> committedRegions;
    private final OfferingsByMachine byMachine;
    private @Nullable UnusedCommitments unusedCommitments;

    public Market(Schedule schedule, Prices prices) {
        this.schedule = schedule;
        this.inputs = schedule.inputs();
        this.prices = prices;
        this.offerings = new OfferingIndex(inputs, prices);
        this.byMachine = new OfferingsByMachine(inputs, offerings, prices);
        this.quotaUsage = new QuotaUsage(schedule);
        this.committedRegions =
                inputs.plan().commitments().stream().map(Commitment::region).collect(Collectors.toSet());
    }

    public static Market of(PlanningInputs inputs) {
        return new Market(new Schedule(inputs), new Prices(inputs));
    }

    public Schedule schedule() {
        return schedule;
    }

    public PlanningInputs inputs() {
        return inputs;
    }

    public Prices prices() {
        return prices;
    }

    public OfferingIndex offerings() {
        return offerings;
    }

    public Odds odds() {
        return new Odds(schedule);
    }

    public QuotaUsage quotaUsage() {
        return quotaUsage;
    }

    /** The demand on one offering, in one stretch; empty if the catalog lacks the machine. */
    public Optional<Offer> offer(Demand demand, Offering offering) {
        return purchases(demand, offering).findFirst();
    }

    /** The demand on one offering in every form: in one stretch and split, or as idle time in own capacity. */
    public List<Offer> offers(Demand demand, Offering offering) {
        if (!inputs.purchaseModel(offering).isBought()) {
            return inIdleTime(demand)
                    .filter(idle -> idle.offering().equals(offering))
                    .toList();
        }
        return purchases(demand, offering).toList();
    }

    private Stream<Offer> purchases(Demand demand, Offering offering) {
        return inputs.catalog().machine(offering).stream()
                .flatMap(machine -> SizedOffer.of(this, demand, inputs.option(offering), machine).stream())
                .map(sized -> sized.in(offering));
    }

    /**
     * The cost of bringing the data, and any checkpoint, to an offering. The data is paid for once for each provider
     * and region, so a run that the workload keeps there has brought it already. Empty if nothing moves.
     */
    Optional<Formula> transfer(Demand demand, Offering offering) {
        Provider provider = inputs.option(offering).provider();
        Location destination = new Location(provider, offering.region());
        boolean brought = demand.workload().runs().stream()
                .map(run -> run.reservation() == null
                        ? requireNonNull(run.offering())
                        : schedule.supply().reservation(run.reservation()).offering())
                .anyMatch(used ->
                        destination.equals(new Location(inputs.option(used).provider(), used.region())));
        Optional<Formula> data =
                brought ? Optional.empty() : prices.transfer(demand.workload().data(), provider, offering.region());
        Optional<Formula> checkpoint = resumesFrom(demand)
                .flatMap(last -> prices.transfer(CheckpointMove.leftBy(last), provider, offering.region()));
        return Stream.concat(data.stream(), checkpoint.stream())
                .reduce((one, other) -> new Formula.Transfer(Stream.of(one, other)
                        .flatMap(part -> ((Formula.Transfer) part).bands().stream())
                        .toList()));
    }

    /** The run whose checkpoint some demand would resume from; empty if it starts afresh. */
    public Optional<ResolvedRun> resumesFrom(Demand demand) {
        Workload workload = demand.workload();
        return workload.runs().isEmpty()
                        || !workload.checkpoints()
                        || !workload.requirement().isAmountOfWork()
                ? Optional.empty()
                : schedule.layOut(workload).runs().stream().reduce((earlier, later) -> later);
    }

    /** Idle time in the plan's reservations that can take the demand in time: booked ones first, and then the soonest. */
    public List<Offer> idleOffers(Demand demand) {
        return inIdleTime(demand).toList();
    }

    /** The first of {@link #idleOffers} that can be taken. */
    public Optional<Offer> firstIdleOffer(Demand demand) {
        return inIdleTime(demand).filter(Offer::isEligible).findFirst();
    }

    private Stream<Offer> inIdleTime(Demand demand) {
        return IdleSlot.all(schedule, demand).stream().map(slot -> idleOffer(demand, slot));
    }

    Offer idleOffer(Demand demand, IdleSlot slot) {
        ResolvedReservation reservation = slot.reservation();
        Machine machine = requireNonNull(reservation.machine());
        int gpus = demand.workload().gpus();
        Formula transfer = transfer(demand, reservation.offering()).orElse(null);
        List<Objection> objections = new ArrayList<>();
        SizedOffer.toTransfer(transfer, reservation.offering()).ifPresent(objections::add);
        Price laterRate = prices.perNodeHour(reservation).orElse(null);
        boolean unpriced = laterRate == null
                && (!reservation.stated().isLocked() || demand.workload().lastsMonths() != null);
        if (unpriced) {
            objections.add(new Objection(
                    FindingCode.NO_PRICE,
                    schedule.titleOf(reservation) + " has no price, so its idle time is not known to be free."));
        }
        List<ResolvedReservation> unbooked =
                schedule.supply().unbookedUntil(reservation, slot.running().end());
        unbooked.stream()
                .filter(piece -> piece.isTooLateToBook(inputs.now()))
                .findFirst()
                .ifPresent(piece -> objections.add(new Objection(
                        FindingCode.TOO_LATE_TO_BOOK,
                        schedule.titleOf(piece) + " is a draft that can no longer be booked.")));
        Leg leg = new Leg(machine.nodesFor(gpus), gpus, slot.running(), slot.running(), Map.of(), List.of());
        Offer offer = Offer.blank(demand, reservation.offering(), reservation.option(), machine)
                .with(copy -> copy.idleIn(reservation)
                        .unbooked(unbooked.isEmpty() ? null : unbooked.get(0))
                        .speed(slot.speed())
                        .legs(List.of(leg))
                        .transfer(transfer))
                .against(objections);
        return unpriced ? offer : unusedCommitments().costed(offer, laterRate);
    }

    /** Every option, machine and region with an accelerator that the workload runs on, whether or not it can be taken. */
    public List<Offer> allOffers(Demand demand) {
        CommitmentProposals proposals = new CommitmentProposals(this);
        return byMachine.suiting(demand.workload()).parallelStream()
                .flatMap(onSale -> offersAt(onSale, demand, proposals).stream())
                .toList();
    }

    private List<Offer> offersAt(MachineOnSale onSale, Demand demand, CommitmentProposals proposals) {
        List<Offer> offers = new ArrayList<>();
        List<SizedOffer> forms = SizedOffer.of(this, demand, onSale.option(), onSale.machine());
        if (onSale.offerings().isEmpty()) {
            offers.add(forms.get(0).in(forms.get(0).anywhere().offering()));
        }
        for (SizedOffer sized : forms) {
            List<Offer> regions = onSale.offerings().stream().map(sized::in).toList();
            offers.addAll(regions);
            offers.addAll(proposals.with(regions));
        }
        return offers;
    }

    /** The purchases that can be taken without a new commitment, the cheapest first: each option, machine and split once, in its best region. */
    public List<Offer> bestOffers(Demand demand) {
        return byMachine.suiting(demand.workload()).stream()
                .filter(onSale -> !onSale.offerings().isEmpty()
                        && Eligibility.allowsOption(inputs.plan(), demand.workload(), onSale.option()))
                .flatMap(onSale -> SizedOffer.of(this, demand, onSale.option(), onSale.machine()).stream()
                        .filter(sized -> sized.anywhere().isEligible())
                        .flatMap(sized -> cheapestIn(onSale, sized).stream()))
                .sorted(Offer.CHEAPEST)
                .toList();
    }

    /**
     * The cheapest region that can be taken. Moving data costs the same to every other region, so only the data's
     * region, or one with a commitment, can beat the region with the lowest rate.
     */
    private Optional<Offer> cheapestIn(MachineOnSale onSale, SizedOffer sized) {
        Workload workload = sized.anywhere().workload();
        DataLocation data = workload.data();
        List<Offer> favoured = new ArrayList<>();
        Offer lowestRate = null;
        for (Offering offering : onSale.offerings()) {
            String region = offering.region();
            boolean isFavoured = (data != null && region.equals(data.region())) || committedRegions.contains(region);
            if ((isFavoured || lowestRate == null)
                    && Eligibility.allowsRegion(inputs.plan(), workload, onSale.option(), region)) {
                Offer offer = sized.in(offering);
                if (offer.isEligible() && isFavoured) {
                    favoured.add(offer);
                }
                if (offer.isEligible() && lowestRate == null) {
                    lowestRate = offer;
                }
            }
        }
        return Stream.concat(favoured.stream(), Stream.ofNullable(lowestRate)).min(Offer.CHEAPEST);
    }

    /** Worked out when first needed, because it allocates every commitment over the whole plan. */
    synchronized UnusedCommitments unusedCommitments() {
        if (unusedCommitments == null) {
            unusedCommitments = new UnusedCommitments(schedule, prices);
        }
        return unusedCommitments;
    }
}
