package gpuplan.engine.evaluation;

import gpuplan.engine.evaluation.GpuStack.Layer;
import gpuplan.engine.evaluation.GpuStack.Tile;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.demand.Requirement;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;

/**
 * Builds a {@link GpuStack}. Services lie on the floor with ramps lowest, recurring jobs hang from the ceiling, jobs
 * take a level that is free throughout, and pools flow into what is left. A run for which no one level is free flows too.
 */
final class Stacker {

    /** The order of stacking. Whatever comes later has to bend around what came before. */
    private enum Tier {
        RAMP,
        FLAT_SERVICE,
        SHAPED_SERVICE,
        SERIES,
        JOB,
        POOL
    }

    private final Map<Tier, List<ResolvedRun>> runs = new EnumMap<>(Tier.class);
    private final long capacity;
    private final ZoneId zone;
    private final boolean jobsHang;

    /** The GPUs that are taken from each moment until the next, in order, with touching ranges joined. */
    private final NavigableMap<Instant, List<GpuRange>> taken = new TreeMap<>(Map.of(Instant.MIN, List.of()));

    /** By workload id, the top of a recurring job's row. */
    private final Map<String, Long> seriesTops = new HashMap<>();

    private long nextSeriesTop;
    private long height;

    /** Boxes around the daily peaks of services. A pool flows between the peaks last, so that it stays in one piece. */
    private final List<Tile> combs = new ArrayList<>();

    /** With no GPUs {@code held}, the capacity is the most that the runs take at once. */
    Stacker(List<ResolvedRun> runs, long held, ZoneId zone) {
        this.zone = zone;
        runs.forEach(run -> this.runs
                .computeIfAbsent(tierOf(run), tier -> new ArrayList<>())
                .add(run));
        this.capacity = held > 0 ? held : peakOf(runs);
        this.nextSeriesTop = capacity;
        this.height = capacity;
        // A job on the floor would cut a pool in two, and one on a staircase would leave a gap under itself.
        this.jobsHang = this.runs.containsKey(Tier.POOL)
                || this.runs.containsKey(Tier.RAMP)
                || this.runs.containsKey(Tier.SHAPED_SERVICE);
    }

    private static long peakOf(List<ResolvedRun> runs) {
        Load load = new Load();
        runs.forEach(run -> load.add(run.asked()));
        return Math.max(1, load.peak().map(Load.Step::count).orElse(0L));
    }

    private static Tier tierOf(ResolvedRun run) {
        Requirement requirement = run.workload().requirement();
        if (requirement instanceof Requirement.Service service) {
            return service.shape() != null ? Tier.SHAPED_SERVICE : service.isFlat() ? Tier.FLAT_SERVICE : Tier.RAMP;
        }
        if (requirement instanceof Requirement.Recurring) {
            return Tier.SERIES;
        }
        return requirement instanceof Requirement.Pool ? Tier.POOL : Tier.JOB;
    }

    /** Wide jobs go first, because narrow ones fit the gaps. Otherwise the longest run goes first. */
    private static Comparator<ResolvedRun> orderIn(Tier tier) {
        Comparator<ResolvedRun> longest =
                Comparator.comparing(run -> run.window().length().negated());
        Comparator<ResolvedRun> order = switch (tier) {
            case JOB -> Comparator.comparingInt(run -> -run.gpus());
            case POOL ->
                Comparator.comparing((ResolvedRun run) -> run.workload().id()).thenComparing(longest);
            default -> longest;
        };
        return order.thenComparing(ResolvedRun::start);
    }

    GpuStack stack(List<Window> paid) {
        List<Layer> layers = new ArrayList<>();
        runs.forEach((tier, ofTier) -> {
            ofTier.sort(orderIn(tier));
            ofTier.forEach(run -> layers.add(place(run, tier)));
        });
        List<Tile> idle = new ArrayList<>();
        for (Window window : paid) {
            for (Window slice : slicesOf(window)) {
                for (GpuRange free : freeIn(slice)) {
                    if (free.from() < capacity) {
                        append(idle, slice, new GpuRange(free.from(), Math.min(capacity, free.to())));
                    }
                }
            }
        }
        return new GpuStack(capacity, height, List.copyOf(layers), List.copyOf(idle));
    }

    private Layer place(ResolvedRun run, Tier tier) {
        List<Load.Step> served = new ArrayList<>(run.demand());
        served.removeIf(step -> step.count() == 0);
        List<Load.Step> stranded = strandedStepsOf(run);
        boolean steady = !flows(tier);
        OptionalLong level = steady
                ? levelFor(run, tier, stranded.isEmpty() ? served : Lists.concat(served, stranded))
                : OptionalLong.empty();
        List<Tile> tiles = take(served, level, steady);
        if (tier == Tier.SHAPED_SERVICE && run.workload().requirement() instanceof Requirement.Service service) {
            service.sizesIn(run.window(), zone)
                    .forEach(size -> boxAround(tiles, size.window()).ifPresent(combs::add));
        }
        return new Layer(run, tiles, take(stranded, level, steady));
    }

    /** A service that kept one level above a ramp would leave a gap under itself, and so cut a job in two. */
    private boolean flows(Tier tier) {
        return tier == Tier.POOL || tier == Tier.RAMP || (tier == Tier.FLAT_SERVICE && runs.containsKey(Tier.RAMP));
    }

    private static Optional<Tile> boxAround(List<Tile> tiles, Window dates) {
        return tiles.stream()
                .filter(tile -> tile.window().overlaps(dates))
                .reduce((box, tile) ->
                        new Tile(dates, Math.min(box.from(), tile.from()), Math.max(box.to(), tile.to())));
    }

    /** A job that waits between the segments of its reservation is paused there, and not stranded. */
    private static List<Load.Step> strandedStepsOf(ResolvedRun run) {
        if (run.outside().isZero()) {
            return List.of();
        }
        Load load = new Load().add(run.asked());
        run.demand().forEach(step -> load.add(step.window(), -step.count()));
        Window paused = run.counted().stream()
                .reduce(Window::span)
                .filter(any -> run.stretches().size() == 1)
                .orElse(Window.between(run.start(), run.start()));
        return Lists.without(
                load.steps(), step -> step.count() <= 0 || step.window().overlaps(paused));
    }

    /** The GPU on which all of a run's steps can stand; empty if the run has to flow. */
    private OptionalLong levelFor(ResolvedRun run, Tier tier, List<Load.Step> steps) {

        long peak = run.gpus();
        List<GpuRange> barred = barredLevels(steps);
        if (tier == Tier.SERIES) {
            return rowFor(run, barred, peak);
        }
        return tier == Tier.JOB && jobsHang ? highest(barred, capacity - peak) : lowest(barred, capacity - peak);
    }

    /** Recurring jobs that run at different hours could share a row, but could not then be told apart. */
    private OptionalLong rowFor(ResolvedRun run, List<GpuRange> barred, long gpus) {
        long top = seriesTops.computeIfAbsent(run.workload().id(), id -> nextSeriesTop);
        OptionalLong ownRow = highest(barred, top - gpus);
        ownRow.ifPresent(level -> nextSeriesTop = Math.min(nextSeriesTop, level));
        return ownRow.isPresent() ? ownRow : highest(barred, capacity - gpus);
    }

    /** The levels at which one of the steps would overlap what is stacked already. */
    private List<GpuRange> barredLevels(List<Load.Step> steps) {
        List<GpuRange> barred = new ArrayList<>();
        for (Load.Step step : steps) {
            for (Window slice : slicesOf(step.window())) {
                takenIn(slice).forEach(range -> barred.add(new GpuRange(range.from() - step.count() + 1, range.to())));
            }
        }
        return GpuRange.joined(barred, List.of());
    }

    private static OptionalLong lowest(List<GpuRange> barred, long atMost) {
        long level =
                barred.isEmpty() || barred.get(0).from() > 0 ? 0 : barred.get(0).to();
        return level <= atMost ? OptionalLong.of(level) : OptionalLong.empty();
    }

    private static OptionalLong highest(List<GpuRange> barred, long atMost) {
        long level = barred.stream()
                .filter(range -> range.to() > atMost)
                .mapToLong(range -> range.from() - 1)
                .reduce(atMost, Math::min);
        return level >= 0 ? OptionalLong.of(level) : OptionalLong.empty();
    }

    /** A {@code steady} run stays in one piece where it can. Any other takes the lowest free GPUs. */
    private List<Tile> take(List<Load.Step> steps, OptionalLong level, boolean steady) {
        List<Tile> tiles = new ArrayList<>();
        long preferred = level.orElse(0);
        for (Load.Step step : steps) {
            for (Window slice : slicesOf(step.window())) {
                List<GpuRange> ranges = steady
                        ? inOnePiece(freeIn(slice), step.count(), preferred)
                        : GpuRange.firstOf(freeToFlowInto(slice), step.count());
                preferred = ranges.get(0).from();
                ranges.forEach(range -> append(tiles, slice, range));
                List<GpuRange> now = GpuRange.joined(takenIn(slice), ranges);
                taken.put(slice.start(), now);
                height = Math.max(height, Lists.last(now).to());
            }
        }
        return List.copyOf(tiles);
    }

    /** At the preferred level, or else in the lowest gap that is wide enough, or else in pieces. */
    private List<GpuRange> inOnePiece(List<GpuRange> free, long gpus, long preferred) {
        long lowest = -1;
        for (GpuRange gap : free) {
            long highest = Math.min(capacity, gap.to()) - gpus;
            if (gap.from() <= preferred && preferred <= highest) {
                return List.of(new GpuRange(preferred, preferred + gpus));
            }
            lowest = lowest < 0 && gap.from() <= highest ? gap.from() : lowest;
        }
        return lowest < 0 ? GpuRange.firstOf(free, gpus) : List.of(new GpuRange(lowest, lowest + gpus));
    }

    /** The free GPUs from the bottom up, but with those between daily peaks after the others that are held. */
    private List<GpuRange> freeToFlowInto(Window slice) {
        List<GpuRange> avoided = combs.stream()
                .filter(comb -> comb.window().overlaps(slice))
                .map(comb -> new GpuRange(comb.from(), comb.to()))
                .toList();
        List<GpuRange> clear = GpuRange.gapsIn(GpuRange.joined(takenIn(slice), avoided)).stream()
                .filter(gap -> gap.from() < capacity)
                .map(gap -> new GpuRange(gap.from(), Math.min(capacity, gap.to())))
                .toList();
        return Lists.concat(clear, GpuRange.gapsIn(GpuRange.joined(takenIn(slice), clear)));
    }

    /** A window, cut wherever the GPUs that are taken change. */
    private List<Window> slicesOf(Window window) {
        for (Instant edge : List.of(window.start(), window.end())) {
            taken.putIfAbsent(
                    edge, Objects.requireNonNull(taken.floorEntry(edge)).getValue());
        }
        List<Window> slices = new ArrayList<>();
        Instant from = window.start();
        for (Instant cut : taken.subMap(from, false, window.end(), true).keySet()) {
            slices.add(new Window(from, cut));
            from = cut;
        }
        return slices;
    }

    private List<GpuRange> takenIn(Window slice) {
        return Objects.requireNonNull(taken.get(slice.start()));
    }

    private List<GpuRange> freeIn(Window slice) {
        return GpuRange.gapsIn(takenIn(slice));
    }

    /** Lengthens the last tile if the new one carries straight on from it. */
    private static void append(List<Tile> tiles, Window slice, GpuRange range) {
        Tile last = tiles.isEmpty() ? null : Lists.last(tiles);
        if (last != null
                && last.window().end().equals(slice.start())
                && last.from() == range.from()
                && last.to() == range.to()) {
            tiles.set(tiles.size() - 1, new Tile(last.window().span(slice), range.from(), range.to()));
        } else {
            tiles.add(new Tile(slice, range.from(), range.to()));
        }
    }
}
