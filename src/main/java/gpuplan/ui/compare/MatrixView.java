package gpuplan.ui.compare;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.advice.Wording;
import gpuplan.engine.compare.Guarantee;
import gpuplan.engine.compare.Matrix;
import gpuplan.engine.offers.Offer;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Boxes;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.offers.OfferViews;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.value.ChangeListener;
import javafx.geometry.HPos;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Ways of buying down the side and clouds across, under any idle time that the plan already has. */
final class MatrixView extends StackPane {
    private static final int IDLE_OFFERS_SHOWN = 3;

    private final Consumer<Pick> onPick;
    private final int cloudCount;
    private final List<MatrixCell> cells = new ArrayList<>();
    private final VBox idle = new VBox();
    private final Node idleFrame = Nodes.named("idle-offers", Boxes.ruled(idle));
    private final Label footnote = Nodes.paragraph("", "small", "muted");

    MatrixView(PlanContext context, Consumer<Pick> onPick) {
        this.onPick = onPick;
        cloudCount = context.catalog().rules().clouds().size();
        GridPane grid = Nodes.named("matrix", new GridPane());
        grid.getColumnConstraints().add(new ColumnConstraints(144));
        grid.add(Nodes.styled(Boxes.box(Nodes.label("Way of buying", "small", "muted")), "shaded"), 0, 0);
        for (Provider provider : context.catalog().rules().clouds()) {
            grid.getColumnConstraints()
                    .add(new ColumnConstraints(
                            0, 100, Double.MAX_VALUE, javafx.scene.layout.Priority.ALWAYS, HPos.LEFT, true));
            grid.addRow(
                    0,
                    Nodes.styled(
                            Boxes.box(Nodes.row(8, Nodes.swatch(provider), Nodes.label(provider.label(), "strong"))),
                            "shaded"));
        }
        List<Node> headings = List.copyOf(grid.getChildren());
        for (PurchaseModel purchaseModel : Matrix.WAYS) {
            int line = grid.getRowCount();
            grid.addRow(
                    line,
                    Boxes.box(
                            Nodes.paragraph(purchaseModel.label(), "strong"),
                            Nodes.paragraph(purchaseModel.meaning(), "small", "muted")));
            for (Provider provider : context.catalog().rules().clouds()) {
                MatrixCell cell = new MatrixCell(context, purchaseModel, provider, onPick);
                cell.addEventHandler(KeyEvent.KEY_PRESSED, event -> move(cell, event));
                cells.add(cell);
                grid.addRow(line, cell);
            }
        }
        Node frame = Boxes.ruled(grid);
        VBox page = new VBox(8, idleFrame, frame, footnote);
        page.setPadding(new Insets(0, 16, 8, 16));
        ScrollPane scroller = Nodes.scroller(page);
        ChangeListener<Object> keepHeadingsInView = (value, before, now) -> {
            double scrolled = scroller.getVvalue()
                    * Math.max(
                            0, page.getHeight() - scroller.getViewportBounds().getHeight());
            headings.forEach(
                    heading -> heading.setTranslateY(Math.max(0, Math.floor(scrolled - frame.getLayoutY() - 1))));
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
        int next = cells.indexOf(from) + step;
        if (step != 0 && from.isFocused()) {
            event.consume();
            if (next >= 0 && next < cells.size()) {
                cells.get(next).requestFocus();
                cells.get(next).pick();
            }
        }
    }

    void draw(Shown shown, Optional<Offer> chosen) {
        cells.forEach(cell -> cell.draw(shown, chosen));
        boolean hadFocus = Nodes.hasFocus(idle);
        idle.getChildren()
                .setAll(shown.idle().stream()
                        .limit(IDLE_OFFERS_SHOWN)
                        .map(row ->
                                idleTime(shown, row, chosen.filter(row::equals).isPresent()))
                        .toList());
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

    private Node idleTime(Shown shown, Offer row, boolean picked) {
        String dates = Dates.range(
                row.running().orElseThrow(), shown.comparison().inputs().zone());
        String cost = requireNonNull(row.expected().total()).signum() == 0
                ? "No extra cost"
                : shown.unit().text(row) + (row.expected().lines().isEmpty() ? " to move the data" : Wording.span(row));
        HBox box = Nodes.styled(
                Nodes.row(
                        12,
                        Nodes.swatch(row.provider()),
                        Nodes.grow(new VBox(
                                2,
                                Nodes.label(shown.comparison().titleOf(row), "strong"),
                                Nodes.label(row.where() + " · " + dates, "small", "muted"))),
                        OfferViews.badge(Guarantee.of(row, shown.now())),
                        Nodes.rigid(Nodes.label(cost, "figure"))),
                "tile");
        box.setAccessibleText(shown.comparison().titleOf(row) + ", " + dates + ". " + cost);
        Nodes.toggleStyle(box, "picked", picked);
        return Boxes.pickable(box, () -> onPick.accept(Pick.row(row)));
    }
}
