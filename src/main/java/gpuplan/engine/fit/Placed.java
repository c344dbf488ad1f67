package gpuplan.engine.fit;

import gpuplan.engine.compare.CancellationOption;
import gpuplan.engine.compare.Guarantee;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.IdleTime;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A plan in which a workload has taken some offers. */
record Placed(Plan plan, List<Offer> offers) {
    /** A job is not stopped and resumed elsewhere for less than this share of its work. */
    private static final BigDecimal LEAST_SHARE_IN_IDLE_TIME = new BigDecimal("0.1");

    static Placed on(Offer offer, Plan plan) {
        return new Placed(offer.edit(plan).applyTo(plan), List.of(offer));
    }

    /** All of the work in idle time: in one stretch if it can be, and otherwise in parts. */
    static Optional<Placed> inIdleTime(Market market, Demand demand) {
        return market.firstIdleOffer(demand)
                .map(offer -> on(offer, market.inputs().plan()))
                .or(() -> partsFor(market, demand)
                        .filter(parts -> parts.doAllTheWork() && !parts.offers().isEmpty())
                        .map(parts -> inParts(market, demand, parts.offers())));
    }

    /** As much of the work as idle time holds, which may be none. */
    static Placed partlyInIdleTime(Market market, Demand demand) {
        return inParts(
                market,
                demand,
                partsFor(market, demand).map(IdleTime.Parts::offers).orElse(List.of()));
    }

    /** What idle time holds, and the cheapest purchase for the rest; empty if either has nothing to do. */
    static Optional<Placed> inIdleTimeAndBought(Market market, Demand demand) {
        if (demand.workload().repeats() != null) {
            // The market moves a series into idle time only once, so that its purchase is not cut into many.
            return market.idleOffers(demand).stream()
                    .filter(offer -> offer.isEligible() && !offer.buysNothing())
                    .findFirst()
                    .map(offer -> on(offer, market.inputs().plan()));
        }
        List<Offer> parts = partlyInIdleTime(market, demand).offers();
        if (!Demand.isOneAfterAnother(demand.workload().requirement())) {
            return parts.isEmpty()
                    ? Optional.empty()
                    : inParts(market, demand, parts).withTheRestBought(market);
        }
        // A job's rest follows its last part, so a part near the deadline can leave too little time.
        BigDecimal least = demand.gpuHours(market.schedule()).multiply(LEAST_SHARE_IN_IDLE_TIME);
        return IntStream.of(parts.size(), parts.size() / 2, Math.min(1, parts.size()))
                .distinct()
                .mapToObj(count -> parts.subList(0, count))
                .filter(some -> Load.hoursOf(some.stream()
                                        .flatMap(part -> part.asked().stream())
                                        .toList())
                                .compareTo(least)
                        > 0)
                .map(some -> inParts(market, demand, some).withTheRestBought(market))
                .filter(Optional::isPresent)
                .map(Optional::orElseThrow)
                .findFirst();
    }

    private static Optional<IdleTime.Parts> partsFor(Market market, Demand demand) {
        Workload workload = demand.workload();
        return workload.canPause() || !Demand.isOneAfterAnother(workload.requirement())
                ? Optional.of(new IdleTime(market, 1).forPartsOf(demand))
                : Optional.empty();
    }

    private static Placed inParts(Market market, Demand demand, List<Offer> parts) {
        List<Run> runs = parts.stream()
                .flatMap(part -> part.legs().stream())
                .flatMap(leg -> leg.runInIdleTime().stream())
                .toList();
        return new Placed(demand.placedOn(runs).applyTo(market.inputs().plan()), parts);
    }

    private Optional<Placed> withTheRestBought(Market before) {
        Market market = Market.of(before.inputs().with(plan));
        Schedule schedule = market.schedule();
        Demand rest = Demand.leftBy(
                schedule, schedule.workload(offers.get(0).workload().id()));
        return rest.isDone()
                ? Optional.empty()
                : market.cheapestOffer(rest)
                        .map(offer -> new Placed(on(offer, plan).plan(), Lists.plus(offers, offer)));
    }

    /** Each part of each offer. */
    Stream<Offer> parts() {
        return offers.stream().flatMap(offer -> offer.parts().stream());
    }

    /** The first of its parts that is not idle time. */
    Optional<Offer> purchase() {
        return parts().filter(part -> part.idleIn() == null).findFirst();
    }

    Instant finish() {
        return offers.stream().map(offer -> offer.running().orElseThrow().end()).reduce(Instant.MIN, Instants::later);
    }

    /** The weakest of its offers'. */
    Guarantee guarantee(Instant now) {
        return Collections.max(
                offers.stream().map(offer -> Guarantee.of(offer, now)).toList());
    }

    /** That of the purchase which binds the most; empty if it buys nothing. */
    Optional<CancellationOption> cancellation(PlanningInputs inputs) {
        return parts().filter(part -> part.idleIn() == null)
                .map(part -> CancellationOption.of(part, inputs))
                .max(Comparator.comparing(CancellationOption::kind));
    }
}
