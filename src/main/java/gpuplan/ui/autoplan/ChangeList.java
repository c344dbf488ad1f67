package gpuplan.ui.autoplan;

import gpuplan.engine.optimize.Proposal;
import gpuplan.ui.autoplan.AutoPlanViewModel.Line;
import gpuplan.ui.controls.Nodes;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** What a proposal leaves out and what it changes. Choosing a line points at it on the calendar. */
final class ChangeList extends ListView<Line> {

    private final Label placeholder = Nodes.label("", "muted");

    ChangeList(Consumer<String> onChoice) {
        setId("proposed-changes");
        setPlaceholder(placeholder);
        getSelectionModel()
                .selectedItemProperty()
                .addListener((item, before, now) ->
                        Optional.ofNullable(now).ifPresent(line -> onChoice.accept(line.subject())));
        setCellFactory(list -> new ListCell<>() {
            @Override
            protected void updateItem(@Nullable Line line, boolean empty) {
                super.updateItem(line, empty);
                setPrefWidth(0);
                setGraphic(line == null ? null : view(line, list.getWidth() - 44));
                setAccessibleText(line == null ? null : line.kind() + " " + line.title() + ". " + line.details());
            }
        });
    }

    private static Node view(Line line, double width) {
        VBox box = new VBox(
                2,
                Nodes.row(
                        8,
                        Nodes.grow(Nodes.label(line.title(), "medium")),
                        Nodes.rigid(Nodes.label(line.kind(), "badge", line.trouble() ? "reclaimable" : "plain"))),
                Nodes.paragraph(line.details(), "small", "muted"));
        box.setPrefWidth(width);
        return box;
    }

    void draw(Optional<Proposal> proposal) {
        placeholder.setText(
                proposal.isPresent()
                        ? "The plan is as good as any that was found."
                        : "The changes will be listed here.");
        getItems().setAll(proposal.map(AutoPlanViewModel::linesOf).orElse(List.of()));
    }
}
