package gpuplan.ui.shell;

import gpuplan.app.ledger.LedgerQuery;
import gpuplan.app.workspace.OpenPlan;
import gpuplan.app.workspace.Workspace;
import gpuplan.model.scenario.Lever;
import gpuplan.model.supply.Credit;
import gpuplan.model.supply.SpendCommitment;
import gpuplan.ui.actions.ActionsScreen;
import gpuplan.ui.advisor.AdvisorScreen;
import gpuplan.ui.autoplan.AutoPlanScreen;
import gpuplan.ui.calendar.CalendarScreen;
import gpuplan.ui.commitments.CommitmentsScreen;
import gpuplan.ui.commitments.DealSheets;
import gpuplan.ui.compare.CompareScreen;
import gpuplan.ui.context.Navigator;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Screen;
import gpuplan.ui.context.Selection;
import gpuplan.ui.context.WindowServices;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.editors.NewItemSheets;
import gpuplan.ui.editors.SelectionCommands;
import gpuplan.ui.finance.FinanceScreen;
import gpuplan.ui.inspector.Inspector;
import gpuplan.ui.settings.SettingsScreen;
import gpuplan.ui.whatif.WhatIfScreen;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Everything that belongs to one open plan. Screens are built when they are first shown. */
final class PlanView extends BorderPane implements Navigator {
    private final OpenPlan open;
    private final PlanContext context;
    private final PlanLibrary library;
    private final Map<Destination, Screen> screens = new EnumMap<>(Destination.class);
    private final Navigation navigation;
    private final StackPane stage = Nodes.grow(new StackPane());
    private final Inspector inspector;
    private final ProblemsPanel problems;
    private final TotalsStrip totals;
    private final StoreBanners banners;
    private final PinnedToday pinnedToday;
    private final StatusBar status;
    private Destination shown = Destination.CALENDAR;

    PlanView(OpenPlan open, WindowServices services, PlanLibrary library, Workspace workspace) {
        this.open = open;
        this.library = library;
        context = new PlanContext(open, services, this);
        navigation = new Navigation(context, library, this::show);
        inspector = new Inspector(context, () -> screen(shown).focus());
        problems = new ProblemsPanel(context);
        totals = new TotalsStrip(context, problems::expand);
        banners = new StoreBanners(context, library);
        pinnedToday = new PinnedToday(open, context, workspace);
        status = new StatusBar(context);
        stage.setMinSize(0, 0);
        stage.setPrefSize(0, 0);
        VBox middle = Nodes.column(stage, problems);
        setLeft(navigation);
        setCenter(new VBox(totals, banners, Nodes.grow(new HBox(middle, inspector))));
        setBottom(status);

        context.selection().addListener((selection, before, now) -> placeInspector());
        sceneProperty().addListener((scene, before, now) -> context.solver().cancel());
        open.setListener(this::refresh);
        refresh();
        show(Destination.firstFor(open.plan()));
    }

    OpenPlan open() {
        return open;
    }

    PlanContext context() {
        return context;
    }

    /** It goes beside the menus, which are outside this view. */
    PinnedToday pinnedToday() {
        return pinnedToday;
    }

    @Override
    public void toProblems() {
        if (!problems.isVisible()) {
            show(Destination.CALENDAR);
        }
        problems.expand();
    }

    private void refresh() {
        context.refresh();
        status.showSaveState(open.saveState());
        status.showEvaluating(open.isEvaluating());
        banners.refresh();
        pinnedToday.refresh();
    }

    private Screen screen(Destination destination) {
        return screens.computeIfAbsent(destination, unbuilt -> unbuilt.build(context));
    }

    void show(Destination destination) {
        shown = destination;
        if (screen(destination).hasInspector()
                && context.selected()
                        .flatMap(chosen -> context.plan().item(chosen.id()))
                        .filter(item -> !destination.shows(item))
                        .isPresent()) {
            context.clearSelection();
        }
        navigation.mark(destination);
        Nodes.showOnly(stage, screen(destination).view());
        // The Overview has figures and problems of its own. Beside a proposal, the plan's problems would be taken for
        // the proposal's.
        Nodes.show(totals, destination != Destination.OVERVIEW);
        Nodes.show(problems, destination != Destination.OVERVIEW && destination != Destination.AUTO_PLAN);
        problems.setRoomy(destination == Destination.CALENDAR || destination == Destination.WORKLOADS);
        placeInspector();
        focus();
    }

    void focus() {
        applyCss();
        screen(shown).focus();
    }

    /** Whether the selection is on screen, and so can be acted on. */
    boolean showsSelection() {
        return inspector.isOpen();
    }

    private void placeInspector() {
        inspector.setOpen(screen(shown).hasInspector() && context.selected().isPresent());
    }

    @Override
    public void toInspector() {
        inspector.focus();
    }

    @Override
    public void toComparison(String workloadId) {
        show(Destination.COMPARE);
        ((CompareScreen) screen(Destination.COMPARE)).compare(workloadId);
    }

    @Override
    public void toAdvisor(String workloadId) {
        show(Destination.ADVISOR);
        ((AdvisorScreen) screen(Destination.ADVISOR)).adviseOn(workloadId);
    }

    @Override
    public void toAutoPlan() {
        show(Destination.AUTO_PLAN);
        ((AutoPlanScreen) screen(Destination.AUTO_PLAN)).startUnlessFresh();
    }

    @Override
    public void toFileImport() {
        library.chooseImport();
    }

    @Override
    public void toPasteImport() {
        library.importing(this).paste();
    }

    @Override
    public void toPriceRefresh() {
        library.importing(this).refreshPrices();
    }

    @Override
    public void toBundledPrices() {
        library.importing(this).returnToBundledPrices();
    }

    @Override
    public void toCalendar() {
        show(Destination.CALENDAR);
    }

    @Override
    public void toFit() {
        toFit("");
    }

    @Override
    public void toFit(String workloadId) {
        show(Destination.CALENDAR);
        ((CalendarScreen) screen(Destination.CALENDAR)).fit(workloadId);
    }

    @Override
    public void toDeals(String itemId) {
        show(Destination.COMMITMENTS);
        ((CommitmentsScreen) screen(Destination.COMMITMENTS)).showDeals(itemId);
    }

    @Override
    public void toProviders() {
        show(Destination.SETTINGS);
        ((SettingsScreen) screen(Destination.SETTINGS)).showProviders();
    }

    @Override
    public void toBudgets() {
        show(Destination.WHAT_IF);
        ((WhatIfScreen) screen(Destination.WHAT_IF)).showBudgets();
        focus();
    }

    @Override
    public void toBaselines() {
        show(Destination.WHAT_IF);
        ((WhatIfScreen) screen(Destination.WHAT_IF)).showBaselines();
    }

    @Override
    public void toScenario(List<Lever> levers) {
        show(Destination.WHAT_IF);
        ((WhatIfScreen) screen(Destination.WHAT_IF)).showScenario(levers);
    }

    @Override
    public void toLedger(LedgerQuery query) {
        show(Destination.FINANCE);
        ((FinanceScreen) screen(Destination.FINANCE)).showLedger(query);
    }

    @Override
    public void toItem(String id) {
        context.plan().item(id).ifPresent(item -> {
            if (item instanceof Credit || item instanceof SpendCommitment) {
                toDeals(id);
                return;
            }
            Destination there = shown.orOneThatShows(item);
            show(there);
            if (there.shows(item)) {
                context.select(Selection.of(id));
            }
        });
    }

    @Override
    public void toAction(String id) {
        show(Destination.ACTIONS);
        ((ActionsScreen) screen(Destination.ACTIONS)).showAction(id);
    }

    @Override
    public void toNextQuarter() {
        library.startNextQuarter(this);
    }

    @Override
    public void toActuals() {
        show(Destination.FINANCE);
        ((FinanceScreen) screen(Destination.FINANCE)).showActuals();
        focus();
    }

    @Override
    public void toBillImport(List<Path> paths) {
        if (!paths.isEmpty()) {
            library.importing(this).bills(paths, Map.of());
        }
    }

    SelectionCommands itemActions() {
        return new SelectionCommands(context);
    }

    /** Shows the Commitments screen, so that the item being added is seen. */
    NewItemSheets newOnCommitments() {
        show(Destination.COMMITMENTS);
        return new NewItemSheets(context);
    }

    /** Shows the credits and spend commitments, so that the one being added is seen. */
    DealSheets newDeal() {
        toDeals("");
        return new DealSheets(context);
    }

    /** Shows the calendar unless the workloads are in view, so that the item being added is seen. */
    NewItemSheets newOnCalendar() {
        if (!screen(shown).hasInspector() || shown == Destination.COMMITMENTS) {
            show(Destination.CALENDAR);
        }
        return new NewItemSheets(context);
    }
}
