package gpuplan.ui.calendar.geometry;

import gpuplan.app.fit.FitMark;
import gpuplan.engine.evaluation.Coverage;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.TokenLoad;
import gpuplan.model.basics.Item;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.Rulebook;
import gpuplan.model.supply.Commitment;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A plan's providers, lanes and bars from top to bottom, and then a lane for each accelerator. The layout depends on the
 * zoom, but not on panning.
 */
public final class CalendarLayout {
    public static final double GROUP_HEIGHT = 26;
    /** A reservation narrower than this, in pixels, is labelled beside itself. */
    public static final double NARROW = 76;

    /** The bundled GPU clouds come last: each has a lane once it is on, and empty lanes must not bury the user's own. */
    private static final Comparator<Provider> TOP_DOWN = Comparator.comparing(
                    (Provider provider) -> provider.kind() == Provider.Kind.GPU_CLOUD)
            .thenComparing(Comparator.naturalOrder());

    private final List<Group> groups = new ArrayList<>();
    private final NavigableMap<Double, Lane> lanesByTop = new TreeMap<>();
    private final Map<String, List<Bar>> barsById;
    private final List<Link> links = new ArrayList<>();
    private final List<CoverageLane> coverageLanes = new ArrayList<>();
    private final double coverageTop;
    private final double height;
    private final double pixelsPerDay;

    /** A cloud's heading, and its lanes and bands unless it is collapsed. */
    public record Group(Provider provider, double top, boolean collapsed, List<Lane> lanes, List<Bar.Band> bands) {}

    /** From the bar on which a workload ends to the one on which a workload that follows it starts. */
    public record Link(Bar from, Bar to) {}

    /** Which part of a bar is meant. */
    public enum Grip {
        BODY,
        START,
        END
    }

    /** A bar under the pointer. */
    public record Hit(Bar bar, Grip grip) {}

    /** The lanes that the plan uses, with every provider unfolded. */
    public CalendarLayout(Schedule schedule, TimeAxis axis) {
        this(schedule, Coverage.byAccelerator(schedule), axis, List.of(), Set.of(), new PackedLanes());
    }

    /** The lanes are those that the plan uses, and {@code extraLanes}. */
    CalendarLayout(
            Schedule schedule,
            List<Coverage> coverage,
            TimeAxis axis,
            Collection<Offering> extraLanes,
            Set<Provider> collapsed,
            PackedLanes packed) {
        Map<Offering, List<ResolvedReservation>> reservations = schedule.reservations().stream()
                .filter(reservation -> reservation.firstPieceId().equals(reservation.id()))
                .collect(Collectors.groupingBy(ResolvedReservation::offering));
        Map<Offering, List<ResolvedRun>> loneRuns =
                loneRuns(schedule).collect(Collectors.groupingBy(ResolvedRun::offering));
        PlanningInputs inputs = schedule.inputs();
        List<BuyingOption> options = inputs.rules().options();
        Map<Provider, List<Offering>> byProvider = Stream.of(reservations.keySet(), loneRuns.keySet(), extraLanes)
                .flatMap(Collection::stream)
                .distinct()
                .sorted(Comparator.comparing((Offering offering) -> options.indexOf(inputs.option(offering)))
                        .thenComparing(Offering::machine)
                        .thenComparing(Offering::region))
                .collect(Collectors.groupingBy(
                        offering -> inputs.option(offering).provider(),
                        () -> new TreeMap<>(TOP_DOWN),
                        Collectors.toList()));
        Map<Provider, List<Item>> banded = bandItems(inputs);
        banded.keySet().forEach(provider -> byProvider.putIfAbsent(provider, List.of()));

        double top = 0;
        for (Provider provider : byProvider.keySet()) {
            double headingTop = top;
            top += GROUP_HEIGHT;
            if (collapsed.contains(provider)) {
                groups.add(new Group(provider, headingTop, true, List.of(), List.of()));
                continue;
            }
            List<Lane> lanes = new ArrayList<>();
            for (Offering offering : byProvider.getOrDefault(provider, List.of())) {
                Lane lane = packed.lane(
                        schedule,
                        axis,
                        offering,
                        reservations.getOrDefault(offering, List.of()),
                        loneRuns.getOrDefault(offering, List.of()),
                        top);
                lanes.add(lane);
                lanesByTop.put(top, lane);
                top += lane.height();
            }
            List<Bar.Band> bands = new ArrayList<>();
            for (Item item : banded.getOrDefault(provider, List.of())) {
                bands.add(new Bar.Band(item, datesOf(inputs.plan(), item), top + Bar.Band.MARGIN));
                top += Bar.Band.ROW_HEIGHT;
            }
            groups.add(new Group(provider, headingTop, false, List.copyOf(lanes), List.copyOf(bands)));
        }
        barsById = bars().stream().collect(Collectors.groupingBy(Bar::id));
        coverageTop = top;
        top += coverage.isEmpty() ? 0 : GROUP_HEIGHT;
        for (Coverage accelerator : coverage) {
            coverageLanes.add(CoverageLane.of(accelerator, axis, top));
            top += CoverageLane.HEIGHT;
        }
        height = top;
        pixelsPerDay = axis.pixelsPerDay();
        schedule.plan().workloads().forEach(this::link);
    }

    /** The runs that are on a pay-as-you-go offering, and so in no reservation. */
    static Stream<ResolvedRun> loneRuns(Schedule schedule) {
        return schedule.runs().filter(run -> run.reservation() == null);
    }

    private void link(Workload workload) {
        for (String before : workload.after()) {
            List<Bar> from = barsOf(before);
            List<Bar> to = barsOf(workload.id());
            if (!from.isEmpty() && !to.isEmpty()) {
                links.add(new Link(
                        Collections.max(
                                from, Comparator.comparing(bar -> bar.window().end())),
                        Collections.min(
                                to, Comparator.comparing(bar -> bar.window().start()))));
            }
        }
    }

    public List<Link> links() {
        return Collections.unmodifiableList(links);
    }

    /** Each provider's commitments that are in force, and then its token workloads. */
    private static Map<Provider, List<Item>> bandItems(PlanningInputs inputs) {
        Rulebook rules = inputs.rules();
        Stream<Commitment> inForce =
                inputs.plan().commitments().stream().filter(commitment -> commitment.isInForce(inputs.zone()));
        return Stream.<Item>concat(inForce, inputs.plan().tokenWorkloads().stream())
                .collect(Collectors.groupingBy(item -> item instanceof Commitment commitment
                        ? rules.option(commitment.option()).provider()
                        : rules.tokenProvider()));
    }

    private static Window datesOf(Plan plan, Item band) {
        return band instanceof TokenWorkload work ? TokenLoad.of(plan, work).paid() : ((Commitment) band).term();
    }

    public double height() {
        return height;
    }

    /** The scale that it was packed for. It is painted at a smaller one while a side panel is open. */
    public double pixelsPerDay() {
        return pixelsPerDay;
    }

    public List<Group> groups() {
        return Collections.unmodifiableList(groups);
    }

    public List<Lane> lanes() {
        return List.copyOf(lanesByTop.values());
    }

    /** The top of the heading over the {@link #coverageLanes}. */
    public double coverageTop() {
        return coverageTop;
    }

    public List<CoverageLane> coverageLanes() {
        return Collections.unmodifiableList(coverageLanes);
    }

    public Optional<CoverageLane> coverageAt(double y) {
        return coverageLanes.stream()
                .filter(lane -> y >= lane.top() && y < lane.bottom())
                .findFirst();
    }

    public Optional<Lane> lane(Offering offering) {
        return lanesByTop.values().stream()
                .filter(lane -> lane.offering().equals(offering))
                .findFirst();
    }

    public Optional<Lane> laneAt(double y) {
        return Optional.ofNullable(lanesByTop.floorEntry(y))
                .map(Map.Entry::getValue)
                .filter(lane -> y < lane.bottom());
    }

    public Optional<Group> headingAt(double y) {
        return groups.stream()
                .filter(group -> y >= group.top() && y < group.top() + GROUP_HEIGHT)
                .findFirst();
    }

    /** A reservation's bar, or a workload's bars. Empty if it is unplaced, or in a collapsed cloud. */
    public List<Bar> barsOf(String id) {
        return Collections.unmodifiableList(barsById.getOrDefault(id, List.of()));
    }

    /** The parts of a workload's bars that a mark points out. */
    public List<Patch> patchesOf(FitMark mark) {
        List<Patch> patches = new ArrayList<>();
        for (Bar bar : barsOf(mark.id())) {
            if (bar instanceof Bar.Work work) {
                for (Window dates : mark.gained().getOrDefault(work.run().index(), List.of())) {
                    work.outline().patchesIn(dates).stream()
                            .filter(patch -> patch.window().overlaps(dates))
                            .forEach(patch -> patches.add(
                                    new Patch(patch.window().intersect(dates), patch.top(), patch.bottom())));
                }
            }
        }
        return patches;
    }

    /** The bar of one of a workload's runs, or failing that any bar with this id. */
    public Optional<Bar> bar(String id, int run) {
        List<Bar> bars = barsOf(id);
        return bars.stream()
                .filter(bar -> bar instanceof Bar.Work work && work.run().index() == run)
                .findFirst()
                .or(() -> bars.stream().findFirst());
    }

    /** Where bars overlap, a reservation's edges win over its runs, and its runs over the rest of its body. */
    public Optional<Hit> hit(TimeAxis axis, double x, double y) {
        Pointing pointing = new Pointing(axis, x, y);
        return laneAt(y)
                .flatMap(pointing::in)
                .or(() -> groups.stream()
                        .flatMap(group -> group.bands().stream())
                        .filter(pointing::isOn)
                        .findFirst()
                        .map(band -> new Hit(band, Grip.BODY)));
    }

    /** The reservation that a run dropped here would join. */
    public Optional<Bar.Block> blockAt(TimeAxis axis, double x, double y) {
        return laneAt(y).stream()
                .flatMap(lane -> lane.containers().stream())
                .flatMap(container -> container.pieces().stream())
                .filter(new Pointing(axis, x, y)::isOn)
                .findFirst();
    }

    /** The container of a reservation or of one of its extensions. Empty if its cloud is collapsed. */
    public Optional<Container> containerOf(String reservationId) {
        return barsOf(reservationId).stream()
                .flatMap(bar -> laneAt(bar.middle()).stream())
                .flatMap(lane -> lane.containers().stream())
                .filter(container ->
                        container.pieces().stream().anyMatch(piece -> piece.id().equals(reservationId)))
                .findFirst();
    }

    /** The lanes below a bar if {@code direction} is 1, or above it if that is -1, the nearest first. */
    public List<Lane> lanesBeyond(Bar bar, int direction) {
        double top = rowTopOf(bar);
        return List.copyOf((direction > 0
                        ? lanesByTop.tailMap(top, false)
                        : lanesByTop.headMap(top, false).descendingMap())
                .values());
    }

    /** In the next lane or band that has bars, below (1) or above (-1), the bar that starts nearest to this one. */
    public Optional<Bar> barBeyond(Bar from, int direction) {
        Instant start = from.window().start();
        return bars().stream()
                .filter(bar -> (rowTopOf(bar) - rowTopOf(from)) * direction > 0)
                .min(Comparator.comparingDouble((Bar bar) -> rowTopOf(bar) * direction)
                        .thenComparing(bar ->
                                Duration.between(bar.window().start(), start).abs()));
    }

    /** The top of a bar's lane. A band is in no lane, and gives its own top. */
    private double rowTopOf(Bar bar) {
        return laneAt(bar.middle()).map(Lane::top).orElse(bar.top());
    }

    /** Every bar in reading order, for the arrow keys. */
    public List<Bar> bars() {
        return groups.stream()
                .flatMap(group -> Stream.concat(
                        group.lanes().stream().flatMap(lane -> lane.bars().stream()), group.bands().stream()))
                .toList();
    }
}
