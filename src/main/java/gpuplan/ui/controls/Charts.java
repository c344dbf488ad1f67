package gpuplan.ui.controls;

import gpuplan.model.text.Words;
import java.math.BigDecimal;
import java.util.function.DoubleFunction;
import javafx.scene.chart.Axis;
import javafx.scene.chart.LineChart;
import javafx.scene.chart.NumberAxis;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.util.StringConverter;
import javafx.util.converter.NumberStringConverter;

/** What the line charts share. */
public final class Charts {
    private Charts() {}

    public static LineChart<Number, Number> plain(Axis<Number> across, NumberAxis dollars) {
        LineChart<Number, Number> chart = new LineChart<>(across, dollars);
        chart.setAnimated(false);
        chart.setCreateSymbols(false);
        chart.setLegendVisible(false);
        chart.setMinHeight(120);
        dollars.setMinorTickVisible(false);
        dollars.setTickLabelFormatter(labels(Charts::brief));
        return chart;
    }

    /** One entry of a legend. */
    public static Label key(String style, String name) {
        Label key = Nodes.rigid(Nodes.caption(name));
        key.setGraphic(Nodes.styled(new Region(), "line-key", style));
        return key;
    }

    /** Such as {@code $1.5M} or {@code $250k}. */
    public static String brief(double amount) {
        double size = Math.abs(amount);
        int zeros = size >= 1e6 ? 6 : size >= 1e3 ? 3 : 0;
        return (amount < 0 ? "-$" : "$")
                + Words.number(BigDecimal.valueOf(size).movePointLeft(zeros), 3)
                + (zeros == 6 ? "M" : zeros == 3 ? "k" : "");
    }

    public static StringConverter<Number> labels(DoubleFunction<String> text) {
        return new NumberStringConverter() {
            @Override
            public String toString(Number value) {
                return text.apply(value.doubleValue());
            }
        };
    }
}
