package gpuplan.ui.commitments;

import gpuplan.engine.commitments.CommitCurve;
import gpuplan.model.text.Words;
import gpuplan.ui.controls.Charts;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.offers.OfferViews;
import java.math.BigDecimal;
import java.util.List;
import java.util.TreeSet;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.chart.LineChart;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.XYChart;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Cost against the size of a commitment. A click chooses a size. */
final class CurveChart extends VBox {
    private static final double ROOM_PAST_THE_PEAK = 1.15;
    private static final int MOST_CORNERS_DRAWN = 200;

    private final NumberAxis sizes = new NumberAxis();
    private final LineChart<Number, Number> chart;
    private final Label title = Nodes.label("", "heading");

    CurveChart(DoubleConsumer onSize) {
        super(4);
        NumberAxis dollars = new NumberAxis();
        dollars.setForceZeroInRange(false);
        chart = Nodes.named("curve", Charts.plain(sizes, dollars));
        sizes.setMinorTickVisible(false);
        chart.setOnMouseClicked(event -> onSize.accept(Math.max(
                0,
                sizes.getValueForDisplay(sizes.sceneToLocal(event.getSceneX(), event.getSceneY())
                                .getX())
                        .doubleValue())));
        getStyleClass().addAll("panel", "spend", "curve");
        getChildren()
                .addAll(
                        Nodes.row(
                                12,
                                title,
                                Nodes.spacer(),
                                Charts.key("expensed", "With the commitment"),
                                Charts.key("billed", "All on demand")),
                        Nodes.grow(chart));
    }

    void draw(CommitCurve curve, CommitCurve.Point chosen, int months) {
        boolean nodes = curve.commitment().terms().countsNodes();
        title.setText("Cost over " + Words.count(months, "month"));
        sizes.setLabel(nodes ? "Nodes committed" : "Dollars an hour committed");
        sizes.setTickLabelFormatter(Charts.labels(
                size -> nodes ? size == Math.rint(size) ? Words.number((long) size) : "" : Charts.brief(size)));
        BigDecimal last =
                curve.peak().multiply(BigDecimal.valueOf(ROOM_PAST_THE_PEAK)).max(chosen.size());
        CommitCurve.Point best = curve.best();
        List<BigDecimal> corners = curve.corners();
        int stride = 1 + corners.size() / MOST_CORNERS_DRAWN;
        XYChart.Series<Number, Number> cost = new XYChart.Series<>();
        Stream.concat(
                        IntStream.range(0, corners.size())
                                .filter(index -> index % stride == 0)
                                .mapToObj(corners::get),
                        Stream.of(best.size(), chosen.size(), last))
                .collect(Collectors.toCollection(TreeSet::new))
                .forEach(size -> {
                    XYChart.Data<Number, Number> point =
                            new XYChart.Data<>(size, curve.at(size).cost().dollars());
                    if (size.compareTo(best.size()) == 0) {
                        point.setNode(marker("Lowest"));
                    } else if (size.compareTo(chosen.size()) == 0) {
                        point.setNode(marker("Chosen"));
                    }
                    cost.getData().add(point);
                });
        XYChart.Series<Number, Number> without = new XYChart.Series<>();
        Stream.of(BigDecimal.ZERO, last)
                .forEach(size -> without.getData()
                        .add(new XYChart.Data<>(
                                size, curve.at(BigDecimal.ZERO).cost().dollars())));
        chart.getData().clear();
        chart.getData().addAll(List.of(cost, without));
    }

    private static Node marker(String name) {
        Label label = OfferViews.mark(name);
        label.setTranslateY(-20);
        StackPane marker = new StackPane(Nodes.styled(new Region(), "point"), label);
        // In front of both lines, so that neither runs through the label.
        marker.setViewOrder(-1);
        return marker;
    }
}
