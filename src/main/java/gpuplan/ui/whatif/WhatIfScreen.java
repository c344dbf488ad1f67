package gpuplan.ui.whatif;

import gpuplan.model.scenario.Lever;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.ToolbarScreen;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.controls.Segments;
import gpuplan.ui.whatif.budget.BudgetsPage;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;

/** The what-if screen: a tab each for the scenario, saved scenarios side by side, assumptions and baselines. */
public final class WhatIfScreen extends ToolbarScreen {
    private final PlanContext context;
    private final ScenarioViewModel model;
    private final Map<Page, Region> pages = new EnumMap<>(Page.class);
    private final Segments<Page> tabs = new Segments<>(List.of(Page.values()), Page::label, this::show);
    private final StackPane page = Nodes.grow(new StackPane());
    private final Hyperlink reset;

    private enum Page implements Keyword {
        SCENARIO,
        BUDGETS,
        SIDE_BY_SIDE,
        ASSUMPTIONS,
        BASELINES;

        @Override
        public String label() {
            return Words.capitalized(id().replace('-', ' '));
        }
    }

    public WhatIfScreen(PlanContext context) {
        this.context = context;
        model = new ScenarioViewModel(context.openPlan());
        reset = Nodes.link("Reset levers", model::reset);
        page.setMinSize(0, 0);
        page.setPrefSize(0, 0);
        addToolbar("What-if", tabs, Nodes.spacer(), reset);
        getChildren().add(page);
        show(Page.SCENARIO);
    }

    public void showScenario(List<Lever> levers) {
        model.startFrom(levers);
        show(Page.SCENARIO);
    }

    public void showBudgets() {
        show(Page.BUDGETS);
    }

    public void showBaselines() {
        show(Page.BASELINES);
    }

    private void show(Page chosen) {
        tabs.show(chosen);
        Nodes.show(reset, chosen == Page.SCENARIO);
        Nodes.showOnly(page, pages.computeIfAbsent(chosen, this::build));
    }

    private Region build(Page unbuilt) {
        return switch (unbuilt) {
            case SCENARIO -> new ScenarioPage(context, model);
            case SIDE_BY_SIDE ->
                Nodes.scroller(new SideBySidePage(context, scenario -> {
                    model.load(scenario);
                    show(Page.SCENARIO);
                }));
            case BUDGETS -> Nodes.scroller(new BudgetsPage(context));
            case ASSUMPTIONS -> Nodes.scroller(new AssumptionsPage(context));
            case BASELINES -> new BaselinesPage(context);
        };
    }

    @Override
    public void focus() {
        Stream.of("#add-lever", "#budget-typed", "#versions")
                .map(page::lookup)
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresentOrElse(Node::requestFocus, tabs::focus);
    }
}
