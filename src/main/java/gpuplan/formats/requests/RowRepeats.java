package gpuplan.formats.requests;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.formats.sheets.Unit;
import gpuplan.model.demand.Recurrence;
import gpuplan.model.demand.RepeatRule;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import gpuplan.model.typed.TypedFrequency;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads how often a row repeats: from its Frequency, from a length such as "4 h, nightly" or "8h/day", from a column
 * such as "Hours per week", or else from its name or notes.
 *
 * @param row with only the length of one run in its cells of length
 * @param words such as "nightly at 02:00"; "" if no cell says that it repeats
 * @param column where the words stand
 * @param span for how long it goes on, as in "8 h a day for 20 days"; null for all of its dates
 * @param isRate whether the length was written as that of one turn, as in "80 GPU-hours a week"
 */
record RowRepeats(
        RowReading row, String words, int column, @Nullable Duration span, boolean isRate) {
    private static final String PERIOD = "(night|day|d|weekday|week|wk|fortnight|month|mo)";
    private static final Pattern ONCE =
            Pattern.compile("(?i)1 ?x?|no?|false|once|one[ -]?(off|time|shot)|single( run)?|ad[ -]?hoc|never");
    private static final Pattern PER = Pattern.compile("(?i)(?:\\bper |/ ?|\\ban? )" + PERIOD + "\\b");
    private static final Pattern HOW_OFTEN = Pattern.compile("(?i)\\b(?:" + TypedFrequency.FIRST_WORDS + ")\\b");
    private static final Pattern LENGTH_LAST = Pattern.compile(
            "(?i)(.+?)(?<!within)[,:]? (?:for )?(~?\\d[\\d.,]* ?(?:h|hrs?|hours?|mins?|minutes))(?: each)?");
    private static final Pattern SPAN =
            Pattern.compile("(?i)(.+?),? (?:for|over|[x×]) ?(\\d{1,4} ?(?:d|days?|w|wks?|weeks?|months?))");

    static boolean saysOnce(String cell) {
        return ONCE.matcher(cell).matches();
    }

    /** Whether a heading gives hours for each day, week or month. */
    static boolean isRate(String heading) {
        return heading.matches("(?is).*\\b(hours?|hrs?|duration|runtime)\\b.*")
                && !periodIn(heading).isEmpty();
    }

    /** Such as "per week" for "Hours/week"; "" if the heading names no period. */
    private static String periodIn(String heading) {
        Matcher per = PER.matcher(heading);
        Matcher often = HOW_OFTEN.matcher(heading);
        return per.find() ? "per " + per.group(1).toLowerCase(Locale.ROOT) : often.find() ? often.group() : "";
    }

    static RowRepeats of(RowReading row, RowWidth width) {
        RowCells cells = row.cells();
        Optional<RowRepeats> inALength = cells.table().extra().rates().stream()
                .filter(column -> !cells.countsNothing(column))
                .findFirst()
                .flatMap(column -> inARateColumn(row, width, column))
                .or(() -> row.lengthField().flatMap(field -> inALength(row, field)));
        int column = cells.columnOf(RequestField.FREQUENCY);
        String words = cells.table().extra().rates().contains(column) ? "" : inItsColumn(cells);
        if (inALength.isPresent() && saysOnce(words)) {
            throw new Refusal(
                    RequestField.FREQUENCY,
                    "It says both " + Words.quoted(words) + " and " + Words.quoted(inALength.get().words) + ".");
        }
        if (inALength.isPresent() && !words.isEmpty()) {
            return inALength.get().narrowedTo(words, column).withItsSpanApart();
        }
        return inALength
                .orElseGet(() -> new RowRepeats(row, saysOnce(words) ? "" : words, column, null, false))
                .withItsSpanApart();
    }

    /** A number under "Runs per week" is put into words. A mere yes leaves it to the name or the notes. */
    private static String inItsColumn(RowCells cells) {
        String text = cells.required(RequestField.FREQUENCY, cell -> cell).orElse("");
        String period = periodIn(cells.heading(RequestField.FREQUENCY));
        if (!cells.isTyped(RequestField.FREQUENCY) && text.matches("(1?\\d|2[0-3])(\\.\\d+)? h")) {
            // A workbook's time of day is read as the hours since midnight.
            LocalTime at = LocalTime.MIDNIGHT.plusMinutes(Math.round(60 * Double.parseDouble(text.replace(" h", ""))));
            cells.assume(
                    RequestField.FREQUENCY, "The workbook holds a time here, which is taken as daily at " + at + ".");
            return at.toString();
        }
        if (text.matches("\\d+") && !period.isEmpty()) {
            return (text.equals("1") ? "once " : text + " times ") + period;
        }
        return RowLength.saysThroughout(text) || (SheetWords.isYes(text) && !saysOnce(text)) ? "" : text;
    }

    /** Any other length in the row says for how long it goes on. Empty for 24 hours a day, which is no series. */
    private static Optional<RowRepeats> inARateColumn(RowReading row, RowWidth width, int column) {
        RowCells cells = row.cells();
        String heading = cells.table().heading(column);
        String period = periodIn(heading);
        String figure = cells.row().cell(column);
        boolean isWork = Unit.in(Headings.plain(heading)).filter(Unit::isWork).isPresent();
        if (!isWork && (figure + " " + period).matches("(?i)24 ?h? (per d(ay)?|daily)|168 ?h? (per w(ee)?k|weekly)")) {
            return Optional.empty();
        }
        RowCells each = cells;
        Duration span = null;
        for (RequestField field : RequestField.LENGTHS) {
            if (row.givesAFigure(field) && cells.columnOf(field) != column) {
                if (field == RequestField.GPU_HOURS && !isWork) {
                    continue;
                }
                span = spanIn(row, width, field, heading);
            }
            each = each.restating(field, cells.columnOf(field), "");
        }
        each = isWork
                ? each.restating(RequestField.GPU_HOURS, column, figure)
                : each.restating(RequestField.HOURS, column, figure.matches("[~\\d.,]+") ? figure + " h" : figure);
        return Optional.of(new RowRepeats(row.with(each), period, column, span, true));
    }

    private static Duration spanIn(RowReading row, RowWidth width, RequestField field, String rateHeading) {
        RowCells cells = row.cells();
        if (Unit.in(cells.text(field))
                .or(() -> cells.unit(field))
                .filter(Set.of(Unit.DAYS, Unit.WEEKS, Unit.MONTHS)::contains)
                .isEmpty()) {
            throw new Refusal(
                    field,
                    "Beside " + Words.quoted(rateHeading)
                            + ", give the days or weeks for which it goes on, or nothing.");
        }
        BigDecimal hours = new RowLength(cells, row.numbers(), width.hardware(), 1)
                .read(field)
                .orElseThrow()
                .planned();
        return Hours.toDuration(requireNonNull(Require.hours("hours", hours)));
    }

    private static Optional<RowRepeats> inALength(RowReading row, RequestField field) {
        String text = row.cells().text(field);
        Matcher often = HOW_OFTEN.matcher(text);
        Matcher per = PER.matcher(text);
        // "Half a day" and "about a week" are lengths, so a figure must come before "a day".
        int start = often.find() ? often.start() : per.find() && text.matches("[~≈]?\\d.*") ? per.start() : -1;
        if (start < 0 || text.length() > Limits.NAME_LENGTH) {
            return Optional.empty();
        }
        String length = text.substring(0, start).replaceFirst("(?i)( on)?[\\s,;(-]*$", "");
        String words = text.substring(start).replaceFirst("^/ ?", "per ").replaceFirst("\\)$", "");
        Matcher last = LENGTH_LAST.matcher(words);
        boolean comesLast = length.isEmpty() && last.matches();
        return Optional.of(new RowRepeats(
                row.with(field, comesLast ? last.group(2) : length),
                comesLast ? last.group(1) : words,
                row.cells().columnOf(field),
                null,
                true));
    }

    /** "8 h a day" beside "weekdays" is 8 hours on each weekday, but "20 h a week" is not 20 hours on each. */
    private RowRepeats narrowedTo(String frequency, int frequencyColumn) {
        RepeatRule rate = read(words).rule();
        RepeatRule stated = read(frequency).rule();
        if (!rate.equals(RepeatRule.everyDays(1))
                && !(rate.unit().equals(stated.unit())
                        && rate.interval() == stated.interval()
                        && stated.weekdays().size() < 2)) {
            throw refusal("It says both " + Words.quoted(words) + " and " + Words.quoted(frequency)
                    + ". Give the length of one run.");
        }
        return new RowRepeats(row, frequency, frequencyColumn, span, true);
    }

    private RowRepeats withItsSpanApart() {
        Matcher parts = SPAN.matcher(words);
        return words.length() > Limits.NAME_LENGTH || !parts.matches()
                ? this
                : new RowRepeats(
                        row,
                        parts.group(1),
                        column,
                        Hours.toDuration(row.numbers().hours(parts.group(2), true, 1, 1)),
                        isRate);
    }

    boolean isStated() {
        return !words.isEmpty();
    }

    /** Throws if the workload's dates hold no turn. {@code longest} is the hours that one run may take, or null. */
    Recurrence recurrence(Window dates, @Nullable BigDecimal longest) {
        TypedFrequency typed = read(RowHints.withDaysAndTimes(row, words));
        Workload known = row.known();
        Recurrence before = known == null ? null : known.repeats();
        ZoneId zone = row.plan().timeZone();
        RepeatRule rule = typed.rule();
        if (rule.unit().equals("month")
                && !typed.namesItsDays()
                && LocalDate.ofInstant(dates.start(), zone).getDayOfMonth() > Month.FEBRUARY.minLength()
                && (before == null || !before.days().equals(rule))) {
            // Counted from 31 January, a monthly rule would skip February.
            rule = rule.with("BYMONTHDAY", "-1");
        }
        LocalTime at = requireNonNullElse(typed.at(), before == null ? typed.usualStart() : before.at());
        rule = forItsSpan(new Recurrence(rule.rrule(), at, null), dates);
        boolean sameDays = before != null && before.days().equals(rule);
        BigDecimal within = typed.withinHours() != null || typed.untilTheNext()
                ? typed.withinHours()
                : before != null && sameDays
                        ? before.withinHours()
                        : typed.namesItsDays() && longest != null ? inWholeDays(longest) : null;
        Recurrence repeats = new Recurrence(before != null && sameDays ? before.rule() : rule.rrule(), at, within);
        if (!repeats.equals(before) && repeats.occurrencesIn(dates, zone).isEmpty()) {
            throw refusal("It would run " + repeats.text() + ", which is never between its dates.");
        }
        return repeats;
    }

    /** A job for Mondays is due on the Monday, where a weekly one has the whole week. */
    private static BigDecimal inWholeDays(BigDecimal hours) {
        BigDecimal day = BigDecimal.valueOf(24);
        return hours.divide(day, 0, RoundingMode.UP).multiply(day);
    }

    private RepeatRule forItsSpan(Recurrence repeats, Window dates) {
        if (span == null) {
            return repeats.days();
        }
        if (span.compareTo(dates.length()) > 0) {
            row.cells().assume(column, "It stops at its deadline, after " + Hours.inDays(dates.length()) + ".");
            return repeats.days();
        }
        int turns = repeats.occurrencesIn(
                        Window.of(dates.start(), span), row.plan().timeZone())
                .size();
        return repeats.days().with("COUNT", Integer.toString(Math.max(1, turns)));
    }

    private TypedFrequency read(String text) {
        try {
            return TypedFrequency.read(text, row.plan().timeZone());
        } catch (InvalidValueException unreadable) {
            throw refusal(unreadable.reason());
        }
    }

    Refusal refusal(String reason) {
        return new Refusal(RequestField.FREQUENCY, reason).in(column);
    }
}
