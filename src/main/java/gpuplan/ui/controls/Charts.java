package gpuplan.ui.controls;

import gpuplan.model.text.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.DoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.scene.chart.Axis;
import javafx.scene.chart.LineChart;
import javafx.scene.chart.NumberAxis;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.util.StringConverter;
import javafx.util.converter.NumberStringConverter;

/** What the line charts share. */
public final class Charts {
    private static final Pattern LARGE_AMOUNT = Pattern.compile("\\$(\\d{1,3}(,\\d{3}){2,}|\\d{2,3},\\d{3})");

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

    /** Such as {@code $2.55M} or {@code $914k}: three digits, for where there is no room for more. */
    public static String rounded(double amount) {
        return brief(BigDecimal.valueOf(amount).round(new MathContext(3)).doubleValue());
    }

    /** The text with every amount of $10,000 or more {@link #rounded}: "of $12,548,300" becomes "of $12.5M". */
    public static String withRoundedAmounts(String text) {
        return LARGE_AMOUNT
                .matcher(text)
                .replaceAll(amount -> Matcher.quoteReplacement(
                        rounded(Double.parseDouble(amount.group(1).replace(",", "")))));
    }

    /** The smallest of 1, 2, 2.5 and 5 times a power of ten that is at least so large. */
    public static double roundStep(double least) {
        double power = Math.pow(10, Math.floor(Math.log10(least)));
        double share = least / power;
        return power * (share <= 1 ? 1 : share <= 2 ? 2 : share <= 2.5 ? 2.5 : share <= 5 ? 5 : 10);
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
