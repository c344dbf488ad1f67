package gpuplan.ui.calendar.paint;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.rules.Provider;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.ui.controls.Theme;
import javafx.scene.canvas.GraphicsContext;

/** Paints what a picture of the calendar needs away from the window: whose plan it is, and a legend. */
public final class CaptionPainter extends Painter {
    public static final double HEIGHT = 48;
    private static final double LEGEND_WIDTH = 500;
    private static final double KEY_WIDTH = 16;
    private static final double KEY_HEIGHT = 10;

    public CaptionPainter(GraphicsContext graphics, Frame frame) {
        super(new Pen(graphics, Palette.of(Theme.LIGHT)), frame);
    }

    public void paint() {
        Evaluation evaluation = frame.evaluation();
        double width = axis.right();
        double room = width - LEGEND_WIDTH - 2 * MARGIN;
        long unplaced = evaluation.schedule().workloads().stream()
                .filter(workload -> !workload.isPlaced())
                .count();
        pen.fill(palette.paper(), 0, 0, width, HEIGHT);
        pen.textWithin(evaluation.plan().name(), MARGIN, 16, room, Pen.Face.STRONG, palette.ink());
        String dates = evaluation.plan().period().label(frame.zone()) + " · as of "
                + Dates.full(evaluation.inputs().today()) + " · times in "
                + frame.zone().getId();
        String hidden = unplaced == 0 ? "" : " · " + Words.count(unplaced, "unplaced workload") + " not shown";
        pen.noteWithin(dates + hidden, MARGIN, 33, room);
        paintLegend(width - LEGEND_WIDTH);
        pen.across(palette.rule(), 0, width, HEIGHT - 1);
    }

    private void paintLegend(double left) {
        double top = (HEIGHT - KEY_HEIGHT) / 2;
        pen.outline(palette.muted(), left, top, KEY_WIDTH, KEY_HEIGHT, 1.4, false);
        double x = name("Booked", left);
        pen.outline(palette.muted(), x, top, KEY_WIDTH, KEY_HEIGHT, 1.4, true);
        x = name("Draft", x);
        Provider own = frame.evaluation().inputs().rules().ownProvider();
        pen.fillRounded(palette.tint(own), x, top, KEY_WIDTH, KEY_HEIGHT, 2);
        x = name("Workload", x);
        pen.fill(palette.hatch(), x, top, KEY_WIDTH, KEY_HEIGHT);
        x = name("Paid idle", x);
        pen.fill(palette.crossHatch(), x, top, KEY_WIDTH, KEY_HEIGHT);
        x = name("Overfull", x);
        pen.diamond(palette.ink(), x + KEY_WIDTH / 2, HEIGHT / 2, 4);
        name("Deadline", x);
    }

    /** Names the key at {@code x}, and gives the place of the next. */
    private double name(String meaning, double x) {
        return x + KEY_WIDTH + MARGIN + pen.note(meaning, x + KEY_WIDTH + 4, HEIGHT / 2);
    }
}
