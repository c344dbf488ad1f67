package gpuplan.ui.shell;

import gpuplan.model.text.Keyword;
import gpuplan.ui.advisor.AdvisorScreen;
import gpuplan.ui.calendar.CalendarScreen;
import gpuplan.ui.compare.CompareScreen;
import gpuplan.ui.finance.FinanceScreen;
import gpuplan.ui.kit.PlanContext;
import gpuplan.ui.kit.Screen;
import gpuplan.ui.prices.PricesScreen;
import gpuplan.ui.settings.SettingsScreen;
import gpuplan.ui.workloads.WorkloadsScreen;
import org.kordamp.ikonli.feather.Feather;

/** The screens, in the navigation's order. */
enum Destination implements Keyword {
    CALENDAR,
    WORKLOADS,
    COMPARE,
    ADVISOR,
    FINANCE,
    PRICES,
    SETTINGS;

    Feather icon() {
        return switch (this) {
            case CALENDAR -> Feather.CALENDAR;
            case WORKLOADS -> Feather.LIST;
            case COMPARE -> Feather.GRID;
            case ADVISOR -> Feather.COMPASS;
            case FINANCE -> Feather.BAR_CHART_2;
            case PRICES -> Feather.TAG;
            case SETTINGS -> Feather.SLIDERS;
        };
    }

    Screen build(PlanContext context) {
        return switch (this) {
            case CALENDAR -> new CalendarScreen(context);
            case WORKLOADS -> new WorkloadsScreen(context);
            case COMPARE -> new CompareScreen(context);
            case ADVISOR -> new AdvisorScreen(context);
            case FINANCE -> new FinanceScreen(context);
            case PRICES -> new PricesScreen(context);
            case SETTINGS -> new SettingsScreen(context);
        };
    }
}
