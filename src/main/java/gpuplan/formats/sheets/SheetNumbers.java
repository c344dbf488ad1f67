package gpuplan.formats.sheets;

import gpuplan.formats.Spelling;
import gpuplan.model.text.Words;
import gpuplan.model.typed.TypedNumbers;
import gpuplan.model.typed.TypedNumbers.Quantity;
import gpuplan.model.validation.InvalidValueException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a sheet's numbers by the rule of {@link TypedNumbers}, and its lengths of time. */
public final class SheetNumbers {
    /** After a duration, "m" is minutes or months, and not millions. */
    private static final Pattern ENDS_IN_M = Pattern.compile("(?i).*\\d ?m");

    private static final Pattern ELAPSED = Pattern.compile("(\\d{1,6}):([0-5]\\d)(?::00)?");
    private static final Pattern TWO_LENGTHS = Pattern.compile("(\\d+ ?\\p{L}+),? (\\d+ ?\\p{L}+)");

    /** Such as "1 1/2 days". Without the whole number, "1/2 days" could mean one or two. */
    private static final Pattern MIXED_FRACTION = Pattern.compile("(\\d{1,6}) (1/[2-4]|2/3|3/4)( ?\\p{L}+)?");

    private final TypedNumbers rule;
    private final char separator;

    /** {@code cells} are those of the columns that hold numbers. */
    public SheetNumbers(List<String> cells, char separator) {
        this.rule = TypedNumbers.learntFrom(cells.stream(), separator, TypedNumbers.Content.COUNTS);
        this.separator = separator;
    }

    /** Whether semicolons part its cells, as they do where the comma is decimal. */
    public boolean hasSemicolons() {
        return separator == ';';
    }

    /** {@code typed} is false for a cell that a workbook holds as a number, whose point is always decimal. */
    public Quantity quantity(String cell, boolean typed) {
        return (typed ? rule : TypedNumbers.ALONE)
                .read(cell)
                .filter(quantity -> quantity.number().signum() >= 0)
                .orElseThrow(() -> new InvalidValueException(Spelling.expected("a number", cell)));
    }

    /** Clock hours. A bare number counts in {@code bareHours}, and GPU-hours are shared among the GPUs. */
    public BigDecimal hours(String cell, boolean typed, int bareHours, int gpus) {
        Matcher elapsed = ELAPSED.matcher(cell);
        Matcher two = TWO_LENGTHS.matcher(cell);
        if (elapsed.matches()) {
            return ratio(
                    BigDecimal.valueOf(60L * Integer.parseInt(elapsed.group(1)) + Integer.parseInt(elapsed.group(2))),
                    60);
        }
        Matcher mixed = MIXED_FRACTION.matcher(cell);
        if (mixed.matches()) {
            int parts = Integer.parseInt(mixed.group(2).substring(2));
            int count = Integer.parseInt(mixed.group(1)) * parts
                    + Integer.parseInt(mixed.group(2).substring(0, 1));
            return ratio(hours(count + cell.substring(mixed.end(2)), typed, bareHours, gpus), parts);
        }
        if (two.matches()) {
            String smaller = two.group(2) + (ENDS_IN_M.matcher(two.group(2)).matches() ? "in" : "");
            return hours(two.group(1), true, bareHours, gpus).add(hours(smaller, true, bareHours, gpus));
        }
        if (ENDS_IN_M.matcher(cell).matches()) {
            throw new InvalidValueException(
                    "In " + Words.quoted(cell) + ", the m could be minutes or months. Write min or months.");
        }
        Quantity length = quantity(cell, typed);
        if (length.unit().isEmpty()) {
            return length.number().multiply(BigDecimal.valueOf(bareHours));
        }
        if (length.unit().matches("gpu[ -]?(h|hrs?|hours?)")) {
            return ratio(length.number(), gpus);
        }
        return Unit.named(length.unit())
                .filter(unit -> unit.isTime() && !unit.isWork())
                .map(unit -> ratio(length.number().multiply(BigDecimal.valueOf(unit.minutes())), 60))
                .orElseThrow(() ->
                        new InvalidValueException(Spelling.expected("a length such as 48, 48 h or 2 weeks", cell)));
    }

    public static BigDecimal ratio(BigDecimal amount, int parts) {
        return amount.divide(BigDecimal.valueOf(parts), 4, RoundingMode.HALF_UP);
    }
}
