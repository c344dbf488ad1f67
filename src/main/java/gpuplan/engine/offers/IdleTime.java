package gpuplan.engine.offers;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.eligibility.Fitness;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Speed;
import gpuplan.model.catalog.Machine;
import gpuplan.model.plan.Status;
import gpuplan.model.plan.Workload;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The GPUs that the plan's reservations leave unused from now on. Whatever is taken is gone for the next caller, so that no idle hour counts twice. */
public final class IdleTime {
    /** Stopping and resuming work for less than this is not worth anybody's trouble. */
    private static final Duration SHORTEST_PART = Duration.ofHours(1);

    private final Market market;
    private final Situation situation;

    /** Booked reservations first, and then the soonest. */
    private final List<Idle> reservations = new ArrayList<>();

    /** A reservation with its extensions, and its free GPUs over time. */
    private record Idle(Holding holding, String accelerator, Load freeGpus) {}

    /** A stretch in which one reservation has GPUs enough for some work. */
    private record Gap(Idle idle, Speed speed, Window window) {}

    /**
     * Idle time that could take a part of some work, in pieces that follow one another.
     *
     * @param work how much of the work they do, as time on the workload's own accelerator
     */
    public record Parts(List<Offer> offers, Duration work) {}

    public IdleTime(Market market) {
        this.market = market;
        this.situation = market.situation();
        Schedule schedule = market.schedule();
        for (Holding holding : schedule.supply().holdings()) {
            Machine machine = holding.machine();
            // An open-ended reservation is costed only to the period's end, so nothing later is free.
            Window paid = Window.between(
                    situation.now(),
                    schedule.supply().lastPiece(holding).window().end());
            if (machine != null && holding.chain().equals(holding.id()) && !paid.isEmpty()) {
                Load free = new Load();
                paid.intersect(schedule.supply().usable(holding)).forEach(usable -> free.add(usable, holding.gpus()));
                schedule.demandOn(holding).forEach(step -> free.add(step.window(), -step.count()));
                if (free.steps().stream().anyMatch(step -> step.count() > 0)) {
                    reservations.add(new Idle(holding, machine.accelerator(), free));
                }
            }
        }
        reservations.sort(Comparator.comparing((Idle idle) -> idle.holding().status() != Status.BOOKED)
                .thenComparing(idle -> idle.holding().window().start()));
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
        String id = requireNonNull(offer.idleIn()).id();
        reservations.stream()
                .filter(idle -> idle.holding().id().equals(id))
                .forEach(idle -> idle.freeGpus()
                        .add(
                                offer.running().orElseThrow(),
                                -offer.demand().workload().gpus()));
    }

    private Offer offerOf(Demand demand, Gap gap, Window running) {
        return market.idleOffer(demand, new Room(gap.idle().holding(), gap.speed(), running));
    }

    /** The gaps between the work's dates that are at least as long as {@code shortest}, in reservations that it may use. */
    private List<Gap> gapsFor(Demand demand, Function<Speed, Duration> shortest) {
        Workload workload = demand.workload();
        Window dates = Window.between(demand.notBefore(), situation.plan().deadlineOf(workload));
        Map<String, Optional<Speed>> speeds = new HashMap<>();
        List<Gap> gaps = new ArrayList<>();
        for (Idle idle : demand.work().isZero() || dates.isEmpty() ? List.<Idle>of() : reservations) {
            if (idle.holding().gpus() < workload.gpus() || !workload.runsOn(idle.accelerator())) {
                continue;
            }
            List<Window> stretches = stretchesWith(workload.gpus(), idle.freeGpus(), dates);
            Speed speed = stretches.isEmpty()
                    ? null
                    : speeds.computeIfAbsent(idle.accelerator(), name -> Speed.of(workload, name, situation.catalog()))
                            .orElse(null);
            if (speed != null) {
                Duration least = shortest.apply(speed);
                stretches.removeIf(stretch -> stretch.length().compareTo(least) < 0);
                if (!stretches.isEmpty()
                        && Fitness.toReservation(situation, workload, idle.holding())
                                .isEmpty()) {
                    stretches.forEach(stretch -> gaps.add(new Gap(idle, speed, stretch)));
                }
            }
        }
        return gaps;
    }

    private static List<Window> stretchesWith(int gpus, Load free, Window dates) {
        List<Window> stretches = new ArrayList<>();
        for (Load.Step step : free.stepsIn(dates)) {
            if (step.count() >= gpus) {
                Window part = step.window().intersect(dates);
                int last = stretches.size() - 1;
                if (last >= 0 && stretches.get(last).end().equals(part.start())) {
                    stretches.set(last, stretches.get(last).span(part));
                } else {
                    stretches.add(part);
                }
            }
        }
        return stretches;
    }
}
