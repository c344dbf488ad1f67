package gpuplan.ui.finance;

import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.SpendCurve;
import gpuplan.engine.evaluation.Totals;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.ui.controls.Charts;
import gpuplan.ui.controls.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.chart.LineChart;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.XYChart;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** Cumulative spend through the period, against the budget. */
final class SpendChart extends VBox {
    private final MonthAxis days = new MonthAxis();

    private final LineChart<Number, Number> chart = Charts.plain(days, new NumberAxis());
    private final Label budgetKey = Charts.key("budget", "Budget");
    private final Label caption = Nodes.paragraph("", "small", "muted");

    SpendChart() {
        super(4);
        getStyleClass().addAll("panel", "spend");
        chart.setId("spend-chart");

        getChildren()
                .addAll(
                        Nodes.label("Cumulative spend", "heading"),
                        Nodes.row(12, Charts.key("expensed", "Expensed"), Charts.key("billed", "Billed"), budgetKey),
                        Nodes.grow(chart),
                        caption);
    }

    void draw(Evaluation evaluation) {
        SpendCurve curve = SpendCurve.of(evaluation);
        Totals totals = evaluation.totals();
        int length = curve.expensed().size();
        days.show(curve.firstDay(), length);
        List<XYChart.Series<Number, Number>> lines =
                new ArrayList<>(List.of(series(curve.expensed()), series(curve.billed())));
        Money budget = totals.budget();
        if (budget != null) {
            XYChart.Series<Number, Number> limit = new XYChart.Series<>();
            Stream.of(0, length).forEach(day -> limit.getData().add(new XYChart.Data<>(day, budget.dollars())));
            lines.add(limit);
        }
        chart.getData().clear();
        chart.getData().addAll(lines);
        Nodes.show(budgetKey, budget != null);
        caption.setText(captionOf(evaluation, curve));
        Nodes.show(caption, !caption.getText().isEmpty());
    }

    private static String captionOf(Evaluation evaluation, SpendCurve curve) {
        List<String> sentences = new ArrayList<>();
        Money budget = evaluation.totals().budget();
        if (budget != null && evaluation.totals().expensed().known().exceeds(budget)) {
            long day = curve.expensed().stream()
                    .takeWhile(spent -> spent <= budget.dollars().doubleValue())
                    .count();
            sentences.add("The budget runs out on "
                    + Dates.full(curve.firstDay()
                            .plusDays(Math.min(day, curve.expensed().size() - 1L))) + ".");
        }
        Total earlier = evaluation.ledger().rows().stream()
                .map(LedgerRow::billed)
                .filter(Objects::nonNull)
                .map(billed -> Total.of(billed.before()))
                .reduce(Total.ZERO, Total::plus);
        if (earlier.known().signum() > 0) {
            sentences.add(earlier.whole() + " is billed before this chart begins.");
        }
        if (!evaluation.totals().complete()) {
            sentences.add("Incomplete: " + Words.list(evaluation.totals().gaps(), "and") + ".");
        }
        return String.join(" ", sentences);
    }

    private static XYChart.Series<Number, Number> series(List<Double> atEndOfDay) {
        XYChart.Series<Number, Number> series = new XYChart.Series<>();
        series.getData().add(new XYChart.Data<>(0, 0));
        IntStream.range(0, atEndOfDay.size())
                .forEach(day -> series.getData().add(new XYChart.Data<>(day + 1, atEndOfDay.get(day))));
        return series;
    }
}
