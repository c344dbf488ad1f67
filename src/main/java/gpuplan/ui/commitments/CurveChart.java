package gpuplan.ui.commitments;

import gpuplan.engine.commitments.CommitCurve;
import gpuplan.model.text.Words;
import gpuplan.ui.controls.Charts;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.offers.OfferViews;
import java.math.BigDecimal;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.DoubleConsumer;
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
        chart.setOnMouseClicked(event -> {
            double x = sizes.sceneToLocal(event.getSceneX(), event.getSceneY()).getX();
            onSize.accept(Math.max(0, sizes.getValueForDisplay(x).doubleValue()));
        });
        getStyleClass().addAll("panel", "spend", "curve");
        Node heading = Nodes.row(
                12,
                title,
                Nodes.spacer(),
                Charts.key("expensed", "With the commitment"),
                Charts.key("billed", "All on demand"));
        getChildren().addAll(heading, Nodes.grow(chart));
    }

    void draw(CommitCurve curve, CommitCurve.Point chosen) {
        boolean nodes = curve.commitment().terms().countsNodes();
        title.setText("Cost over " + Words.count(curve.months(), "month"));
        sizes.setLabel(nodes ? "Nodes committed" : "Dollars an hour committed");
        sizes.setTickLabelFormatter(Charts.labels(
                size -> nodes ? size == Math.rint(size) ? Words.number((long) size) : "" : Charts.brief(size)));
        BigDecimal last =
                curve.peak().multiply(BigDecimal.valueOf(ROOM_PAST_THE_PEAK)).max(chosen.size());
        BigDecimal best = curve.best().size();
        List<BigDecimal> corners = curve.corners();
        SortedSet<BigDecimal> drawn = new TreeSet<>(List.of(best, chosen.size(), last));
        for (int index = 0; index < corners.size(); index += 1 + corners.size() / MOST_CORNERS_DRAWN) {
            drawn.add(corners.get(index));
        }
        XYChart.Series<Number, Number> cost = new XYChart.Series<>();
        for (BigDecimal size : drawn) {
            XYChart.Data<Number, Number> point =
                    new XYChart.Data<>(size, curve.at(size).cost().dollars());
            if (size.compareTo(best) == 0 || size.compareTo(chosen.size()) == 0) {
                point.setNode(marker(size.compareTo(best) == 0 ? "Lowest" : "Chosen"));
            }
            cost.getData().add(point);
        }
        BigDecimal onDemand = curve.at(BigDecimal.ZERO).cost().dollars();
        XYChart.Series<Number, Number> without = new XYChart.Series<>();
        without.getData().addAll(List.of(new XYChart.Data<>(0, onDemand), new XYChart.Data<>(last, onDemand)));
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
