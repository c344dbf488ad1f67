package gpuplan.engine.fit;

import gpuplan.engine.compare.Guarantee;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Recurrence;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Credit;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Looks for each kind of way in turn. */
final class Search {
    private static final int MOST_PURCHASES = 3;

    /** An offer can be refused for what it does to the rest of the plan, so a few of each guarantee are tried. */
    private static final int OFFERS_TRIED = 3;

    private static final int MOST_LATER_STARTS = 100;

    /** How much more than the least time possible a request that cannot be on time is given, in turn. */
    private static final List<Integer> DAYS_OF_GRACE = List.of(0, 1, 2, 4, 7, 14, 28, 56);

    private final Request request;
    private final Judge judge;
    private final Room room;
    private final Market market;
    private final Plan plan;

    Search(Request request, Judge judge) {
        this.request = request;
        this.judge = judge;
        this.room = new Room(request, judge);
        this.market = request.before().market();
        this.plan = request.before().plan();
    }

    /** The best first. */
    List<Way> ways() {
        List<Way> ways = new ArrayList<>(waysFor(request.demand()));
        if (ways.isEmpty()) {
            soonestLate().ifPresent(ways::add);
        }
        if (ways.stream().noneMatch(way -> way.kind() == Way.Kind.IDLE)) {
            laterInIdleTime()
                    .filter(way -> ways.stream().noneMatch(other -> other.plan().equals(way.plan())))
                    .ifPresent(ways::add);
        }
        ways.sort(Way.BEST);
        return List.copyOf(ways);
    }

    /** Nobody is asked to move for work that fits in idle time. */
    private List<Way> waysFor(Demand demand) {
        List<Way> ways = new ArrayList<>();
        inIdleTime(demand).ifPresent(ways::add);
        if (ways.stream().noneMatch(way -> way.isFree() && way.affected().isEmpty())) {
            ways.addAll(room.waysFor(demand));
        }
        ways.addAll(purchases(demand, ways.stream().noneMatch(way -> way.kind() == Way.Kind.IDLE)));
        return ways;
    }

    /** Bringing data can make one reservation dearer than another, and work that waits for the request can make one better. */
    private Optional<Way> inIdleTime(Demand demand) {
        Optional<Way> first = Placed.inIdleTime(market, demand).flatMap(placed -> judge.of(placed, Way.Kind.IDLE));
        if (first.filter(way -> way.isFree() && way.affected().isEmpty() && !way.isBlocked())
                .isPresent()) {
            return first;
        }
        return Stream.concat(
                        first.stream(),
                        idleOffers(demand)
                                .limit(OFFERS_TRIED)
                                .flatMap(placed -> judge.of(placed, Way.Kind.IDLE).stream()))
                .min(Way.BEST);
    }

    private Stream<Placed> idleOffers(Demand demand) {
        return market.idleOffers(demand).stream()
                .filter(offer -> offer.isEligible() && offer.buysNothing())
                .map(offer -> Placed.on(offer, plan));
    }

    /** The best of each guarantee: the best of all, the one that holds capacity, and then the next best. */
    private List<Way> purchases(Demand demand, boolean withIdleTime) {
        Map<Guarantee, List<Offer>> offers = market.bestOffers(demand).stream()
                .collect(Collectors.groupingBy(
                        offer -> Guarantee.of(offer, market.inputs().now())));
        Stream<Way> mixed = withIdleTime
                ? Placed.inIdleTimeAndBought(market, demand).flatMap(placed -> judge.of(placed, Way.Kind.BUY)).stream()
                : Stream.empty();
        Set<Guarantee> seen = new HashSet<>();
        List<Way> best = Stream.concat(
                        Stream.of(Guarantee.values())
                                .flatMap(each -> worthCosting(offers.getOrDefault(each, List.of()))),
                        mixed)
                .sorted(Way.BEST)
                .filter(way -> seen.add(way.guarantee()))
                .toList();
        return Stream.of(
                        best.stream().limit(1),
                        best.stream().filter(way -> way.guarantee().holdsCapacity()),
                        best.stream())
                .flatMap(some -> some)
                .distinct()
                .limit(MOST_PURCHASES)
                .toList();
    }

    /** The cheapest, and the cheapest of each cloud with credits, since an offer's price leaves out those that do not expire. */
    private Stream<Way> worthCosting(List<Offer> cheapestFirst) {
        Stream<List<Offer>> withCredits = plan.credits().stream()
                .map(Credit::cloud)
                .distinct()
                .map(cloud ->
                        Lists.without(cheapestFirst, offer -> !offer.provider().equals(cloud)));
        return Stream.concat(Stream.of(cheapestFirst), withCredits).flatMap(some -> firstTaken(some).stream());
    }

    private Optional<Way> firstTaken(List<Offer> offers) {
        return offers.stream()
                .limit(OFFERS_TRIED)
                .map(offer -> judge.of(Placed.on(offer, plan), Way.Kind.BUY))
                .filter(Optional::isPresent)
                .map(Optional::orElseThrow)
                .findFirst();
    }

    /** By any means, for a request that nothing runs in time. */
    private Optional<Way> soonestLate() {
        if (!Request.canFinishLate(request.workload())) {
            return Optional.empty();
        }
        Demand demand = request.demand();
        ZoneId zone = market.inputs().zone();
        Instant soonest = Instants.later(
                request.deadline(), demand.notBefore().plus(demand.work()).minusNanos(1));
        for (int days : DAYS_OF_GRACE) {
            Instant due =
                    Moment.of(LocalDate.ofInstant(soonest, zone).plusDays(days)).end(zone);
            Optional<Way> best = waysFor(request.dueBy(due)).stream().min(Way.BEST);
            if (best.isPresent()) {
                return best;
            }
        }
        return Optional.empty();
    }

    /** Within the period, because the hours after it are idle only for want of a plan. */
    private Optional<Way> laterInIdleTime() {
        Workload workload = request.workload();
        Instant end = plan.deadlineOf(workload.withDeadline(null));
        Stream<Placed> later = Stream.empty();
        if (!Request.canFinishLate(workload)) {
            later = laterStarts().flatMap(demand -> Placed.inIdleTime(market, demand).stream());
        } else if (end.isAfter(request.deadline())) {
            Demand demand = request.dueBy(end);
            later = Stream.concat(idleOffers(demand), Placed.inIdleTime(market, demand).stream())
                    .sorted(Comparator.comparing(Placed::finish));
        }
        return later.limit(OFFERS_TRIED)
                .map(placed -> judge.of(placed, Way.Kind.IDLE).filter(Way::isLate))
                .filter(Optional::isPresent)
                .map(Optional::orElseThrow)
                .findFirst();
    }

    /** Work at fixed times cannot be made up, but one that has not been placed can begin later, with at least a day to run. */
    private Stream<Demand> laterStarts() {
        Workload workload = request.workload();
        Schedule schedule = request.schedule();
        Instant last = request.deadline().minus(Duration.ofDays(1));
        return request.changesInSupply().stream()
                .filter(change -> workload.runs().isEmpty() && !change.isAfter(last))
                .flatMap(change -> startFrom(change).stream())
                .distinct()
                .limit(MOST_LATER_STARTS)
                .map(start -> Demand.leftBy(schedule, schedule.layOut(workload.withEarliestStart(start))));
    }

    /** A recurring job's rule counts from its earliest start, so that must be the day of an occurrence. */
    private Optional<Moment> startFrom(Instant moment) {
        Recurrence repeats = request.workload().repeats();
        return repeats == null
                ? Optional.of(Moment.of(Instants.roundUp(moment, ChronoUnit.MINUTES)))
                : repeats
                        .occurrencesIn(
                                plan.datesOf(request.workload()),
                                market.inputs().zone())
                        .stream()
                        .filter(each -> each.window().end().isAfter(moment))
                        .findFirst()
                        .map(each -> Moment.of(each.day()));
    }
}
