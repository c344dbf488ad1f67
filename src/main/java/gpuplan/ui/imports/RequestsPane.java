package gpuplan.ui.imports;

import gpuplan.app.imports.Import;
import gpuplan.app.imports.SheetRow;
import gpuplan.engine.findings.Severity;
import gpuplan.formats.requests.RequestRow.Outcome;
import gpuplan.formats.requests.RequestRow.Remark;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.controls.Toasts;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The part of the preview in which a sheet is corrected: its questions, its cells, and the selected row in full. */
final class RequestsPane extends VBox {
    private static final double TAB_LIST_WIDTH = 200;

    private final Toasts toasts;
    private final RequestsViewModel model;
    private final RequestQuestions questions;
    private final CheckBox onlyProblems = Nodes.named("only-problems", Nodes.rigid(new CheckBox()));
    private final StackPane tableHolder = Nodes.grow(new StackPane());
    private final VBox selectedRow = Nodes.named("import-row", new VBox(4));

    private final RowProposals proposals;
    private RequestTable table;

    RequestsPane(RequestsViewModel model, PlanContext context) {
        super(8);
        this.model = model;
        this.toasts = context.toasts();
        this.questions = new RequestQuestions(context.inputs().catalog().acceleratorNames(), model);
        this.proposals = new RowProposals(model);
        Import.Requests requests = model.requests.get();
        HBox tools = Nodes.row(
                16,
                Nodes.grow(Nodes.label("Type over a cell to correct it. Your sheet itself is not changed.", "muted")),
                onlyProblems);
        if (requests.tabs().size() > 1) {
            Dropdown<String> tabs =
                    new Dropdown<>("tab", "Sheet of the workbook", TAB_LIST_WIDTH, name -> name, this::turnTo);
            tabs.show(List.copyOf(requests.tabs().keySet()), requests.tab());
            tools.getChildren().add(0, tabs);
        }
        onlyProblems.selectedProperty().addListener((selected, before, now) -> filter());
        Nodes.show(onlyProblems, false);
        // Where there is too little room, the table gives way, and not the lines about its selected row.
        VBox aboutTheRow = new VBox(8, selectedRow, proposals);
        aboutTheRow.setMinHeight(USE_PREF_SIZE);
        getChildren().addAll(questions, tools, tableHolder, aboutTheRow);
        this.table = newTable();
        model.rows.addListener((rows, before, now) -> show(before.isEmpty()));
        model.requests.addListener((choices, before, now) -> table.showFields());
    }

    private RequestTable newTable() {
        RequestTable made = new RequestTable(model, toasts);
        made.node().onSelection(this::explain);
        tableHolder.getChildren().setAll(made.node());
        selectedRow.getChildren().clear();
        proposals.clear();
        return made;
    }

    private void show(boolean first) {
        table.node().setSubjects(model.rows.get());
        int problems = model.rowsToCheck().size();
        onlyProblems.setText("Only rows to check (" + Words.number(problems) + ")");
        Nodes.show(onlyProblems, problems > 0 || onlyProblems.isSelected());
        if (first) {
            table.selectFirstProblem();
        }
        table.node()
                .selected()
                .ifPresentOrElse(
                        this::explain,
                        () -> selectedRow
                                .getChildren()
                                .setAll(Nodes.label("Select a row to see all of how it was read.", "muted")));
    }

    /** Where the keyboard is needed first: at a question or a refused cell. Empty if the sheet needs nothing. */
    Optional<Node> firstToMend() {
        return questions
                .first()
                .or(() -> model.rows.get().stream().anyMatch(row -> row.outcome() == Outcome.SKIPPED)
                        ? Optional.of(table.node())
                        : Optional.empty());
    }

    /** A row that is mended stays in the list, so that its result can be seen. */
    private void filter() {
        Set<Long> listed = model.rowsToCheck();
        boolean all = !onlyProblems.isSelected();
        table.node().filter("", row -> all || listed.contains(row.number()));
        table.selectFirstProblem();
    }

    private void explain(SheetRow row) {
        proposals.show(row);
        selectedRow.getChildren().clear();
        RequestsViewModel.summaryOf(row)
                .ifPresent(summary -> selectedRow.getChildren().add(Nodes.paragraph(summary)));
        for (Remark remark : row.remarks()) {
            Label words = Nodes.paragraph(model.describe(row, remark));
            words.setGraphic(Nodes.icon(remark.refused() ? Severity.ERROR : Severity.WARNING));
            selectedRow.getChildren().add(words);
        }
    }

    private void turnTo(String tab) {
        questions.clear();
        onlyProblems.setSelected(false);
        model.turnTo(tab);
        table = newTable();
    }
}
