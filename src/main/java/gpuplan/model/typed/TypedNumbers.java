package gpuplan.model.typed;

import static java.util.Objects.requireNonNullElse;

import gpuplan.model.text.Words;
import gpuplan.model.validation.InvalidValueException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one rule for numbers in tables, sheets and typed fields, such as {@code 1,200.50}, {@code 1 200,5}, {@code $40}, {@code ~2}, {@code
 * 6k} and {@code 1.5M}.
 *
 * <p>Only a single comma or point before three digits is in doubt: 1,200 and 1.200 may each be 1200 or 1.2. The other numbers in the
 * table settle it, or else the table's separator. Where neither does, the number is refused.
 */
public final class TypedNumbers {
    /** For a field, which has no other numbers to learn from: 1,200 is 1200, and 1.200 is 1.2. */
    public static final TypedNumbers ALONE = new TypedNumbers(Mark.THOUSANDS, Mark.DECIMAL);

    private static final int LONGEST = 60;
    private static final Pattern QUANTITY = Pattern.compile("""
            (?:[~≈] | about | approx\\.? | around | ca\\.?)? \\s*
            (?<sign>[-+−])? \\s* (?<dollars>(?:us)?\\$ | usd)? \\s*
            (?<digits>[.,]?\\d[\\d.,]* (?:[\\s'’]\\d{3}(?!\\d))* (?:[.,]\\d+)?)
            (?<exponent>e[-+]?\\d{1,3})? \\s*
            (?:(?<scale>k|thousand|m|mn|mio|million|b|bn|billion|t|trillion) (?![\\p{L}\\d]) \\.?)? \\s*
            (?<unit>.*?) \\.?""", Pattern.COMMENTS);
    private static final Map<Character, Integer> ZEROS_BY_INITIAL = Map.of('k', 3, 'm', 6, 'b', 9, 't', 12);
    private static final Pattern GAPS = Pattern.compile("[\\s'’]");
    private static final Pattern FIGURE = Pattern.compile("\\d[\\d.,]*\\d");
    private static final Pattern IN_DOUBT = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern WITH_DECIMAL_POINT =
            Pattern.compile("(?:\\d*|[1-9]\\d{0,2}(?:,\\d{2,3}){0,15},\\d{3})(?:\\.\\d*)?");
    private static final Pattern WITH_DECIMAL_COMMA =
            Pattern.compile("(?:\\d*|[1-9]\\d{0,2}(?:\\.\\d{3}){1,15})(?:,\\d+)?");

    /** What a single comma or point before three digits means. */
    private enum Mark {
        THOUSANDS,
        DECIMAL,
        UNKNOWN
    }

    /** Whether a table's numbers often have three decimals, as prices do and counts and durations do not. */
    public enum Content {
        COUNTS,
        PRICES
    }

    /** A number and the words after it, in lower case. A dollar sign or "USD" before the number gives a unit that begins with "$". */
    public record Quantity(BigDecimal number, String unit) {}

    private final Mark comma;
    private final Mark point;

    private TypedNumbers(Mark comma, Mark point) {
        this.comma = comma;
        this.point = point;
    }

    /** The rule for a table, given the cells that hold its numbers and the character between its cells. */
    public static TypedNumbers learntFrom(Stream<String> cells, char separator, Content content) {
        List<String> telling = cells.filter(cell -> cell.length() <= LONGEST)
                .flatMap(cell -> FIGURE.matcher(FullWidth.narrowed(cell)).results())
                .map(MatchResult::group)
                .filter(figure -> (figure.contains(",") || figure.contains("."))
                        && !IN_DOUBT.matcher(figure).matches())
                .toList();
        boolean decimalPoints = telling.stream().anyMatch(WITH_DECIMAL_POINT.asMatchPredicate());
        boolean decimalCommas = telling.stream().anyMatch(WITH_DECIMAL_COMMA.asMatchPredicate());
        if (decimalPoints) {
            return decimalCommas ? new TypedNumbers(Mark.UNKNOWN, Mark.UNKNOWN) : ALONE;
        }
        if (decimalCommas) {
            // A price of 47.757, or 1,200 hours, is more likely to have been typed the English way than to follow the
            // rest.
            return content == Content.PRICES
                    ? new TypedNumbers(Mark.DECIMAL, Mark.UNKNOWN)
                    : new TypedNumbers(Mark.UNKNOWN, Mark.THOUSANDS);
        }
        // Spreadsheets save with semicolons where the comma is decimal, and with commas where the point is.
        return new TypedNumbers(
                separator == ';' ? Mark.UNKNOWN : Mark.THOUSANDS,
                separator == ',' || content == Content.PRICES ? Mark.DECIMAL : Mark.UNKNOWN);
    }

    /**
     * Empty if the text does not begin with a number.
     *
     * @throws InvalidValueException if the number could be read two ways
     */
    public Optional<Quantity> read(String text) {
        Matcher parts = QUANTITY.matcher(
                text.length() > LONGEST
                        ? ""
                        : FullWidth.narrowed(Words.trimmed(text)).toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            return Optional.empty();
        }
        String exponent = requireNonNullElse(parts.group("exponent"), "");
        boolean negative = parts.group("sign") != null && !parts.group("sign").equals("+");
        return plain(GAPS.matcher(parts.group("digits")).replaceAll(""))
                .map(digits -> new BigDecimal((negative ? "-" : "") + digits + exponent)
                        .movePointRight(zerosIn(parts.group("scale"))))
                .map(number -> new Quantity(number, (parts.group("dollars") == null ? "" : "$") + parts.group("unit")));
    }

    private static int zerosIn(@Nullable String scale) {
        return scale == null ? 0 : ZEROS_BY_INITIAL.getOrDefault(scale.equals("thousand") ? 'k' : scale.charAt(0), 0);
    }

    /** The digits with a decimal point and no thousands separators. */
    private Optional<String> plain(String digits) {
        if (IN_DOUBT.matcher(digits).matches()) {
            return switch (digits.contains(",") ? comma : point) {
                case THOUSANDS -> Optional.of(digits.replace(",", "").replace(".", ""));
                case DECIMAL -> Optional.of(digits.replace(',', '.'));
                case UNKNOWN ->
                    throw new InvalidValueException(
                            "The " + (digits.contains(",") ? "comma" : "point") + " in " + Words.quoted(digits)
                                    + " could mark thousands or decimals. Write "
                                    + digits.replace(",", "").replace(".", "") + " or " + digits + "0.");
            };
        }
        if (WITH_DECIMAL_POINT.matcher(digits).matches()) {
            return Optional.of(digits.replace(",", ""));
        }
        return WITH_DECIMAL_COMMA.matcher(digits).matches()
                ? Optional.of(digits.replace(".", "").replace(',', '.'))
                : Optional.empty();
    }
}
