package gpuplan.engine.offers;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.offers.fitting.GpuSteps;
import gpuplan.model.demand.Requirement;
import gpuplan.model.text.Words;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Picks a pool's width on one option and machine. It tries each whole count of nodes, and takes the one that pays for
 * the fewest node-hours and meets the dates. Among equals the widest wins, because it finishes first.
 *
 * <p>A standing pool first buys its floor for every gap, and then does the rest of its work in a run beside that. It may
 * instead stand at a greater width throughout.
 */
final class PoolSizer {

    /** Of a wider range of node counts, this many are tried, evenly spread. */
    private static final int MOST_WIDTHS = 64;

    private static final int MOST_RUNS_TO_FILL_BESIDE = 4;

    /** A dated reservation that would stand idle for longer than this is tried in parts too. */
    private static final Duration WORTH_SPLITTING = Duration.ofDays(1);

    private final PoolNeed need;
    private final Requirement.Pool pool;
    private final Sizer sizer;
    private final List<Window> gaps;

    /** {@code nodeMinutes} is what it pays for. Minutes are coarse enough for widths that cost the same to tie. */
    private record Candidate(Need.Sizing sizing, double nodeMinutes) {

        boolean works() {
            return sizing.objections().isEmpty();
        }
    }

    PoolSizer(PoolNeed need, Sizer sizer) {
        this.need = need;
        this.pool = need.pool();
        this.sizer = sizer;
        this.gaps = need.gapsIn(need.dates());
    }

    /** The cheapest that works, or else the widest, with what stands against it. */
    Need.Sizing cheapest() {
        double least = need.gpuSeconds().doubleValue()
                / sizer.speed().factor().doubleValue()
                / sizer.machine().gpus()
                / 60;
        Candidate best = null;
        for (Iterator<Candidate> candidates = candidates().iterator(); candidates.hasNext(); ) {
            Candidate next = candidates.next();
            if (best == null || (next.works() && (!best.works() || isCheaper(next, best.nodeMinutes())))) {
                best = next;
            }
            if (best.works() && best.nodeMinutes() - least < slackOf(best)) {
                break;
            }
        }
        return requireNonNull(best).sizing();
    }

    private static boolean isCheaper(Candidate candidate, double nodeMinutes) {
        return nodeMinutes - candidate.nodeMinutes() > slackOf(candidate);
    }

    /** The most that rounding each run up to a whole second can add, and a minute more. */
    private static double slackOf(Candidate candidate) {
        return 1 + candidate.sizing().legs().stream().mapToInt(Leg::nodes).sum() / 60.0;
    }

    /** The cheapest first, and among equals the widest. */
    List<Need.Sizing> allThatWork() {
        List<Candidate> working = new ArrayList<>();
        candidates().filter(Candidate::works).forEach(next -> {
            int place = working.size();
            while (place > 0 && isCheaper(next, working.get(place - 1).nodeMinutes())) {
                place--;
            }
            working.add(place, next);
        });
        return working.stream().map(Candidate::sizing).toList();
    }

    /** Worked out one by one, because the first is usually as cheap as any can be. */
    private Stream<Candidate> candidates() {
        List<Integer> widths = widths();
        int floor = floorInWholeNodes();
        if (!gaps.isEmpty() && workOfFloor(floor).compareTo(need.gpuSeconds()) >= 0) {
            return Stream.of(candidate(floor, floor, false));
        }
        int beside = pool.gpus() - (gaps.isEmpty() ? 0 : floor);
        Stream<Candidate> steady = widths.stream()
                .filter(width -> width == widths.get(0).intValue() || couldFinishOn(width + pool.gpus() - beside))
                .filter(width -> width <= beside || !need.taken().isEmpty())
                .map(width -> candidate(floor, width, false));
        Stream<Candidate> standing = widths.stream()
                .filter(width -> !gaps.isEmpty() && workOfFloor(width).compareTo(need.gpuSeconds()) >= 0)
                .map(width -> candidate(width, width, false));
        Stream<Candidate> inAllRoom = Stream.of(widths.get(0)).map(width -> candidate(floor, width, true));
        // Filling all the room beside a few other runs finishes sooner than waiting for them to end, at the same cost.
        boolean fillsFirst =
                !sizer.reserves() && !need.taken().isEmpty() && need.taken().size() <= MOST_RUNS_TO_FILL_BESIDE;
        Stream<Candidate> atOneWidth = Stream.concat(steady, standing);
        return fillsFirst ? Stream.concat(inAllRoom, atOneWidth) : Stream.concat(atOneWidth, inAllRoom);
    }

    private int floorInWholeNodes() {
        return Math.min(
                pool.gpus(),
                sizer.machine().nodesFor(pool.minGpus()) * sizer.machine().gpus());
    }

    /** A standing pool's floor in a reservation, with the rest left to on-demand GPUs. Empty if the floor is all of its work. */
    Optional<Need.Sizing> floorAlone() {
        if (!sizer.reserves() || gaps.size() != 1 || need.demand().width() != null) {
            return Optional.empty();
        }
        Window gap = gaps.get(0);
        Instant paidFrom = sizer.paidFrom(gap.start(), true);
        Window running = PoolNeed.inWholeSeconds(gap.from(paidFrom));
        List<Leg> legs = running.isEmpty() ? List.of() : buy(paidFrom, running, floorInWholeNodes(), false);
        if (legs.isEmpty()
                || legs.stream().anyMatch(leg -> leg.gpus() < pool.minGpus())
                || !need.toGap(gap.length().minus(running.length())).isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(need.without(legs, sizer.speed()))
                .filter(rest -> !rest.isEmpty())
                .map(rest -> new Need.Sizing(Offer.Form.FLOOR, legs, List.of(), rest));
    }

    /** In GPUs, the widest first: whole nodes, and the pool's own widest even if that leaves a part of a node spare. */
    private List<Integer> widths() {
        Integer fixed = need.demand().width();
        if (fixed != null) {
            return List.of(Math.max(pool.minGpus(), Math.min(pool.gpus(), fixed)));
        }
        int fewest = sizer.machine().nodesFor(pool.minGpus());
        int most = sizer.machine().nodesFor(pool.gpus());
        int stride = 1 + (most - fewest) / MOST_WIDTHS;
        IntStream between = IntStream.iterate(most - 1, nodes -> nodes > fewest, nodes -> nodes - stride);
        return Stream.of(IntStream.of(most), between, IntStream.of(fewest))
                .flatMapToInt(counts -> counts)
                .map(nodes -> Math.min(pool.gpus(), nodes * sizer.machine().gpus()))
                .distinct()
                .boxed()
                .toList();
    }

    private boolean couldFinishOn(int gpus) {
        return PoolNeed.workIn(need.dates(), gpus, sizer.speed()).compareTo(need.gpuSeconds()) >= 0;
    }

    private BigDecimal workOfFloor(int gpus) {
        return gaps.stream()
                .map(gap -> PoolNeed.workIn(gap, gpus, sizer.speed()))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    /** {@code narrows} lets it run on less than {@code width} where its other runs leave no more. */
    private Candidate candidate(int floor, int width, boolean narrows) {
        List<Leg> legs = new ArrayList<>();
        List<Objection> objections = new ArrayList<>();
        Duration late = Duration.ZERO;
        for (Window gap : gaps) {
            Instant paidFrom = sizer.paidFrom(gap.start(), true);
            Window running = PoolNeed.inWholeSeconds(gap.from(paidFrom));
            late = late.plus(gap.length().minus(running.length()));
            List<Leg> bought = running.isEmpty() ? List.of() : buy(paidFrom, running, floor, !sizer.reserves());
            if (bought.isEmpty() && !running.isEmpty()) {
                return unsized(sizer.tooLong(need.workload(), running.length()));
            }
            legs.addAll(bought);
        }
        objections.addAll(need.toGap(late));
        legs.addAll(theRest(legs.isEmpty() ? need : need.without(legs, sizer.speed()), width, narrows));
        if (legs.isEmpty()
                || (objections.isEmpty() && !need.without(legs, sizer.speed()).isEmpty())) {
            Duration length = PoolNeed.timeFor(need.gpuSeconds(), width, sizer.speed());
            return unsized(sizer.tooLong(need.workload(), length));
        }
        if (legs.stream().anyMatch(leg -> leg.gpus() < pool.minGpus())) {
            objections.add(new Objection(
                    FindingCode.WRONG_GPU_COUNT,
                    need.workload().title() + " needs " + Words.count(pool.minGpus(), "GPU")
                            + " in one place, which is more than one "
                            + sizer.option().noun() + " holds."));
        }
        Instant finish = legs.stream()
                .map(leg -> leg.running().end())
                .reduce(Instants::later)
                .orElseThrow();
        Eligibility.toFinish(need.inputs().plan(), need.workload(), finish).ifPresent(objections::add);
        return new Candidate(new Need.Sizing(Offer.Form.WHOLE, List.copyOf(legs), objections), nodeMinutesOf(legs));
    }

    private static Candidate unsized(Objection why) {
        return new Candidate(new Need.Sizing(Offer.Form.WHOLE, List.of(), List.of(why)), Double.POSITIVE_INFINITY);
    }

    private static double nodeMinutesOf(List<Leg> legs) {
        return legs.stream()
                .flatMap(leg -> leg.billed().entrySet().stream())
                .mapToDouble(level -> level.getKey() * (level.getValue().toSeconds() / 60.0))
                .sum();
    }

    /** Runs in each stretch that has room, the soonest first, until the work is done. They may pass the deadline. */
    private List<Leg> theRest(PoolNeed rest, int width, boolean narrows) {
        List<Leg> legs = new ArrayList<>();
        BigDecimal left = rest.gpuSeconds();
        List<Load.Step> stretches =
                Load.positive(rest.roomIn(Window.of(need.dates().start(), Limits.LONGEST_WINDOW)).stream()
                        .filter(room -> room.count() >= (narrows ? pool.minGpus() : width))
                        .map(room -> new Load.Step(room.window(), Math.min(width, room.count())))
                        .toList());
        for (Load.Step stretch : stretches) {
            if (left.signum() <= 0) {
                break;
            }
            int gpus = (int) stretch.count();
            Instant paidFrom = sizer.paidFrom(stretch.window().start(), false);
            Window open = PoolNeed.inWholeSeconds(stretch.window().from(paidFrom));
            Window running = open.intersect(Window.of(open.start(), PoolNeed.timeFor(left, gpus, sizer.speed())));
            if (running.equals(open) && open.length().compareTo(GpuSteps.SHORTEST_RUN) < 0) {
                continue;
            }
            // Reservations in a row each lose their closing minutes, so they need room to end later.
            boolean mayPause =
                    !sizer.reserves() || running.end().plus(WORTH_SPLITTING).isBefore(open.end());
            for (Leg leg : buy(paidFrom, running, gpus, mayPause)) {
                legs.add(leg);
                left = left.subtract(PoolNeed.workIn(leg.running(), leg.gpus(), sizer.speed()));
            }
        }
        return legs;
    }

    /** One stretch of work, in one purchase or, where that is cheaper or the only way, in several; empty if it cannot be bought. */
    private List<Leg> buy(Instant paidFrom, Window running, int gpus, boolean inParts) {
        Window paid = sizer.paidUntil(paidFrom, running.end()).orElse(null);
        boolean worthTrying = paid == null
                || !sizer.reserves()
                || Duration.between(running.end(), paid.end()).compareTo(WORTH_SPLITTING) > 0;
        List<Leg> parts = inParts && worthTrying
                ? sizer.inParts(running, gpus, (part, last) -> Leg.RunSize.of(part, gpus))
                : List.of();
        return !parts.isEmpty() || paid == null
                ? parts
                : sizer.legs(paid, running, gpus, List.of(new Load.Step(running, gpus)), Leg.RunSize.of(running, gpus));
    }
}
