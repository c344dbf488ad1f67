package gpuplan.ui.kit.form;

import gpuplan.model.plan.InvalidValueException;
import gpuplan.model.plan.Require;
import gpuplan.model.text.Words;
import gpuplan.model.time.Moment;
import gpuplan.model.time.TypedDates;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what the user typed into a field, or says what was expected. */
public final class Typed {
    private static final Pattern NUMBER = Pattern.compile("(-?(?:\\d{1,3}(?:,\\d{3})+|\\d*)(?:\\.\\d*)?)([kKMBT]?)");
    private static final Pattern UNITS = Pattern.compile("[$%\\s]|(?i:usd|gb|h|hours?|gpus?)$");
    private static final Pattern TIME = Pattern.compile("([01]?\\d|2[0-3])(?:[:.]([0-5]\\d))?");

    private Typed() {}

    /** Such as {@code 1,200.50}, {@code $40}, {@code 2M} or {@code 1.5T}; empty for no text. */
    public static Optional<BigDecimal> number(String typed) {
        if (typed.isBlank()) {
            return Optional.empty();
        }
        Matcher number = NUMBER.matcher(UNITS.matcher(typed.strip()).replaceAll(""));
        if (!number.matches()
                || number.group(1).chars().noneMatch(Character::isDigit)
                || number.group(1).startsWith("0,")
                || typed.length() > 60) {
            throw refusal(Words.quoted(typed) + " is not a number. Write it like 1,200.50.");
        }
        int zeros = number.group(2).isEmpty()
                ? 0
                : 3 * ("KMBT".indexOf(number.group(2).toUpperCase(Locale.ROOT)) + 1);
        return Optional.of(new BigDecimal(number.group(1).replace(",", "")).movePointRight(zeros));
    }

    public static int whole(BigDecimal number) {
        try {
            return number.intValueExact();
        } catch (ArithmeticException notAnInt) {
            throw refusal(
                    number.stripTrailingZeros().scale() > 0
                            ? "This must be a whole number."
                            : "This number is far too large.");
        }
    }

    static int count(String typed) {
        if (!typed.isBlank()
                && !NUMBER.matcher(UNITS.matcher(typed.strip()).replaceAll("")).matches()) {
            throw refusal(Words.quoted(typed) + " is not a number. Write a whole one, like 8.");
        }
        return whole(required(number(typed)));
    }

    static Optional<LocalDate> date(String typed, Optional<LocalDate> near) {
        if (typed.isBlank()) {
            return Optional.empty();
        }
        LocalDate date = TypedDates.parse(typed)
                .or(() -> near.flatMap(anchor -> TypedDates.parseNear(typed, anchor)))
                .orElseThrow(
                        () -> refusal(Words.quoted(typed) + " is not a date. Write it like 1 Feb 2027 or 2027-02-01."));
        Require.time("", Moment.of(date));
        return Optional.of(date);
    }

    public static LocalTime time(String typed) {
        Matcher time = TIME.matcher(typed.strip());
        if (!time.matches()) {
            throw refusal(Words.quoted(typed) + " is not a time of day. Write it like 14:30.");
        }
        return LocalTime.of(
                Integer.parseInt(time.group(1)), time.group(2) == null ? 0 : Integer.parseInt(time.group(2)));
    }

    /** Names separated by commas. */
    public static List<String> names(String typed) {
        return Arrays.stream(typed.split("[,;]", -1))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    public static <T> T required(Optional<T> value) {
        return value.orElseThrow(() -> refusal("This cannot be empty."));
    }

    public static InvalidValueException refusal(String cause) {
        return new InvalidValueException("", cause);
    }
}
