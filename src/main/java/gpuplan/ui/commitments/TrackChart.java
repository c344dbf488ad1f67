package gpuplan.ui.commitments;

import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import gpuplan.ui.controls.Charts;
import gpuplan.ui.controls.Nodes;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Circle;
import javafx.scene.shape.Line;
import javafx.scene.shape.Polyline;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Font;
import javafx.scene.text.Text;

/** Draws a {@link Track}. Every label stands outside the plot, so that no line runs through one. */
final class TrackChart extends VBox {
    private static final double LEFT = 48;
    private static final double RIGHT = 84;
    private static final double TOP = 18;
    private static final double BOTTOM = 20;
    private static final double LABEL_GAP = 12;
    private static final Font FONT = Font.font("Inter", 11);

    private final Track track;
    private final Pane plot = Nodes.grow(new Pane());
    private final double step;
    private final double top;

    TrackChart(Track track) {
        super(4);
        this.track = track;
        step = Charts.roundStep(Math.max(3, track.highest()) / 3);
        top = Math.max(step, track.highest());
        getStyleClass().add("track-chart");
        FlowPane legend = new FlowPane(12, 0);
        legend.setPrefWrapLength(0);
        legend.setAlignment(Pos.CENTER);
        track.lines()
                .forEach(line -> legend.getChildren()
                        .add(Charts.key(line.kind().id(), line.kind().label())));
        plot.setMinSize(0, 120);
        plot.setPrefSize(0, 120);
        plot.layoutBoundsProperty().addListener((bounds, before, now) -> draw());
        getChildren().addAll(plot, legend);
    }

    private double x(Instant time) {
        Window span = track.span();
        double share = (double) Duration.between(span.start(), time).toSeconds()
                / Math.max(1, span.length().toSeconds());
        return LEFT + (plot.getWidth() - LEFT - RIGHT) * Math.max(0, Math.min(1, share));
    }

    private double y(double dollars) {
        return TOP + (plot.getHeight() - TOP - BOTTOM) * (1 - Math.max(0, dollars) / top);
    }

    private double y(Track.Point point) {
        return y(point.amount().dollars().doubleValue());
    }

    private void draw() {
        plot.getChildren().clear();
        double right = x(track.span().end());
        drawUnplannedAndToday(right);
        for (int line = 0; line * step <= top; line++) {
            double y = Math.rint(y(line * step)) + 0.5;
            add(new Line(LEFT, y, right, y), "grid-line");
            write(Charts.brief(line * step), LEFT - 6, y + 4, 1, "tick");
        }
        drawDays(right);
        for (Track.Line line : track.lines()) {
            Polyline drawn = new Polyline();
            line.points().forEach(point -> drawn.getPoints().addAll(x(point.time()), y(point)));
            add(drawn, line.kind().id());
        }
        Track.Point outcome = track.outcome();
        add(new Circle(x(outcome.time()), y(outcome), 3.5), "outcome");
        write(track.outcomeName(), right + 8, Math.min(y(outcome), y(0) - 16), 0, "outcome-name");
    }

    private void drawUnplannedAndToday(double right) {
        double taken = 0;
        if (track.span().contains(track.now())) {
            double x = Math.rint(x(track.now())) + 0.5;
            add(new Line(x, TOP - 2, x, y(0)), "today");
            taken = x + write("Today", x, TOP - 6, 0.5, "today-name") / 2;
        }
        if (!track.unplanned().isEmpty()) {
            double from = x(track.unplanned().start());
            plot.getChildren().add(0, Nodes.styled(new Rectangle(from, TOP, right - from, y(0) - TOP), "unplanned"));
            write("Not planned", Math.max(from, taken + 8), TOP - 6, 0, "tick");
        }
    }

    /** Names both ends, and between them the first day of each month that has room. */
    private void drawDays(double right) {
        double baseline = plot.getHeight() - 4;
        double free = LEFT + write(track.startName(), LEFT, baseline, 0, "tick") + LABEL_GAP;
        double limit = right - write(track.endName(), right, baseline, 1, "tick") - LABEL_GAP;
        List<YearMonth> months = track.span().months(track.zone());
        for (YearMonth month : months) {
            Instant first = Window.of(month, track.zone()).start();
            String name = months.size() > 12 ? Dates.month(month) : Dates.day(first, track.zone());
            double half = text(name).getLayoutBounds().getWidth() / 2;
            if (x(first) - half >= free && x(first) + half <= limit) {
                write(name, x(first), baseline, 0.5, "tick");
                free = x(first) + half + LABEL_GAP;
            }
        }
    }

    /** Returns the text's width. {@code anchor} is the share of that width which lies to the left of {@code x}. */
    private double write(String words, double x, double baseline, double anchor, String style) {
        Text text = text(words);
        double width = text.getLayoutBounds().getWidth();
        text.setX(Math.rint(x - anchor * width));
        text.setY(Math.rint(baseline));
        add(text, style);
        return width;
    }

    private static Text text(String words) {
        Text text = new Text(words);
        text.setFont(FONT);
        return text;
    }

    private void add(Node node, String style) {
        node.setManaged(false);
        plot.getChildren().add(Nodes.styled(node, style));
    }
}
