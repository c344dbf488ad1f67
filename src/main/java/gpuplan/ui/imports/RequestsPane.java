package gpuplan.ui.imports;

import static java.util.Objects.requireNonNull;

import gpuplan.app.imports.Import;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.requests.RequestSheet;
import gpuplan.formats.requests.SheetRow;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.controls.Toasts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The part of the preview in which a sheet of requests is corrected: its questions, its cells, and the whole story of the selected row. */
final class RequestsPane extends VBox {
    private static final double TAB_LIST_WIDTH = 200;

    private final Toasts toasts;
    private final Consumer<Import> onChange;
    private final RequestQuestions questions;
    private final CheckBox onlyProblems = Nodes.named("only-problems", Nodes.rigid(new CheckBox()));
    private final StackPane tableHolder = Nodes.grow(new StackPane());
    private final VBox selectedRow = Nodes.named("import-row", new VBox(4));
    private Import.Requests requests;
    private RequestTable table;

    /** Everything that the pane shows of one reading of the sheet. It is worked out in the background. */
    record Reading(RequestQuestions.Asked asked, List<RequestLine> lines) {
        static Reading of(RequestSheet sheet, PlanningInputs inputs, Plan result) {
            return new Reading(RequestQuestions.Asked.of(sheet, inputs.plan()), RequestLine.of(sheet, inputs, result));
        }
    }

    RequestsPane(Import.Requests requests, PlanContext context, Consumer<Import> onChange) {
        super(8);
        this.requests = requests;
        this.toasts = context.services().toasts();
        this.onChange = onChange;
        this.questions = new RequestQuestions(context.inputs().catalog().acceleratorNames(), this::change);
        HBox tools = Nodes.row(
                16,
                Nodes.grow(Nodes.label("Type over a cell to correct it. Your sheet itself is not changed.", "muted")),
                onlyProblems);
        if (requests.tabs().size() > 1) {
            tools.getChildren().add(0, tabs());
        }
        onlyProblems.selectedProperty().addListener((selected, before, now) -> filter());
        Nodes.show(onlyProblems, false);
        getChildren().addAll(questions, tools, tableHolder, selectedRow);
        this.table = newTable();
    }

    private Node tabs() {
        List<String> names = List.copyOf(requests.tabs().keySet());
        Dropdown<String> tabs =
                new Dropdown<>("tab", "Sheet of the workbook", TAB_LIST_WIDTH, name -> name, this::turnTo);
        tabs.show(names, requests.tab());
        return tabs;
    }

    private RequestTable newTable() {
        RequestTable made = new RequestTable(requests.sheet(), toasts, this::change);
        made.node().onSelection(this::explain);
        tableHolder.getChildren().setAll(made.node());
        selectedRow.getChildren().clear();
        return made;
    }

    void show(Reading reading) {
        boolean first = table.lines().isEmpty();
        questions.ask(reading.asked());
        table.show(reading.lines());
        long problems = reading.lines().stream().filter(RequestLine::needsALook).count();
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

    /** Where the keyboard is needed first: at a question, or at a refused cell. Empty if the sheet can be imported as it is. */
    Optional<Node> firstToMend() {
        return questions
                .first()
                .or(() -> table.lines().stream().anyMatch(line -> line.row().outcome() == SheetRow.Outcome.SKIPPED)
                        ? Optional.of(table.node())
                        : Optional.empty());
    }

    /** A row that is mended stays in the list, so that its result can be seen. */
    private void filter() {
        Set<Long> listed = table.lines().stream()
                .filter(RequestLine::needsALook)
                .map(line -> line.row().number())
                .collect(Collectors.toSet());
        boolean all = !onlyProblems.isSelected();
        table.node().filter("", line -> all || listed.contains(line.row().number()));
        table.selectFirstProblem();
    }

    private void explain(RequestLine line) {
        SheetRow row = line.row();
        selectedRow.getChildren().clear();
        String title = "Row " + row.number()
                + (row.entry() == null ? "" : ", " + row.entry().title());
        if (row.remarks().stream().noneMatch(SheetRow.Remark::refused)) {
            // The doubts get lines of their own below.
            String summary = row.remarks().stream()
                    .map(SheetRow.Remark::text)
                    .reduce(row.summary(), (text, doubt) -> text.replace(" · " + doubt, ""));
            selectedRow.getChildren().add(Nodes.paragraph(title + ": " + summary));
        }

        for (SheetRow.Remark remark : row.remarks()) {
            Label words = Nodes.paragraph("Row " + row.number()
                    + (remark.column() < 0 ? "" : ", " + RequestTable.headingOf(requests.sheet(), remark.column()))
                    + ": " + remark.text());
            words.setGraphic(Nodes.icon(remark.refused() ? Severity.ERROR : Severity.WARNING));
            selectedRow.getChildren().add(words);
        }
    }

    private void turnTo(String tab) {
        // The corrections to the sheet that is left are kept, in case the user comes back to it.
        Map<String, RequestSheet> tabs = new LinkedHashMap<>(requests.tabs());
        tabs.put(requests.tab(), requests.sheet().withDates(null).withAccelerator(""));
        requests = new Import.Requests(requireNonNull(tabs.get(tab)), tab, tabs);
        questions.clear();
        onlyProblems.setSelected(false);
        table = newTable();
        onChange.accept(requests);
    }

    private void change(UnaryOperator<RequestSheet> correction) {
        requests = requests.with(correction.apply(requests.sheet()));
        table.showFields(requests.sheet());
        onChange.accept(requests);
    }
}
