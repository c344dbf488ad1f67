package gpuplan.ui.forms;

import gpuplan.ui.controls.Keys;
import gpuplan.ui.controls.Nodes;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.geometry.Bounds;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.stage.Popup;
import org.controlsfx.control.CheckListView;
import org.kordamp.ikonli.feather.Feather;

/** Any number of a list, ticked in a pop-up and committed together when it closes. */
final class SeveralEditor implements Editor {
    private static final double ROW_HEIGHT = 28;
    private static final int ROWS_SHOWN = 10;

    private final Button button = Nodes.button("", this::begin, "several");
    private final String prompt;
    private final Supplier<List<String>> choices;
    private final Consumer<String> onCommit;
    private List<String> shown = List.of();

    SeveralEditor(String prompt, Supplier<List<String>> choices, Consumer<String> onCommit) {
        this.prompt = prompt;
        this.choices = choices;
        this.onCommit = onCommit;
        button.setPrefWidth(64);
        // A button sets its icon beside its text; this one belongs at the far edge, as in a combo box.

        button.setContentDisplay(ContentDisplay.GRAPHIC_ONLY);

        Label words = Nodes.grow(Nodes.label(""));
        words.textProperty().bind(button.textProperty());
        HBox face = Nodes.row(4, words, Nodes.icon(Feather.CHEVRON_DOWN));
        face.prefWidthProperty().bind(button.widthProperty());
        button.setGraphic(face);
    }

    @Override
    public Region node() {
        return button;
    }

    @Override
    public void show(String text) {
        shown = Field.split(text);
        button.setText(shown.isEmpty() ? prompt : String.join(", ", shown));
        Nodes.toggleStyle(button, "unset", shown.isEmpty());
    }

    @Override
    public void begin() {
        button.requestFocus();
        CheckListView<String> list = new CheckListView<>(FXCollections.observableArrayList(choices.get()));
        shown.forEach(list.getCheckModel()::check);
        list.setPlaceholder(Nodes.label("Nothing to choose from", "muted"));
        list.setFixedCellSize(ROW_HEIGHT);
        list.setPrefSize(
                Math.max(220, button.getWidth()),
                Math.max(2, Math.min(ROWS_SHOWN, list.getItems().size())) * ROW_HEIGHT + 4);
        list.getSelectionModel().selectFirst();
        Popup popup = new Popup();
        popup.setAutoHide(true);
        popup.getContent().add(Nodes.styled(new VBox(list, Nodes.caption("Space ticks. Enter closes.")), "picker"));
        Keys.intercept(list, Keys.anyOf(KeyCode.ENTER, KeyCode.ESCAPE, KeyCode.TAB), popup::hide);
        popup.setOnHidden(event -> {
            Set<String> ticked = new LinkedHashSet<>(list.getCheckModel().getCheckedItems());
            List<String> kept = Stream.concat(shown.stream().filter(ticked::contains), ticked.stream())
                    .distinct()
                    .toList();
            onCommit.accept(String.join(Field.SEPARATOR, kept));
        });
        Bounds bounds = button.localToScreen(button.getLayoutBounds());
        popup.show(button, bounds.getMinX(), bounds.getMaxY());
        list.requestFocus();
    }
}
