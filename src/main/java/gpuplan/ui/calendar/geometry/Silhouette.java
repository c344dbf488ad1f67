package gpuplan.ui.calendar.geometry;

import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Patches joined into one figure, such as a staircase, a comb or a row of ticks. */
public final class Silhouette {

    /** Bounds the search for rooms in a figure with very many different heights. */
    private static final int MOST_LEVELS = 10;

    /** In order of time. Patches that start together also end together, and do not touch. */
    private final List<Patch> patches;

    private final Patch bounds;

    /** The parts must not overlap, and there must be at least one. */
    Silhouette(List<Patch> parts) {
        bounds = parts.size() == 1
                ? parts.get(0)
                : parts.stream().reduce(Patch::span).orElseThrow();
        patches = standApart(parts) ? List.copyOf(parts) : inColumns(parts);
    }

    /** Whether each part ends before the next starts, as ticks do, so that each is a column already. */
    private static boolean standApart(List<Patch> parts) {
        for (int next = 1; next < parts.size(); next++) {
            if (!parts.get(next - 1)
                    .window()
                    .end()
                    .isBefore(parts.get(next).window().start())) {
                return false;
            }
        }
        return true;
    }

    private static List<Patch> inColumns(List<Patch> parts) {
        List<Patch> byStart = parts.stream()
                .sorted(Comparator.comparing(part -> part.window().start()))
                .toList();
        NavigableSet<Instant> cuts = new TreeSet<>();
        parts.forEach(
                part -> cuts.addAll(List.of(part.window().start(), part.window().end())));
        List<Patch> columns = new ArrayList<>();
        List<Patch> open = new ArrayList<>();
        List<Patch> previous = List.of();
        int next = 0;
        for (Window slice : Window.cutAt(List.copyOf(cuts))) {
            while (next < byStart.size() && !byStart.get(next).window().start().isAfter(slice.start())) {
                open.add(byStart.get(next++));
            }
            open.removeIf(part -> !part.window().end().isAfter(slice.start()));
            List<Patch> column = column(open, slice);
            if (!column.isEmpty() && column(previous, slice).equals(column)) {
                previous = column(previous, previous.get(0).window().span(slice));
            } else {
                columns.addAll(previous);
                previous = column;
            }
        }
        columns.addAll(previous);
        return List.copyOf(columns);
    }

    /** The parts' heights over some dates, from the top down, with those that touch made into one. */
    private static List<Patch> column(List<Patch> parts, Window dates) {
        List<Patch> column = new ArrayList<>();
        for (Patch part :
                parts.stream().sorted(Comparator.comparingDouble(Patch::top)).toList()) {
            boolean touches = !column.isEmpty() && Lists.last(column).bottom() >= part.top();
            double top = touches ? column.remove(column.size() - 1).top() : part.top();
            column.add(new Patch(dates, top, part.bottom()));
        }
        return column;
    }

    public Patch bounds() {
        return bounds;
    }

    public List<Patch> patches() {
        return patches;
    }

    /** The patches that touch some dates, found by bisection. */
    public List<Patch> patchesIn(Window dates) {
        int first = firstEndingFrom(dates.start());
        int last = first;
        while (last < patches.size() && !patches.get(last).window().start().isAfter(dates.end())) {
            last++;
        }
        return patches.subList(first, last);
    }

    private int firstEndingFrom(Instant moment) {
        int low = 0;
        int high = patches.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (patches.get(middle).window().end().isBefore(moment)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The upright parts of the outline at a moment, as patches of no length: wherever only one side is filled. */
    public List<Patch> edgesAt(Instant moment) {
        Window instant = new Window(moment, moment);
        double[] heights = patchesIn(instant).stream()
                .filter(patch -> patch.window().start().equals(moment)
                        || patch.window().end().equals(moment))
                .flatMapToDouble(patch -> DoubleStream.of(patch.top(), patch.bottom()))
                .sorted()
                .toArray();
        List<Patch> edges = new ArrayList<>();
        for (int index = 1; index < heights.length; index += 2) {
            if (heights[index - 1] < heights[index]) {
                edges.add(new Patch(instant, heights[index - 1], heights[index]));
            }
        }
        return edges;
    }

    /**
     * The widest rectangles inside the figure that could hold a label.
     *
     * @param lowest the least height of use, in pixels
     * @param bridge a rectangle reaches over gaps that are no longer than this, such as the nights of a daily shape
     */
    List<Patch> rooms(double lowest, Duration bridge) {
        if (patches.size() == 1) {
            return bounds.height() < lowest ? List.of() : patches;
        }
        List<Patch> rooms = new ArrayList<>();
        for (Patch band : bands(lowest)) {
            Window run = null;
            for (Patch patch : patches) {
                if (patch.spansHeightOf(band)) {
                    if (run != null
                            && run.end().plus(bridge).isBefore(patch.window().start())) {
                        rooms.add(new Patch(run, band.top(), band.bottom()));
                        run = null;
                    }
                    run = run == null ? patch.window() : run.span(patch.window());
                }
            }
            Stream.ofNullable(run).forEach(dates -> rooms.add(new Patch(dates, band.top(), band.bottom())));
        }
        return rooms;
    }

    /** The bands between the commonest tops and the commonest bottoms of the patches. */
    private List<Patch> bands(double lowest) {
        List<Double> bottoms = commonest(Patch::bottom);
        return commonest(Patch::top).stream()
                .flatMap(top -> bottoms.stream()
                        .filter(bottom -> bottom - top >= lowest)
                        .map(bottom -> new Patch(bounds.window(), top, bottom)))
                .toList();
    }

    private List<Double> commonest(Function<Patch, Double> height) {
        Map<Double, Long> counts =
                patches.stream().collect(Collectors.groupingBy(height, TreeMap::new, Collectors.counting()));
        return counts.entrySet().stream()
                .sorted(Map.Entry.<Double, Long>comparingByValue().reversed())
                .limit(MOST_LEVELS)
                .map(Map.Entry::getKey)
                .toList();
    }
}
