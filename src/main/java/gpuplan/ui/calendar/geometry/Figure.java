package gpuplan.ui.calendar.geometry;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.demand.Workload;
import gpuplan.model.util.Lists;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Work that is drawn as one shape with one label: a job's run, or the adjoining runs of any other workload.
 *
 * @param silhouette where it has GPUs, or asks for more than there are; null if none of it is inside its reservation
 * @param stranded where it would run outside its reservation
 * @param rooms the rectangles inside it that could hold its label
 * @param combs the rectangles in which it is cut into fine teeth or ticks
 * @param caption the line that holds its label, if it is too finely cut to be written on; otherwise null
 */
public record Figure(
        List<Bar.Work> bars,
        @Nullable Silhouette silhouette,
        List<Patch> stranded,
        List<Patch> rooms,
        List<Patch> combs,
        @Nullable Patch caption) {

    /** The height of a caption's line, in pixels. */
    static final double CAPTION = 17;

    public Workload workload() {
        return bars.get(0).run().workload();
    }

    public List<ResolvedRun> runs() {
        return bars.stream().map(Bar.Work::run).toList();
    }

    /** The part that ends last. */
    public Patch lastPatch() {
        return bars.stream()
                .map(bar -> Lists.last(bar.outline().patches()))
                .max(Comparator.comparing(patch -> patch.window().end()))
                .orElseThrow();
    }

    public Patch bounds() {
        Patch bounds = bars.get(0).outline().bounds();
        for (Bar.Work bar : bars) {
            bounds = bounds.span(bar.outline().bounds());
        }
        return bounds;
    }
}
