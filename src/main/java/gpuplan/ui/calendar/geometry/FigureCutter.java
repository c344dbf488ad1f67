package gpuplan.ui.calendar.geometry;

import gpuplan.engine.evaluation.GpuStack;
import gpuplan.engine.evaluation.GpuStack.Layer;
import gpuplan.engine.evaluation.GpuStack.Tile;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.demand.Requirement;
import gpuplan.model.time.Instants;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns the tiles of a {@link GpuStack} into figures at their place in a lane.
 *
 * @param floor the height of the stack's bottom, in the layout's pixels
 * @param roomFrom see {@link Bar#roomFrom}
 */
record FigureCutter(TimeAxis axis, double floor, double pixelsPerGpu, Instant roomFrom) {

    private static final double LOWEST_FOR_TEXT = 14;

    /** In pixels. Runs with less between them read as one shape. */
    private static final double ADJOINING = 24;

    /** In pixels. A label may lie over a gap that is no wider. */
    private static final double HAIRLINE = 5;

    /** In pixels. Teeth with no more than this between them make a comb. */
    private static final double BETWEEN_TEETH = 10;

    /** A shape with more parts than this, such as a service with a daily peak, is cut into teeth. */
    static final int MOST_STEPS = 12;

    /** The runs that make each figure, in order of time. A job's run is a figure by itself, and a series is one. */
    static <T> List<List<T>> group(List<T> items, Function<T, ResolvedRun> runOf, TimeAxis axis) {
        Duration gap = axis.lengthOf(ADJOINING);
        List<List<T>> groups = new ArrayList<>();
        Map<String, List<T>> latest = new LinkedHashMap<>();
        Map<String, Instant> ends = new LinkedHashMap<>();
        for (T item : items.stream()
                .sorted(Comparator.comparing(runOf.andThen(ResolvedRun::start)))
                .toList()) {
            ResolvedRun run = runOf.apply(item);
            String id = run.workload().id();
            List<T> group = latest.get(id);
            if (group == null
                    || run.workload().requirement() instanceof Requirement.Job
                    || (!run.repeats() && run.start().minus(gap).isAfter(ends.getOrDefault(id, Instant.MIN)))) {
                group = new ArrayList<>();
                groups.add(group);
                latest.put(id, group);
            }
            group.add(item);
            ends.merge(id, run.end(), Instants::later);
        }
        return groups;
    }

    /** A service's overflow that never has GPUs to supply is not drawn. Any other run is, even if it has no length. */
    static boolean isDrawn(ResolvedRun run) {
        return !(run.workload().requirement() instanceof Requirement.Service)
                || run.workload().runs().size() == 1
                || run.asked().stream().anyMatch(step -> step.count() > 0);
    }

    double y(long gpus) {
        return floor - gpus * pixelsPerGpu;
    }

    List<Patch> patches(List<Tile> tiles) {
        List<Patch> patches = new ArrayList<>(tiles.size());
        tiles.forEach(tile -> patches.add(new Patch(tile.window(), y(tile.to()), y(tile.from()))));
        return patches;
    }

    /** {@code captionTop} is null for a figure that has no caption. */
    Figure figure(List<Layer> layers, @Nullable Double captionTop) {
        List<Bar.Work> bars = new ArrayList<>();
        List<Patch> served = new ArrayList<>();
        List<Patch> stranded = new ArrayList<>();
        for (Layer layer : layers) {
            List<Patch> own = patches(layer.tiles());
            List<Patch> outside = patches(layer.stranded());
            served.addAll(own);
            stranded.addAll(outside);
            own.addAll(outside);
            bars.add(bar(layer.run(), own));
        }
        Silhouette silhouette;
        if (bars.size() == 1 && stranded.isEmpty()) {
            silhouette = bars.get(0).outline();
        } else {
            silhouette = served.isEmpty() ? null : new Silhouette(served);
        }
        List<Patch> combs = silhouette == null
                        || silhouette.patches().size() <= MOST_STEPS
                        || layers.get(0).run().workload().gpuHours() != null
                ? List.of()
                : silhouette.rooms(0.1, axis.lengthOf(BETWEEN_TEETH));
        if (captionTop != null) {
            Patch all = bars.stream()
                    .map(bar -> bar.outline().bounds())
                    .reduce(Patch::span)
                    .orElseThrow();
            Patch caption = new Patch(all.window(), captionTop, captionTop + Figure.CAPTION);
            return new Figure(bars, silhouette, stranded, List.of(), combs, caption);
        }
        Silhouette labelled = silhouette == null ? bars.get(0).outline() : silhouette;
        List<Patch> rooms = new ArrayList<>(labelled.rooms(LOWEST_FOR_TEXT, axis.lengthOf(HAIRLINE)));
        rooms.removeIf(room -> axis.widthOf(room.window()) < LOWEST_FOR_TEXT);
        return new Figure(bars, silhouette, stranded, rooms, combs, null);
    }

    private Bar.Work bar(ResolvedRun run, List<Patch> patches) {
        Patch empty = new Patch(run.window(), floor - LOWEST_FOR_TEXT, floor);
        return new Bar.Work(run, new Silhouette(patches.isEmpty() ? List.of(empty) : patches), roomFrom);
    }
}
