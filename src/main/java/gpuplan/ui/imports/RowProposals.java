package gpuplan.ui.imports;

import static java.util.Objects.requireNonNull;

import gpuplan.app.imports.SheetRow;
import gpuplan.formats.requests.RequestField;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.text.Keyword;
import gpuplan.ui.controls.Chooser;
import gpuplan.ui.controls.Keys;
import gpuplan.ui.controls.Nodes;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;

/** Controls for what the preview proposes for the selected row, where the sheet has no cell to type over. */
final class RowProposals extends HBox {
    private static final double STEPS_WIDTH = 440;
    private static final double TEXT_WIDTH = 180;

    private final RequestsViewModel model;

    /** How each control takes a new value. Controls outlive a reading of the sheet, so that they keep the keyboard. */
    private final Map<RequestField, Consumer<String>> setters = new EnumMap<>(RequestField.class);

    private final Map<RequestField, Node> controls = new EnumMap<>(RequestField.class);
    private long rowNumber = -1;

    RowProposals(RequestsViewModel model) {
        super(16);
        this.model = model;
        setId("import-proposals");
        setAlignment(Pos.CENTER_LEFT);
        clear();
    }

    void clear() {
        rowNumber = -1;
        getChildren().clear();
        setters.clear();
        controls.clear();
        Nodes.show(this, false);
    }

    void show(SheetRow row) {
        if (row.number() != rowNumber) {
            clear();
            rowNumber = row.number();
        }
        row.proposals().forEach((field, value) -> {
            if (!controls.containsKey(field)) {
                Node control = controlFor(field, text -> model.answer(row.number(), field, text));
                controls.put(field, control);
                getChildren().add(control);
            }
            requireNonNull(setters.get(field)).accept(value);
        });
        controls.forEach((field, control) -> Nodes.show(control, row.proposals().containsKey(field)));
        Nodes.show(this, !row.proposals().isEmpty());
    }

    private Node controlFor(RequestField field, Consumer<String> answer) {
        Control control = switch (field) {
            case KIND -> kinds(answer);
            case SPOT, CHECKPOINTS -> tick(field, answer);
            default -> text(field, answer);
        };
        control.setId("field-" + field.id());
        if (control instanceof CheckBox) {
            return Nodes.rigid(control);
        }
        Label label = Nodes.rigid(Nodes.label(field == RequestField.RAMP ? "Steps" : field.label(), "medium"));
        label.setLabelFor(control);
        return Nodes.row(8, label, control);
    }

    private Control kinds(Consumer<String> answer) {
        Chooser<WorkKind> kinds = new Chooser<>(WorkKind::label, kind -> answer.accept(kind.id()));
        setters.put(
                RequestField.KIND,
                id -> kinds.load(
                        List.of(WorkKind.values()),
                        Keyword.find(WorkKind.class, id).orElse(null)));
        return Nodes.rigid(kinds);
    }

    private Control tick(RequestField field, Consumer<String> answer) {
        CheckBox box = new CheckBox(field.label());
        box.setOnAction(event -> answer.accept(box.isSelected() ? "yes" : "no"));
        setters.put(field, value -> box.setSelected(value.equals("yes")));
        return box;
    }

    /** Enter keeps the text, and so does leaving the field. With nothing changed, Enter is left to the Import button. */
    private Control text(RequestField field, Consumer<String> answer) {
        TextField typed = new TextField();
        StringProperty shown = new SimpleStringProperty("");
        BooleanSupplier isChanged = () -> !typed.getText().equals(shown.get());
        Runnable commit = () -> {
            shown.set(typed.getText());
            answer.accept(typed.getText());
        };
        typed.setPrefWidth(field == RequestField.RAMP ? STEPS_WIDTH : TEXT_WIDTH);
        typed.setPromptText(field == RequestField.RAMP ? "32 from 15 Feb; 64 from 15 Mar" : "");
        Keys.intercept(typed, key -> key.getCode() == KeyCode.ENTER && isChanged.getAsBoolean(), commit);
        Keys.intercept(
                typed,
                key -> key.getCode() == KeyCode.ESCAPE && isChanged.getAsBoolean(),
                () -> typed.setText(shown.get()));
        typed.focusedProperty().addListener((focused, before, now) -> {
            if (!now && isChanged.getAsBoolean()) {
                commit.run();
            }
        });
        setters.put(field, value -> {
            if (!isChanged.getAsBoolean() && !value.equals(shown.get())) {
                shown.set(value);
                typed.setText(value);
            }
        });
        return typed;
    }
}
