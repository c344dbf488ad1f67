package gpuplan.formats.sheets;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;

/** Spells a workbook's number with the unit, prefix or leading zeros that its format shows, and all its digits. */
final class ShownNumber {
    /** A spreadsheet keeps no more, and what lies beyond is binary noise. */
    private static final MathContext DIGITS = new MathContext(15);

    private static final Set<Integer> BUILT_IN_DATES = Set.of(14, 15, 16, 22);
    private static final int BUILT_IN_MONTH = 17;
    private static final Set<Integer> BUILT_IN_TIMES = Set.of(20, 21, 45, 46);
    private static final Set<Integer> BUILT_IN_PERCENTAGES = Set.of(9, 10);
    private static final BigDecimal HOURS_IN_A_DAY = BigDecimal.valueOf(24);

    /** One piece of a format: quoted text, an escaped character, a colour or locale in brackets, padding, or a code. */
    private static final Pattern PIECE = Pattern.compile(
            "\"(?<quoted>[^\"]*)\"|\\\\(?<escaped>.)|\\[(?![hms]+])[^]]*]|[_*].|(?<code>(?i:general)|.)");

    private ShownNumber() {}

    static String of(Cell cell, BigDecimal number) {
        int id = requireNonNullElse(cell.getDataFormatId(), 0);
        StringBuilder before = new StringBuilder();
        StringBuilder after = new StringBuilder();
        StringBuilder written = new StringBuilder();
        Matcher piece = PIECE.matcher(requireNonNullElse(cell.getDataFormatString(), ""));
        // What follows a semicolon is for negative numbers, zero and text.
        while (piece.find() && !";".equals(piece.group("code"))) {
            String code = piece.group("code");
            if (code == null || code.matches("[ x×~]")) {
                (written.isEmpty() ? before : after)
                        .append(Stream.of("quoted", "escaped", "code")
                                .map(piece::group)
                                .filter(Objects::nonNull)
                                .findFirst()
                                .orElse(""));
            } else {
                written.append(code.equalsIgnoreCase("general") ? "#" : code.toLowerCase(Locale.ROOT));
            }
        }
        String codes = written.toString();
        // A spreadsheet holds 12:30 as a share of a day. Days with hours, and no month, are a length too.
        if (BUILT_IN_TIMES.contains(id) || codes.matches("\\[[hms].*|h+:?mm?(:ss)?|d+:?h+(:?mm?)?(:ss)?")) {
            return plain(number.multiply(HOURS_IN_A_DAY).setScale(4, RoundingMode.HALF_UP)) + " h";
        }
        if (codes.matches("d+") && !after.toString().isBlank()) {
            return plain(number) + " days";
        }
        if (id == BUILT_IN_MONTH || BUILT_IN_DATES.contains(id) || codes.matches(".*([dy]|mmm).*")) {
            LocalDateTime date = cell.asDate();
            boolean wholeMonth = (id == BUILT_IN_MONTH || (codes.contains("mmm") && !codes.contains("d")))
                    && date.getDayOfMonth() == 1;
            return wholeMonth ? YearMonth.from(date).toString() : date.toString();
        }
        if (BUILT_IN_PERCENTAGES.contains(id) || codes.contains("%")) {
            return plain(number.movePointRight(2)) + "%";
        }
        // Each comma at the end shows the number a thousand times smaller. The "k" or "M" after it makes up for that.
        String unit = after.toString().replaceAll("[()]", "");
        if (codes.endsWith(",")) {
            unit = unit.replaceFirst("(?i)^\\s*(k|m|mn|b|bn|thousand|million)\\b", "");
        }
        String digits = plain(number);
        if (codes.matches("0+") && digits.matches("\\d+")) {
            digits = "0".repeat(Math.max(0, codes.length() - digits.length())) + digits;
        }
        return (before + digits + unit).strip();
    }

    private static String plain(BigDecimal number) {
        return number.round(DIGITS).stripTrailingZeros().toPlainString();
    }
}
