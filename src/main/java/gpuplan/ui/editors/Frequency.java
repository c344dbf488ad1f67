package gpuplan.ui.editors;

import gpuplan.model.demand.RepeatRule;
import gpuplan.model.text.Words;
import java.time.DayOfWeek;
import java.util.Set;

/** The rules that a form can make. Any other, which came from a file, is {@link #OTHER}. */
enum Frequency {
    NIGHTLY("Nightly or daily"),
    WEEKDAYS("Weekdays"),
    WEEKLY("Weekly"),
    EVERY_FEW_DAYS("Every few days"),
    OTHER("");

    private final String label;

    Frequency(String label) {
        this.label = label;
    }

    static Frequency of(RepeatRule rule) {
        if (rule.parts().equals(RepeatRule.everyDays(rule.interval()).parts())) {
            return rule.interval() == 1 ? NIGHTLY : EVERY_FEW_DAYS;
        }
        boolean weekly = rule.unit().equals("week")
                && rule.interval() == 1
                && Set.of("FREQ", "INTERVAL", "BYDAY", "WKST")
                        .containsAll(rule.parts().keySet());
        return !weekly ? OTHER : rule.weekdays().equals(RepeatRule.WEEKDAYS) ? WEEKDAYS : WEEKLY;
    }

    /** Such as "Weekly". A rule from a file is named by its own words, such as "Every month on the 1st day". */
    static String nameOf(RepeatRule rule) {
        Frequency frequency = of(rule);
        return frequency == OTHER ? Words.capitalized(rule.text()) : frequency.label;
    }

    /** The rule that a form starts from. A weekly one is on {@code firstDay}. */
    RepeatRule rule(DayOfWeek firstDay) {
        return switch (this) {
            case NIGHTLY, OTHER -> RepeatRule.everyDays(1);
            case WEEKDAYS -> RepeatRule.everyWeeks(1, RepeatRule.WEEKDAYS);
            case WEEKLY -> RepeatRule.everyWeeks(1, Set.of(firstDay));
            case EVERY_FEW_DAYS -> RepeatRule.everyDays(2);
        };
    }
}
