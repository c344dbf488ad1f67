package gpuplan.model.time;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads dates as people type them, but only in forms that cannot be read two ways. */
public final class TypedDates {
    private static final List<DateTimeFormatter> FORMS = Stream.of(
                    "uuuu M d", "d MMM uuuu", "d MMMM uuuu", "MMM d uuuu", "MMMM d uuuu", "d MMM uu")
            .map(pattern -> new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    .toFormatter(Locale.US)
                    .withResolverStyle(ResolverStyle.STRICT))
            .toList();
    private static final Pattern TIME_OF_DAY = Pattern.compile("[T ]\\d{1,2}:\\d{2}.*$");
    private static final Pattern SEPARATORS = Pattern.compile("[-/., ]+");

    private TypedDates() {}

    /** Such as {@code 2027-02-01}, {@code 1 Feb 2027} or {@code February 1, 2027}. Any time of day is ignored. */
    public static Optional<LocalDate> parse(String text) {
        String words = SEPARATORS
                .matcher(TIME_OF_DAY.matcher(text.strip()).replaceFirst(""))
                .replaceAll(" ");
        return FORMS.stream().flatMap(form -> parse(words, form).stream()).findFirst();
    }

    /** A day and a month's name, such as {@code 10 Feb}, in the year that puts it nearest to {@code anchor}. */
    public static Optional<LocalDate> parseNear(String text, LocalDate anchor) {
        return IntStream.rangeClosed(anchor.getYear() - 1, anchor.getYear() + 1)
                .mapToObj(year -> parse(text + " " + year))
                .flatMap(Optional::stream)
                .min(Comparator.comparingLong(date -> Math.abs(ChronoUnit.DAYS.between(anchor, date))));
    }

    private static Optional<LocalDate> parse(String words, DateTimeFormatter form) {
        try {
            return Optional.of(LocalDate.parse(words, form));
        } catch (DateTimeParseException notThisForm) {
            return Optional.empty();
        }
    }
}
