package gpuplan.ui.calendar.geometry;

import gpuplan.engine.evaluation.Coverage;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * The row in which one accelerator's GPUs held are drawn against its GPUs needed.
 *
 * @param line the GPUs needed, in order and without gaps, with dips that are too brief to see filled in
 */
public record CoverageLane(Coverage coverage, double top, List<Load.Step> line) {

    public static final double HEIGHT = 76;

    /** In pixels. At this zoom and closer, a day is wide enough for the line to follow a daily shape. */
    private static final double READABLE_DAY = 16;

    static CoverageLane of(Coverage coverage, TimeAxis axis, double top) {
        Duration brief = axis.pixelsPerDay() < READABLE_DAY ? Duration.ofDays(1) : Duration.ZERO;
        return new CoverageLane(coverage, top, withoutDips(coverage.needed().steps(), brief));
    }

    public double bottom() {
        return top + HEIGHT;
    }

    /** Raises each dip that is shorter than {@code brief} to its lower side, so that the line joins the daily peaks. */
    private static List<Load.Step> withoutDips(List<Load.Step> steps, Duration brief) {
        List<Load.Step> line = new ArrayList<>();
        for (Load.Step step : steps) {
            while (line.size() >= 2) {
                Load.Step dip = Lists.last(line);
                long sides = Math.min(step.count(), line.get(line.size() - 2).count());
                if (dip.count() >= sides || dip.window().length().compareTo(brief) >= 0) {
                    break;
                }
                line.remove(line.size() - 1);
                append(line, dip.window(), sides);
            }
            append(line, step.window(), step.count());
        }
        return List.copyOf(line);
    }

    private static void append(List<Load.Step> line, Window window, long count) {
        boolean level = !line.isEmpty() && Lists.last(line).count() == count;
        line.add(new Load.Step(level ? line.remove(line.size() - 1).window().span(window) : window, count));
    }
}
