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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;

/**
 * Builds a {@link GpuStack}. Services lie on the floor, recurring jobs hang from the ceiling, jobs take a level that is
 * free throughout, and pools flow into what is left. A run for which no one level is free flows too.
 */
final class Stacker {

    /** The order of stacking. Whatever comes later has to bend around what came before. */
    private enum Tier {
        FLAT_SERVICE,
        VARYING_SERVICE,
        SERIES,
        JOB,
        POOL
    }

    /** The GPUs from {@code from} up to {@code to}. */
    private record Range(long from, long to) {}

    private static final Comparator<Range> UPWARDS = Comparator.comparingLong(Range::from);

    private final List<ResolvedRun> runs;
    private final long capacity;
    private final ZoneId zone;
    private final boolean jobsHang;

    /** The GPUs that are taken from each moment until the next, in order, with touching ranges joined. */
    private final NavigableMap<Instant, List<Range>> taken = new TreeMap<>(Map.of(Instant.MIN, List.of()));

    /** By workload id, the top of a recurring job's row. */
    private final Map<String, Long> seriesTops = new HashMap<>();

    private long nextSeriesTop;

    /** Boxes around the daily peaks of services. A pool flows between the peaks last, so that it stays in one piece. */
    private final List<Tile> combs = new ArrayList<>();

    /** With no GPUs {@code held}, the capacity is the most that the runs take at once. */
    Stacker(List<ResolvedRun> runs, long held, ZoneId zone) {
        this.zone = zone;
        this.runs = runs.stream()
                .sorted(Comparator.comparing(Stacker::tierOf).thenComparing(Stacker::withinTier))
                .toList();
        this.capacity = held > 0 ? held : peakOf(runs);
        this.nextSeriesTop = capacity;
        // A job on the floor would cut a pool in two, and one on a staircase would leave a gap under itself.
        this.jobsHang =
                runs.stream().map(Stacker::tierOf).anyMatch(tier -> tier == Tier.POOL || tier == Tier.VARYING_SERVICE);
    }

    private static long peakOf(List<ResolvedRun> runs) {
        Load load = new Load();
        runs.forEach(run -> load.add(run.asked()));
        return Math.max(1, load.peak().map(Load.Step::count).orElse(0L));
    }

    private static Tier tierOf(ResolvedRun run) {
        Requirement requirement = run.workload().requirement();
        if (requirement instanceof Requirement.Service) {
            return requirement.isFlat() ? Tier.FLAT_SERVICE : Tier.VARYING_SERVICE;
        }
        if (requirement instanceof Requirement.Recurring) {
            return Tier.SERIES;
        }
        return requirement instanceof Requirement.Pool ? Tier.POOL : Tier.JOB;
    }

    /** Wide jobs go first, because narrow ones fit the gaps. Otherwise the longest run goes first. */
    private static int withinTier(ResolvedRun first, ResolvedRun second) {
        Comparator<ResolvedRun> order = switch (tierOf(first)) {
            case JOB -> Comparator.comparing((ResolvedRun run) -> -run.gpus());
            case POOL ->
                Comparator.comparing((ResolvedRun run) -> run.workload().id())
                        .thenComparing(run -> run.window().length().negated());
            default ->
                Comparator.comparing((ResolvedRun run) -> run.window().length().negated());
        };
        return order.thenComparing(ResolvedRun::start).compare(first, second);
    }

    GpuStack stack(List<Window> paid) {
        List<Layer> layers = runs.stream().map(this::place).toList();
        List<Tile> idle = new ArrayList<>();
        for (Window window : paid) {
            for (Window slice : slicesOf(window)) {
                freeIn(slice).stream()
                        .filter(free -> free.from() < capacity)
                        .forEach(free -> append(idle, slice, new Range(free.from(), Math.min(capacity, free.to()))));
            }
        }
        return new GpuStack(capacity, layers, List.copyOf(idle));
    }

    private Layer place(ResolvedRun run) {
        List<Load.Step> served = Lists.without(run.demand(), step -> step.count() == 0);
        List<Load.Step> stranded = strandedStepsOf(run);
        OptionalLong level = levelFor(run, Lists.concat(served, stranded));
        boolean steady = tierOf(run) != Tier.POOL;
        List<Tile> tiles = take(served, level, steady);
        if (run.workload().requirement() instanceof Requirement.Service service && service.shape() != null) {
            service.sizesIn(run.window(), zone)
                    .forEach(size -> boxAround(tiles, size.window()).ifPresent(combs::add));
        }
        return new Layer(run, tiles, take(stranded, level, steady));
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
    private OptionalLong levelFor(ResolvedRun run, List<Load.Step> steps) {
        Tier tier = tierOf(run);
        if (tier == Tier.POOL) {
            return OptionalLong.empty();
        }
        long peak = steps.stream().mapToLong(Load.Step::count).max().orElse(0);
        List<Range> barred = barredLevels(steps);
        if (tier == Tier.SERIES) {
            return rowFor(run, barred, peak);
        }
        return tier == Tier.JOB && jobsHang ? highest(barred, capacity - peak) : lowest(barred, capacity - peak);
    }

    /** Recurring jobs that run at different hours could share a row, but could not then be told apart. */
    private OptionalLong rowFor(ResolvedRun run, List<Range> barred, long gpus) {
        long top = seriesTops.computeIfAbsent(run.workload().id(), id -> nextSeriesTop);
        OptionalLong ownRow = highest(barred, top - gpus);
        ownRow.ifPresent(level -> nextSeriesTop = Math.min(nextSeriesTop, level));
        return ownRow.isPresent() ? ownRow : highest(barred, capacity - gpus);
    }

    /** The levels at which one of the steps would overlap what is stacked already. */
    private List<Range> barredLevels(List<Load.Step> steps) {
        List<Range> barred = new ArrayList<>();
        for (Load.Step step : steps) {
            for (Window slice : slicesOf(step.window())) {
                takenIn(slice).forEach(range -> barred.add(new Range(range.from() - step.count() + 1, range.to())));
            }
        }
        return joined(barred);
    }

    private static OptionalLong lowest(List<Range> barred, long atMost) {
        long level = barred.stream()
                .filter(range -> range.from() <= 0)
                .mapToLong(Range::to)
                .reduce(0, Math::max);
        return level <= atMost ? OptionalLong.of(level) : OptionalLong.empty();
    }

    private static OptionalLong highest(List<Range> barred, long atMost) {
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
                List<Range> ranges = steady
                        ? inOnePiece(freeIn(slice), step.count(), preferred)
                        : firstOf(freeForAPool(slice), step.count());
                preferred = ranges.get(0).from();
                ranges.forEach(range -> append(tiles, slice, range));
                taken.put(slice.start(), joined(Lists.concat(takenIn(slice), ranges)));
            }
        }
        return List.copyOf(tiles);
    }

    /** At the preferred level, or else in the lowest gap that is wide enough, or else in pieces. */
    private List<Range> inOnePiece(List<Range> free, long gpus, long preferred) {
        return free.stream()
                .filter(gap -> gap.from() <= preferred && preferred + gpus <= Math.min(capacity, gap.to()))
                .map(gap -> preferred)
                .findFirst()
                .or(() -> free.stream()
                        .filter(gap -> gap.from() + gpus <= Math.min(capacity, gap.to()))
                        .map(Range::from)
                        .findFirst())
                .map(from -> List.of(new Range(from, from + gpus)))
                .orElseGet(() -> firstOf(free, gpus));
    }

    /** The free GPUs from the bottom up, but with those between daily peaks after the others that are held. */
    private List<Range> freeForAPool(Window slice) {
        List<Range> avoided = combs.stream()
                .filter(comb -> comb.window().overlaps(slice))
                .map(comb -> new Range(comb.from(), comb.to()))
                .toList();
        List<Range> clear = gapsIn(joined(Lists.concat(takenIn(slice), avoided))).stream()
                .filter(gap -> gap.from() < capacity)
                .map(gap -> new Range(gap.from(), Math.min(capacity, gap.to())))
                .toList();
        return Lists.concat(clear, gapsIn(joined(Lists.concat(takenIn(slice), clear))));
    }

    /** So many GPUs, from the front of a list of gaps. */
    private static List<Range> firstOf(List<Range> free, long gpus) {
        List<Range> ranges = new ArrayList<>();
        long left = gpus;
        for (int index = 0; left > 0; index++) {
            Range gap = free.get(index);
            long part = Math.min(left, gap.to() - gap.from());
            ranges.add(new Range(gap.from(), gap.from() + part));
            left -= part;
        }
        return ranges;
    }

    /** A window, cut wherever the GPUs that are taken change. */
    private List<Window> slicesOf(Window window) {
        for (Instant edge : List.of(window.start(), window.end())) {
            taken.putIfAbsent(
                    edge, Objects.requireNonNull(taken.floorEntry(edge)).getValue());
        }
        return Window.cutAt(List.copyOf(
                taken.subMap(window.start(), true, window.end(), true).keySet()));
    }

    private List<Range> takenIn(Window slice) {
        return Objects.requireNonNull(taken.get(slice.start()));
    }

    private List<Range> freeIn(Window slice) {
        return gapsIn(takenIn(slice));
    }

    /** From the bottom up. The last gap has no top. */
    private static List<Range> gapsIn(List<Range> ranges) {
        List<Range> free = new ArrayList<>();
        long from = 0;
        for (Range range : ranges) {
            if (range.from() > from) {
                free.add(new Range(from, range.from()));
            }
            from = range.to();
        }
        free.add(new Range(from, Long.MAX_VALUE));
        return free;
    }

    private static List<Range> joined(List<Range> ranges) {
        List<Range> joined = new ArrayList<>();
        for (Range range : ranges.stream().sorted(UPWARDS).toList()) {
            int last = joined.size() - 1;
            if (last >= 0 && range.from() <= joined.get(last).to()) {
                joined.set(
                        last,
                        new Range(
                                joined.get(last).from(),
                                Math.max(joined.get(last).to(), range.to())));
            } else {
                joined.add(range);
            }
        }
        return joined;
    }

    /** Lengthens the last tile if the new one carries straight on from it. */
    private static void append(List<Tile> tiles, Window slice, Range range) {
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
