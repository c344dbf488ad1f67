package gpuplan.engine.fallback;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What would do a chain's work once its planned run and every fallback have failed. It is the cheapest eligible offer
 * whose rate is no lower than the planned one or the last fallback's, because a refusal is no way to find a bargain; failing that, the nearest
 * below. It is sought in a market not yet tried, then on another option, and then at a later time. Spot is no safety
 * net, and a contract must be negotiated, so neither is taken.
 *
 * @param isLater whether it asks again where the work may have been refused, and may miss the deadline
 * @param isCheaper whether its rate is below the planned one
 */
public record NextWay(Offer offer, boolean isLater, boolean isCheaper) {

    /** Requests in one market share their luck for a week. */
    private static final Duration LATER = Duration.ofDays(7);

    private static final int YEARS_OF_GRACE = 1;

    /** An offering, with the dollars that an hour of the work costs there at its listed rate. */
    private record Rated(Offering offering, double hourly) {}

    /** Empty if the work is done, or if nothing that it may use has a price. */
    public static Optional<NextWay> after(Market market, FallbackChain chain) {
        return chain.isFinished() ? Optional.empty() : new Finder(market.atPrices(), chain, true).find();
    }

    /** The same among the ways that are paid by the hour, for a remainder too small to fill a reservation. */
    public static Optional<NextWay> byTheHourAfter(Market market, FallbackChain chain) {
        return chain.isFinished() ? Optional.empty() : new Finder(market.atPrices(), chain, false).find();
    }

    /** Such as "AWS On demand, us-west-2", or "GCP Flex-start, us-central1, later". */
    public String title() {
        return offer.title()
                + (offer.isInAnyRegion() ? "" : ", " + offer.offering().region())
                + (isLater ? ", later" : "");
    }

    /** Sizes offerings in order of their rates, so that few are sized: a plan may need thousands of next ways. */
    private static final class Finder {
        private final Market market;
        private final PlanningInputs inputs;
        private final FallbackChain chain;
        private final Demand demand;
        private final int gpus;
        private final double plannedHourly;

        /** The higher of the planned rate and the last fallback's. */
        private final double leastHourly;

        private final List<Rated> byRate;

        Finder(Market market, FallbackChain chain, boolean mayReserve) {
            this.market = market;
            this.inputs = market.inputs();
            this.chain = chain;
            this.demand = chain.demandAtItsEnd();
            this.gpus = chain.isForOneShare()
                    ? chain.planned().gpus()
                    : chain.workload().gpus();
            this.plannedHourly = hourlyOn(chain.planned().offering());
            List<FallbackStep> steps = chain.stepsToTry();
            this.leastHourly = Math.max(
                    plannedHourly,
                    steps.isEmpty() ? 0 : hourlyOn(Lists.last(steps).fallback().offering()));
            // Nobody books a reservation for one occurrence of a recurring job.
            boolean isOneNight = chain.planned().repeats() && chain.planned().reservation() == null;
            this.byRate = market.offeringsFor(demand.workload())
                    .filter(offering -> isDependable(inputs.option(offering)))
                    .filter(offering -> (mayReserve && !isOneNight)
                            || !inputs.purchaseModel(offering).reserves())
                    .flatMap(offering -> rated(offering).stream())
                    .sorted(Comparator.comparingDouble(Rated::hourly))
                    .toList();
        }

        private static boolean isDependable(BuyingOption option) {
            return option.purchaseModel().sellsGpus()
                    && !option.purchaseModel().canBeReclaimed()
                    && !option.isContract();
        }

        private double hourlyOn(Offering offering) {
            return rated(offering).map(Rated::hourly).orElse(0.0);
        }

        private Optional<Rated> rated(Offering offering) {
            Machine machine = inputs.catalog().machine(offering).orElse(null);
            Speed speed = machine == null
                    ? null
                    : Speed.of(demand.workload(), machine.accelerator(), inputs.catalog())
                            .orElse(null);
            if (machine == null || speed == null) {
                return Optional.empty();
            }

            double nodes = machine.nodesFor(gpus) / speed.factor().doubleValue();
            return market.prices()
                    .rate(offering)
                    .map(price -> new Rated(offering, nodes * price.dollars().doubleValue()));
        }

        Optional<NextWay> find() {
            Set<Offering> tried = Stream.concat(
                            Stream.of(chain.planned().offering()),
                            chain.steps().stream().map(step -> step.fallback().offering()))
                    .collect(Collectors.toSet());
            Set<GpuMarket> markets =
                    tried.stream().map(each -> GpuMarket.of(inputs, each)).collect(Collectors.toSet());
            Optional<NextWay> inTime = among(
                            demand, false, offering -> !markets.contains(GpuMarket.of(inputs, offering)))
                    .or(() -> among(
                            demand,
                            false,
                            offering -> markets.contains(GpuMarket.of(inputs, offering)) && !tried.contains(offering)));
            if (inTime.isPresent() && !isMostlyHeldIdle(inTime.get().offer())) {
                return inTime;
            }
            return Stream.concat(inTime.stream(), among(later(), true, any -> true).stream())
                    .min(Comparator.comparing(NextWay::offer, Offer.CHEAPEST));
        }

        /** A held reservation is paid for from the day of the refusal, which may be weeks before the work. */
        private boolean isMostlyHeldIdle(Offer offer) {
            return offer.purchaseModel().isHeldUntilReleased() && hourlyOf(offer) > 2 * hourlyOn(offer.offering());
        }

        /** Work that is tied to its times is asked for again as it is. Other work waits a week, whatever its deadline. */
        private Demand later() {
            if (demand.spansItsDates() || chain.isTiedToItsTimes()) {
                return demand;
            }
            Instant start =
                    Instants.later(demand.notBefore(), demand.decidedAt().plus(LATER));
            Instant due =
                    Instants.later(start.plus(demand.work()), inputs.plan().deadlineOf(demand.workload()));
            Moment grace = Moment.of(LocalDate.ofInstant(due, inputs.zone()).plusYears(YEARS_OF_GRACE));
            Workload unhurried = demand.workload().with(copy -> copy.deadline(grace));
            return new Demand(unhurried, demand.work(), start, demand.decidedAt(), demand.replaced(), demand.width());
        }

        private Optional<NextWay> among(Demand work, boolean isLater, Predicate<Offering> wanted) {
            List<Rated> open = Lists.without(byRate, rated -> !wanted.test(rated.offering()));
            return cheapest(work, Lists.without(open, rated -> rated.hourly() < leastHourly))
                    .or(() -> open.stream()
                            .filter(rated -> rated.hourly() < leastHourly)
                            .sorted(Comparator.comparingDouble(rated -> -rated.hourly()))
                            .flatMap(rated -> offerOn(work, rated.offering()).stream())
                            .findFirst())
                    .map(offer -> new NextWay(offer, isLater, hourlyOn(offer.offering()) < plannedHourly));
        }

        /** A higher rate can cost less, where a lower one is sold in whole days or lies far from the data. */
        private Optional<Offer> cheapest(Demand work, List<Rated> candidates) {
            Set<List<String>> priced = new HashSet<>();
            Offer best = null;
            double bestHourly = Double.POSITIVE_INFINITY;
            for (Rated rated : candidates) {
                Offering offering = rated.offering();
                List<String> seller = List.of(offering.option(), offering.machine());
                Offer offer = rated.hourly() >= bestHourly || priced.contains(seller)
                        ? null
                        : offerOn(work, offering).orElse(null);
                if (offer != null) {
                    priced.add(seller);
                    if (best == null || Offer.CHEAPEST.compare(offer, best) < 0) {
                        best = offer;
                        bestHourly = hourlyOf(offer);
                    }
                }
            }
            return Optional.ofNullable(best);
        }

        /** An offer's whole cost for each hour of the work, with a little taken off so that an equal rate is no rival. */
        private double hourlyOf(Offer offer) {
            Money cost = requireNonNull(offer.cost());

            return 0.999
                    * cost.dollars().doubleValue()
                    * gpus
                    / offer.gpuHours().doubleValue();
        }

        private Optional<Offer> offerOn(Demand work, Offering offering) {

            return market.offers(work, offering).stream()
                    .filter(offer -> offer.isEligible()
                            && offer.cost() != null
                            && offer.gpuHours().signum() > 0
                            && offer.running().isPresent())
                    .min(Offer.CHEAPEST);
        }
    }
}
