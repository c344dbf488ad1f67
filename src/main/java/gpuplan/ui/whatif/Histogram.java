package gpuplan.ui.whatif;

import gpuplan.app.scenarios.TryScenario.Risks;
import gpuplan.engine.risk.FullCost;
import gpuplan.model.money.Money;
import gpuplan.model.text.Words;
import gpuplan.ui.controls.Charts;
import gpuplan.ui.controls.Nodes;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Line;
import javafx.scene.shape.Polyline;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;

/** The simulated costs of getting all the work done as bars, against the budget and an outline of the plan's own. */
final class Histogram extends Pane {
    private static final int BINS = 36;
    private static final double LEFT = 48;
    private static final double TOP = 40;
    private static final double BOTTOM = 26;
    private static final double RIGHT = 24;
    private static final double NAME_WIDTH = 150;

    /** The rarest costs at either end are gathered into the end bars. */
    private static final double TAIL = 0.005;

    private @Nullable Risks risks;
    private double least;
    private double binWidth;

    Histogram() {
        setId("histogram");
        getStyleClass().add("tile");
        setMinHeight(176);
        layoutBoundsProperty().addListener((bounds, before, now) -> redraw());
    }

    void draw(Risks fresh) {
        risks = fresh;
        redraw();
    }

    private double x(double dollars) {
        return LEFT + (getWidth() - LEFT - RIGHT) * (dollars - least) / (BINS * binWidth);
    }

    private static double dollars(Money amount) {
        return amount.dollars().doubleValue();
    }

    /** 1, 2 or 5 times a power of ten. */
    private static double roundStep(double atLeast) {
        double power = Math.pow(10, Math.floor(Math.log10(atLeast)));
        return DoubleStream.of(1, 2, 5, 10)
                .map(step -> step * power)
                .filter(step -> step >= atLeast)
                .findFirst()
                .orElseThrow();
    }

    private double[] shares(FullCost cost) {
        return IntStream.range(0, BINS)
                .mapToDouble(bin -> cost.spread()
                        .shareBetween(
                                bin == 0 ? Double.NEGATIVE_INFINITY : least + bin * binWidth,
                                bin == BINS - 1 ? Double.POSITIVE_INFINITY : least + (bin + 1) * binWidth))
                .toArray();
    }

    private void redraw() {
        Risks shown = risks;
        getChildren().clear();
        if (shown == null || getWidth() <= LEFT + RIGHT) {
            return;
        }
        FullCost scenario = shown.scenario().fullCost();
        Money budget = scenario.totals().budget();
        fitRange(shown, budget);
        double[] bars = shares(scenario);
        double[] outline = shares(shown.plan().fullCost());
        double step = roundStep(DoubleStream.concat(Arrays.stream(bars), Arrays.stream(outline))
                        .max()
                        .orElseThrow()
                / 3);
        double floor = getHeight() - BOTTOM;
        DoubleUnaryOperator y = share -> floor - (floor - TOP) * share / (3 * step);
        drawAxes(step, y);
        Polyline plan = Nodes.styled(new Polyline(x(least), floor), "plan-outline");
        for (int bin = 0; bin < BINS; bin++) {
            double from = least + bin * binWidth;
            double height = bars[bin] == 0 ? 0 : Math.max(1, floor - y.applyAsDouble(bars[bin]));

            double width = x(from + binWidth) - x(from) - 1;
            Rectangle bar = new Rectangle(x(from) + 0.5, floor - height, width, height);
            String style = budget != null && from + binWidth / 2 > dollars(budget) ? "bin-over" : "bin";
            getChildren().add(Nodes.styled(bar, style));
            plan.getPoints()
                    .addAll(x(from), y.applyAsDouble(outline[bin]), x(from + binWidth), y.applyAsDouble(outline[bin]));
        }
        if (!shown.plan().equals(shown.scenario())) {
            getChildren().add(plan);
        }
        // The budget comes first, so that its line passes behind the names of the others.
        if (budget != null && dollars(budget) >= least && dollars(budget) <= least + BINS * binWidth) {
            mark(budget, "Budget " + budget.whole(), "budget-marker", 17, x(dollars(budget)) > getWidth() / 2);
        }
        Money p50 = scenario.spread().p50();
        Money p90 = scenario.spread().p90();
        // P90's name goes to the left of its line where the edge or the budget's line is in the way, and P50's a line
        // lower.
        double obstacle = budget != null && budget.exceeds(p90) ? Math.min(getWidth(), x(dollars(budget))) : getWidth();
        boolean toTheLeft = obstacle - x(dollars(p90)) < NAME_WIDTH;
        mark(
                p50,
                "P50 " + scenario.rounded(p50).whole(),
                "marker",
                toTheLeft || x(dollars(p50)) < NAME_WIDTH ? 47 : 32,
                true);
        mark(p90, "P90 " + scenario.rounded(p90).whole(), "marker", 32, toTheLeft);
        setAccessibleText(scenario.sentence());
    }

    /** A budget far from every cost is left out, so that it does not squeeze them into one bar. */
    private void fitRange(Risks shown, @Nullable Money budget) {
        double from = Math.min(
                dollars(shown.plan().fullCost().spread().percentile(TAIL)),
                dollars(shown.scenario().fullCost().spread().percentile(TAIL)));
        double to = Math.max(
                dollars(shown.plan().fullCost().spread().percentile(1 - TAIL)),
                dollars(shown.scenario().fullCost().spread().percentile(1 - TAIL)));
        double width = Math.max(to - from, Math.max(100, Math.abs(to) / 20));
        if (budget != null && dollars(budget) > from - width && dollars(budget) < to + width) {
            from = Math.min(from, dollars(budget));
            to = Math.max(to, dollars(budget));
        }
        binWidth = Math.max(width, to - from) / (BINS - 4);
        least = (from + to - BINS * binWidth) / 2;
        // Credits can bring a cost to nothing, but no lower.
        least = from >= 0 ? Math.max(least, -binWidth) : least;
        // With an edge on the budget, no bar is partly over it.
        least += budget == null ? 0 : Math.IEEEremainder(dollars(budget) - least, binWidth);
    }

    private void drawAxes(double shareStep, DoubleUnaryOperator y) {
        for (int tick = 0; tick <= 3 && tick * shareStep <= 1; tick++) {
            double level = Math.rint(y.applyAsDouble(tick * shareStep)) + 0.5;
            getChildren().add(Nodes.styled(new Line(LEFT, level, getWidth() - RIGHT, level), "grid-line"));
            text(Words.percent(BigDecimal.valueOf(tick * shareStep)), LEFT - 8, level + 4, 1, "tick");
        }
        double step = roundStep(BINS * binWidth / 8);
        for (long tick = (long) Math.ceil(least / step); tick * step <= least + BINS * binWidth; tick++) {
            text(Charts.brief(tick * step), x(tick * step), getHeight() - 9, 0.5, "tick");
        }
    }

    private void mark(Money amount, String name, String style, double baseline, boolean toTheLeft) {
        double x = Math.rint(x(dollars(amount))) + 0.5;
        getChildren().add(Nodes.styled(new Line(x, baseline - 10, x, getHeight() - BOTTOM), style));
        text(name, x + (toTheLeft ? -6 : 6), baseline, toTheLeft ? 1 : 0, style + "-name");
    }

    /** {@code anchor} is the share of the text's width that lies left of {@code x}. */
    private void text(String words, double x, double baseline, double anchor, String style) {
        Text text = Nodes.styled(new Text(words), style);
        getChildren().add(text);
        text.applyCss();
        double width = text.getLayoutBounds().getWidth();
        text.setX(Math.rint(Math.max(4, Math.min(getWidth() - width - 4, x - anchor * width))));
        text.setY(baseline);
    }

    @Override
    protected double computePrefWidth(double height) {
        return 0;
    }

    @Override
    protected double computePrefHeight(double width) {
        return getMinHeight();
    }
}
