package gpuplan.engine.offers;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.billing.Formula;
import gpuplan.engine.billing.Prices;
import gpuplan.engine.eligibility.Ceilings;
import gpuplan.engine.eligibility.Fitness;
import gpuplan.engine.eligibility.Sales;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.plan.DataLocation;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Cloud;
import gpuplan.model.rules.Way;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything on sale, ready to be sized and priced for a demand. Safe to share between threads. */
public final class Market {
    private final Schedule schedule;
    private final Situation situation;
    private final Prices prices;
    private final Sales sales;
    private final Ceilings ceilings;
    private @Nullable List<Stall> stalls;

    /** One option and machine, with the regions that sell it: the cheapest first and the unpriced last. */
    private record Stall(BuyingOption option, Machine machine, List<Offering> offerings) {}

    public Market(Schedule schedule, Prices prices) {
        this.schedule = schedule;
        this.situation = schedule.situation();
        this.prices = prices;
        this.sales = new Sales(situation, prices);
        this.ceilings = new Ceilings(schedule);
    }

    public Prices prices() {
        return prices;
    }

    public Sales sales() {
        return sales;
    }

    public Ceilings ceilings() {
        return ceilings;
    }

    /** The demand on one offering; empty if the catalog lacks the machine. */
    public Optional<Offer> offer(Demand demand, Offering offering) {
        return situation
                .catalog()
                .machine(offering.machine())
                .map(machine ->
                        quote(demand, situation.option(offering), machine).in(offering));
    }

    /** What it adds to bring the data to an offering; empty if it is there, or one of the runs that stay has already brought it. */
    public Optional<Formula> transfer(Demand demand, Offering offering) {
        Cloud cloud = situation.option(offering).cloud();
        boolean brought = demand.workload().runs().stream()
                .map(run -> run.reservation() == null
                        ? requireNonNull(run.offering())
                        : schedule.supply().holding(run.reservation()).offering())
                .anyMatch(used -> used.region().equals(offering.region())
                        && situation.option(used).cloud() == cloud);
        return brought ? Optional.empty() : prices.transfer(demand.workload().data(), cloud, offering.region());
    }

    /** The offers that can be taken, the cheapest first: one for each option and machine, in its best region. */
    public List<Offer> bestOffers(Demand demand) {
        List<Offer> best = new ArrayList<>();
        for (Stall stall : stalls()) {
            if (demand.workload().runsOn(stall.machine().accelerator())) {
                cheapestIn(stall, demand).ifPresent(best::add);
            }
        }
        IdentityHashMap<Offer, Money> costs = new IdentityHashMap<>();
        best.forEach(offer -> costs.put(offer, requireNonNull(offer.cost())));
        best.sort(Comparator.comparing(offer -> requireNonNull(costs.get(offer))));
        return best;
    }

    /** Moving data costs the same to every other region, so only the data's own can beat the lowest rate. */
    private Optional<Offer> cheapestIn(Stall stall, Demand demand) {
        Quote quote = quote(demand, stall.option(), stall.machine());
        if (!quote.objections().isEmpty()) {
            return Optional.empty();
        }
        Workload workload = demand.workload();
        DataLocation data = workload.data();
        Stream<Offer> lowestRate = stall.offerings().stream()
                .filter(offering -> Fitness.allowsRegion(situation.plan(), workload, stall.option(), offering.region()))
                .map(quote::in)
                .filter(Offer::isEligible)
                .limit(1);
        Stream<Offer> atTheData = stall.offerings().stream()
                .filter(offering -> data != null && offering.region().equals(data.region()))
                .map(quote::in)
                .filter(Offer::isEligible);
        return Stream.concat(atTheData, lowestRate).min(Comparator.comparing(offer -> requireNonNull(offer.cost())));
    }

    private Quote quote(Demand demand, BuyingOption option, Machine machine) {
        return Quote.of(schedule, this, demand, option, machine);
    }

    private synchronized List<Stall> stalls() {
        if (stalls == null) {
            stalls = situation.catalog().rules().options(Way::suppliesGpus).stream()
                    .flatMap(this::stallsOf)
                    .toList();
        }
        return stalls;
    }

    private Stream<Stall> stallsOf(BuyingOption option) {
        Map<Offering, Price> rates = new HashMap<>();
        List<Offering> offerings = sales.offerings(option);
        offerings.forEach(offering -> prices.rate(offering).ifPresent(rate -> rates.put(offering, rate)));
        Comparator<Price> cheapAndSure =
                Comparator.comparing(Price::dollars).thenComparing(price -> price.basis() == Basis.ESTIMATED);
        Map<String, List<Offering>> byMachine = offerings.stream()
                .sorted(Comparator.comparing(rates::get, Comparator.nullsLast(cheapAndSure)))
                .collect(Collectors.groupingBy(Offering::machine, LinkedHashMap::new, Collectors.toList()));
        return byMachine.entrySet().stream()
                .map(entry -> new Stall(
                        option, situation.catalog().machine(entry.getKey()).orElseThrow(), entry.getValue()));
    }
}
