package gpuplan.model.text;

import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Numbers and lists as they read in a sentence. */
public final class Words {
    private Words() {}

    /** A list that names at most {@code most} things and counts the rest: "a, b and 3 others". */
    public static String someOf(List<String> names, int most) {
        int others = names.size() - most;
        return list(others > 0 ? Lists.plus(names.subList(0, most), count(others, "other")) : names, "and");
    }

    /** With thousands separators and no trailing zeros, such as {@code 1,234.5}. */
    public static String number(BigDecimal value) {
        return grouped(value.stripTrailingZeros().toPlainString());
    }

    public static String number(long value) {
        return grouped(Long.toString(value));
    }

    public static String number(BigDecimal value, int mostDecimals) {
        return number(value.setScale(mostDecimals, RoundingMode.HALF_UP));
    }

    /** A large count with its order as a letter, such as {@code 350M} or {@code 1.5T}. */
    public static String large(BigDecimal count) {
        int thousands = Math.min(4, (count.precision() - count.scale() - 1) / 3);
        return thousands < 2 ? number(count) : number(count.movePointLeft(3 * thousands)) + "MBT".charAt(thousands - 2);
    }

    /** Puts thousands separators into a plain decimal. */
    public static String grouped(String plain) {
        int point = plain.indexOf('.');
        int firstDigit = plain.startsWith("-") ? 1 : 0;
        StringBuilder text = new StringBuilder(plain);
        for (int at = (point < 0 ? plain.length() : point) - 3; at > firstDigit; at -= 3) {
            text.insert(at, ',');
        }
        return text.toString();
    }

    /** Such as {@code 1 node} or {@code 8 nodes}. */
    public static String count(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** A share from 0 to 1 as a percentage with at most one decimal. */
    public static String percent(BigDecimal share) {
        return number(share.movePointRight(2), 1) + "%";
    }

    /** Such as {@code a, b or c}. */
    public static String list(List<String> items, String conjunction) {
        if (items.size() < 2) {
            return String.join("", items);
        }
        int last = items.size() - 1;
        return String.join(", ", items.subList(0, last)) + " " + conjunction + " " + items.get(last);
    }

    public static String capitalized(String text) {
        return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    public static String uncapitalized(String text) {
        return text.isEmpty() ? text : Character.toLowerCase(text.charAt(0)) + text.substring(1);
    }

    /** Users' text inside a message: quoted, and cut so that a huge value cannot bury the message. */
    public static String quoted(String text) {
        return "\"" + (text.length() > 60 ? text.substring(0, 57) + "..." : text) + "\"";
    }

    /** Without the spaces around it, and with non-breaking spaces made ordinary. */
    public static String trimmed(String text) {
        return text.replace('\u00A0', ' ').replace('\u202F', ' ').strip();
    }
}
