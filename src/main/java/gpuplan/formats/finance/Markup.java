package gpuplan.formats.finance;

import java.util.regex.Pattern;

/** Makes users' text safe inside HTML and XML. */
final class Markup {
    private static final Pattern NOT_IN_XML =
            Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\x{D800}-\\x{DFFF}\\x{FFFE}\\x{FFFF}]");

    private Markup() {}

    /** Characters that XML cannot hold become the replacement character. */
    static String legal(String text) {
        return NOT_IN_XML.matcher(text).replaceAll("\uFFFD");
    }

    /** For an element's content, or an attribute in double quotes. */
    static String escaped(String text) {
        return legal(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    /** At most so many characters, of which the last is an ellipsis if any were left out. */
    static String cut(String text, int most) {
        return text.codePointCount(0, text.length()) <= most
                ? text
                : text.substring(0, text.offsetByCodePoints(0, most - 1)).stripTrailing() + "…";
    }
}
