package gpuplan.exchange.requests;

import gpuplan.model.plan.InvalidValueException;
import gpuplan.model.text.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers and lengths of time. Whether a comma is decimal is learnt from the whole sheet, and never guessed where it matters. */
final class SheetNumbers {
    private static final Pattern FIGURE = Pattern.compile("\\d[\\d.,]*");
    private static final Pattern AMOUNT = Pattern.compile(
            "(?:~|≈|about |ca\\. ?|\\+)?\\s*([\\d.,]*\\d(?:[ '’]\\d{3})*(?:[.,]\\d+)?(?:e[+-]?\\d{1,2})?)\\s*(k\\b)?\\s*(.*)");
    private static final Pattern COULD_BE_GROUPED = Pattern.compile("[1-9]\\d{0,2}([.,])\\d{3}");
    private static final Pattern GROUPED =
            Pattern.compile("[1-9]\\d{0,2}([.,])\\d{3}(?:\\1\\d{3})*(?:(?!\\1)[.,]\\d+)?");
    private static final Pattern ELAPSED = Pattern.compile("(\\d{1,6}):([0-5]\\d)(?::00)?");
    private static final Pattern TWO_LENGTHS = Pattern.compile("(\\d+ ?\\p{L}+),? (\\d+ ?\\p{L}+)");
    private static final Map<String, Integer> MINUTES_IN = Map.of(
            "h|hrs?|hours?|std",
            60,
            "d|days?",
            1440,
            "w|wks?|weeks?",
            10_080,
            "mo|months?",
            43_800,
            "mins?|minutes?",
            1);
    private static final int LONGEST = 60;

    private final boolean decimalCommas;
    private final boolean decimalPoints;
    private final char separator;

    /** A number and the words after it. */
    record Quantity(BigDecimal number, String unit) {}

    /** {@code cells} are those of the columns that hold numbers. */
    SheetNumbers(List<String> cells, char separator) {
        List<String> telling = cells.stream()
                .flatMap(cell -> FIGURE.matcher(cell).results())
                .map(MatchResult::group)
                .filter(figure -> !COULD_BE_GROUPED.matcher(figure).matches())
                .toList();
        this.decimalCommas = telling.stream().anyMatch(figure -> figure.matches("[\\d.]+,\\d+"));
        this.decimalPoints = telling.stream().anyMatch(figure -> figure.matches("[\\d,]+\\.\\d+"));
        this.separator = separator;
    }

    /** {@code typed} is false for a cell that a workbook holds as a number. */
    Quantity quantity(String cell, boolean typed) {
        Matcher amount = AMOUNT.matcher(cell.length() > LONGEST ? "" : cell.toLowerCase(Locale.ROOT));
        String digits = amount.matches() ? amount.group(1).replaceAll("[ '’]", "") : "";
        String plain = typed ? plain(digits) : digits;
        if (!plain.matches("\\d*\\.?\\d+(e[+-]?\\d+)?")) {
            throw new InvalidValueException("", "Expected a number, but found " + Words.quoted(cell) + ".");
        }
        return new Quantity(
                new BigDecimal(plain).movePointRight(amount.group(2) == null ? 0 : 3),
                amount.group(3).replaceAll("\\.$", ""));
    }

    private String plain(String digits) {
        Matcher doubtful = COULD_BE_GROUPED.matcher(digits);
        if (doubtful.matches()) {
            boolean comma = doubtful.group(1).equals(",");
            // Commas between the cells go with decimal points. Pasted or in a workbook, 1.800 may be a German's 1,800.
            boolean unknown = decimalCommas == decimalPoints
                    && (decimalCommas || separator == ';' || (!comma && separator != ','));
            if (unknown || (comma && decimalCommas)) {
                throw new InvalidValueException(
                        "",
                        "The mark in " + Words.quoted(digits)
                                + " could part thousands or decimals. Write it without one, or with other than three decimals.");
            }
            return comma || decimalCommas ? digits.replace(doubtful.group(1), "") : digits;
        }
        Matcher grouped = GROUPED.matcher(digits);
        return (grouped.matches() ? digits.replace(grouped.group(1), "") : digits).replace(',', '.');
    }

    /** Clock hours. A bare number counts in {@code bareHours}, and GPU-hours are shared among the GPUs. */
    BigDecimal hours(String cell, boolean typed, int bareHours, int gpus) {
        Matcher elapsed = ELAPSED.matcher(cell);
        Matcher two = TWO_LENGTHS.matcher(cell);
        if (elapsed.matches()) {
            return ratio(
                    BigDecimal.valueOf(60L * Integer.parseInt(elapsed.group(1)) + Integer.parseInt(elapsed.group(2))),
                    60);
        }
        if (two.matches()) {
            return hours(two.group(1), true, bareHours, gpus).add(hours(two.group(2), true, bareHours, gpus));
        }
        Quantity length = quantity(cell, typed);
        if (length.unit().isEmpty()) {
            return length.number().multiply(BigDecimal.valueOf(bareHours));
        }
        if (isGpuHours(length.unit())) {
            return ratio(length.number(), gpus);
        }
        return MINUTES_IN.entrySet().stream()
                .filter(unit -> length.unit().matches(unit.getKey()))
                .findFirst()
                .map(unit -> ratio(length.number().multiply(BigDecimal.valueOf(unit.getValue())), 60))
                .orElseThrow(() -> new InvalidValueException(
                        "", "Expected a length such as 48, 48 h or 2 weeks, but found " + Words.quoted(cell) + "."));
    }

    static boolean isGpuHours(String unit) {
        return unit.matches("gpu[ -]?(h|hrs?|hours?)");
    }

    static BigDecimal ratio(BigDecimal amount, int parts) {
        return amount.divide(BigDecimal.valueOf(parts), 4, RoundingMode.HALF_UP);
    }
}
