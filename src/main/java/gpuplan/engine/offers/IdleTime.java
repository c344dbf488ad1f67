package gpuplan.engine.offers;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.catalog.Machine;
import gpuplan.model.demand.Workload;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The GPUs that the plan's reservations leave unused from now on. Idle time that one caller takes is gone for the next,
 * so that no idle hour counts twice.
 */
public final class IdleTime {
    /** Stopping and resuming work for less than this is not worth anybody's trouble. */
    private static final Duration SHORTEST_PART = Duration.ofHours(1);

    /** Searches of a reservation, for all workloads together. Only thousands of both come near this. */
    private static final int MOST_SEARCHES = 1_000_000;

    private final Market market;
    private final int searchesEach;
    private final PlanningInputs inputs;

    /** By the reservation's id: booked ones first, and then the soonest. */
    private final Map<String, Idle> reservations = new LinkedHashMap<>();

    /**
     * A reservation with its extensions, and the GPUs that it has free over time, all within {@code span}.
     *
     * @param longestFree its longest stretch with any GPU free, by which one that is used up is passed over unsearched
     */
    private record Idle(
            ResolvedReservation reservation, String accelerator, Load freeGpus, Window span, Duration longestFree) {
        /** The same, with {@code longestFree} worked out from the GPUs that are free now. */
        Idle measured() {
            Duration longest = stretchesWith(1, span).stream()
                    .map(Window::length)
                    .max(Duration::compareTo)
                    .orElse(Duration.ZERO);
            return new Idle(reservation, accelerator, freeGpus, span, longest);
        }

        /** The unbroken stretches between some dates in which at least so many GPUs are free. */
        List<Window> stretchesWith(int gpus, Window dates) {
            return IdleSlot.joined(freeGpus.stepsIn(dates).stream()
                    .filter(step -> step.count() >= gpus)
                    .map(step -> step.window().intersect(dates))
                    .toList());
        }
    }

    /** A stretch in which one reservation has GPUs enough for some work. */
    private record Gap(ResolvedReservation reservation, Speed speed, Window window) {}

    /**
     * Idle time that could take a part of some work, in pieces that follow one another.
     *
     * @param work how much of the work they do, as time on the workload's own accelerator
     */
    public record Parts(List<Offer> offers, Duration work) {}

    /** {@code workloads} is how many workloads will ask for idle time. Each gets an equal share of the searches. */
    public IdleTime(Market market, int workloads) {
        this.searchesEach = MOST_SEARCHES / workloads;
        this.market = market;
        this.inputs = market.inputs();
        Schedule schedule = market.schedule();
        schedule.reservations().stream()
                .filter(ResolvedReservation::isFirstPiece)
                .sorted(Comparator.comparing((ResolvedReservation each) -> each.status() != Status.BOOKED)
                        .thenComparing(each -> each.start()))
                .forEach(reservation -> addIfIdle(schedule, reservation));
    }

    private void addIfIdle(Schedule schedule, ResolvedReservation reservation) {
        Machine machine = reservation.machine();
        // An open-ended reservation is costed only to the period's end, so nothing later is free.
        Window paid = Window.between(
                Instants.later(inputs.now(), reservation.start()),
                schedule.supply().lastPiece(reservation).end());
        Load free = new Load();
        paid.intersect(schedule.supply().usable(reservation)).forEach(usable -> free.add(usable, reservation.gpus()));
        schedule.demandOn(reservation).forEach(step -> free.add(step.window(), -step.count()));
        if (machine != null && free.peakIn(paid) > 0) {
            reservations.put(
                    reservation.id(),
                    new Idle(reservation, machine.accelerator(), free, paid, Duration.ZERO).measured());
        }
    }

    /** The cheapest idle time that holds all of the work in one stretch. It costs nothing unless data must move. */
    public Optional<Offer> forAllOf(Demand demand) {
        Offer best = null;
        for (Gap gap : gapsFor(demand, speed -> speed.timeFor(demand.work()))) {
            Offer offer = offerOf(
                    demand, gap, Window.of(gap.window().start(), gap.speed().timeFor(demand.work())));
            if (offer.isEligible() && offer.transfer() == null) {
                return Optional.of(offer);
            }
            if (offer.isEligible() && (best == null || Offer.CHEAPEST.compare(offer, best) < 0)) {
                best = offer;
            }
        }
        return Optional.ofNullable(best);
    }

    /** For work that checkpoints: as much as fits, the soonest first, in places to which no data must move. */
    public Parts forPartsOf(Demand demand) {
        List<Gap> gaps = gapsFor(demand, speed -> SHORTEST_PART);
        gaps.sort(Comparator.comparing(gap -> gap.window().start()));
        List<Offer> offers = new ArrayList<>();
        Duration left = demand.work();
        Instant resumeAt = demand.notBefore();
        for (Gap gap : gaps) {
            Window open = Window.between(
                    Instants.later(resumeAt, gap.window().start()), gap.window().end());
            if (left.isZero() || open.length().compareTo(SHORTEST_PART) < 0) {
                continue;
            }
            Window rest = Window.of(open.start(), gap.speed().timeFor(left));
            Offer offer = offerOf(demand, gap, rest.intersect(open));
            if (offer.isEligible() && offer.transfer() == null) {
                offers.add(offer);
                left = rest.end().isAfter(open.end()) ? left.minus(gap.speed().workIn(open.length())) : Duration.ZERO;
                resumeAt = open.end();
            }
        }
        return new Parts(List.copyOf(offers), demand.work().minus(left));
    }

    /** Marks the GPUs of one of this object's own offers as used. */
    public void take(Offer offer) {
        Idle idle =
                requireNonNull(reservations.get(requireNonNull(offer.idleIn()).id()));
        idle.freeGpus().add(offer.running().orElseThrow(), -offer.workload().gpus());
        reservations.put(idle.reservation().id(), idle.measured());
    }

    private Offer offerOf(Demand demand, Gap gap, Window running) {
        return market.idleOffer(demand, new IdleSlot(gap.reservation(), gap.speed(), running));
    }

    /** The gaps within the work's dates that last at least {@code shortest}, in reservations that it may use. */
    private List<Gap> gapsFor(Demand demand, Function<Speed, Duration> shortest) {
        Workload workload = demand.workload();
        Window dates = Window.between(demand.notBefore(), inputs.plan().deadlineOf(workload));
        List<Gap> gaps = new ArrayList<>();
        if (demand.work().isZero() || dates.isEmpty()) {
            return gaps;
        }
        int searched = 0;
        for (Idle idle : reservations.values()) {
            if (!idle.span().overlaps(dates)
                    || idle.reservation().gpus() < workload.gpus()
                    || !workload.runsOn(idle.accelerator())) {
                continue;
            }
            Speed speed =
                    Speed.of(workload, idle.accelerator(), inputs.catalog()).orElse(null);
            if (speed == null) {
                continue;
            }
            Duration least = shortest.apply(speed);
            if (idle.longestFree().compareTo(least) < 0
                    || idle.span().intersect(dates).length().compareTo(least) < 0) {
                continue;
            }
            List<Window> stretches = Lists.without(
                    idle.stretchesWith(workload.gpus(), dates),
                    stretch -> stretch.length().compareTo(least) < 0);
            if (!stretches.isEmpty()
                    && Eligibility.toReservation(inputs, workload, idle.reservation())
                            .isEmpty()) {
                stretches.forEach(stretch -> gaps.add(new Gap(idle.reservation(), speed, stretch)));
            }
            if (++searched >= searchesEach) {
                break;
            }
        }
        return gaps;
    }
}
