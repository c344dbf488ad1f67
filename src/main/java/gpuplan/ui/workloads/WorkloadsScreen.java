package gpuplan.ui.workloads;

import gpuplan.app.edits.ChangeWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Window;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Selection;
import gpuplan.ui.context.ToolbarScreen;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.controls.Segments;
import gpuplan.ui.editors.NewItemSheets;
import gpuplan.ui.editors.SelectionCommands;
import gpuplan.ui.editors.WorkloadFields;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import gpuplan.ui.forms.FrozenColumn;
import gpuplan.ui.workloads.WorkloadsViewModel.Show;
import java.util.List;
import java.util.function.UnaryOperator;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.kordamp.ikonli.feather.Feather;

/** Every workload with every field, edited in place. */
public final class WorkloadsScreen extends ToolbarScreen {
    private final PlanContext context;
    private final FieldTable<Workload> table;
    private final TextField search = Nodes.named("search", Nodes.searchField("Filter by any column"));
    private final Label totals = Nodes.named("workload-totals", Nodes.label("", "muted"));
    private final WorkloadsViewModel model;
    private final SelectionCommands actions;
    private final NewItemSheets sheets;

    public WorkloadsScreen(PlanContext context) {
        this.context = context;
        model = new WorkloadsViewModel(context::evaluation);
        actions = new SelectionCommands(context);
        sheets = new NewItemSheets(context);
        table = Nodes.named(
                "workloads", new FieldTable<>(columns(), Workload::id, this::change, context.toasts()::warn));
        FrozenColumn.apply(table);
        table.onSelection(workload -> context.select(Selection.of(workload.id())));
        table.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.DELETE && table.isFocused()) {
                table.selected().ifPresent(workload -> context.select(Selection.of(workload.id())));
                actions.delete();
            }
        });
        ContextMenu menu = new ContextMenu(new MenuItem());
        menu.setOnShowing(event -> menu.getItems()
                .setAll(
                        table.selected().isPresent()
                                ? actions.menuItems()
                                : List.of(Nodes.item("New workload…", sheets::newWorkload))));
        table.setContextMenu(menu);
        search.textProperty().addListener((text, before, now) -> filter());
        Segments<Show> shown = new Segments<>(List.of(Show.values()), Show::label, chosen -> {
            model.show(chosen);
            filter();
        });
        Button importFile = Nodes.button(Feather.UPLOAD, "Import…", context.go()::toFileImport);
        addToolbar(
                "Workloads",
                shown,
                search,
                Nodes.spacer(),
                Nodes.named("import", importFile),
                Nodes.named("add-workload", Nodes.button(Feather.PLUS, "Workload", sheets::newWorkload)));
        getChildren().addAll(table, Nodes.foot(totals));
        context.draw(this, this::draw);
        context.selection().addListener((selection, before, now) -> followSelection());
    }

    private List<Field<Workload>> columns() {
        WorkloadFields fields = new WorkloadFields(context);
        return Field.join(
                List.of(
                        fields.name(),
                        Field.derived("Status", 128, model::status),
                        Field.figure("Cost", 116, model::costText, model::dollars)),
                fields.mainColumns(),
                fields.owner(),
                List.of(
                        Field.derived("Runs on", 220, model::runsOn),
                        Field.derived("Runs", 132, model::dates)
                                .sortedBy(workload -> model.window(workload).map(Window::start)),
                        Field.derived("Fallbacks", model::fallbacks)
                                .prompt("None")
                                .width(180)),
                fields.details(),
                fields.typeColumns(),
                List.of(Field.derived("Id", Workload::id)));
    }

    private void change(Field<Workload> field, Workload shown, UnaryOperator<Workload> change) {
        context.plan()
                .workload(shown.id())
                .map(change)
                .ifPresent(changed ->
                        context.runOrThrow(ChangeWorkload.of(context.current(), field.undoLabel(), changed)));
    }

    private void draw() {
        List<Workload> workloads = context.evaluation().plan().workloads();
        table.setSubjects(workloads);
        table.setPlaceholder(
                workloads.isEmpty()
                        ? Nodes.emptyState(
                                "No workloads yet",
                                "A workload is a job, a pool of GPU-hours, a recurring job or a service.",
                                Nodes.button(Feather.PLUS, "Add a workload", sheets::newWorkload, "accent"),
                                Nodes.button(
                                        Feather.CLIPBOARD, "Paste from a spreadsheet", context.go()::toPasteImport))
                        : Nodes.emptyState("No workload matches", "Clear the filter, or choose All."));
        if (model.listsOnlySome()) {
            filter();
        } else {
            totals.setText(model.totals(table.shown()));
        }
        followSelection();
    }

    private void followSelection() {
        actions.selectedWorkload().ifPresent(workload -> table.select(workload.id()));
    }

    private void filter() {
        table.filter(search.getText(), model::lists);
        totals.setText(model.totals(table.shown()));
    }

    @Override
    public void focus() {
        table.requestFocus();
    }

    @Override
    public boolean hasInspector() {
        return true;
    }
}
