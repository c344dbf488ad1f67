package gpuplan.model.typed;

import gpuplan.model.text.Words;
import gpuplan.model.validation.InvalidValueException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one rule for dates in tables, sheets and typed fields, such as {@code 2027-02-01}, {@code Mon 1st Feb 2027}, {@code 14/02/27} and
 * {@code 1 Feb}.
 *
 * <p>In 03/04/2027 either number could be the month. Another date in the table settles it, or the user does; otherwise it is refused. A date
 * written with points has its day first.
 */
public final class TypedDates {
    private static final int LONGEST = 80;
    private static final int MONTHS = 12;
    private static final LocalDate SPREADSHEET_DAY_ZERO = LocalDate.of(1899, 12, 30);
    private static final List<DateTimeFormatter> FORMS = Stream.of(
                    "uuuu M d",
                    "uuuu MMM d",
                    "d MMM uuuu",
                    "d MMMM uuuu",
                    "MMM d uuuu",
                    "MMMM d uuuu",
                    "d MMM uu",
                    "d MMMM uu",
                    "MMM d uu")
            .map(pattern -> new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    .toFormatter(Locale.US)
                    .withResolverStyle(ResolverStyle.STRICT))
            .toList();
    private static final Pattern DECORATION = Pattern.compile(
            "(?i),?[T ]\\d{1,2}:\\d{2}.*$|^(mon|tue|wed|thu|fri|sat|sun)\\p{L}*\\.?,? |(?<=\\d)(st|nd|rd|th)\\b( of)?|(?<=\\bsep)t\\b");
    private static final Pattern SEPARATORS = Pattern.compile("[-/., ]+");
    private static final Pattern EIGHT_DIGITS = Pattern.compile("(20\\d{2})(\\d{2})(\\d{2})");

    /** A date that lost its format, and shows as a spreadsheet's count of days. Five digits from 30,000 are the years from 1982. */
    private static final Pattern SERIAL = Pattern.compile("([3-7]\\d{4})(\\.0+)?");

    /** Such as 03/04/2027 or 3.4.27. With no year, only 3/4 and 3.4. are dates: 3-4 is a range, and 3.4 a number. */
    private static final Pattern NUMERIC = Pattern.compile(
            "(?=\\d+/\\d+$|\\d+\\. ?\\d+\\.$|.*\\d[-/.].*\\d[-/.] ?\\d)(?<first>\\d{1,2})(?<mark>[-/.]) ?(?<second>\\d{1,2})(?:[-/.] ?(?<year>\\d{4}|\\d{2})?)?");

    /** How spreadsheets show a whole month: Feb-27 is February 2027. */
    private static final Pattern MONTH_AND_YEAR = Pattern.compile("(\\p{L}{3,9})-(\\d{2})");

    private final @Nullable DateOrder order;
    private final @Nullable LocalDate near;

    /** The table's cells that are written like Feb-14. */
    private final List<String> monthsOrDays;

    private TypedDates(@Nullable DateOrder order, @Nullable LocalDate near, List<String> monthsOrDays) {
        this.monthsOrDays = monthsOrDays;
        this.order = order;
        this.near = near;
    }

    /** The rule for a table, given the cells that hold its dates. For a field, give its own text. */
    public static TypedDates learntFrom(Stream<String> cells) {
        Set<DateOrder> shown = EnumSet.noneOf(DateOrder.class);
        List<String> days = cells.map(TypedDates::dayIn).distinct().toList();
        days.stream().map(NUMERIC::matcher).filter(Matcher::matches).forEach(date -> {
            if (Integer.parseInt(date.group("second")) > MONTHS) {
                shown.add(DateOrder.MONTH_FIRST);
            } else if (Integer.parseInt(date.group("first")) > MONTHS
                    || date.group("mark").equals(".")) {
                shown.add(DateOrder.DAY_FIRST);
            }
        });
        return new TypedDates(
                shown.size() == 1 ? shown.iterator().next() : null,
                null,
                days.stream().filter(MONTH_AND_YEAR.asMatchPredicate()).toList());
    }

    /** With the order that the user gave, if any, in place of the one that was learnt. */
    public TypedDates told(@Nullable DateOrder told) {
        return told == null ? this : new TypedDates(told, near, monthsOrDays);
    }

    /** A date with no year is then the one nearest to this day. With no day, such a date is not read. */
    public TypedDates near(@Nullable LocalDate day) {
        return new TypedDates(order, day, monthsOrDays);
    }

    /** Whether either of its numbers could be the month. */
    public boolean isAmbiguous(String text) {
        Matcher date = NUMERIC.matcher(dayIn(text));
        if (order != null || !date.matches()) {
            return false;
        }
        int first = Integer.parseInt(date.group("first"));
        int second = Integer.parseInt(date.group("second"));
        return first != second && Math.max(first, second) <= MONTHS;
    }

    /**
     * Empty if the text is not a date. Any time of day is ignored.
     *
     * @throws InvalidValueException if the date could be read two ways
     */
    public Optional<LocalDate> read(String text) {
        if (isAmbiguous(text)) {
            throw new InvalidValueException("In " + Words.quoted(text)
                    + ", either number could be the month. Write it like 1 Feb 2027 or 2027-02-01.");
        }
        String day = dayIn(text);
        Matcher numeric = NUMERIC.matcher(day);
        if (numeric.matches()) {
            return ofNumbers(numeric.group("first"), numeric.group("second"), numeric.group("year"));
        }
        Matcher serial = SERIAL.matcher(day);
        if (serial.matches()) {
            return Optional.of(SPREADSHEET_DAY_ZERO.plusDays(Long.parseLong(serial.group(1))));
        }
        Matcher compact = EIGHT_DIGITS.matcher(day);
        return inFull(compact.matches() ? compact.replaceFirst("$1 $2 $3") : day)
                .or(() -> isWholeMonth(day) ? Optional.empty() : nearest(year -> day + " " + year));
    }

    private Optional<LocalDate> ofNumbers(String first, String second, @Nullable String year) {
        boolean dayFirst = order == null ? Integer.parseInt(first) > MONTHS : order == DateOrder.DAY_FIRST;
        String monthAndDay = dayFirst ? second + " " + first : first + " " + second;
        return year == null
                ? nearest(each -> each + " " + monthAndDay)
                : inFull((year.length() == 2 ? "20" : "") + year + " " + monthAndDay);
    }

    /** Feb-27 is February 2027 if that is the nearest February, and if nothing else in the table, such as Feb-14, shows such cells to be days. */
    public boolean isWholeMonth(String text) {
        return namesTheNearestYear(text) && monthsOrDays.stream().allMatch(this::namesTheNearestYear);
    }

    private boolean namesTheNearestYear(String text) {
        Matcher month = MONTH_AND_YEAR.matcher(text);
        return month.matches()
                && nearest(year -> "15 " + month.group(1) + " " + year)
                        .filter(day -> day.getYear() % 100 == Integer.parseInt(month.group(2)))
                        .isPresent();
    }

    private Optional<LocalDate> nearest(Function<Integer, String> inYear) {
        LocalDate anchor = near;
        return anchor == null
                ? Optional.empty()
                : IntStream.rangeClosed(anchor.getYear() - 1, anchor.getYear() + 1)
                        .mapToObj(year -> inFull(inYear.apply(year)))
                        .flatMap(Optional::stream)
                        .min(Comparator.comparingLong(date -> Math.abs(ChronoUnit.DAYS.between(anchor, date))));
    }

    /** The text without its weekday, its time of day and the ending of "1st". */
    private static String dayIn(String text) {
        return text.length() > LONGEST
                ? ""
                : DECORATION.matcher(FullWidth.narrowed(Words.trimmed(text))).replaceAll("");
    }

    private static Optional<LocalDate> inFull(String text) {
        String words = SEPARATORS.matcher(text).replaceAll(" ").strip();
        return FORMS.stream().flatMap(form -> parse(words, form).stream()).findFirst();
    }

    private static Optional<LocalDate> parse(String words, DateTimeFormatter form) {
        try {
            return Optional.of(LocalDate.parse(words, form));
        } catch (DateTimeParseException notThisForm) {
            return Optional.empty();
        }
    }
}
