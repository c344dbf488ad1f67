package gpuplan.app.fit;

import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.typed.TypedDates;
import gpuplan.model.validation.InvalidValueException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.TemporalAdjusters;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Dates that count from today or from another day, such as "next week" and "before March". A message has them, where a
 * sheet does not.
 */
final class RelativeDays {

    static final String WEEKDAY =
            "(?:mon(?:day)?|tue(?:s|sday)?|wed(?:nesday)?|thu(?:rs|rsday)?|fri(?:day)?|sat(?:urday)?|sun(?:day)?)";
    static final String DAYS = "(?:today|tomorrow|(?:this |next )?" + WEEKDAY + ")";
    static final String AT_ONCE = "(?:asap|right now|now|immediately)";
    static final String SPANS = "(?:this|next) (?:week|month)";

    private static final Pattern BEYOND = Pattern.compile("(?i)(?:before|after) (.+)");
    private static final Pattern CLOCK = Pattern.compile("(?i)\\d(?::\\d\\d| ?[ap]m)");

    private RelativeDays() {}

    /**
     * The cell for a start or a deadline. "Before Friday" is due on Thursday, and "after February" starts on 1 March.
     *
     * @param near a date with no year is the one nearest to this day
     * @return empty if a sheet reads the text as it is
     */
    static Optional<String> asACell(String typed, boolean isEnd, LocalDate today, LocalDate near) {
        Matcher beyond = BEYOND.matcher(typed);
        if (!beyond.matches()) {
            return read(typed, isEnd, today).map(Dates::full);
        }
        String text = beyond.group(1);
        if (CLOCK.matcher(text).find()) {
            return Optional.of(text);
        }
        TypedDates dates = TypedDates.learntFrom(Stream.of(text)).near(near);
        LocalDate day = read(text, !isEnd, today)
                .or(() -> text.matches("(?i)[a-z]+(?: 20\\d\\d)?")
                        ? dates.read("1 " + text)
                                .map(first -> isEnd ? first : first.with(TemporalAdjusters.lastDayOfMonth()))
                        : dates.read(text))
                .orElseThrow(
                        () -> new InvalidValueException(Words.quoted(typed) + " names no one day. Give its date."));
        return Optional.of(Dates.full(day.plusDays(isEnd ? -1 : 1)));
    }

    /**
     * Empty if the text does not count from today. A week or a month gives its last day as an end, and otherwise its
     * first day that has not passed.
     */
    static Optional<LocalDate> read(String typed, boolean isEnd, LocalDate today) {
        String text = typed.toLowerCase(Locale.ROOT).strip();
        String span = text.replaceFirst("^(the )?end of (the )?", "").replaceFirst("^(week|month)$", "this $1");
        if (span.matches(SPANS)) {
            int ahead = span.startsWith("next") ? 1 : 0;
            boolean week = span.endsWith("week");
            LocalDate first = week
                    ? today.with(DayOfWeek.MONDAY).plusWeeks(ahead)
                    : today.withDayOfMonth(1).plusMonths(ahead);
            LocalDate last = week ? first.plusDays(6) : first.with(TemporalAdjusters.lastDayOfMonth());
            return Optional.of(isEnd || text.contains("end of") ? last : ahead == 0 ? today : first);
        }
        if (text.matches(AT_ONCE)) {
            return Optional.of(today);
        }
        if (!text.matches(DAYS)) {
            return Optional.empty();
        }
        if (text.startsWith("next")) {
            throw new InvalidValueException(Words.quoted(typed) + " could be in this week or the next. Give its date.");
        }
        String day = text.replaceFirst("^this ", "").toUpperCase(Locale.ROOT);
        return Optional.of(Arrays.stream(DayOfWeek.values())
                .filter(each -> each.name().startsWith(day))
                .findFirst()
                .map(each -> today.with(TemporalAdjusters.nextOrSame(each)))
                .orElse(text.equals("today") ? today : today.plusDays(1)));
    }
}
