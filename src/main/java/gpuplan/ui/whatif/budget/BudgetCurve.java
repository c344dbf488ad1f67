package gpuplan.ui.whatif.budget;

import gpuplan.engine.frontier.Point;
import gpuplan.model.money.Money;
import gpuplan.model.text.Words;
import gpuplan.ui.controls.Charts;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.whatif.budget.BudgetsViewModel.Range;
import gpuplan.ui.whatif.budget.BudgetsViewModel.Step;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.chart.LineChart;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.XYChart;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Region;
import javafx.scene.shape.Line;
import javafx.scene.text.Text;

/** GPU-hours against budget, with the floor and today's budget marked. A click on a point chooses it. */
final class BudgetCurve extends LineChart<Number, Number> {
    /** The room at each end, and how far beyond the curve an amount is still drawn, as shares of the curve's width. */
    private static final double MARGIN = 0.04;

    private static final double REACH = 0.3;

    private final NumberAxis dollars;
    private final NumberAxis gpuHours;
    private final Consumer<Point> onChoose;
    private final List<Mark> marks = new ArrayList<>();

    private record Mark(double dollars, Line line, Text name) {}

    BudgetCurve(Consumer<Point> onChoose) {
        this(new NumberAxis(), new NumberAxis(), onChoose);
    }

    private BudgetCurve(NumberAxis dollars, NumberAxis gpuHours, Consumer<Point> onChoose) {
        super(dollars, gpuHours);
        this.dollars = dollars;
        this.gpuHours = gpuHours;
        this.onChoose = onChoose;
        setId("budget-curve");
        setAnimated(false);
        setLegendVisible(false);
        setVerticalGridLinesVisible(false);
        dollars.setAutoRanging(false);
        dollars.setMinorTickVisible(false);
        dollars.setTickLabelGap(8);
        dollars.setTickLabelFormatter(Charts.labels(Charts::brief));
        gpuHours.setAutoRanging(false);
        gpuHours.setMinorTickVisible(false);
        gpuHours.setLabel("GPU-hours");
        gpuHours.setTickLabelFormatter(
                Charts.labels(hours -> hours < 0 ? "" : Words.number(BigDecimal.valueOf(hours), 1)));
    }

    void draw(Range range, List<Step> steps, Optional<Money> today) {
        double floor = amountOf(range.floor().known());
        double most = amountOf(range.everything().known());
        double width = Math.max(1, most - floor);
        DoubleSummaryStatistics shown = Stream.concat(
                        steps.stream().map(step -> step.point().budget()), today.stream())
                .mapToDouble(BudgetCurve::amountOf)
                .filter(amount -> amount > floor - REACH * width && amount < most + REACH * width)
                .summaryStatistics();
        shown.accept(floor);
        shown.accept(most);
        double unit = Charts.roundStep(width / 11);
        dollars.setLowerBound(Math.floor((shown.getMin() - MARGIN * width) / unit) * unit);
        dollars.setUpperBound(Math.ceil((shown.getMax() + MARGIN * width) / unit) * unit);
        dollars.setTickUnit(unit);
        scaleGpuHours(range, steps);

        marks.forEach(mark -> getPlotChildren().removeAll(mark.line(), mark.name()));
        marks.clear();
        mark(floor, "Floor " + range.floor().whole(), "marker");
        today.ifPresent(budget -> mark(amountOf(budget), "Today's budget " + budget.whole(), "budget-marker"));
        XYChart.Series<Number, Number> curve = new XYChart.Series<>();
        steps.stream()
                .filter(step -> isInView(amountOf(step.point().budget())))
                .forEach(step -> curve.getData().add(dot(step)));
        getData().setAll(List.of(curve));
        setAccessibleText("GPU-hours against budget. " + range.sentence());
    }

    /** With room above and below, since the chart cuts off a point that lies on its edge. */
    private void scaleGpuHours(Range range, List<Step> steps) {
        double most = range.gpuHours().doubleValue();
        double least = steps.stream()
                .mapToDouble(step -> step.point().gpuHours().doubleValue())
                .reduce(most, Math::min);
        double unit = Charts.roundStep(Math.max(1, (most > least ? most - least : most) / 3));
        gpuHours.setLowerBound(Math.floor(least / unit - 0.25) * unit);
        gpuHours.setUpperBound(Math.ceil(most / unit + 0.25) * unit);
        gpuHours.setTickUnit(unit);
    }

    private static double amountOf(Money amount) {
        return amount.dollars().doubleValue();
    }

    private boolean isInView(double amount) {
        return amount >= dollars.getLowerBound() && amount <= dollars.getUpperBound();
    }

    private XYChart.Data<Number, Number> dot(Step step) {
        Point point = step.point();
        Region dot = new Region();
        dot.setId(step.asked() ? "asked-budget" : null);
        dot.setOnMouseClicked(event -> onChoose.accept(point));
        Tooltip.install(
                dot,
                Nodes.tooltip(point.budget().whole() + " buys " + Words.number(point.gpuHours(), 0) + " GPU-hours. "
                        + step.givesUp() + "\nClick to open it as a scenario."));
        XYChart.Data<Number, Number> data = new XYChart.Data<>(amountOf(point.budget()), point.gpuHours());
        data.setNode(dot);
        return data;
    }

    /** An amount that is too far off to draw is named at the edge, with an arrow. */
    private void mark(double amount, String name, String style) {
        String words = isInView(amount) ? name : amount > dollars.getUpperBound() ? name + " →" : "← " + name;
        Mark mark = new Mark(amount, Nodes.styled(new Line(), style), Nodes.styled(new Text(words), style + "-name"));
        mark.line().setVisible(isInView(amount));
        mark.line().setMouseTransparent(true);
        marks.add(mark);
        getPlotChildren().addAll(mark.line(), mark.name());
    }

    /** The curve rises, so the floor's name is clear of it at the top, and today's at the bottom. */
    @Override
    protected void layoutPlotChildren() {
        super.layoutPlotChildren();
        double height = getYAxis().getHeight();
        for (Mark mark : marks) {
            double x = Math.rint(Math.max(0, Math.min(dollars.getWidth(), dollars.getDisplayPosition(mark.dollars()))))
                    + 0.5;
            double length = mark.name().getLayoutBounds().getWidth();
            mark.line().setStartX(x);
            mark.line().setEndX(x);
            mark.line().setEndY(height);
            mark.name().setX(x + length + 6 > dollars.getWidth() ? x - length - 6 : x + 6);
            mark.name().setY(mark.equals(marks.get(0)) ? 14 : height - 6);
        }
    }
}
