package gpuplan.formats.sheets;

import gpuplan.formats.Spelling;
import gpuplan.model.text.Words;
import gpuplan.model.time.Moment;
import gpuplan.model.typed.TypedDates;
import gpuplan.model.validation.InvalidValueException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a sheet's dates by the rule of {@link TypedDates}, with any time of day that they have. */
public final class SheetDates {
    private static final Pattern WITH_TIME = Pattern.compile(
            "([^:]+?),?[T ]([01]?\\d|2[0-4]):([0-5]\\d)(?::[0-5]\\d(?:\\.\\d+)?)? ?([AaPp][Mm])? ?(UTC|GMT|Z)?");

    private SheetDates() {}

    /** Midnight stands for the whole day, as spreadsheets write it. A time is in {@code zone}, unless it says UTC. */
    public static Moment moment(String cell, TypedDates days, ZoneId zone) {
        Optional<Moment> exact = Moment.parse(cell);
        if (exact.isPresent()) {
            return exact.get();
        }
        LocalDate day = days.read(cell)
                .orElseThrow(() -> new InvalidValueException(Spelling.expected("a date such as 2027-02-01", cell)));
        if (!cell.contains(":")) {
            return Moment.of(day);
        }
        Matcher timed = WITH_TIME.matcher(cell);
        if (!timed.matches()) {
            throw new InvalidValueException("The time in " + Words.quoted(cell)
                    + " cannot be read. Write it like 17:00, in the plan's time zone or with UTC.");
        }
        int hour = timed.group(4) == null
                ? Integer.parseInt(timed.group(2))
                : Integer.parseInt(timed.group(2)) % 12 + (timed.group(4).equalsIgnoreCase("pm") ? 12 : 0);
        int minute = Integer.parseInt(timed.group(3));
        return hour == 0 && minute == 0
                ? Moment.of(day)
                : Moment.of(day.atStartOfDay()
                        .plusHours(hour)
                        .plusMinutes(minute)
                        .atZone(timed.group(5) == null ? zone : ZoneOffset.UTC)
                        .toInstant());
    }
}
