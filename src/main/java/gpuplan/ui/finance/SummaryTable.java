package gpuplan.ui.finance;

import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.evaluation.Dimension;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Summary;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Dates;
import gpuplan.ui.context.LedgerQuery;
import gpuplan.ui.controls.Nodes;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.InvalidationListener;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import org.jspecify.annotations.Nullable;

/** Month by cost center (or team, cloud or option), billed beside expensed. Choosing a figure opens its ledger rows. */
final class SummaryTable extends TableView<SummaryTable.Line> {
    private static final double ROW_HEIGHT = 30;
    private static final double HEADER_HEIGHT = 58;
    private static final int MOST_ROWS_SHOWN = 9;
    private static final double NARROWEST_FIGURE = 74;
    private static final double PIXELS_PER_DIGIT = 8.1;

    private final Consumer<LedgerQuery> onChoice;

    /** One row. The key is null for the total. */
    record Line(@Nullable String key, String name) {}

    /** What a column holds: the ledger rows behind each of its figures. */
    private interface Figures {
        LedgerQuery of(Line line);
    }

    SummaryTable(Consumer<LedgerQuery> onChoice) {
        this.onChoice = onChoice;
        setId("summary");
        setFixedCellSize(ROW_HEIGHT);
        setMinHeight(HEADER_HEIGHT + 3 * ROW_HEIGHT);
        getSelectionModel().setCellSelectionEnabled(true);
        getSelectionModel().getSelectedCells().addListener((InvalidationListener) cells -> openSelection());
        widthProperty().addListener((width, before, now) -> spread());
        setRowFactory(table -> {
            TableRow<Line> row = new TableRow<>();
            row.itemProperty()
                    .addListener((item, before, line) ->
                            Nodes.toggleStyle(row, "total", line != null && line.key() == null));
            return row;
        });
    }

    /** Spreads the columns over a wide table. A narrow one scrolls sideways. */
    private void spread() {
        double needed = getVisibleLeafColumns().stream()
                .mapToDouble(TableColumn::getMinWidth)
                .sum();
        getVisibleLeafColumns()
                .forEach(column -> column.setPrefWidth(
                        Math.floor(column.getMinWidth() * Math.max(1, (getWidth() - 12) / needed))));
    }

    private void openSelection() {
        getSelectionModel().getSelectedCells().stream().findFirst().ifPresent(cell -> {
            if (cell.getTableColumn() != null && cell.getTableColumn().getUserData() instanceof Figures figures) {
                onChoice.accept(figures.of(getItems().get(cell.getRow())));
            }
        });
    }

    void draw(Evaluation evaluation, Dimension dimension) {
        Summary summary = new Summary(evaluation, dimension);
        Plan plan = evaluation.plan();
        getSelectionModel().clearSelection();
        // The total comes first, where it shows however many rows there are.
        List<Line> lines = new ArrayList<>(List.of(new Line(null, "Total")));
        summary.keys()
                .forEach(key -> lines.add(new Line(
                        key, dimension.nameOf(key, evaluation.inputs().catalog().rules()))));

        getItems().setAll(lines);
        TableColumn<Line, String> names = column(
                dimension.label(),
                Line::name,
                Math.min(
                        240,
                        32
                                + 7.0
                                        * lines.stream()
                                                .mapToInt(line ->
                                                        Math.max(11, line.name().length()))
                                                .max()
                                                .orElse(0)));
        names.setUserData((Figures) line -> new LedgerQuery(
                line.name() + ", all months",
                (any, row) -> holds(dimension, line, row),
                (any, row) -> row.expensedTotal()));
        getColumns().setAll(List.of(names));
        String period = "In the " + plan.period().noun(plan.timeZone());
        TableColumn<Line, String> inPeriod =
                pair(period, summary, null, Summary.Cell::billedInPeriod, Summary.Cell::expensedInPeriod);

        if (dimension == Dimension.COST_CENTER && !plan.budgets().isEmpty()) {
            inPeriod.getColumns()
                    .add(numeric(
                            "Budget",
                            line -> budgetOf(plan, line)
                                    .map(budget -> new Money(budget).whole())
                                    .orElse("")));
        }
        getColumns().add(inPeriod);
        // The plan before this one has the earlier months whole. Here they would hold only the items that were carried
        // over.
        YearMonth first = YearMonth.from(plan.period().from().date(plan.timeZone()));
        summary.months().stream()
                .filter(month -> plan.handover() == null || !month.isBefore(first))
                .forEach(month -> getColumns()
                        .add(pair(Dates.month(month), summary, month, Summary.Cell::billed, Summary.Cell::expensed)));
        spread();
        setPrefHeight(HEADER_HEIGHT + Math.min(MOST_ROWS_SHOWN, lines.size()) * ROW_HEIGHT + 12);
    }

    private static Optional<BigDecimal> budgetOf(Plan plan, Line line) {
        return Optional.ofNullable(
                line.key() == null ? plan.budget() : plan.budgets().get(line.key()));
    }

    private static boolean holds(Dimension dimension, Line line, LedgerRow row) {
        return line.key() == null || line.key().equals(dimension.keyOf(row.key()));
    }

    /** A null month stands for the plan's period. */
    private TableColumn<Line, String> pair(
            String heading,
            Summary summary,
            @Nullable YearMonth month,
            Function<Summary.Cell, Total> billed,
            Function<Summary.Cell, Total> expensed) {
        TableColumn<Line, String> pair = new TableColumn<>(heading);
        pair.setReorderable(false);
        pair.getColumns()
                .add(figures(
                        "Billed",
                        heading,
                        summary,
                        month,
                        billed,
                        (evaluation, row) ->
                                month == null ? evaluation.ledger().billedInPeriod(row) : row.billedTotal()));
        pair.getColumns()
                .add(figures(
                        "Expensed",
                        heading,
                        summary,
                        month,
                        expensed,
                        (evaluation, row) ->
                                month == null ? evaluation.ledger().expensedInPeriod(row) : row.expensedTotal()));
        return pair;
    }

    private TableColumn<Line, String> figures(
            String measure,
            String heading,
            Summary summary,
            @Nullable YearMonth month,
            Function<Summary.Cell, Total> sum,
            BiFunction<Evaluation, LedgerRow, Total> part) {
        Map<Line, String> texts = new HashMap<>();
        for (Line line : getItems()) {
            Total total = sum.apply(summary.cell(line.key(), month));
            texts.put(line, total.equals(Total.ZERO) ? "–" : total.whole());
        }

        TableColumn<Line, String> column = numeric(measure, line -> texts.getOrDefault(line, ""));
        String when = month == null ? heading.toLowerCase(Locale.ROOT) : "in " + heading;
        column.setUserData((Figures) line -> LedgerQuery.behind(
                line.name() + ", " + measure.toLowerCase(Locale.ROOT) + " " + when,
                (evaluation, row) ->
                        holds(summary.dimension(), line, row) && (month == null || month.equals(row.month()))
                                ? part.apply(evaluation, row)
                                : Total.ZERO));
        return column;
    }

    private static TableColumn<Line, String> column(String heading, Function<Line, String> text, double width) {
        TableColumn<Line, String> column = new TableColumn<>(heading);
        column.setCellValueFactory(cell -> new ReadOnlyStringWrapper(text.apply(cell.getValue())));
        column.setSortable(false);
        column.setReorderable(false);
        column.setMinWidth(width);
        return column;
    }

    /** As wide as its longest figure, because a cut amount is worse than a scroll bar. */
    private TableColumn<Line, String> numeric(String heading, Function<Line, String> text) {
        int longest =
                getItems().stream().map(text).mapToInt(String::length).max().orElse(0);
        TableColumn<Line, String> column =
                column(heading, text, Math.max(NARROWEST_FIGURE, longest * PIXELS_PER_DIGIT + 16));
        column.getStyleClass().add("numeric");
        return column;
    }
}
