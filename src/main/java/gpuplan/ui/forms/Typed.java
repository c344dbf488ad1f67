package gpuplan.ui.forms;

import gpuplan.model.text.Words;
import gpuplan.model.time.Moment;
import gpuplan.model.typed.TypedDates;
import gpuplan.model.typed.TypedNumbers;
import gpuplan.model.typed.TypedTime;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads what the user typed into a field, or says what was expected. */
public final class Typed {
    private static final Pattern UNITS = Pattern.compile("\\$? ?(\\$|usd|%|gb|h|hours?|gpus?)?");

    private Typed() {}

    /** Such as {@code 1,200.50}, {@code $40}, {@code 2M} or {@code 1.5T}; empty for no text. */
    public static Optional<BigDecimal> number(String typed) {
        return number(typed, "Write it like 1,200.50.");
    }

    private static Optional<BigDecimal> number(String typed, String example) {
        return typed.isBlank()
                ? Optional.empty()
                : Optional.of(TypedNumbers.ALONE
                        .read(typed)
                        .filter(quantity -> UNITS.matcher(quantity.unit()).matches())
                        .orElseThrow(() -> refusal(Words.quoted(typed) + " is not a number. " + example))
                        .number());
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

    /** A percentage from 0 to 100, as a share from 0 to 1. */
    public static BigDecimal share(BigDecimal percent) {
        return Require.between("", percent, BigDecimal.ZERO, BigDecimal.valueOf(100))
                .movePointLeft(2);
    }

    public static int count(String typed) {
        return whole(required(number(typed, "Write a whole one, like 8.")));
    }

    /** One typed without its year is the nearest to {@code near}; empty for no text. */
    public static Optional<LocalDate> date(String typed, Optional<LocalDate> near) {
        if (typed.isBlank()) {
            return Optional.empty();
        }
        LocalDate date = TypedDates.learntFrom(Stream.of(typed))
                .near(near.orElse(null))
                .read(typed)
                .orElseThrow(
                        () -> refusal(Words.quoted(typed) + " is not a date. Write it like 1 Feb 2027 or 2027-02-01."));
        Require.time("", Moment.of(date));
        return Optional.of(date);
    }

    public static LocalTime time(String typed) {
        return TypedTime.read(typed)
                .filter(time -> time.getSecond() == 0)
                .orElseThrow(
                        () -> refusal(Words.quoted(typed) + " is not a time of day. Write it like 14:30 or 2:30pm."));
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
