package gpuplan.ui.compare;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.advice.Wording;
import gpuplan.engine.compare.Matrix;
import gpuplan.engine.offers.Offer;
import gpuplan.model.rules.Provider;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Boxes;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.offers.OfferViews;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.value.ChangeListener;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/**
 * Ways of buying down the side and a column for each cloud, under any idle time that the plan already has. With more
 * clouds than fit, it scrolls sideways.
 */
final class MatrixView extends StackPane {
    private static final int IDLE_OFFERS_SHOWN = 3;

    /** In pixels: enough for the widest badge, "Guaranteed once booked". */
    private static final double NARROWEST_COLUMN = 192;

    private final CompareViewModel model;
    private final int cloudCount;
    private final List<MatrixCell> cells = new ArrayList<>();
    private final Map<Matrix.Way, List<Node>> lines = new HashMap<>();
    private final VBox idle = new VBox();
    private final Node idleFrame = Nodes.named("idle-offers", Boxes.ruled(idle));
    private final ScrollPane scroller;
    private final Label footnote = Nodes.paragraph("", "small", "muted");

    MatrixView(PlanContext context, CompareViewModel model) {
        this.model = model;
        List<Provider> clouds = context.catalog().rules().clouds();
        cloudCount = clouds.size();
        GridPane grid = Nodes.named("matrix", new GridPane());
        grid.getColumnConstraints().add(new ColumnConstraints(144));
        grid.add(Nodes.styled(Boxes.box(Nodes.caption("Way of buying")), "shaded"), 0, 0);
        ColumnConstraints column = new ColumnConstraints(NARROWEST_COLUMN, NARROWEST_COLUMN, Double.MAX_VALUE);
        column.setHgrow(Priority.ALWAYS);
        for (Provider provider : clouds) {
            grid.getColumnConstraints().add(column);
            HBox name = Nodes.row(8, Nodes.swatch(provider), Nodes.label(provider.label(), "strong"));
            grid.addRow(0, Nodes.styled(Boxes.box(name), "shaded"));
        }
        List<Node> headings = List.copyOf(grid.getChildren());
        for (Matrix.Way way : Matrix.WAYS) {
            int line = grid.getRowCount();
            Label name = Nodes.paragraph(way.label(), "strong");
            List<Node> nodes = new ArrayList<>(List.of(Boxes.box(name, Nodes.note(way.meaning()))));
            for (Provider provider : clouds) {
                MatrixCell cell = new MatrixCell(context, way, provider, model);
                cell.addEventHandler(KeyEvent.KEY_PRESSED, event -> move(cell, event));
                cells.add(cell);
                nodes.add(cell);
            }
            grid.addRow(line, nodes.toArray(Node[]::new));
            lines.put(way, nodes);
        }
        Node frame = Boxes.ruled(grid);
        VBox page = new VBox(8, idleFrame, frame, footnote);
        page.setPadding(new Insets(0, 16, 8, 16));
        scroller = Nodes.scroller(page);
        scroller.setHbarPolicy(ScrollPane.ScrollBarPolicy.AS_NEEDED);
        ChangeListener<Object> keepHeadingsInView = (value, before, now) -> {
            double hidden =
                    Math.max(0, page.getHeight() - scroller.getViewportBounds().getHeight());
            double shift = Math.max(0, Math.floor(scroller.getVvalue() * hidden - frame.getLayoutY() - 1));
            headings.forEach(heading -> heading.setTranslateY(shift));
        };
        Stream.of(scroller.vvalueProperty(), scroller.viewportBoundsProperty(), page.heightProperty())
                .forEach(value -> value.addListener(keepHeadingsInView));
        headings.forEach(heading -> heading.setViewOrder(-1));
        getChildren().add(scroller);
    }

    private void move(MatrixCell from, KeyEvent event) {
        int step = switch (event.getCode()) {
            case LEFT -> -1;
            case RIGHT -> 1;
            case UP -> -cloudCount;
            case DOWN -> cloudCount;
            default -> 0;
        };
        List<MatrixCell> visible = cells.stream().filter(Node::isVisible).toList();
        int next = visible.indexOf(from) + step;
        if (step != 0 && from.isFocused()) {
            event.consume();
            if (next >= 0 && next < visible.size()) {
                visible.get(next).requestFocus();
                visible.get(next).pick();
                scroller.setHvalue(next % cloudCount / Math.max(1.0, cloudCount - 1));
            }
        }
    }

    void draw(ComparisonViewState shown, Optional<Offer> chosen) {
        cells.forEach(cell -> cell.draw(shown, chosen));
        lines.forEach((way, nodes) -> {
            boolean applies = shown.hasLine(way);
            nodes.forEach(node -> Nodes.show(node, applies));
        });
        boolean hadFocus = Nodes.hasFocus(idle);
        idle.getChildren().clear();
        shown.idle().stream()
                .limit(IDLE_OFFERS_SHOWN)
                .forEach(row -> idle.getChildren().add(idleTime(shown, row, chosen)));
        if (hadFocus) {
            idle.lookupAll(".picked").forEach(Node::requestFocus);
        }
        Nodes.show(idleFrame, !idle.getChildren().isEmpty());
        Integer months = shown.comparison().workload().lastsMonths();
        footnote.setText((months == null
                        ? ""
                        : "Costs are over " + Words.count(months, "month")
                                + ", assuming that demand and rates stay as in the plan. ")
                + "Each cell is its cheapest offering that works. Costs include paid idle time, moving the data and, for spot, the expected work redone."
                + (shown.idle().size() > IDLE_OFFERS_SHOWN ? " The list has more idle time." : ""));
    }

    private Node idleTime(ComparisonViewState shown, Offer row, Optional<Offer> chosen) {
        String dates = Dates.range(row.running().orElseThrow(), shown.inputs().zone());
        String cost = requireNonNull(row.expected().total()).signum() == 0
                ? "No extra cost"
                : shown.unit().text(row)
                        + (row.buysNothing() && row.expected().lines().isEmpty()
                                ? " to move the data"
                                : Wording.span(row));
        String title = shown.comparison().titleOf(row);
        VBox words = new VBox(
                2,
                Nodes.label(title, "strong"),
                Nodes.caption(row.buysNothing() ? row.where() + " · " + dates : OfferViews.shares(row)));
        HBox box = Nodes.styled(Nodes.row(12, Nodes.swatch(row.provider()), Nodes.grow(words)), "tile");
        box.getChildren().addAll(OfferViews.badge(row, shown.now()), Nodes.rigid(Nodes.label(cost, "figure")));
        box.setAccessibleText(title + ", " + dates + ". " + cost);
        Nodes.toggleStyle(box, "picked", chosen.equals(Optional.of(row)));
        return Boxes.pickable(box, () -> model.pick(row));
    }
}
