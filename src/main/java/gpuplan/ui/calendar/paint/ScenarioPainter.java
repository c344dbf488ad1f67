package gpuplan.ui.calendar.paint;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.ui.calendar.geometry.Bar;
import gpuplan.ui.calendar.paint.Pen.Face;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import javafx.geometry.Rectangle2D;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** Paints, over each workload that a scenario moves, an outline of where and when it would run then. */
final class ScenarioPainter extends Painter {
    private final Schedule scenario;
    private final List<Rectangle2D> tags = new ArrayList<>();

    ScenarioPainter(Pen pen, Frame frame, Schedule scenario) {
        super(pen, frame);
        this.scenario = scenario;
    }

    void paint() {
        for (ResolvedWorkload planned : frame.evaluation().schedule().workloads()) {
            List<ResolvedRun> then =
                    scenario.find(planned.id()).map(ResolvedWorkload::runs).orElse(List.of());
            Bar bar = frame.layout().barsOf(planned.id()).stream().findFirst().orElse(null);
            if (bar != null
                    && frame.shows(bar.top(), bar.bottom())
                    && !placesOf(then).equals(placesOf(planned.runs()))) {
                paint(planned, then, bar);
            }
        }
    }

    private static List<List<Object>> placesOf(List<ResolvedRun> runs) {
        return runs.stream()
                .map(run -> List.<Object>of(run.offering(), run.asked()))
                .toList();
    }

    /** Such as " ends 4 Feb". {@code last} is the workload's last run in the scenario; null if it has none. */
    private String changeOf(ResolvedWorkload planned, @Nullable ResolvedRun last) {
        if (last == null) {
            return scenario.find(planned.id()).isEmpty() ? " is dropped" : " has no GPUs";
        }
        String day = Dates.day(last.end(), frame.zone());
        return planned.runs().stream().anyMatch(run -> run.offering().equals(last.offering()))
                ? " ends " + day
                : " moves to " + last.option().title() + ", " + last.offering().region() + ", to " + day;
    }

    private void paint(ResolvedWorkload planned, List<ResolvedRun> then, Bar bar) {
        Color color = palette.accent();
        double top = frame.y(bar.top());
        Load running = new Load();
        then.forEach(run -> running.add(run.window(), 1));
        // The runs of a pool or a service overlap, and get one outline between them.
        List<Load.Step> stretches = Load.positive(running.steps().stream()
                .map(step -> new Load.Step(step.window(), Math.min(1, step.count())))
                .toList());
        for (Load.Step stretch : stretches) {
            double left = frame.x(stretch.window().start());
            double width = Math.max(4, frame.x(stretch.window().end()) - left);
            pen.fill(color.deriveColor(0, 1, 1, 0.12), left, top, width, bar.height());
            pen.outline(color, left, top, width, bar.height(), 1.6, true);
        }
        Window was = planned.window().orElseThrow();
        ResolvedRun last =
                then.stream().max(Comparator.comparing(ResolvedRun::end)).orElse(null);
        String words = planned.title() + changeOf(planned, last);
        double width = Pen.width(words, Face.SMALL_STRONG) + 10;
        double right = frame.x(last == null ? was.end() : last.end());
        double x = Math.max(axis.left(), Math.min(axis.right() - 12, right) - width);
        Rectangle2D tag = new Rectangle2D(x, top + bar.height() - 3, width, 15);
        while (tags.stream().anyMatch(tag::intersects)) {
            tag = new Rectangle2D(x, tag.getMaxY() + 1, width, 15);
        }
        tags.add(tag);
        double tagTop = tag.getMinY();
        pen.labels.badge(() -> {
            pen.fillRounded(color, x, tagTop, width, 15, 3);
            pen.text(words, x + 5, tagTop + 7.5, Face.SMALL_STRONG, palette.paper());
        });
    }
}
