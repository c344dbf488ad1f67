package gpuplan.formats.sheets;

import static java.util.Objects.requireNonNull;

import gpuplan.model.text.Words;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Require;
import java.time.LocalDate;
import java.time.Month;
import java.time.Period;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dates the columns of a sheet that has months, weeks or days across the top. */
public final class SheetPeriods {
    private static final Pattern COUNTED = Pattern.compile("(?i)(m|month|w|wk|week) ?(\\d{1,2})");
    private static final Pattern WITH_A_SHORT_YEAR = Pattern.compile("(\\p{L}{3,9})[ '’-]*(\\d\\d)");
    private static final Pattern IN_NUMBERS = Pattern.compile("(\\d{1,2})([/.])(\\d{1,2})[/.](\\d{2,4})");

    /** Whole days, the last included. */
    public record Days(LocalDate first, LocalDate last) {}

    /** {@code index} counts the sheet's columns from 0. */
    public record Column(int index, LocalDate first, LocalDate last) {}

    private SheetPeriods() {}

    /**
     * The columns in order of time, without one that sums others, as "Q1" does beside "Jan".
     *
     * @param headings by column
     * @param reader gives the days that a heading such as "Feb 2027", "W6" or "4 Jan" names
     * @param period the plan's, from whose start "Month 1" counts
     * @throws InvalidValueException if the columns leave a gap or overlap
     */
    public static List<Column> of(
            Map<Integer, String> headings, Function<String, Days> reader, Window period, ZoneId zone) {
        boolean hasMonths = !headings.values().stream().allMatch(SheetPeriods::isAQuarter);
        List<Integer> indexes = Lists.without(
                List.copyOf(headings.keySet()), index -> hasMonths && isAQuarter(requireNonNull(headings.get(index))));
        List<String> texts = plain(indexes.stream().map(headings::get).toList());
        LocalDate start = LocalDate.ofInstant(period.start(), zone);
        List<Column> columns = new ArrayList<>();
        for (int each = 0; each < texts.size(); each++) {
            String text = texts.get(each);
            Days days = counted(text, texts.get(0), start).orElseGet(() -> reader.apply(text));
            columns.add(new Column(indexes.get(each), days.first(), days.last()));
        }
        if (texts.stream().noneMatch(text -> text.matches(".*(\\d{4}|['’]).*"))) {
            putInOrderOfYears(columns, start);
        }
        columns.sort(Comparator.comparing(Column::first));
        List<Column> spans = untilTheNext(columns);
        for (int each = 1; each < spans.size(); each++) {
            Require.that(
                    spans.get(each - 1)
                            .last()
                            .plusDays(1)
                            .equals(spans.get(each).first()),
                    "",
                    "The column "
                            + Words.quoted(
                                    requireNonNull(headings.get(spans.get(each).index())))
                            + " does not follow on from "
                            + Words.quoted(requireNonNull(
                                    headings.get(spans.get(each - 1).index())))
                            + ". Give each month or week one column.");
        }
        return spans;
    }

    private static boolean isAQuarter(String text) {
        return text.matches("(?i)q ?\\d.*");
    }

    /** "Jan 27, Feb 27" are months of 2027, since no month comes twice, and "1/2/2027, 1/3/2027" are firsts of months. */
    private static List<String> plain(List<String> headings) {
        List<String> texts = headings.stream()
                .map(heading -> heading.replaceFirst("(?i) \\(?gpu.*|T00:00$", "")
                        .replaceFirst("^(\\d{1,2})/(\\d{4})$", "$2-$1")
                        .replaceFirst("^(\\d{4})-(\\d)$", "$1-0$2"))
                .toList();
        List<MatchResult> months = matches(WITH_A_SHORT_YEAR, texts);
        IntSummaryStatistics years = months.stream()
                .mapToInt(month -> Integer.parseInt(month.group(2)))
                .summaryStatistics();
        boolean shortYears = years.getMin() > 20
                && years.getMax() - years.getMin() <= 1
                && months.stream().noneMatch(month -> month.group(1).matches("(?i)week|month"));
        List<MatchResult> dates = matches(IN_NUMBERS, texts);
        boolean dayFirst = dates.stream().allMatch(date -> Integer.parseInt(date.group(1)) == 1);
        boolean firsts = dayFirst || dates.stream().allMatch(date -> Integer.parseInt(date.group(3)) == 1);
        return texts.stream()
                .map(text -> shortYears && WITH_A_SHORT_YEAR.matcher(text).matches()
                        ? WITH_A_SHORT_YEAR.matcher(text).replaceFirst("$1 20$2")
                        : text)
                .map(text -> firsts
                        ? IN_NUMBERS
                                .matcher(text)
                                .replaceFirst(date -> (date.group(4).length() == 2 ? "20" : "")
                                        + date.group(4)
                                        + "-%02d".formatted(Integer.parseInt(date.group(dayFirst ? 3 : 1))))
                        : text)
                .toList();
    }

    private static List<MatchResult> matches(Pattern pattern, List<String> texts) {
        return texts.stream()
                .map(pattern::matcher)
                .filter(Matcher::matches)
                .map(Matcher::toMatchResult)
                .toList();
    }

    /** "Month 2" counts from the plan's start. So do weeks from "Week 1" in a plan that starts after January. */
    private static Optional<Days> counted(String text, String firstHeading, LocalDate start) {
        Matcher counted = COUNTED.matcher(text);
        if (!counted.matches()) {
            return Optional.empty();
        }
        boolean inMonths = counted.group(1).matches("(?i)m.*");
        int before = Integer.parseInt(counted.group(2)) - 1;
        ChronoUnit unit = inMonths ? ChronoUnit.MONTHS : ChronoUnit.WEEKS;
        return inMonths || (firstHeading.matches("\\D+0?1") && start.getMonth() != Month.JANUARY)
                ? Optional.of(new Days(
                        start.plus(before, unit), start.plus(before + 1L, unit).minusDays(1)))
                : Optional.empty();
    }

    /** With no years, the columns run on from the one nearest to the plan's start: "Jan" to "Dec" are all one year's. */
    private static void putInOrderOfYears(List<Column> columns, LocalDate start) {
        int anchor = columns.indexOf(Collections.min(
                columns, Comparator.comparingLong(column -> Math.abs(ChronoUnit.DAYS.between(start, column.first())))));
        for (int each = anchor + 1; each < columns.size(); each++) {
            if (columns.get(each).first().isBefore(columns.get(each - 1).first().minusMonths(6))) {
                columns.set(each, shifted(columns.get(each), 1));
            }
        }
        for (int each = anchor - 1; each >= 0; each--) {
            if (columns.get(each).first().isAfter(columns.get(each + 1).first().plusMonths(6))) {
                columns.set(each, shifted(columns.get(each), -1));
            }
        }
    }

    private static Column shifted(Column column, int years) {
        LocalDate first = column.first().plusYears(years);
        LocalDate after = column.last().plusDays(1).plusYears(years);
        return new Column(column.index(), first, after.minusDays(1));
    }

    /** A column that is headed by one day lasts until the next. The last is as long as the one before it. */
    private static List<Column> untilTheNext(List<Column> columns) {
        List<Column> spans = new ArrayList<>();
        for (int each = 0; each < columns.size(); each++) {
            Column column = columns.get(each);
            LocalDate next = each + 1 < columns.size()
                    ? columns.get(each + 1).first()
                    : column.first()
                            .plus(Period.between(
                                    columns.get(Math.max(0, each - 1)).first(), column.first()));
            boolean isOneDay = column.first().equals(column.last()) && next.isAfter(column.first());
            spans.add(isOneDay ? new Column(column.index(), column.first(), next.minusDays(1)) : column);
        }
        return spans;
    }
}
