package gpuplan.exchange.requests;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import gpuplan.exchange.BadInputException;
import gpuplan.exchange.csv.CsvTable;
import gpuplan.model.edit.Lists;
import gpuplan.model.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A sheet's cells as text, with blank rows left out.
 *
 * @param semicolons whether they were separated by those, which suggests decimal commas
 */
public record Grid(String name, List<Row> rows, boolean semicolons) {
    static final int MOST_ROWS = 20_000;
    static final int MOST_COLUMNS = 200;

    /**
     * One row.
     *
     * @param number as a spreadsheet shows it
     * @param numeric the positions of the cells that a workbook holds as numbers, and whose point is therefore decimal
     */
    public record Row(long number, List<String> cells, Set<Integer> numeric) {
        public String cell(int column) {
            return column >= 0 && column < cells.size() ? cells.get(column) : "";
        }
    }

    /** One reading for each separator that the text can be read with. */
    public static List<Grid> readingsOf(String name, String text) {
        List<Grid> readings = new ArrayList<>();
        BadInputException failure = null;
        for (char separator : new char[] {',', ';', '\t', '|'}) {
            List<Row> rows = new ArrayList<>();
            try (Stream<CsvRecord> records = CsvTable.records(text, separator)) {
                records.limit(MOST_ROWS + 1L)
                        .forEach(line -> rows.add(row(line.getStartingLineNumber(), line.getFields(), Set.of())));
                readings.add(of(name, rows, separator == ';'));
            } catch (CsvParseException broken) {
                failure = failure != null
                        ? failure
                        : new BadInputException(
                                name,
                                rows.isEmpty()
                                        ? "line 1"
                                        : "after line "
                                                + rows.get(rows.size() - 1).number(),
                                "A cell's quotes do not match.");
            }
        }
        if (failure != null
                && readings.stream()
                        .allMatch(reading -> RequestSheet.headerIn(reading).isEmpty())) {
            throw failure;
        }
        return readings;
    }

    static Row row(long number, List<String> cells, Set<Integer> numeric) {
        return new Row(
                number,
                cells.stream().limit(MOST_COLUMNS).map(CsvTable::trimmed).toList(),
                numeric);
    }

    static Grid of(String name, List<Row> rows, boolean semicolons) {
        if (rows.size() > MOST_ROWS) {
            throw new BadInputException(
                    name, "", "The sheet is longer than the limit of " + Words.number(MOST_ROWS) + " rows.");
        }
        return new Grid(name, Lists.without(rows, row -> row.cells().stream().allMatch(String::isEmpty)), semicolons);
    }
}
