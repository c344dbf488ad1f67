package gpuplan.ui.autoplan;

import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.optimize.Proposal;
import gpuplan.ui.controls.Nodes;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** What a proposal leaves out and what it changes. Choosing a line points at it on the calendar. */
final class ChangeList extends ListView<ChangeList.Line> {
    /** {@code subject} is "" for a line about the whole proposal. */
    record Line(String subject, String kind, String title, String details, boolean trouble) {}

    ChangeList(Consumer<String> onChoice) {
        setId("proposed-changes");
        setPlaceholder(Nodes.label("", "muted"));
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
        ((Label) getPlaceholder())
                .setText(
                        proposal.isPresent()
                                ? "The plan is as good as any that was found."
                                : "The changes will be listed here.");
        getItems().setAll(proposal.stream().flatMap(ChangeList::linesOf).toList());
    }

    private static Stream<Line> linesOf(Proposal proposal) {
        return Stream.of(
                        proposal.cautions().stream()
                                .map(caution -> new Line("", "Caution", "Before you accept", caution, true)),
                        proposal.leftOut().stream()
                                .map(each -> new Line(
                                        each.workload().id(),
                                        "Left out",
                                        each.workload().title(),
                                        each.text(),
                                        true)),
                        Stream.of(proposal.notes())
                                .filter(notes -> !notes.isEmpty())
                                .map(notes ->
                                        new Line("", "Note", "About the figures", String.join("\n", notes), false)),
                        proposal.changes().stream()
                                .map(change -> new Line(
                                        change.subject(),
                                        change.kind().label(),
                                        change.title(),
                                        change.details(),
                                        false)),
                        proposal.evaluation().findings().stream()
                                .filter(finding -> finding.severity() == Severity.WARNING
                                        && finding.code() != FindingCode.UNPLACED)
                                .map(finding -> new Line(
                                        finding.subject(), "Warning", "In the proposal", finding.message(), true)))
                .flatMap(lines -> lines);
    }
}
