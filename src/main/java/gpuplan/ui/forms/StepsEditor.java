package gpuplan.ui.forms;

import gpuplan.model.util.Lists;
import gpuplan.ui.controls.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A row for each {@link Step}, with its date, its value and a button that removes it. */
final class StepsEditor implements Editor {
    private static final Field<String> DATE = Field.date("From", any -> Optional.empty(), (same, day) -> same);
    private static final double DATE_WIDTH = 165;
    private static final double VALUE_WIDTH = 56;

    /** Adds the step that the field proposes. The form puts it beside the label. */
    final Hyperlink addLink;

    private final VBox box = new VBox(4);
    private final List<StepRow> rows = new ArrayList<>();
    private final String unit;
    private final Consumer<String> onCommit;

    StepsEditor(Field<?> field, Supplier<List<String>> proposal, Consumer<String> onCommit) {
        this.unit = field.stepUnit;
        this.onCommit = onCommit;
        addLink = Nodes.named("add-step", Nodes.link("Add a step", () -> add(proposal.get())));
    }

    private void add(List<String> proposal) {
        int before = rows.size();
        onCommit.accept(Step.join(Lists.concat(typed(), Step.split(String.join(";", proposal)))));
        if (rows.size() > before) {
            Lists.last(rows).date.begin();
        }
    }

    private List<Step> typed() {
        return rows.stream().map(StepRow::typed).toList();
    }

    @Override
    public Region node() {
        return box;
    }

    /** Rows are kept where they can be, because one of them may have the keyboard. */
    @Override
    public void show(String text) {
        List<Step> steps = Step.split(text);
        while (rows.size() < steps.size()) {
            rows.add(new StepRow(rows.size() + 1));
            box.getChildren().add(Lists.last(rows).line);
        }
        // A row that leaves the scene loses the focus, and would hand over whatever it still holds.
        for (int index = 0; index < rows.size(); index++) {
            rows.get(index).show(index < steps.size() ? steps.get(index) : new Step("", ""));
        }
        while (rows.size() > steps.size()) {
            box.getChildren().remove(rows.remove(rows.size() - 1).line);
        }
    }

    @Override
    public boolean isDirty() {
        return rows.stream().anyMatch(row -> row.date.isDirty() || row.value.isDirty());
    }

    @Override
    public boolean keepsRefusedText() {
        return true;
    }

    @Override
    public void commit() {
        if (isDirty()) {
            onCommit.accept(Step.join(typed()));
        }
    }

    @Override
    public void begin() {
        rows.stream()
                .flatMap(row -> List.of(row.date, row.value).stream())
                .filter(TextEditor::isDirty)
                .findFirst()
                .ifPresentOrElse(TextEditor::begin, addLink::requestFocus);
    }

    private final class StepRow {
        final TextEditor date = textEditor(DATE);
        final TextEditor value = textEditor(Field.derived(unit, any -> ""));
        final HBox line;

        StepRow(int number) {
            Button remove = Nodes.iconButton(
                    Feather.TRASH_2,
                    "Remove step " + number,
                    () -> onCommit.accept(Step.join(Lists.splice(StepsEditor.this.typed(), number - 1, List.of()))));
            value.node().setPrefWidth(VALUE_WIDTH);
            line = Nodes.row(
                    4,
                    Nodes.named("step-" + number + "-from", Nodes.grow(date.node())),
                    Nodes.named("step-" + number + "-value", Nodes.rigid(value.node())),
                    Nodes.rigid(Nodes.caption(unit)),
                    Nodes.named("step-" + number + "-remove", remove));
            line.setAlignment(Pos.CENTER_RIGHT);
            date.node().setMaxWidth(DATE_WIDTH);
        }

        Step typed() {
            return new Step(date.text(), value.text());
        }

        void show(Step step) {
            date.show(step.date());
            value.show(step.value());
        }
    }

    private TextEditor textEditor(Field<?> field) {
        return new TextEditor(field, List::of, any -> onCommit.accept(Step.join(typed())));
    }
}
