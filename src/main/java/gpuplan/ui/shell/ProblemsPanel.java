package gpuplan.ui.shell;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.checks.Fix;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.scene.Scene;
import javafx.scene.control.Button;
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
    private static final int ROWS_SHOWN = 2;

    private final PlanContext context;
    private final Consumer<Finding> onShow;
    private final ListView<Finding> list = new ListView<>();
    private final Button toggle =
            Nodes.button(Feather.CHEVRON_DOWN, "Problems", this::toggle, "flat", "strong", "fold");
    private final Label count = Nodes.rigid(Nodes.label("", "muted"));
    private final HBox first = Nodes.grow(Nodes.row(0));
    private @Nullable Boolean chosenOpen;
    private @Nullable Finding firstFinding;
    private boolean roomy;

    ProblemsPanel(PlanContext context, Consumer<Finding> onShow) {
        this.context = context;
        this.onShow = onShow;
        setId("problems");
        setMinHeight(USE_PREF_SIZE);
        first.setMinWidth(0);
        list.setFixedCellSize(ROW_HEIGHT);
        list.setCellFactory(view -> new FindingCell());
        list.setOnKeyPressed(event -> Optional.ofNullable(
                        list.getSelectionModel().getSelectedItem())
                .ifPresent(finding -> {
                    if (event.getCode() == KeyCode.ENTER && finding.fix() != null) {
                        context.fix(finding.fix());
                    } else if (event.getCode() == KeyCode.ENTER || event.getCode() == KeyCode.SPACE) {
                        onShow.accept(finding);
                    }
                }));
        getChildren().addAll(Nodes.styled(Nodes.row(8, toggle, count, first), "problems-head"), list);
        sceneProperty().flatMap(Scene::heightProperty).addListener((height, before, now) -> draw());
        context.draw(this, this::draw);
    }

    /** Whether the screen above can spare the room for the whole list. */
    void setRoomy(boolean spare) {
        roomy = spare;
        draw();
    }

    private boolean isOpen() {
        return requireNonNullElse(
                chosenOpen, roomy && getScene() != null && getScene().getHeight() >= HEIGHT_THAT_HAS_ROOM);
    }

    void toggle() {
        chosenOpen = !isOpen();
        draw();
    }

    /** Opens the list and gives it the keyboard. */
    void expand() {
        chosenOpen = true;
        draw();
        list.requestFocus();
        list.getSelectionModel().selectFirst();
    }

    private void draw() {
        Evaluation evaluation = context.evaluation();
        List<Finding> findings = evaluation.findings();
        int selected = list.getSelectionModel().getSelectedIndex();
        list.getItems().setAll(isOpen() ? findings : List.of());
        list.getSelectionModel().select(list.isFocused() ? Math.min(selected, findings.size() - 1) : -1);
        list.setPrefHeight(
                Math.min(Boolean.TRUE.equals(chosenOpen) ? 2 * ROWS_SHOWN : ROWS_SHOWN, findings.size()) * ROW_HEIGHT
                        + 2);
        Nodes.show(list, isOpen() && !findings.isEmpty());
        toggle.setGraphic(Nodes.icon(isOpen() ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT));
        Map<Severity, Long> counts = findings.stream()
                .collect(Collectors.groupingBy(Finding::severity, TreeMap::new, Collectors.counting()));
        long problems = findings.size() - counts.getOrDefault(Severity.NOTE, 0L);
        String all = counts.entrySet().stream()
                .map(each -> Words.count(each.getValue(), each.getKey().id()))
                .collect(Collectors.joining(", "));
        count.setText(findings.isEmpty() ? "None" : isOpen() ? all : Words.number(problems));
        showFirst(isOpen() || findings.isEmpty() ? null : findings.get(0));
    }

    /** Building a row is slow, so it stays while its words do. */
    private void showFirst(@Nullable Finding finding) {
        boolean sameWords =
                finding != null && firstFinding != null && wordsOf(finding).equals(wordsOf(firstFinding));
        firstFinding = finding;
        if (!sameWords) {
            if (Nodes.hasFocus(first)) {
                toggle.requestFocus();
            }
            first.getChildren()
                    .setAll(
                            finding == null
                                    ? List.of()
                                    : List.of(Nodes.grow(row(() -> requireNonNull(firstFinding), false))));
        }
    }

    private static List<Object> wordsOf(Finding finding) {
        Fix fix = finding.fix();
        return List.of(finding.code(), finding.severity(), finding.message(), fix == null ? "" : fix.label());
    }

    /** A click acts on the latest finding, whose fix is for the plan as it then stands. */
    private HBox row(Supplier<Finding> latest, boolean withSeverity) {
        Finding finding = latest.get();
        Label severity = Nodes.label(
                withSeverity ? finding.severity().label() : "",
                "severity-" + finding.severity().id());
        severity.setGraphic(Nodes.icon(finding.severity()));
        severity.setGraphicTextGap(8);
        severity.setMinWidth(withSeverity ? 84 : 16);
        Label message = Nodes.grow(Nodes.label(finding.message(), "message"));
        message.setWrapText(true);
        message.setMaxHeight(ROW_HEIGHT - 2);
        message.setPrefWidth(0);
        message.setTooltip(Nodes.tooltip(finding.message()));
        message.setOnMouseClicked(event -> onShow.accept(latest.get()));
        Fix fix = finding.fix();
        Button action = fix == null
                ? Nodes.button("Show", () -> onShow.accept(latest.get()), "small")
                : Nodes.button(
                        fix.label(),
                        () -> context.fix(requireNonNull(latest.get().fix())),
                        "small",
                        "fix");
        action.setFocusTraversable(!withSeverity);
        Nodes.show(action, finding.code() != FindingCode.UNMATCHED_ENTRY);
        return Nodes.row(8, severity, message, action);
    }

    private final class FindingCell extends ListCell<Finding> {
        @Override
        protected void updateItem(@Nullable Finding finding, boolean empty) {
            super.updateItem(finding, empty);
            setPrefWidth(0);
            setGraphic(finding == null ? null : row(() -> finding, true));
            setAccessibleText(finding == null ? null : finding.severity().label() + ". " + finding.message());
        }
    }
}
