package gpuplan.formats.sheets;

import gpuplan.formats.BadInputException;
import gpuplan.formats.csv.TableReader;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/**
 * A sheet's cells as text, with blank rows left out.
 *
 * @param separator what parted its cells; {@link #NO_SEPARATOR} for a workbook
 */
public record Grid(String name, List<Row> rows, char separator) {
    static final char NO_SEPARATOR = 0;
    static final int MOST_ROWS = 20_000;
    static final int MOST_COLUMNS = 200;
    static final int MOST_CELLS = 1_000_000;

    /** What Excel allows. */
    public static final int LONGEST_CELL = 32_767;

    /**
     * One row.
     *
     * @param number as a spreadsheet shows it
     * @param numeric the positions of the cells that a workbook holds as numbers, and whose point is therefore decimal
     * @param struck the positions of the cells that are struck through
     * @param merged the positions of the cells that it shares with the row above or below
     */
    public record Row(long number, List<String> cells, Set<Integer> numeric, Set<Integer> struck, Set<Integer> merged) {
        public Row(long number, List<String> cells) {
            this(number, cells, Set.of(), Set.of(), Set.of());
        }

        public List<String> filled() {
            return Lists.without(cells, String::isEmpty);
        }

        public String cell(int column) {
            return column >= 0 && column < cells.size() ? cells.get(column) : "";
        }

        /** With text typed into one cell. */
        public Row with(int column, String text) {
            List<String> changed = new ArrayList<>(cells);
            while (changed.size() <= column) {
                changed.add("");
            }
            changed.set(column, text);
            return new Row(
                    number,
                    List.copyOf(changed),
                    without(numeric, column),
                    without(struck, column),
                    without(merged, column));
        }

        private static Set<Integer> without(Set<Integer> columns, int column) {
            return columns.stream().filter(other -> other != column).collect(Collectors.toSet());
        }
    }

    /**
     * Reads separated text, such as a CSV file or cells pasted from a spreadsheet.
     *
     * @param headingsUnderstood how many headings the caller finds in the first rows, which decides the separator
     */
    public static Grid of(String name, String text, ToIntFunction<Grid> headingsUnderstood) {
        Collecting rows = new Collecting(name);
        TableReader reader = TableReader.of(name, text, top -> {
            Collecting tried = new Collecting(name);
            top.forEach(line -> tried.add(new Row(line.number(), line.cells())));
            return headingsUnderstood.applyAsInt(tried.take(name, NO_SEPARATOR));
        });
        reader.forEach(line -> rows.add(new Row(line.number(), line.cells())));
        return rows.take(name, reader.separator());
    }

    /** The number of cells in the longest row. */
    public int width() {
        return rows.stream().mapToInt(row -> row.cells().size()).max().orElse(0);
    }

    /** Gathers a file's rows, and refuses as soon as there are too many. The limit on cells spans all sheets. */
    static final class Collecting {
        private final String file;
        private final List<Row> rows = new ArrayList<>();
        private long cellCount;

        Collecting(String file) {
            this.file = file;
        }

        /** The merged cells of {@code row} are those that reach down from the row before, which is marked likewise. */
        void add(Row row) {
            List<String> kept =
                    row.cells().stream().limit(MOST_COLUMNS).map(Words::trimmed).toList();

            if (kept.stream().anyMatch(cell -> !cell.isEmpty())) {
                if (!row.merged().isEmpty() && !rows.isEmpty()) {
                    Row above = rows.get(rows.size() - 1);
                    Set<Integer> merged = new HashSet<>(above.merged());
                    merged.addAll(row.merged());
                    rows.set(
                            rows.size() - 1,
                            new Row(above.number(), above.cells(), above.numeric(), above.struck(), merged));
                }
                rows.add(new Row(row.number(), kept, row.numeric(), row.struck(), row.merged()));
                cellCount += kept.size();
            }
            if (rows.size() > MOST_ROWS || cellCount > MOST_CELLS) {
                throw new BadInputException(
                        file,
                        "row " + row.number(),
                        "It has more than the limit of "
                                + (rows.size() > MOST_ROWS
                                        ? Words.number(MOST_ROWS) + " rows."
                                        : Words.number(MOST_CELLS) + " cells."));
            }
        }

        /** The rows since the last sheet was taken. */
        Grid take(String name, char separator) {
            Grid grid = new Grid(name, List.copyOf(rows), separator);
            rows.clear();
            return grid;
        }
    }
}
