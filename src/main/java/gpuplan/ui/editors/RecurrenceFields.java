package gpuplan.ui.editors;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.demand.DailyShape;
import gpuplan.model.demand.Recurrence;
import gpuplan.model.demand.RepeatRule;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.Require;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Typed;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The fields that say when a recurring job runs. A rule that they cannot make is kept until another is chosen. */
record RecurrenceFields(Supplier<PlanningInputs> inputs) {
    private static final List<DayOfWeek> WEEK = List.of(DayOfWeek.values());
    private static final int MOST_DAYS_APART = 3660;

    /** Stands in for work that does not repeat, whose hidden fields a table still sorts by. */
    private static final Recurrence NONE = Recurrence.of(RepeatRule.everyDays(1));

    Field<Workload> frequency() {
        return Field.<Workload, RepeatRule>choice(
                        "Repeats", this::rules, Frequency::nameOf, RecurrenceFields::rule, RecurrenceFields::withRule)
                .displayedAs(workload -> Words.capitalized(repeats(workload).frequencyText()))
                .sortedBy(workload -> Optional.ofNullable(workload.repeats()).map(Recurrence::frequencyText))
                .shownIf(RecurrenceFields::isRecurring)
                .width(136);
    }

    /** The days and the times. */
    List<Field<Workload>> details() {
        return List.of(
                Field.<Workload>several("On", any -> names(WEEK), this::days, RecurrenceFields::onDays)
                        .shownIf(workload -> is(workload, Frequency.WEEKLY) || is(workload, Frequency.WEEKDAYS)),
                Field.<Workload>count("Every", workload -> rule(workload).interval(), RecurrenceFields::everyDays)
                        .unit("days")
                        .help("Counted from its earliest start.")
                        .shownIf(workload -> is(workload, Frequency.EVERY_FEW_DAYS))
                        .width(64),
                Field.<Workload>text(
                                "Starts at",
                                workload -> repeats(workload).at().toString(),
                                (workload, typed) -> changed(
                                        workload,
                                        old -> new Recurrence(old.rule(), Typed.time(typed), old.withinHours())))
                        .aside(any ->
                                Dates.zone(inputs.get().now(), inputs.get().zone()))
                        .help("The time of day from which each run may start.")
                        .shownIf(RecurrenceFields::isRecurring)
                        .width(80),
                Field.<Workload>number(
                                "Ends within",
                                workload ->
                                        Optional.ofNullable(repeats(workload).withinHours()),
                                (workload, hours) -> changed(
                                        workload, old -> new Recurrence(old.rule(), old.at(), hours.orElse(null))))
                        .prompt("Before the next")
                        .unit("hours")
                        .help("How long after that time each run must have ended.")
                        .shownIf(RecurrenceFields::isRecurring)
                        .width(116));
    }

    /** One rule for each frequency, with the workload's own in the place of the one that it is like. */
    private List<RepeatRule> rules(Workload workload) {
        Frequency own = Frequency.of(rule(workload));
        return Arrays.stream(Frequency.values())
                .filter(frequency -> frequency != Frequency.OTHER || frequency == own)
                .map(frequency -> frequency == own ? rule(workload) : frequency.rule(firstDay(workload)))
                .toList();
    }

    /** A weekly rule that names no day repeats on the weekday of the earliest start. */
    private List<String> days(Workload workload) {
        Set<DayOfWeek> named = rule(workload).weekdays();
        return names(named.isEmpty() ? Set.of(firstDay(workload)) : named);
    }

    private DayOfWeek firstDay(Workload workload) {
        return LocalDate.ofInstant(
                        inputs.get().plan().datesOf(workload).start(),
                        inputs.get().zone())
                .getDayOfWeek();
    }

    private static Workload onDays(Workload workload, List<String> ticked) {
        Require.that(!ticked.isEmpty(), "", "Tick at least one day.");
        return withRule(workload, RepeatRule.everyWeeks(1, Lists.without(WEEK, day -> !ticked.contains(nameOf(day)))));
    }

    private static Workload everyDays(Workload workload, int days) {
        Require.count("", days, 1, MOST_DAYS_APART);
        return withRule(workload, RepeatRule.everyDays(days));
    }

    static List<String> names(Collection<DayOfWeek> days) {
        return days.stream().map(RecurrenceFields::nameOf).toList();
    }

    static String nameOf(DayOfWeek day) {
        return Words.capitalized(DailyShape.nameOf(day));
    }

    private static boolean isRecurring(Workload workload) {
        return workload.repeats() != null;
    }

    private static boolean is(Workload workload, Frequency frequency) {
        return isRecurring(workload) && Frequency.of(rule(workload)) == frequency;
    }

    private static Recurrence repeats(Workload workload) {
        return requireNonNullElse(workload.repeats(), NONE);
    }

    private static RepeatRule rule(Workload workload) {
        return repeats(workload).days();
    }

    private static Workload withRule(Workload workload, RepeatRule rule) {
        return changed(workload, old -> new Recurrence(rule.rrule(), old.at(), old.withinHours()));
    }

    private static Workload changed(Workload workload, UnaryOperator<Recurrence> change) {
        return workload.withRepeats(change.apply(repeats(workload)));
    }
}
