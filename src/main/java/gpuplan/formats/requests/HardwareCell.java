package gpuplan.formats.requests;

import gpuplan.model.validation.Limits;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The parts of a cell such as "64", "8xH100", "2x8" or "4 nodes of 8xH100". Each is "" if the cell lacks it.
 *
 * @param nodes how many nodes
 * @param count how many GPUs: in each node if {@code nodes} is given, and otherwise of whatever the column counts
 * @param name the GPU type or the machine, with any alternatives
 */
record HardwareCell(String nodes, String count, String name) {
    static final HardwareCell EMPTY = new HardwareCell("", "", "");

    private static final String NUMBER = "(\\d[\\d.,]*k?)";
    private static final String NODE = "(?:node|instance|machine|server|host|vm)s?";
    private static final String TIMES = " ?[x×*] ?";
    private static final Pattern NODES_FIRST = pattern(
            NUMBER + "(?:" + TIMES + "| ?)" + NODE + "\\b,?(?: of | with |" + TIMES + "| ?)\\(?(.*?)\\)?(?: each)?");
    private static final Pattern NODES_LAST = pattern(NUMBER + "(?:" + TIMES + "| )(.+) " + NODE);
    private static final Pattern PRODUCT = pattern("(\\d+)" + TIMES + "\\(?(\\d.*?)\\)?");
    private static final Pattern COUNT_FIRST =
            pattern(NUMBER + "(?:" + TIMES + "| )(?:gpus? )?((?!(?:gpus?|cards?|chips?|x|k)$)[\\p{L}(].*)");
    private static final Pattern COUNT_LAST = pattern("(.*\\p{L}.*?)(?:" + TIMES + "|: ?)(\\d+)");

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }

    static HardwareCell of(String cell) {
        if (cell.length() > Limits.NAME_LENGTH) {
            return new HardwareCell("", "", cell);
        }
        // In "64 (8 nodes)" the brackets only say the same again.
        // In "64 (was 128)" they give a figure that no longer holds.
        String text = SheetWords.withoutHedges(
                        cell.replaceFirst("(?i) ?\\((was|previously|originally|(down|up) from) [^()]*\\)$", ""))
                .replaceFirst("(?i)(?<=\\d|gpus) ?\\(\\d+ " + NODE + "\\)$", "");
        for (Pattern form : List.of(NODES_FIRST, NODES_LAST, PRODUCT)) {
            Matcher parts = form.matcher(text);
            if (parts.matches()) {
                HardwareCell each = single(parts.group(2));
                return new HardwareCell(parts.group(1), each.count, each.name);
            }
        }
        Matcher last = COUNT_LAST.matcher(text);
        if (last.matches()) {
            HardwareCell each = single(last.group(1).replaceFirst("(?i) " + NODE + "$", ""));
            return each.count.isEmpty() && !last.group(1).matches("(?i).* " + NODE)
                    ? new HardwareCell("", last.group(2), each.name)
                    : new HardwareCell(last.group(2), each.count, each.name);
        }
        return single(text.replaceFirst("(?i) " + NODE + "$", ""));
    }

    private static HardwareCell single(String text) {
        Matcher first = COUNT_FIRST.matcher(text);
        return first.matches()
                ? new HardwareCell("", first.group(1), first.group(2))
                : SheetWords.isUndecided(text) || text.matches("(?i)gpus?")
                        ? EMPTY
                        : text.matches("\\p{L}.*")
                                ? new HardwareCell("", "", text)
                                : new HardwareCell("", text.replaceFirst("(?i) ?(gpus?|cards?|chips?|x|×)$", ""), "");
    }

    /** Whether a cell names a node by its GPUs' type alone, as "H100 node" does. */
    static boolean namesANode(String cell) {
        HardwareCell parts = of(cell);
        return parts.nodes.isEmpty() && parts.count.isEmpty() && cell.matches("(?i).* " + NODE);
    }

    /** The name's choices in order, as in "H100 or H200". */
    List<String> choices() {
        return Arrays.stream(name.replaceAll("(?i)\\((or .*)\\)", "$1").split("(?i),? or |\\s*[/,;|]\\s*+(?!\\d+ ?g)"))
                .map(String::strip)
                .filter(choice -> !choice.isEmpty())
                .toList();
    }
}
