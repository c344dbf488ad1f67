package gpuplan.ui.calendar.paint;

import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.util.Lists;
import gpuplan.ui.calendar.geometry.Patch;
import gpuplan.ui.calendar.geometry.ScenarioChange;
import gpuplan.ui.calendar.paint.Pen.Face;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import javafx.geometry.Rectangle2D;
import javafx.scene.paint.Color;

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
            if (frame.layout().barsOf(planned.id()).stream().anyMatch(bar -> frame.shows(bar.top(), bar.bottom()))) {
                ScenarioChange.of(planned, scenario, frame.layout()).ifPresent(this::paint);
            }
        }
        scenario.workloads().stream()
                .filter(added -> frame.evaluation().schedule().find(added.id()).isEmpty())
                .forEach(added -> paint(ScenarioChange.adding(added, frame.layout())));
    }

    private void paint(ScenarioChange change) {
        List<Patch> outlines = inView(change.outlines());
        for (Patch outline : outlines) {
            double left = frame.x(outline.window().start());
            double width = Math.max(4, frame.x(outline.window().end()) - left);
            double top = frame.y(outline.top());
            pen.fill(palette.accent().deriveColor(0, 1, 1, 0.12), left, top, width, outline.height());
            pen.outline(palette.accent(), left, top, width, outline.height(), 1.6, true);
        }
        (outlines.isEmpty() ? inView(change.removed()) : outlines)
                .stream()
                        .max(Comparator.comparing(patch -> patch.window().end()))
                        .ifPresent(last -> paintTag(change.words(), last));
    }

    /** Those that are level with the view. One whose dates lie beside it still gets its tag, at the edge. */
    private List<Patch> inView(List<Patch> patches) {
        return Lists.without(patches, patch -> !frame.shows(patch.top(), patch.bottom()));
    }

    private void paintTag(String words, Patch under) {
        Color color = palette.accent();
        double width = Pen.width(words, Face.SMALL_STRONG) + 10;
        double right = Math.min(axis.right() - 12, frame.x(under.window().end()));
        double x = Math.max(axis.left(), right - width);
        Rectangle2D tag =
                new Rectangle2D(x, Math.min(frame.y(under.bottom()) - 3, frame.lanesBottom() - 16), width, 15);
        while (tags.stream().anyMatch(tag::intersects)) {
            tag = new Rectangle2D(x, tag.getMaxY() + 1, width, 15);
        }
        tags.add(tag);
        double tagTop = tag.getMinY();
        pen.labels.tag(() -> {
            pen.fillRounded(color, x, tagTop, width, 15, 3);
            pen.text(words, x + 5, tagTop + 7.5, Face.SMALL_STRONG, palette.paper());
        });
    }
}
