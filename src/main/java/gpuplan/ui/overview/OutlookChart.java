package gpuplan.ui.overview;

import gpuplan.ui.controls.Charts;
import gpuplan.ui.controls.Nodes;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Line;
import javafx.scene.shape.Polygon;
import javafx.scene.shape.Polyline;
import javafx.scene.text.Font;
import javafx.scene.text.Text;

/** Spend so far and to come, against the approved plan and the budget. No label stands in the plot, so no line runs through one. */
final class OutlookChart extends Pane {
    private static final double LEFT = 48;
    private static final double TOP = 20;
    private static final double BOTTOM = 20;
    private static final double LINE_HEIGHT = 16;
    private static final double LABEL_GAP = 8;
    private static final Font FONT = Font.font("Inter", 12);

    private final OutlookViewModel model;
    private final double step;
    private final double top;
    private final double bottom;

    OutlookChart(OutlookViewModel model) {
        this.model = model;
        step = Charts.roundStep(Math.max(4, model.highest() - model.lowest()) / 4);
        top = Math.max(step, model.highest());
        bottom = model.lowest();
        setId("spend-chart");
        setMinSize(0, 176);
        setPrefSize(0, 176);
        setAccessibleText(model.ends().stream().map(OutlookChart::name).collect(Collectors.joining(", ")));
        layoutBoundsProperty().addListener((bounds, before, now) -> draw());
    }

    private static String name(OutlookViewModel.End end) {
        return end.name() + " " + Charts.rounded(end.dollars()) + (end.complete() ? "" : " + ?");
    }

    private double right() {
        double widest = model.ends().stream()
                .mapToDouble(end -> widthOf(name(end)))
                .max()
                .orElse(0);
        return Math.rint(getWidth() - widest - LABEL_GAP);
    }

    private double y(double dollars) {
        return TOP + (getHeight() - TOP - BOTTOM) * (top - dollars) / (top - bottom);
    }

    private void draw() {
        getChildren().clear();
        double right = right();
        DoubleUnaryOperator x = day -> LEFT + (right - LEFT) * day / model.days();
        for (double line = Math.ceil(bottom / step); line * step <= top; line++) {
            rule(line * step, right, "grid-line");
            write(Charts.brief(line * step), LEFT - 6, y(line * step) + 4, 1, "tick");
        }
        Polygon band = new Polygon();
        model.band().forEach(point -> band.getPoints().addAll(x.applyAsDouble(point.day()), y(point.dollars())));
        add(band, "band");
        model.budget().ifPresent(budget -> rule(budget, right, "budget"));
        model.today().ifPresent(day -> {
            double at = Math.rint(x.applyAsDouble(day)) + 0.5;
            add(new Line(at, TOP - 2, at, y(bottom)), "today");
            write("Today", Math.min(at, right - widthOf("Today") / 2), TOP - 8, 0.5, "today-name");
        });
        model.lines().forEach((style, points) -> {
            Polyline line = new Polyline();
            points.forEach(point -> line.getPoints().addAll(x.applyAsDouble(point.day()), y(point.dollars())));
            add(line, style);
        });
        drawDates(x, right);
        drawEnds(right);
    }

    private void rule(double dollars, double right, String style) {
        double y = Math.rint(y(dollars)) + 0.5;
        add(new Line(LEFT, y, right, y), style);
    }

    /** Names each month from its first day, if there is room. */
    private void drawDates(DoubleUnaryOperator x, double right) {
        double free = 0;
        for (Map.Entry<Integer, String> date : model.dates().entrySet()) {
            double at = Math.rint(x.applyAsDouble(date.getKey()));
            double end = at + widthOf(date.getValue());
            if (at >= free && end <= right + LABEL_GAP) {
                add(new Line(at + 0.5, y(bottom), at + 0.5, y(bottom) + 4), "grid-line");
                write(date.getValue(), at, getHeight() - 3, 0, "tick");
                free = end + 2 * LABEL_GAP;
            }
        }
    }

    private void drawEnds(double right) {
        List<OutlookViewModel.End> ends = model.ends();
        double[] wanted = ends.stream().mapToDouble(end -> y(end.dollars())).toArray();
        double[] apart = OutlookViewModel.apart(wanted, LINE_HEIGHT, y(bottom) - 4);
        for (int each = 0; each < apart.length; each++) {
            write(
                    name(ends.get(each)),
                    right + LABEL_GAP,
                    apart[each] + 4,
                    0,
                    ends.get(each).style() + "-name");
        }
    }

    /** {@code anchor} is the share of the text's width that lies to the left of {@code x}. */
    private void write(String words, double x, double baseline, double anchor, String style) {
        Text text = new Text(Math.rint(x - anchor * widthOf(words)), Math.rint(baseline), words);
        text.setFont(FONT);
        add(Nodes.styled(text, "words"), style);
    }

    private static double widthOf(String words) {
        Text text = new Text(words);
        text.setFont(FONT);
        return text.getLayoutBounds().getWidth();
    }

    private void add(Node node, String style) {
        node.setManaged(false);
        getChildren().add(Nodes.styled(node, style));
    }
}
