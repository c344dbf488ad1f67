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
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Price;
import gpuplan.model.plan.DataLocation;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Cloud;
import gpuplan.model.rules.Way;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    private @Nullable List<Stall> stalls;
    private @Nullable Credits credits;

    /** One option and one of its cloud's machines, with the regions that sell it, if any: the cheapest first and the unpriced last. */
    private record Stall(BuyingOption option, Machine machine, List<Offering> offerings) {}

    public Market(Schedule schedule, Prices prices) {
        this.schedule = schedule;
        this.situation = schedule.situation();
        this.prices = prices;
        this.sales = new Sales(situation, prices);
        this.ceilings = new Ceilings(schedule);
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
        return new Odds(situation);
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
        return brought ? Optional.empty() : prices.transfer(demand.workload().data(), cloud, offering.region());
    }

    /** Idle time in the plan's reservations that can take the demand in time: booked ones first, and then the soonest. */
    public List<Offer> idleOffers(Demand demand) {
        return Room.all(schedule, demand).stream()
                .map(room -> idleOffer(demand, room))
                .toList();
    }

    private Offer idleOffer(Demand demand, Room room) {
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
        if (holding.isTooLateToBook(situation.now())) {
            objections.add(new Objection(
                    Code.TOO_LATE_TO_BOOK, schedule.titleOf(holding) + " is a draft that can no longer be booked."));
        }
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
                objections);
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
                .filter(stall -> !stall.offerings().isEmpty())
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
        Stream<Offer> lowestRate = stall.offerings().stream()
                .filter(offering -> Fitness.allowsRegion(situation.plan(), workload, stall.option(), offering.region()))
                .map(quote::in)
                .filter(Offer::isEligible)
                .limit(1);
        Stream<Offer> favoured = stall.offerings().stream()
                .filter(offering -> (data != null && offering.region().equals(data.region()))
                        || situation.plan().commitments().stream()
                                .anyMatch(commitment -> commitment.region().equals(offering.region())))
                .map(quote::in)
                .filter(Offer::isEligible);
        return Stream.concat(favoured, lowestRate).min(Offer.CHEAPEST);
    }

    private List<Stall> stallsFor(Demand demand) {
        return stalls().stream()
                .filter(stall -> demand.workload().runsOn(stall.machine().accelerator()))
                .toList();
    }

    synchronized Credits credits() {
        if (credits == null) {
            credits = new Credits(schedule, prices);
        }
        return credits;
    }

    private synchronized List<Stall> stalls() {
        if (stalls == null) {
            Comparator<Offering> familiar = sales.familiarFirst();
            stalls = situation.catalog().rules().options(Way::suppliesGpus).stream()
                    .flatMap(option -> stallsOf(option, familiar))
                    .toList();
        }
        return stalls;
    }

    private Stream<Stall> stallsOf(BuyingOption option, Comparator<Offering> familiar) {
        record Listed(Offering offering, @Nullable Price rate) {}
        Comparator<Listed> order = Comparator.comparing(
                        Listed::rate,
                        Comparator.nullsLast(Comparator.comparing(Price::dollars)
                                .thenComparing(price -> price.basis() == Basis.ESTIMATED)))
                .thenComparing(Listed::offering, familiar);
        Map<String, List<Listed>> byMachine = sales.offerings(option).stream()
                .map(offering -> new Listed(offering, prices.rate(offering).orElse(null)))
                .collect(Collectors.groupingBy(listed -> listed.offering().machine()));
        return situation.catalog().machines().stream()
                .filter(machine -> machine.cloud() == option.cloud())
                .map(machine -> new Stall(
                        option,
                        machine,
                        byMachine.getOrDefault(machine.name(), List.of()).stream()
                                .sorted(order)
                                .map(Listed::offering)
                                .toList()));
    }
}
