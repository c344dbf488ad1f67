package gpuplan.ui.shell;

import gpuplan.app.workspace.SavedDay;
import gpuplan.engine.findings.Severity;
import gpuplan.model.text.Words;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.shell.EarlierVersionsViewModel.Row;
import java.util.function.Consumer;
import javafx.beans.Observable;
import javafx.geometry.Pos;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** One save in the list of earlier versions: when it was made, its last change and its totals. */
final class EarlierVersionCell extends ListCell<Row> {
    // Every column has a fixed width, so that a scroll bar does not move the rows out from under their headings.
    private static final double WHEN_WIDTH = 232;
    private static final double CHANGE_WIDTH = 240;
    private static final double AMOUNT_WIDTH = 120;

    private final EarlierVersionsViewModel model;

    private final Label when = Nodes.label("");
    private final Label current = Nodes.rigid(Nodes.label("Current", "import-tag"));
    private final Hyperlink fold;
    private final Label change = Nodes.label("");
    private final Label expensed = Nodes.label("");
    private final Label difference = Nodes.label("", "muted");
    private final Label committed = Nodes.label("");
    private final HBox line;

    /** {@code totalsArrived} changes whenever the model knows more totals. */
    EarlierVersionCell(EarlierVersionsViewModel model, Observable totalsArrived, Consumer<SavedDay> onFold) {
        this.model = model;

        fold = Nodes.link("", () -> onFold.accept(getItem().day()));
        VBox first = new VBox(Nodes.row(8, when, current), fold);
        first.setAlignment(Pos.CENTER_LEFT);
        line = columns(first, change, expensed, difference, committed);
        setPrefWidth(0);
        totalsArrived.addListener(any -> {
            if (getItem() != null && !isEmpty()) {
                showTotals(getItem());
            }
        });
    }

    static HBox headings() {
        return Nodes.named(
                "version-headings",
                columns(
                        heading("Saved"),
                        heading("Last change"),
                        heading("Expensed"),
                        heading("Against now"),
                        heading("Committed")));
    }

    private static Label heading(String text) {
        return Nodes.label(text, "small", "muted", "medium");
    }

    private static HBox columns(Region when, Label change, Label... amounts) {
        HBox line = Nodes.row(8, fixed(when, WHEN_WIDTH), fixed(change, CHANGE_WIDTH));
        for (Label amount : amounts) {
            amount.setAlignment(Pos.CENTER_RIGHT);
            line.getChildren().add(fixed(amount, AMOUNT_WIDTH));
        }
        return line;
    }

    private static Region fixed(Region region, double width) {
        region.setPrefWidth(width);
        return Nodes.rigid(region);
    }

    @Override
    protected void updateItem(@Nullable Row row, boolean empty) {
        super.updateItem(row, empty);
        setGraphic(row == null || empty ? null : line);
        if (row == null || empty) {
            return;
        }
        boolean endsItsDay = row.endsItsDay();
        when.setText((endsItsDay ? model.nameOf(row.day()) + ", " : "") + model.timeOf(row));
        Nodes.toggleStyle(when, "strong", endsItsDay);
        Nodes.toggleStyle(this, "within-day", !endsItsDay);
        Nodes.show(current, model.isCurrent(row));
        int earlier = row.day().saves().size() - 1;
        fold.setText((model.isUnfolded(row.day()) ? "Hide " : "Show ") + Words.count(earlier, "earlier save"));
        Nodes.show(fold, endsItsDay && earlier > 0);
        showTotals(row);
    }

    private void showTotals(Row row) {
        EarlierVersionsViewModel.Cells cells = model.cellsOf(row);
        change.setText(cells.change());
        change.setGraphic(model.isDamaged(row) ? Nodes.icon(Severity.WARNING) : null);
        expensed.setText(cells.expensed());
        difference.setText(cells.againstNow());
        committed.setText(cells.committed());
        setAccessibleText(model.nameOf(row.day()) + ", " + model.timeOf(row) + ". " + cells.change() + ". Expensed "
                + cells.expensed());
    }
}
