package gpuplan.ui.shell;

import gpuplan.model.basics.Item;
import gpuplan.model.demand.OtherUsage;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.OtherCost;
import gpuplan.model.text.Keyword;
import gpuplan.ui.actions.ActionsScreen;
import gpuplan.ui.advisor.AdvisorScreen;
import gpuplan.ui.autoplan.AutoPlanScreen;
import gpuplan.ui.calendar.CalendarPreview;
import gpuplan.ui.calendar.CalendarScreen;
import gpuplan.ui.commitments.CommitmentsScreen;
import gpuplan.ui.compare.CompareScreen;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Screen;
import gpuplan.ui.finance.FinanceScreen;
import gpuplan.ui.prices.PricesScreen;
import gpuplan.ui.settings.SettingsScreen;
import gpuplan.ui.whatif.WhatIfScreen;
import gpuplan.ui.workloads.WorkloadsScreen;
import java.util.EnumSet;
import java.util.List;
import org.kordamp.ikonli.feather.Feather;

/** The screens, in the navigation's order. */
enum Destination implements Keyword {
    CALENDAR,
    WORKLOADS,
    COMPARE,
    ADVISOR,
    WHAT_IF,
    COMMITMENTS,
    FINANCE,
    PRICES,
    ACTIONS,
    SETTINGS,
    AUTO_PLAN;

    /** Auto-planning is reached by its button. */
    static final List<Destination> LISTED = List.copyOf(EnumSet.range(CALENDAR, SETTINGS));

    @Override
    public String label() {
        return this == WHAT_IF ? "What-if" : Keyword.super.label();
    }

    Feather icon() {
        return switch (this) {
            case CALENDAR -> Feather.CALENDAR;
            case WORKLOADS -> Feather.LIST;
            case COMPARE -> Feather.GRID;
            case ADVISOR -> Feather.COMPASS;
            case WHAT_IF -> Feather.SLIDERS;
            case COMMITMENTS -> Feather.PERCENT;
            case FINANCE -> Feather.BAR_CHART_2;
            case PRICES -> Feather.TAG;
            case ACTIONS -> Feather.CHECK_SQUARE;
            case SETTINGS -> Feather.SETTINGS;
            case AUTO_PLAN -> Feather.ZAP;
        };
    }

    Screen build(PlanContext context) {
        return switch (this) {
            case CALENDAR -> new CalendarScreen(context);
            case WORKLOADS -> new WorkloadsScreen(context);
            case COMPARE -> new CompareScreen(context);
            case ADVISOR -> new AdvisorScreen(context);
            case WHAT_IF -> new WhatIfScreen(context);
            case COMMITMENTS -> new CommitmentsScreen(context);
            case FINANCE -> new FinanceScreen(context);
            case PRICES -> new PricesScreen(context);
            case ACTIONS -> new ActionsScreen(context);
            case SETTINGS -> new SettingsScreen(context);
            case AUTO_PLAN -> new AutoPlanScreen(context, new CalendarPreview(context));
        };
    }

    /** Whether an item can be seen here, and so may stay selected. */
    boolean shows(Item item) {
        return switch (this) {
            case CALENDAR -> !(item instanceof OtherUsage || item instanceof OtherCost);
            case WORKLOADS -> item instanceof Workload;
            case COMMITMENTS ->
                item instanceof Commitment || item instanceof TokenWorkload || item instanceof OtherUsage;
            default -> false;
        };
    }
}
