package gpuplan.ui.workloads;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.text.Keyword;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import gpuplan.ui.context.ImportRequest;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Screen;
import gpuplan.ui.context.Selection;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.controls.Segments;
import gpuplan.ui.editors.Choices;
import gpuplan.ui.editors.ItemActions;
import gpuplan.ui.editors.PastActions;
import gpuplan.ui.editors.WorkloadFields;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FieldTable;
import gpuplan.ui.forms.FrozenColumn;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Every workload with every field, edited in place. */
public final class WorkloadsScreen implements Screen {
    private final PlanContext context;
    private final FieldTable<Workload> table;
    private final TextField search = Nodes.named("search", Nodes.searchField("Filter by any column"));
    private final ItemActions actions;
    private final VBox view;
    private Show show = Show.ALL;
    private Map<String, Severity> worstFinding = Map.of();

    private enum Show implements Keyword {
        ALL,
        UNPLACED,
        PROBLEMS
    }

    public WorkloadsScreen(PlanContext context) {
        this.context = context;
        actions = new ItemActions(context);
        table = Nodes.named(
                "workloads",
                new FieldTable<>(
                        columns(),
                        Workload::id,
                        this::change,
                        context.services().toasts()));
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
                                : List.of(Nodes.item("New workload…", actions::newWorkload))));
        table.setContextMenu(menu);
        search.textProperty().addListener((text, before, now) -> filter());
        Segments<Show> shown = new Segments<>(List.of(Show.values()), Show::label, chosen -> {
            show = chosen;
            filter();
        });
        view = new VBox(
                Nodes.toolbar(
                        "Workloads",
                        shown,
                        search,
                        Nodes.spacer(),
                        Nodes.named(
                                "import",
                                Nodes.button(
                                        Feather.UPLOAD,
                                        "Import…",
                                        () -> ImportRequest.send(table, ImportRequest.FILE))),
                        Nodes.named("add-workload", Nodes.button(Feather.PLUS, "Workload", actions::newWorkload))),
                table);
        context.draw(view, this::draw);
        context.selection().addListener((selection, before, now) -> followSelection());
    }

    private List<Field<Workload>> columns() {
        WorkloadFields fields = new WorkloadFields(context);
        Choices choices = new Choices(context);
        List<Field<Workload>> columns = new ArrayList<>(List.of(
                fields.name(),
                Field.<Workload>derived("Status", this::status).width(128),
                Field.<Workload>figure("Cost", this::cost, this::dollars).width(116)));
        columns.addAll(fields.demand());
        columns.addAll(fields.owner());
        columns.add(Field.<Workload>derived(
                        "Runs on",
                        workload -> workload(workload).stream()
                                .flatMap(placed -> placed.runs().stream())
                                .map(run -> run.reservation() == null
                                        ? choices.describe(run.offering())
                                        : context.evaluation().schedule().titleOf(run.reservation()))
                                .distinct()
                                .collect(Collectors.joining("; ")))
                .width(220));
        columns.add(Field.<Workload>derived(
                        "Runs",
                        workload -> window(workload)
                                .map(running ->
                                        Dates.range(running, context.plan().timeZone()))
                                .orElse(""))
                .sortedBy(workload -> window(workload).map(Window::start))
                .width(132));
        columns.add(Field.<Workload>derived(
                        "Fallbacks",
                        workload -> workload.fallbacks().stream()
                                .map(choices::describeStep)
                                .collect(Collectors.joining("; then ")))
                .prompt("None")
                .width(180));
        columns.addAll(fields.details());
        columns.addAll(fields.pattern());
        columns.add(Field.derived("Id", Workload::id));
        return columns;
    }

    private Optional<ResolvedWorkload> workload(Workload workload) {
        return context.evaluation().schedule().find(workload.id());
    }

    private Optional<Window> window(Workload workload) {
        return workload(workload).flatMap(ResolvedWorkload::window);
    }

    private String status(Workload workload) {
        return workload(workload)
                .map(resolved -> {
                    Severity worst = worstFinding.get(workload.id());
                    if (resolved.hasWorkLeft()) {
                        return resolved.isPlaced() ? "Partly placed" : "Unplaced";
                    }
                    return worst == null ? "Placed" : "Placed, " + worst.id();
                })
                .orElse("");
    }

    private String cost(Workload workload) {
        return estimate(workload)
                .map(cost -> "about " + cost.whole())
                .or(() -> workload(workload)
                        .map(resolved -> context.evaluation().costOf(resolved).whole()))
                .orElse("");
    }

    private Optional<BigDecimal> dollars(Workload workload) {
        return estimate(workload)
                .or(() -> workload(workload)
                        .map(context.evaluation()::costOf)
                        .filter(cost -> !cost.isUnknown())
                        .map(Total::known))
                .map(Money::dollars);
    }

    /** For a workload with no runs, its cheapest offer. */
    private Optional<Money> estimate(Workload workload) {
        return Optional.ofNullable(context.evaluation().cheapestForWorkLeft().get(workload.id()))
                .filter(offer -> workload.runs().isEmpty())
                .map(Offer::cost);
    }

    private void change(Field<Workload> field, Workload shown, UnaryOperator<Workload> change) {
        context.plan()
                .workload(shown.id())
                .ifPresent(current -> new PastActions(context)
                        .change("Change " + field.label().toLowerCase(Locale.ROOT), change.apply(current)));
    }

    private void draw() {
        Evaluation evaluation = context.evaluation();
        worstFinding = evaluation.findings().stream()
                .collect(Collectors.toMap(Finding::subject, Finding::severity, (worst, milder) -> worst));
        table.setSubjects(evaluation.plan().workloads());
        table.setPlaceholder(
                evaluation.plan().workloads().isEmpty()
                        ? Nodes.emptyState(
                                "No workloads yet",
                                "A workload is so many GPUs for so many hours, between two dates.",
                                Nodes.button(Feather.PLUS, "Add a workload", actions::newWorkload, "accent"),
                                Nodes.button(
                                        Feather.CLIPBOARD,
                                        "Paste from a spreadsheet",
                                        () -> ImportRequest.send(table, ImportRequest.PASTE)))
                        : Nodes.emptyState("No workload matches", "Clear the filter, or choose All."));
        if (show != Show.ALL) {
            filter();
        }
        followSelection();
    }

    private void followSelection() {
        actions.selectedWorkload().ifPresent(workload -> table.select(workload.id()));
    }

    private void filter() {
        table.filter(search.getText(), workload -> switch (show) {
            case ALL -> true;
            case UNPLACED ->
                workload(workload).filter(ResolvedWorkload::hasWorkLeft).isPresent();
            case PROBLEMS -> worstFinding.containsKey(workload.id());
        });
    }

    @Override
    public Region view() {
        return view;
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
