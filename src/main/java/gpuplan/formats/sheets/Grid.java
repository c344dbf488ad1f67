package gpuplan.formats.sheets;

import gpuplan.formats.BadInputException;
import gpuplan.formats.csv.TableReader;
import gpuplan.formats.requests.RequestSheet;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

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
        public Row(long number, List<String> cells, Set<Integer> numeric, Set<Integer> struck) {
            this(number, cells, numeric, struck, Set.of());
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
            Set<Integer> stillNumeric = new HashSet<>(numeric);
            stillNumeric.remove(column);
            Set<Integer> stillStruck = new HashSet<>(struck);
            stillStruck.remove(column);
            Set<Integer> stillMerged = new HashSet<>(merged);
            stillMerged.remove(column);
            return new Row(number, List.copyOf(changed), stillNumeric, stillStruck, stillMerged);
        }
    }

    /** Reads separated text, such as a CSV file or cells pasted from a spreadsheet. */
    public static Grid of(String name, String text) {
        TableReader reader = TableReader.of(name, text, top -> headingsIn(name, top));
        Collecting rows = new Collecting(name);
        reader.forEach(line -> rows.add(line.number(), line.cells(), Set.of()));
        return rows.take(name, reader.separator());
    }

    private static int headingsIn(String name, List<TableReader.Line> top) {
        Collecting rows = new Collecting(name);
        top.forEach(line -> rows.add(line.number(), line.cells(), Set.of()));
        return RequestSheet.headerIn(rows.take(name, NO_SEPARATOR))
                .map(sheet -> sheet.mapping().size())
                .orElse(0);
    }

    /** Gathers a file's rows, and refuses as soon as there are too many. The limit on cells is for all its sheets together. */
    static final class Collecting {
        private final String file;
        private final List<Row> rows = new ArrayList<>();
        private long cellCount;

        Collecting(String file) {
            this.file = file;
        }

        void add(long number, List<String> cells, Set<Integer> numeric) {
            add(number, cells, numeric, Set.of(), Set.of());
        }

        /** {@code fromAbove} are the positions of the merged cells that reach down from the row before. */
        void add(long number, List<String> cells, Set<Integer> numeric, Set<Integer> struck, Set<Integer> fromAbove) {
            List<String> kept =
                    cells.stream().limit(MOST_COLUMNS).map(Words::trimmed).toList();

            if (kept.stream().anyMatch(cell -> !cell.isEmpty())) {
                if (!fromAbove.isEmpty() && !rows.isEmpty()) {
                    Row above = rows.get(rows.size() - 1);
                    Set<Integer> merged = new HashSet<>(above.merged());
                    merged.addAll(fromAbove);
                    rows.set(
                            rows.size() - 1,
                            new Row(above.number(), above.cells(), above.numeric(), above.struck(), merged));
                }
                rows.add(new Row(number, kept, numeric, struck, fromAbove));
                cellCount += kept.size();
            }
            if (rows.size() > MOST_ROWS || cellCount > MOST_CELLS) {
                throw new BadInputException(
                        file,
                        "row " + number,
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
