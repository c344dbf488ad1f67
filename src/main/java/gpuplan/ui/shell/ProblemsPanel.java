package gpuplan.ui.shell;

import gpuplan.app.edits.Dismiss;
import gpuplan.app.ledger.LedgerQuery;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.findings.FindingCode;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.BookingSheet;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Pos;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The plan's findings, each with its fix. Where room is short it folds to one line that shows the first. */
final class ProblemsPanel extends VBox {
    private static final double ROW_HEIGHT = 36;
    private static final double HEIGHT_THAT_HAS_ROOM = 820;

    private final PlanContext context;

    private final ProblemsViewModel model = new ProblemsViewModel();
    private final ListView<Finding> list = new ListView<>();
    private final Button toggle =
            Nodes.button(Feather.CHEVRON_DOWN, "Problems", () -> choose(!model.isOpen()), "flat", "strong", "fold");
    private final Label count = Nodes.rigid(Nodes.label("", "muted"));
    private final Hyperlink bringBack;
    private final FindingRow first = Nodes.grow(new FindingRow(false));
    private boolean roomy;

    ProblemsPanel(PlanContext context) {
        this.context = context;

        setId("problems");
        bringBack = Nodes.named("bring-back", Nodes.rigid(Nodes.link("", () -> context.run(Dismiss.none()))));
        setMinHeight(USE_PREF_SIZE);
        first.setMinWidth(0);
        list.setFixedCellSize(ROW_HEIGHT);
        list.setCellFactory(view -> new FindingCell());
        list.setOnKeyPressed(event -> {
            Finding finding = list.getSelectionModel().getSelectedItem();
            if (finding != null && event.getCode() == KeyCode.ENTER) {
                fixOrShow(finding);
            } else if (finding != null && event.getCode() == KeyCode.SPACE) {
                showSubject(finding);
            } else if (finding != null && event.getCode() == KeyCode.DELETE) {
                context.run(Dismiss.finding(finding));
                event.consume();
            }
        });
        getChildren().addAll(Nodes.styled(Nodes.row(8, toggle, count, bringBack, first), "problems-head"), list);
        sceneProperty().flatMap(Scene::heightProperty).addListener((height, before, now) -> draw());
        context.draw(this, this::draw);
    }

    /** Whether the screen above can spare the room for the whole list. */
    void setRoomy(boolean spare) {
        roomy = spare;
        draw();
    }

    private void choose(boolean open) {
        model.choose(open);
        draw();
    }

    /** Opens the list and gives it the keyboard. */
    void expand() {
        choose(true);
        list.requestFocus();
        list.getSelectionModel().selectFirst();
    }

    private void fixOrShow(Finding finding) {
        if (finding.fix() != null) {
            context.fix(finding.fix());
        } else if (finding.isSettledByBooking()) {
            BookingSheet.open(context, finding.subject());
        } else {
            showSubject(finding);
        }
    }

    /** Goes to where a finding can be dealt with. */
    private void showSubject(Finding finding) {
        String id = finding.subject();
        if (finding.code() == FindingCode.OVER_BUDGET) {
            boolean wholePlan = !context.plan().budgets().containsKey(id);
            context.go()
                    .toLedger(LedgerQuery.expensedInPeriod(
                            wholePlan ? "Expensed against the budget" : id + ", expensed against its budget",
                            key -> wholePlan || key.costCenter().equals(id)));
        } else {
            context.go().toItem(id);
        }
    }

    private void draw() {
        boolean tall = getScene() != null && getScene().getHeight() >= HEIGHT_THAT_HAS_ROOM;
        model.update(context.evaluation().findings(), roomy && tall);
        int selected = list.getSelectionModel().getSelectedIndex();
        list.getItems().setAll(model.listed());
        list.getSelectionModel()
                .select(list.isFocused() ? Math.min(selected, model.listed().size() - 1) : -1);
        list.setPrefHeight(model.rowsInView() * ROW_HEIGHT + 2);
        Nodes.show(list, model.rowsInView() > 0);
        toggle.setGraphic(Nodes.icon(model.isOpen() ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT));
        count.setText(model.count());
        int dismissed = context.evaluation().dismissed().size();
        bringBack.setText("Bring back " + Words.number(dismissed) + " dismissed");
        Nodes.show(bringBack, dismissed > 0 && (model.isOpen() || model.first().isEmpty()));
        // A second press of Enter must not apply the fix of the finding that takes this one's place.
        if (Nodes.hasFocus(first)
                && !model.first().map(Finding::message).equals(Optional.of(first.message.getText()))) {
            toggle.requestFocus();
        }
        model.first().ifPresent(first::show);
        Nodes.show(first, model.first().isPresent());
    }

    /** A finding's severity, message and button. */
    private final class FindingRow extends HBox {
        private final boolean inList;
        private final Label severity = new Label();
        private final Label message = Nodes.grow(Nodes.label("", "message"));
        private final Button action = Nodes.button("", () -> {}, "small");
        private final Button book = Nodes.button("Mark as booked…", () -> {}, "small");
        private final Button dismiss = Nodes.iconButton(Feather.X, "Dismiss (Delete)", () -> {});

        FindingRow(boolean inList) {
            super(8);
            this.inList = inList;
            setAlignment(Pos.CENTER_LEFT);
            severity.setGraphicTextGap(8);
            severity.setMinWidth(inList ? 84 : 16);
            message.setWrapText(true);
            message.setMaxHeight(ROW_HEIGHT - 2);
            message.setPrefWidth(0);
            message.setTooltip(Nodes.tooltip(""));
            List.of(book, action, dismiss).forEach(button -> button.setFocusTraversable(!inList));
            dismiss.getStyleClass().addAll("small", "dismiss");
            getChildren().addAll(severity, message, book, action, dismiss);
        }

        FindingRow show(Finding finding) {
            severity.setText(inList ? finding.severity().label() : "");
            severity.getStyleClass()
                    .setAll("label", "severity-" + finding.severity().id());
            severity.setGraphic(Nodes.icon(finding.severity()));
            message.setText(finding.message());
            message.getTooltip().setText(finding.message());
            message.setOnMouseClicked(event -> showSubject(finding));
            action.setText(finding.fix() == null ? "Show" : finding.fix().label());
            action.setOnAction(event -> fixOrShow(finding));
            Nodes.toggleStyle(action, "fix", finding.fix() != null);
            Nodes.show(
                    action,
                    finding.code() != FindingCode.UNMATCHED_ENTRY
                            && (finding.fix() != null || !finding.isSettledByBooking()));
            book.setOnAction(event -> BookingSheet.open(context, finding.subject()));
            Nodes.show(book, finding.isSettledByBooking());
            dismiss.setOnAction(event -> context.run(Dismiss.finding(finding)));
            dismiss.setVisible(finding.canBeDismissed());
            return this;
        }
    }

    private final class FindingCell extends ListCell<Finding> {
        private final FindingRow row = new FindingRow(true);

        @Override
        protected void updateItem(@Nullable Finding finding, boolean empty) {
            super.updateItem(finding, empty);
            setPrefWidth(0);
            setGraphic(finding == null ? null : row.show(finding));
            setAccessibleText(finding == null ? null : finding.severity().label() + ". " + finding.message());
        }
    }
}
