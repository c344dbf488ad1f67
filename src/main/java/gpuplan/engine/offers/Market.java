package gpuplan.engine.offers;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.billing.Formula;
import gpuplan.engine.billing.Prices;
import gpuplan.engine.eligibility.Ceilings;
import gpuplan.engine.eligibility.Code;
import gpuplan.engine.eligibility.Fitness;
import gpuplan.engine.eligibility.Objection;
import gpuplan.engine.eligibility.Sales;
import gpuplan.engine.odds.Odds;
import gpuplan.engine.offers.Stalls.Stall;
import gpuplan.engine.sizing.CheckpointMove;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Price;
import gpuplan.model.plan.Commitment;
import gpuplan.model.plan.DataLocation;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.Cloud;
import gpuplan.model.rules.Way;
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
    private final Situation situation;
    private final Prices prices;
    private final Sales sales;
    private final Ceilings ceilings;
    private final Set<String> committedRegions;
    private @Nullable Stalls stalls;
    private @Nullable Credits credits;

    public Market(Schedule schedule, Prices prices) {
        this.schedule = schedule;
        this.situation = schedule.situation();
        this.prices = prices;
        this.sales = new Sales(situation, prices);
        this.ceilings = new Ceilings(schedule);
        this.committedRegions =
                situation.plan().commitments().stream().map(Commitment::region).collect(Collectors.toSet());
    }

    public static Market of(Situation situation) {
        return new Market(new Schedule(situation), new Prices(situation));
    }

    public Schedule schedule() {
        return schedule;
    }

    public Situation situation() {
        return situation;
    }

    public Prices prices() {
        return prices;
    }

    public Sales sales() {
        return sales;
    }

    public Odds odds() {
        return new Odds(schedule);
    }

    public Ceilings ceilings() {
        return ceilings;
    }

    /** The demand on one offering, in one stretch; empty if the catalog lacks the machine. */
    public Optional<Offer> offer(Demand demand, Offering offering) {
        return situation
                .catalog()
                .machine(offering.machine())
                .map(machine -> Quote.of(this, demand, situation.option(offering), machine)
                        .get(0)
                        .in(offering));
    }

    /** The demand on one offering in every form: in one stretch and split, or as idle time in own capacity. */
    public List<Offer> offers(Demand demand, Offering offering) {
        if (situation.option(offering).way() == Way.OWN) {
            return idleOffers(demand).stream()
                    .filter(idle -> idle.offering().equals(offering))
                    .toList();
        }
        return situation.catalog().machine(offering.machine()).stream()
                .flatMap(machine -> Quote.of(this, demand, situation.option(offering), machine).stream())
                .map(quote -> quote.in(offering))
                .toList();
    }

    /** What it adds to bring the data to an offering; empty if it is there, or one of the runs that stay has already brought it. */
    Optional<Formula> transfer(Demand demand, Offering offering) {
        Cloud cloud = situation.option(offering).cloud();
        boolean brought = demand.workload().runs().stream()
                .map(run -> run.reservation() == null
                        ? requireNonNull(run.offering())
                        : schedule.supply().holding(run.reservation()).offering())
                .anyMatch(used -> used.region().equals(offering.region())
                        && situation.option(used).cloud() == cloud);
        Optional<Formula> data =
                brought ? Optional.empty() : prices.transfer(demand.workload().data(), cloud, offering.region());
        Optional<Formula> checkpoint = resumesFrom(demand)
                .flatMap(last -> prices.transfer(CheckpointMove.leftBy(last), cloud, offering.region()));
        return Stream.concat(data.stream(), checkpoint.stream())
                .reduce((one, other) -> new Formula.Transfer(Stream.of(one, other)
                        .flatMap(part -> ((Formula.Transfer) part).bands().stream())
                        .toList()));
    }

    /** The run whose checkpoint some demand would resume from; empty if it starts afresh. */
    public Optional<Stay> resumesFrom(Demand demand) {
        Workload workload = demand.workload();
        return workload.runs().isEmpty()
                        || !workload.checkpoints()
                        || !workload.kind().isAmountOfWork()
                ? Optional.empty()
                : schedule.layOut(workload).stays().stream().reduce((earlier, later) -> later);
    }

    /** Idle time in the plan's reservations that can take the demand in time: booked ones first, and then the soonest. */
    public List<Offer> idleOffers(Demand demand) {
        return Room.all(schedule, demand).stream()
                .map(room -> idleOffer(demand, room))
                .toList();
    }

    /** The first of those that can be taken. */
    public Optional<Offer> firstIdleOffer(Demand demand) {
        return Room.all(schedule, demand).stream()
                .map(room -> idleOffer(demand, room))
                .filter(Offer::isEligible)
                .findFirst();
    }

    Offer idleOffer(Demand demand, Room room) {
        Holding holding = room.holding();
        Machine machine = requireNonNull(holding.machine());
        int gpus = demand.workload().gpus();
        Formula transfer = transfer(demand, holding.offering()).orElse(null);
        List<Objection> objections = new ArrayList<>();
        Quote.toTransfer(transfer, holding.offering()).ifPresent(objections::add);
        Price laterRate = prices.perNodeHour(holding).orElse(null);
        boolean unpriced = laterRate == null
                && (!holding.reservation().isLocked() || demand.workload().lastsMonths() != null);
        if (unpriced) {
            objections.add(new Objection(
                    Code.NO_PRICE,
                    schedule.titleOf(holding) + " has no price, so its idle time is not known to be free."));
        }
        List<Holding> unbooked =
                schedule.supply().unbookedUntil(holding, room.running().end());
        unbooked.stream()
                .filter(piece -> piece.isTooLateToBook(situation.now()))
                .findFirst()
                .ifPresent(piece -> objections.add(new Objection(
                        Code.TOO_LATE_TO_BOOK, schedule.titleOf(piece) + " is a draft that can no longer be booked.")));
        Leg leg = new Leg(machine.nodesFor(gpus), gpus, room.running(), room.running(), Map.of());
        Offer offer = Offer.of(
                        demand,
                        holding.offering(),
                        holding.option(),
                        machine,
                        holding,
                        room.speed(),
                        List.of(leg),
                        null,
                        transfer,
                        objections)
                .dependingOn(unbooked.isEmpty() ? null : unbooked.get(0));
        return unpriced ? offer : credits().costed(offer, laterRate);
    }

    /** Every option, machine and region with an accelerator that the workload runs on, whether or not it can be taken. */
    public List<Offer> allOffers(Demand demand) {
        Pledges pledges = new Pledges(situation, prices, credits());
        return stallsFor(demand).parallelStream()
                .flatMap(stall -> offersAt(stall, demand, pledges).stream())
                .toList();
    }

    private List<Offer> offersAt(Stall stall, Demand demand, Pledges pledges) {
        List<Offer> offers = new ArrayList<>();
        List<Quote> quotes = Quote.of(this, demand, stall.option(), stall.machine());
        if (stall.offerings().isEmpty()) {
            offers.add(quotes.get(0)
                    .in(new Offering(stall.option().id(), stall.machine().name(), "")));
        }
        for (Quote quote : quotes) {
            List<Offer> regions = stall.offerings().stream().map(quote::in).toList();
            offers.addAll(regions);
            offers.addAll(pledges.with(regions));
        }
        return offers;
    }

    /** The purchases that can be taken without a new commitment, the cheapest first: each option, machine and split once, in its best region. */
    public List<Offer> bestOffers(Demand demand) {
        return stallsFor(demand).stream()
                .filter(stall -> !stall.offerings().isEmpty()
                        && Fitness.allowsOption(situation.plan(), demand.workload(), stall.option()))
                .flatMap(stall -> Quote.of(this, demand, stall.option(), stall.machine()).stream()
                        .filter(quote -> quote.objections().isEmpty())
                        .flatMap(quote -> cheapestIn(stall, quote).stream()))
                .sorted(Offer.CHEAPEST)
                .toList();
    }

    /** Moving data costs the same to every other region, so only the data's own, or a commitment's, can beat the lowest rate. */
    private Optional<Offer> cheapestIn(Stall stall, Quote quote) {
        Workload workload = quote.demand().workload();
        DataLocation data = workload.data();
        List<Offer> favoured = new ArrayList<>();
        Offer lowestRate = null;
        for (Offering offering : stall.offerings()) {
            String region = offering.region();
            boolean isFavoured = (data != null && region.equals(data.region())) || committedRegions.contains(region);
            if ((isFavoured || lowestRate == null)
                    && Fitness.allowsRegion(situation.plan(), workload, stall.option(), region)) {
                Offer offer = quote.in(offering);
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

    private List<Stall> stallsFor(Demand demand) {
        return stalls().suiting(demand.workload());
    }

    synchronized Credits credits() {
        if (credits == null) {
            credits = new Credits(schedule, prices);
        }
        return credits;
    }

    private synchronized Stalls stalls() {
        if (stalls == null) {
            stalls = new Stalls(situation, sales, prices);
        }
        return stalls;
    }
}
