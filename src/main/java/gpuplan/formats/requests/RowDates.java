package gpuplan.formats.requests;

import static java.util.Objects.requireNonNullElse;

import gpuplan.formats.Spelling;
import gpuplan.formats.sheets.SheetDates;
import gpuplan.formats.sheets.SheetPeriods.Days;
import gpuplan.model.demand.WorkloadBuilder;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.model.typed.TypedDates;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a row's earliest start and deadline: days, but also months, quarters, weeks and both ends in one cell. */
final class RowDates {
    static final List<RequestField> FIELDS =
            List.of(RequestField.EARLIEST_START, RequestField.DEADLINE, RequestField.TARGET_DATE, RequestField.DATES);

    private static final Pattern BOTH_ENDS = Pattern.compile(
            "(?i)(?:from )?(.+?)(?: - | ?(?:–|—|->|→) ?| to | until | through |(?<=\\p{L}|\\p{L} \\d{1,2})-(?=\\p{L}))(.+)");
    private static final Pattern DAYS_OF_A_MONTH =
            Pattern.compile("(\\p{L}+ )?(\\d{1,2}) ?[-–] ?(\\d{1,2})(,? \\p{L}+)?(,? \\d{4})?");
    private static final Pattern PART =
            Pattern.compile("(?i)(?:(early|start of|beginning of)|(mid|middle of)|(late|end of|end))[ -](?:the )?(.+)");
    private static final Pattern MONTH =
            Pattern.compile("(\\p{L}{3,9})\\.?(?:(?:,? |-)(\\d{4})|(?:-| ?['’])(\\d{2}))?");
    private static final Pattern ISO_MONTH = Pattern.compile("(\\d{4})-(0[1-9]|1[0-2])");
    private static final Pattern QUARTER = Pattern.compile("(?i)(?:(\\d{4})[ -]?)?q([1-4])(?:[ -](\\d{4}))?");
    private static final Pattern WEEK =
            Pattern.compile("(?i)(?:(\\d{4})-)?(?:w|wk|cw|kw|week) ?(0?[1-9]|[1-4]\\d|5[0-2])");
    private static final Pattern WEEK_OF =
            Pattern.compile("(?i)(?:the )?(?:week (?:of|commencing|beginning|starting)|w/c) (.+)");

    /** A time in a zone such as PT or CST. Such letters stand for several zones, so only the day is read. */
    private static final Pattern TIME_IN_A_NAMED_ZONE =
            Pattern.compile("(?i)(.+?),? (?:at )?\\d{1,2}(?::\\d\\d(?: ?[ap]m)?| ?[ap]m) \\(?(?!GMT)[a-z]{1,3}T\\)?");

    private static final Pattern HAS_A_YEAR = Pattern.compile("\\d{4}|\\d+[/. -]\\w+[/. -]\\d\\d(?![:\\w])|['’]\\d\\d");
    private static final int MIDDLE_OF_A_MONTH = 15;

    private final TypedDates dates;
    private final Plan plan;
    private final ZoneId zone;
    private final Window period;
    private final LocalDate middle;

    RowDates(TypedDates dates, Plan plan) {
        this.dates = dates;
        this.plan = plan;
        this.zone = plan.timeZone();
        this.period = plan.period().in(zone);
        this.middle = plan.period().middleDay(zone);
    }

    /** The dates that a cell holds: two for "1 Feb - 14 Feb" in a column of date ranges, and otherwise one. */
    static List<String> datesIn(RequestField field, String cell) {
        if (field != RequestField.DATES || cell.length() > Limits.NAME_LENGTH) {
            return List.of(cell);
        }
        Matcher days = DAYS_OF_A_MONTH.matcher(cell);
        if (days.matches()) {
            return List.of(days.replaceFirst("$1$2$4$5"), days.replaceFirst("$1$3$4$5"));
        }
        Matcher ends = BOTH_ENDS.matcher(cell);
        return ends.matches() ? List.of(ends.group(1), ends.group(2)) : List.of(cell);
    }

    void fill(RowCells cells, WorkloadBuilder workload) {
        cells.optional(
                RequestField.EARLIEST_START,
                cell -> workload.earliestStart(start(cells, cell)),
                () -> workload.earliestStart(null));
        cells.optional(
                RequestField.DEADLINE,
                cell -> workload.deadline(
                        RowLength.saysThroughout(cell)
                                ? null
                                : deadline(cells, RequestField.DEADLINE, cell, workload.earliestStart())),
                () -> workload.deadline(null));
        if (cells.isBlank(RequestField.DEADLINE)) {
            cells.optional(
                    RequestField.TARGET_DATE,
                    cell -> workload.deadline(
                            deadline(cells, RequestField.TARGET_DATE, cell, workload.earliestStart())),
                    () -> workload.deadline(null));
        } else {
            cells.keepInNotes(RequestField.TARGET_DATE);
        }
        if (FIELDS.stream().allMatch(field -> field == RequestField.DATES || cells.isBlank(field))) {
            cells.optional(
                    RequestField.DATES,
                    cell -> fillBoth(cells, cell, workload),
                    () -> workload.earliestStart(null).deadline(null));
        } else {
            cells.keepInNotes(RequestField.DATES);
        }
    }

    static boolean givesAStart(RowCells cells) {
        return !cells.isBlank(RequestField.EARLIEST_START) || !cells.isBlank(RequestField.DATES);
    }

    static boolean givesAnEnd(RowCells cells) {
        return Stream.of(RequestField.DEADLINE, RequestField.TARGET_DATE, RequestField.DATES)
                .map(cells::text)
                .anyMatch(cell ->
                        !SheetWords.isBlank(cell) && !SheetWords.isUndecided(cell) && !RowLength.saysThroughout(cell));
    }

    /** Where a date in other text begins, such as "mid March" in a step of a ramp. */
    Moment firstMoment(RowCells cells, RequestField field, String text) {
        return moment(cells, field, text, false);
    }

    /** The days of a month, a quarter or a week, or else one day. */
    Days daysOf(String text) {
        return wholeSpan(text).orElseGet(() -> new Days(day(text), day(text)));
    }

    private @Nullable Moment start(RowCells cells, String cell) {
        boolean atOnce = cell.matches("(?i)asap|now|immediately|any ?time|any");
        return atOnce ? null : moment(cells, RequestField.EARLIEST_START, cell, false);
    }

    /** Where a date is null, the plan's period gives it. */
    static Refusal dueBeforeItsStart(Plan plan, @Nullable Moment earliestStart, @Nullable Moment deadline) {
        LocalDate periodStart = plan.period().from().date(plan.timeZone());
        LocalDate start = earliestStart == null ? periodStart : earliestStart.date(plan.timeZone());
        LocalDate due = requireNonNullElse(deadline, plan.period().to()).date(plan.timeZone());
        boolean beforeThePeriod = due.isBefore(periodStart) && !start.isAfter(due);
        return new Refusal(
                RequestField.DEADLINE,
                "It is due before it may start. "
                        + (deadline == null ? "The plan's period ends on " : "It is due on ") + Dates.full(due)
                        + (earliestStart == null || beforeThePeriod
                                ? ", and the plan's period starts on "
                                : ", and its earliest start is ")
                        + Dates.full(beforeThePeriod ? periodStart : start) + ".");
    }

    /** A deadline with no year that falls before the period is not used, unless the row starts before it too. */
    private Moment deadline(RowCells cells, RequestField field, String cell, @Nullable Moment start) {
        Moment deadline = moment(cells, field, cell, true);
        Require.that(
                deadline.end(zone).isAfter(period.start())
                        || HAS_A_YEAR.matcher(cell).find()
                        || (start != null && start.start(zone).isBefore(period.start())),
                "",
                Words.quoted(cell) + " has no year, and is not used as a deadline.");
        return deadline;
    }

    private void fillBoth(RowCells cells, String cell, WorkloadBuilder workload) {
        List<String> ends = datesIn(RequestField.DATES, cell);
        if (RowLength.saysThroughout(cell)) {
            workload.earliestStart(null).deadline(null);
        } else if (ends.size() == 1 && cell.matches("(?i)(by|before|until) .*")) {
            workload.deadline(moment(cells, RequestField.DATES, cell, true));
        } else if (ends.size() == 1 && cell.matches("(?i)(from|after) .*")) {
            workload.earliestStart(moment(cells, RequestField.DATES, cell, false));
        } else {
            Require.that(
                    ends.size() == 2 || wholeSpan(cell).isPresent(),
                    "",
                    Spelling.expected("two dates such as 1 Feb to 14 Feb", cell));
            Moment start = moment(cells, RequestField.DATES, ends.get(0), false);
            workload.deadline(moment(cells, RequestField.DATES, ends.get(ends.size() - 1), true));
            workload.earliestStart(start);
        }
    }

    /** A month, a quarter or a week gives its first day as a start, and its last as a deadline. */
    private Moment moment(RowCells cells, RequestField field, String cell, boolean isEnd) {
        if (dates.isAmbiguous(cell)) {
            throw new Refusal(field, "In " + Words.quoted(cell) + ", either number could be the month.");
        }
        String text = SheetWords.withoutHedges(cell).replaceFirst("(?i)^(by|before|until|from|after|on) ", "");
        try {
            return plainMoment(cells, field, cell, text, isEnd);
        } catch (InvalidValueException unreadable) {
            throw SheetWords.asTyped(unreadable, text, cell);
        }
    }

    /** {@code text} is the cell without words such as "by" and "about". */
    private Moment plainMoment(RowCells cells, RequestField field, String cell, String text, boolean isEnd) {
        Optional<LocalDate> loose = span(text).map(days -> isEnd ? days.last() : days.first());
        loose.ifPresent(day -> cells.assume(field, Words.quoted(cell) + " is taken as " + Dates.full(day) + "."));
        String clock = text.replaceFirst("(?i) (?:at )?(\\d{1,2}) ?([ap]m)\\b", " $1:00$2");
        Moment moment = loose.map(Moment::of).orElseGet(() -> SheetDates.moment(clock, dates, zone));
        Require.time("", moment);
        if (isEnd
                ? !moment.end(zone).isAfter(period.start())
                : !moment.start(zone).isBefore(period.end())) {
            cells.assume(field, Dates.full(moment.date(zone)) + " is outside the plan's period.");
        }
        return moment;
    }

    private LocalDate day(String text) {

        return SheetDates.moment(text, dates, zone).date(zone);
    }

    private Optional<Days> span(String text) {
        Matcher timed = TIME_IN_A_NAMED_ZONE.matcher(text);
        if (timed.matches()) {
            LocalDate day = day(timed.group(1));
            return Optional.of(new Days(day, day));
        }
        Matcher part = PART.matcher(text.replaceFirst("(?i)^eoq$", "end of quarter"));
        if (!part.matches()) {
            return wholeSpan(text);
        }
        return wholeSpan(part.group(4)).map(days -> {
            LocalDate day = part.group(3) != null
                    ? days.last()
                    : part.group(1) != null
                            ? days.first()
                            : days.first()
                                    .plusDays(ChronoUnit.DAYS.between(days.first(), days.last()) / 2)
                                    .withDayOfMonth(MIDDLE_OF_A_MONTH);
            return new Days(day, day);
        });
    }

    private Optional<Days> wholeSpan(String text) {
        Matcher iso = ISO_MONTH.matcher(text);
        Matcher quarter = QUARTER.matcher(text);
        Matcher week = WEEK.matcher(text);
        Matcher month = MONTH.matcher(text);
        Matcher weekOf = WEEK_OF.matcher(text);
        if (weekOf.matches()) {
            LocalDate first = day(weekOf.group(1));
            // A week that is named by its Sunday begins with it.
            return Optional.of(new Days(
                    first,
                    first.getDayOfWeek() == DayOfWeek.SUNDAY ? first.plusDays(6) : first.with(DayOfWeek.SUNDAY)));
        }
        if (text.equalsIgnoreCase("quarter")) {
            return Optional.of(
                    new Days(plan.period().from().date(zone), plan.period().to().date(zone)));
        }
        if (iso.matches()) {
            return Optional.of(months(iso.group(1), Integer.parseInt(iso.group(2)), 1));
        }
        // Where the fiscal year is not the calendar's, "Q1" could be either's.
        if (quarter.matches() && plan.fiscalYearStartMonth() == 1) {
            return Optional.of(months(
                    quarter.group(1) != null ? quarter.group(1) : quarter.group(3),
                    3 * Integer.parseInt(quarter.group(2)) - 2,
                    3));
        }
        if (week.matches()) {
            // 4 January is always in the first ISO week.
            LocalDate monday = inYear(
                    week.group(1),
                    year -> LocalDate.of(year, 1, 4)
                            .with(DayOfWeek.MONDAY)
                            .plusWeeks(Long.parseLong(week.group(2)) - 1));
            return Optional.of(new Days(monday, monday.plusDays(6)));
        }
        // "Feb-27" is a month of 2027, but "Feb-14" is a day.
        if (!month.matches() || (month.group(3) != null && text.contains("-") && !dates.isWholeMonth(text))) {
            return Optional.empty();
        }
        return Arrays.stream(Month.values())
                .filter(each -> each.name().startsWith(month.group(1).toUpperCase(Locale.ROOT)))
                .findFirst()
                .map(each ->
                        months(month.group(3) != null ? "20" + month.group(3) : month.group(2), each.getValue(), 1));
    }

    private Days months(@Nullable String year, int firstMonth, int count) {
        LocalDate first = inYear(year, each -> LocalDate.of(each, firstMonth, 1));
        return new Days(first, first.plusMonths(count).minusDays(1));
    }

    /** The day in the year that is written, or else in the year that brings the day nearest to the plan's period. */
    private LocalDate inYear(@Nullable String year, IntFunction<LocalDate> day) {
        return year != null
                ? day.apply(Integer.parseInt(year))
                : IntStream.rangeClosed(middle.getYear() - 1, middle.getYear() + 1)
                        .mapToObj(day)
                        .min(Comparator.comparingLong(each -> Math.abs(ChronoUnit.DAYS.between(middle, each))))
                        .orElseThrow();
    }
}
