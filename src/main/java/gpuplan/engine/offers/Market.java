package gpuplan.engine.offers;

import gpuplan.engine.accounts.Charges;
import gpuplan.engine.billing.Ledger;
import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.eligibility.OfferingIndex;
import gpuplan.engine.eligibility.OfferingsByMachine;
import gpuplan.engine.eligibility.OfferingsByMachine.MachineOnSale;
import gpuplan.engine.eligibility.QuotaUsage;
import gpuplan.engine.odds.Odds;
import gpuplan.engine.offers.fitting.FreeGpus;
import gpuplan.engine.offers.relief.OfferRelief;
import gpuplan.engine.offers.relief.ReliefLeft;
import gpuplan.engine.offers.transfer.DataMove;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.pricing.Prices;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.DataLocation;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Total;
import gpuplan.model.rules.Provider;
import gpuplan.model.supply.Commitment;
import gpuplan.model.util.Lists;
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
    private final List<Provider> providers;
    private @Nullable UnusedCommitments unusedCommitments;
    private @Nullable List<FreeGpus> freeGpus;
    private @Nullable List<Set<String>> clusters;
    private volatile @Nullable ReliefLeft reliefLeft;

    public Market(Schedule schedule, Prices prices) {
        this.schedule = schedule;
        this.inputs = schedule.inputs();
        this.prices = prices;
        this.offerings = new OfferingIndex(inputs, prices);
        this.byMachine = new OfferingsByMachine(inputs, offerings, prices);
        this.quotaUsage = new QuotaUsage(schedule);
        this.providers = inputs.cloudsOnOffer();
        this.committedRegions =
                inputs.plan().commitments().stream().map(Commitment::region).collect(Collectors.toSet());
    }

    /** For a plan that has been costed already. */
    public Market(Schedule schedule, Prices prices, Ledger ledger) {
        this(schedule, prices);
        this.reliefLeft = ReliefLeft.in(ledger);
    }

    private Market(Market same, ReliefLeft reliefLeft) {
        this.schedule = same.schedule;
        this.inputs = same.inputs;
        this.prices = same.prices;
        this.offerings = same.offerings;
        this.byMachine = same.byMachine;
        this.quotaUsage = same.quotaUsage;
        this.providers = same.providers;
        this.committedRegions = same.committedRegions;
        this.unusedCommitments = same.unusedCommitments();
        this.reliefLeft = reliefLeft;
    }

    /** The same market with no relief, so that each offer adds its price. It never costs the plan. */
    public Market atPrices() {
        return new Market(this, ReliefLeft.NONE);
    }

    /** The same market without the relief that an offer takes, so that a series of choices counts each dollar once. */
    public Market after(Offer taken) {
        return hasRelief() ? new Market(this, reliefLeft().after(chargesOf(taken))) : this;
    }

    /** By cloud, what an offer would be billed and when, if nothing interrupts it; nothing if its cost is unknown. */
    public Map<Provider, Charges> chargesOf(Offer offer) {
        return offer.cost() == null ? Map.of() : new OfferCharges(this, offer).certain();
    }

    /** Whether any credit is left to expire in the period, or any shortfall to be billed in it. */
    public boolean hasRelief() {
        return !reliefLeft().isEmpty();
    }

    /** The offer with the relief that this market has for it, in place of any that it had. */
    public Offer relieved(Offer offer) {
        OfferRelief relief = OfferRelief.NONE;
        if (offer.cost() != null
                && hasRelief()
                && (offer.transfer() != null
                        || offer.rest() != null
                        || reliefLeft().mostAt(offer.provider()) > 0)) {
            OfferCharges charges = new OfferCharges(this, offer);
            relief = reliefLeft()
                    .of(charges.certain(), charges.expected())
                    .atMost(Total.of(offer.expected().total()).known());
        }
        return relief.isEmpty() && offer.relief().isEmpty()
                ? offer
                : OfferBuilder.builder(offer).relief(relief).build();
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

    /** Those whose offers are listed, which leaves out the GPU clouds that are turned off. */
    public List<Provider> providers() {
        return providers;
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

    /** The demand on one offering alone, in every form: whole, in parts or in steps, or as idle time in own capacity. */
    public List<Offer> offers(Demand demand, Offering offering) {
        if (!inputs.purchaseModel(offering).isBought()) {
            return idleOffers(demand).stream()
                    .filter(idle -> idle.parts().stream()
                            .allMatch(part -> part.offering().equals(offering)))
                    .toList();
        }
        return purchases(demand, offering).toList();
    }

    private Stream<Offer> purchases(Demand demand, Offering offering) {
        return inputs.catalog().machine(offering).stream()
                .flatMap(machine ->
                        SizedOffer.of(this, Need.of(schedule, demand), inputs.option(offering), machine).stream())
                .filter(sized -> !sized.hasOverflow())
                .map(sized -> sized.in(offering));
    }

    /** The cost of bringing the data, and any checkpoint, to an offering. Empty if nothing moves. */
    Optional<Formula> transfer(Demand demand, Offering offering) {
        return DataMove.together(transfers(demand, offering));
    }

    List<DataMove> transfers(Demand demand, Offering offering) {
        return DataMove.allTo(offering, demand.workload(), resumesFrom(demand), schedule, prices);
    }

    /** The run whose checkpoint some demand would resume from; empty if it starts afresh. */
    public Optional<ResolvedRun> resumesFrom(Demand demand) {
        Workload workload = demand.workload();
        return workload.runs().isEmpty()
                        || !workload.checkpoints()
                        || !(workload.requirement() instanceof Requirement.Job)
                ? Optional.empty()
                : schedule.layOut(workload).runs().stream().reduce((earlier, later) -> later);
    }

    /**
     * Idle time in the plan's reservations that can take the demand in time: booked ones first, and then the soonest. Then
     * come the clusters that a job could span. Where no one reservation holds all of another kind, there is one offer of as much as fits in them
     * all, with a purchase for the rest.
     */
    public List<Offer> idleOffers(Demand demand) {
        IdleOffers idle = idleTimeFor(demand);
        List<Offer> inOne = idle.soonestInOneReservation().toList();
        Stream<Offer> inPart =
                inOne.stream().anyMatch(Offer::isEligible) ? Stream.empty() : idle.withTheRestBought().stream();
        return Stream.of(inOne.stream(), idle.acrossClusters(inOne), inPart)
                .flatMap(offers -> offers)
                .toList();
    }

    /** The first of {@link #idleOffers} that can be taken and buys nothing. */
    public Optional<Offer> firstIdleOffer(Demand demand) {
        IdleOffers idle = idleTimeFor(demand);
        return idle.soonestInOneReservation()
                .filter(Offer::isEligible)
                .findFirst()
                .or(() ->
                        idle.acrossClusters(List.of()).filter(Offer::isEligible).findFirst())
                .or(idle::betweenReservations);
    }

    /**
     * As much of the demand as one reservation's idle time holds, which may leave work. A job takes all of its GPUs, with
     * the help of the reservation's cluster if need be, and may end late. Who may use the reservation is not asked.
     */
    public Optional<Offer> idleOfferIn(Demand demand, ResolvedReservation reservation) {
        return idleTimeFor(demand).in(reservation);
    }

    private IdleOffers idleTimeFor(Demand demand) {
        return new IdleOffers(this, Need.of(schedule, demand), freeGpus(), Integer.MAX_VALUE);
    }

    /** On-demand GPUs of an offer's own machine and region; empty if its provider sells none that the work may use. */
    Optional<Offer> onDemandBeside(Offer base, Need need) {
        return SizedOffer.onDemand(this, need, base.provider(), base.machine())
                .map(sized -> sized.in(sized.offeringIn(base.offering().region())));
    }

    /** Every option, machine and region with an accelerator that the workload runs on, whether or not it can be taken. */
    public List<Offer> allOffers(Demand demand) {
        Need need = Need.of(schedule, demand);
        CommitmentProposals proposals = new CommitmentProposals(this, need);
        return onSaleFor(demand.workload()).parallelStream()
                .flatMap(onSale -> offersAt(onSale, need, proposals).stream())
                .toList();
    }

    private List<Offer> offersAt(MachineOnSale onSale, Need need, CommitmentProposals proposals) {
        List<Offer> offers = new ArrayList<>();
        List<SizedOffer> forms = SizedOffer.of(this, need, onSale.option(), onSale.machine());
        if (onSale.offerings().isEmpty()) {
            offers.add(forms.get(0).in(forms.get(0).anywhere().offering()));
        }
        for (SizedOffer sized : forms) {
            List<Offer> regions = onSale.offerings().stream().map(sized::in).toList();
            offers.addAll(regions);
            offers.addAll(proposals.with(regions));
            if (hasRelief()) {
                new LaterStarts(this, sized).inEachRegion(onSale).forEach(offers::add);
            }
        }
        return offers;
    }

    /** The purchases that can be taken without a new commitment, the cheapest first: each option, machine and form once, in its best region. */
    public List<Offer> bestOffers(Demand demand) {
        return bestOffers(Need.of(schedule, demand));
    }

    List<Offer> bestOffers(Need need) {
        return allowedFor(need.workload()).stream()
                .flatMap(onSale -> bestOffersAt(onSale, need))
                .sorted(Offer.CHEAPEST)
                .toList();
    }

    /** The first of {@link #bestOffers}. */
    public Optional<Offer> cheapestOffer(Demand demand) {
        return cheapestOffer(Need.of(schedule, demand));
    }

    Optional<Offer> cheapestOffer(Need need) {
        return new CheapestPurchase(this, need).among(allowedFor(need.workload()));
    }

    /** What is on sale with an accelerator that the workload runs on, in the options and regions that it may use. */
    public Stream<Offering> offeringsFor(Workload workload) {
        return allowedFor(workload).stream()
                .flatMap(onSale -> onSale.offerings().stream()
                        .filter(offering ->
                                Eligibility.allowsRegion(inputs.plan(), workload, onSale.option(), offering.region())));
    }

    /** A GPU cloud or an added provider sells only what has a price. */
    private List<MachineOnSale> onSaleFor(Workload workload) {
        return Lists.without(byMachine.suiting(workload), onSale -> {
            Provider provider = onSale.option().provider();
            return provider.sellsContracts()
                    && (onSale.offerings().isEmpty()
                            || !(providers.contains(provider) || inputs.plan().allows(workload, provider)));
        });
    }

    private List<MachineOnSale> allowedFor(Workload workload) {
        return onSaleFor(workload).stream()
                .filter(onSale -> !onSale.offerings().isEmpty()
                        && Eligibility.allowsOption(inputs.plan(), workload, onSale.option()))
                .toList();
    }

    /** Each form of one option and machine that can be taken, in its best region. */
    private Stream<Offer> bestOffersAt(MachineOnSale onSale, Need need) {
        return SizedOffer.eligible(this, need, onSale.option(), onSale.machine()).stream()
                .flatMap(sized -> bestOffersOf(onSale, sized));
    }

    /** One form in its best region: at once, and from each later start that pays. */
    Stream<Offer> bestOffersOf(MachineOnSale onSale, SizedOffer sized) {
        Stream<Offer> atOnce = cheapestIn(onSale, sized).stream();
        return !hasRelief() ? atOnce : Stream.concat(atOnce, new LaterStarts(this, sized).cheapest(onSale));
    }

    /**
     * The cheapest region that can be taken. Moving data costs the same to every other region, so only the data's
     * region, or one with a commitment, can beat the region with the lowest rate. Where there is relief, so can one in which no quota narrows a pool, because the pool may then end before a credit does. */
    Optional<Offer> cheapestIn(MachineOnSale onSale, SizedOffer sized) {
        Workload workload = sized.anywhere().workload();
        DataLocation data = workload.data();
        List<Offer> favoured = new ArrayList<>();
        Offer lowestRate = null;
        boolean hasRelief = reliefLeft().mostAt(onSale.option().provider()) > 0;
        for (Offering offering : onSale.offerings()) {
            String region = offering.region();
            boolean isFavoured = (data != null && region.equals(data.region())) || committedRegions.contains(region);
            if ((isFavoured || lowestRate == null)
                    && Eligibility.allowsRegion(inputs.plan(), workload, onSale.option(), region)) {
                Offer offer = sized.in(offering);
                boolean slowed =
                        hasRelief && !offer.running().equals(sized.anywhere().running()) && offer.rest() == null;
                if (offer.isEligible() && (isFavoured || slowed)) {
                    favoured.add(offer);
                }
                if (offer.isEligible() && !slowed && lowestRate == null) {
                    lowestRate = offer;
                }
            }
        }
        return Stream.concat(favoured.stream(), Stream.ofNullable(lowestRate)).min(Offer.CHEAPEST);
    }

    ReliefLeft reliefLeft() {
        ReliefLeft known = reliefLeft;
        if (known == null) {
            synchronized (this) {
                known = reliefLeft == null ? ReliefLeft.in(inputs) : reliefLeft;
                reliefLeft = known;
            }
        }
        return known;
    }

    private synchronized List<FreeGpus> freeGpus() {
        if (freeGpus == null) {
            freeGpus = FreeGpus.allOf(schedule);
        }
        return freeGpus;
    }

    /** The ids of the members of each cluster. */
    synchronized List<Set<String>> clusters() {
        if (clusters == null) {
            clusters = schedule.supply().clusters().stream()
                    .map(cluster -> cluster.members().stream()
                            .map(ResolvedReservation::id)
                            .collect(Collectors.toSet()))
                    .toList();
        }
        return clusters;
    }

    synchronized UnusedCommitments unusedCommitments() {
        if (unusedCommitments == null) {
            unusedCommitments = new UnusedCommitments(schedule, prices);
        }
        return unusedCommitments;
    }
}
