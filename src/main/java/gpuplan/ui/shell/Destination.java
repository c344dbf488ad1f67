package gpuplan.ui.shell;

import gpuplan.model.basics.Item;
import gpuplan.model.demand.OtherUsage;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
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
import gpuplan.ui.overview.OverviewScreen;
import gpuplan.ui.prices.PricesScreen;
import gpuplan.ui.settings.SettingsScreen;
import gpuplan.ui.usage.UsageScreen;
import gpuplan.ui.whatif.WhatIfScreen;
import gpuplan.ui.workloads.WorkloadsScreen;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.kordamp.ikonli.feather.Feather;

/** The screens, in the navigation's order. */
enum Destination implements Keyword {
    OVERVIEW(Feather.HOME, context -> new OverviewScreen(context, ExportMenu.items(() -> Optional.of(context)))),
    CALENDAR(Feather.CALENDAR, CalendarScreen::new),
    WORKLOADS(Feather.LIST, WorkloadsScreen::new),
    WHAT_IF(Feather.SLIDERS, WhatIfScreen::new),
    COMPARE(Feather.GRID, CompareScreen::new),
    ADVISOR(Feather.COMPASS, AdvisorScreen::new),
    COMMITMENTS(Feather.PERCENT, CommitmentsScreen::new),
    ACTIONS(Feather.CHECK_SQUARE, ActionsScreen::new),
    FINANCE(Feather.BAR_CHART_2, FinanceScreen::new),
    USAGE(Feather.ACTIVITY, UsageScreen::new),
    PRICES(Feather.TAG, PricesScreen::new),
    SETTINGS(Feather.SETTINGS, SettingsScreen::new),
    AUTO_PLAN(Feather.ZAP, context -> new AutoPlanScreen(context, new CalendarPreview(context)));

    /** Screens that are listed together, under a heading unless it is "". */
    record Group(String heading, List<Destination> screens) {}

    /** Auto-planning is in no group, since it is reached by its button. */
    static final List<Group> GROUPS = List.of(
            new Group("", List.of(OVERVIEW)),
            new Group("Plan", List.of(CALENDAR, WORKLOADS, WHAT_IF)),
            new Group("Buy", List.of(COMPARE, ADVISOR, COMMITMENTS, ACTIONS)),
            new Group("Report", List.of(FINANCE, USAGE)),
            new Group("", List.of(PRICES, SETTINGS)));

    private final Feather icon;

    @SuppressWarnings("ImmutableEnumChecker") // Each is a constructor, which holds no state.
    private final Function<PlanContext, Screen> builder;

    Destination(Feather icon, Function<PlanContext, Screen> builder) {
        this.icon = icon;
        this.builder = builder;
    }

    @Override
    public String label() {
        return this == WHAT_IF ? "What-if" : Keyword.super.label();
    }

    /** Where a plan opens. With no work there is nothing to report on, and the calendar says how to begin. */
    static Destination firstFor(Plan plan) {
        return plan.workloads().isEmpty() && plan.tokenWorkloads().isEmpty() ? CALENDAR : OVERVIEW;
    }

    /** The keys that show it. */
    String shortcut() {
        return switch (this) {
            case OVERVIEW -> "Shortcut+Shift+O";
            case CALENDAR -> "Shortcut+1";
            case WORKLOADS -> "Shortcut+2";
            case COMPARE -> "Shortcut+3";
            case ADVISOR -> "Shortcut+4";
            case WHAT_IF -> "Shortcut+5";
            case COMMITMENTS -> "Shortcut+6";
            case FINANCE -> "Shortcut+7";
            case PRICES -> "Shortcut+8";
            case ACTIONS -> "Shortcut+9";
            case USAGE -> "Shortcut+0";
            case SETTINGS -> "Shortcut+Comma";
            case AUTO_PLAN -> "Shortcut+Shift+A";
        };
    }

    Feather icon() {
        return icon;
    }

    Screen build(PlanContext context) {
        return builder.apply(context);
    }

    /** Where to go from here to see an item. What no other screen shows is in the settings. */
    Destination orOneThatShows(Item item) {
        return Stream.of(this, COMMITMENTS, CALENDAR)
                .filter(destination -> destination.shows(item))
                .findFirst()
                .orElse(SETTINGS);
    }

    /** Whether an item can be seen here, and so may stay selected. */
    boolean shows(Item item) {
        return switch (this) {
            case CALENDAR ->
                item instanceof Reservation
                        || item instanceof Workload
                        || item instanceof Commitment
                        || item instanceof TokenWorkload;
            case WORKLOADS -> item instanceof Workload;
            case COMMITMENTS ->
                item instanceof Commitment || item instanceof TokenWorkload || item instanceof OtherUsage;
            default -> false;
        };
    }
}
