package gpuplan.app.fit;

import gpuplan.model.text.Words;
import gpuplan.model.validation.InvalidValueException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.TemporalAdjusters;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Dates that count from today, such as "tomorrow" and "next week". A message has them, where a sheet does not. */
final class RelativeDays {

    static final String WEEKDAY =
            "(?:mon(?:day)?|tue(?:s|sday)?|wed(?:nesday)?|thu(?:rs|rsday)?|fri(?:day)?|sat(?:urday)?|sun(?:day)?)";
    static final String DAYS = "(?:today|tomorrow|(?:this |next )?" + WEEKDAY + ")";
    static final String SPANS = "(?:this|next) (?:week|month)";

    private RelativeDays() {}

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
