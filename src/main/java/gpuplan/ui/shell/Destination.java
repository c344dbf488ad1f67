package gpuplan.ui.shell;

import gpuplan.model.text.Keyword;
import gpuplan.ui.calendar.CalendarScreen;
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
    FINANCE,
    PRICES,
    SETTINGS;

    Feather icon() {
        return switch (this) {
            case CALENDAR -> Feather.CALENDAR;
            case WORKLOADS -> Feather.LIST;
            case FINANCE -> Feather.BAR_CHART_2;
            case PRICES -> Feather.TAG;
            case SETTINGS -> Feather.SLIDERS;
        };
    }

    Screen build(PlanContext context) {
        return switch (this) {
            case CALENDAR -> new CalendarScreen(context);
            case WORKLOADS -> new WorkloadsScreen(context);
            case FINANCE -> new FinanceScreen(context);
            case PRICES -> new PricesScreen(context);
            case SETTINGS -> new SettingsScreen(context);
        };
    }
}
