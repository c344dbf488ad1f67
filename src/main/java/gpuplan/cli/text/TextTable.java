package gpuplan.cli.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Columns of text, lined up for a terminal. */
public final class TextTable {
    private static final Pattern CONTROL_CHARACTERS = Pattern.compile("[\\p{Cc}&&[^\\n]]");

    private final Set<Integer> rightAligned;
    private final List<List<String>> rows = new ArrayList<>();

    public TextTable(Integer... rightAligned) {
        this.rightAligned = Set.of(rightAligned);
    }

    /** Users' text without the control characters that a terminal would act on. */
    public static String printable(String text) {
        return CONTROL_CHARACTERS.matcher(text).replaceAll(" ");
    }

    public void row(String... cells) {
        rows.add(Arrays.stream(cells)
                .map(cell -> printable(cell).replace('\n', ' '))
                .toList());
    }

    @Override
    public String toString() {
        Map<Integer, Integer> widths = new HashMap<>();
        rows.forEach(row -> IntStream.range(0, row.size())
                .forEach(column -> widths.merge(column, row.get(column).length(), Math::max)));
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < row.size(); column++) {
                String cell = row.get(column);
                String padding = " ".repeat(widths.getOrDefault(column, 0) - cell.length());
                line.append(rightAligned.contains(column) ? padding + cell : cell + padding)
                        .append("  ");
            }
            text.append(line.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }
}
