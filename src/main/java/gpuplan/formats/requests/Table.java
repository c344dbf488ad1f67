package gpuplan.formats.requests;

import gpuplan.formats.sheets.Grid;
import gpuplan.formats.sheets.Unit;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One table of a sheet. A sheet may hold several, one under another, each with its own headings.
 *
 * @param headings with the words of any row of units added to them
 * @param chosen the columns whose field the user has picked
 * @param extra the columns with no field that still bear on a request
 * @param rows all that stands between its headings and the next table's, with ditto marks spelt out
 */
record Table(
        Grid.Row headingRow,
        List<String> headings,
        Map<RequestField, Integer> mapping,
        Set<Integer> chosen,

        ExtraColumns extra,
        List<Grid.Row> rows) {
    private static final Pattern HOLDS_A_NUMBER = Pattern.compile("[~≈$]?\\s*\\d.*", Pattern.DOTALL);
    private static final Pattern DITTO = Pattern.compile("(?i)[\"〃”“]|''|ditto|same|(same )?as above");

    /** The first is under the sheet's own headings, and has the user's mapping. */
    static List<Table> allIn(RequestSheet sheet) {
        List<Grid.Row> rows = sheet.grid().rows();
        List<Table> tables = new ArrayList<>();
        int top = sheet.header();
        for (int next = top + 1; next <= rows.size(); next++) {
            if (next == rows.size() || headsATable(rows, next)) {
                tables.add(of(sheet, rows.get(top), rows.subList(top + 1, next)));
                top = next;
            }
        }
        return tables;
    }

    private static Table of(RequestSheet sheet, Grid.Row headingRow, List<Grid.Row> rows) {
        List<String> cells = headingRow.cells();
        Map<RequestField, Integer> mapping = sheet.mapping();
        Set<Integer> chosen = sheet.chosen();
        if (!cells.equals(sheet.headings())) {
            mapping = Headings.mappingOf(cells, rows);
            chosen = new HashSet<>();
            // What the user has said of a heading holds wherever that heading comes again.
            for (int picked : sheet.chosen()) {
                int column = picked < sheet.headings().size()
                        ? cells.indexOf(sheet.headings().get(picked))
                        : -1;
                Optional<RequestField> field = sheet.fieldIn(picked);
                if (column >= 0) {
                    chosen.add(column);
                    mapping.values().remove(column);
                    if (field.isPresent()) {
                        mapping.put(field.get(), column);
                    }
                }
            }
        }
        Optional<Grid.Row> units = rows.stream().findFirst().filter(Table::givesUnits);
        List<String> headings = IntStream.range(0, cells.size())
                .mapToObj(column -> cells.get(column)
                        + units.map(row -> row.cell(column).replaceAll("[()\\[\\]]", ""))
                                .filter(unit -> !unit.isEmpty() && !unit.equals(cells.get(column)))
                                .map(unit -> " (" + unit + ")")
                                .orElse(""))
                .toList();
        List<Integer> sizeColumns = RequestField.SIZES.stream()
                .filter(mapping::containsKey)
                .map(mapping::get)
                .toList();
        return new Table(
                headingRow,
                headings,
                mapping,
                chosen,
                ExtraColumns.of(headingRow, headings, mapping, chosen),
                withoutDittos(rows, sizeColumns).stream()
                        .map(row -> withDatesInWords(row, sizeColumns))
                        .toList());
    }

    /** A spreadsheet makes a date of a typed "8-16". In ISO spelling, that date would pass for a range of numbers. */
    private static Grid.Row withDatesInWords(Grid.Row row, List<Integer> sizeColumns) {
        Grid.Row spelt = row;
        for (int column : sizeColumns) {
            String cell = row.cell(column);
            if (row.numeric().contains(column) && cell.matches("\\d{4}-\\d\\d(-\\d\\dT.*)?")) {
                List<String> cells = new ArrayList<>(spelt.cells());
                boolean isDay = cell.contains("T");
                cells.set(
                        column,
                        isDay
                                ? Dates.full(LocalDateTime.parse(cell).toLocalDate())
                                : Dates.month(YearMonth.parse(cell)));
                spelt = new Grid.Row(row.number(), List.copyOf(cells), row.numeric(), row.struck(), row.merged());
            }
        }
        return spelt;
    }

    /** Whether its cells could be headings: none is a number, unless it names a month or a week. */
    static boolean hasOnlyWords(Grid.Row row) {
        return row.cells().stream()
                .noneMatch(cell -> HOLDS_A_NUMBER.matcher(cell).matches() && !Headings.isMonthOrWeek(cell));
    }

    private static boolean headsATable(List<Grid.Row> rows, int index) {
        Grid.Row row = rows.get(index);
        List<String> filled = row.filled();
        if (filled.size() < 2 || !hasOnlyWords(row)) {
            return false;
        }
        Map<RequestField, Integer> mapping = Headings.mappingOf(row.cells());
        boolean afterAGap = row.number() > rows.get(index - 1).number() + 1;
        boolean named = Headings.givesAName(mapping);
        // "H100" may head a column of counts, but is far more often a request's GPU type.
        long known = mapping.values().stream()
                        .filter(column -> !GpuNames.isUsualName(row.cell(column)))
                        .count()
                + (named && Headings.hasMonths(row.cells()) ? 1 : 0);
        // A title such as "Team, Vision" has wider rows under it, which belong to the table above.
        boolean coversTheNextRow = index + 1 < rows.size()
                && IntStream.range(0, rows.get(index + 1).cells().size())
                        .allMatch(column -> !row.cell(column).isEmpty()
                                || rows.get(index + 1).cell(column).isEmpty());
        if (!coversTheNextRow && !(named && Headings.givesASize(mapping, row.cells()))) {
            return false;
        }
        return (named || !givesUnits(row) || afterAGap)
                && (known > 2
                        || (known == 2 && (named || afterAGap) && filled.size() <= 4)
                        || (known == 1 && afterAGap && filled.size() <= 3 && known == mapping.size()));
    }

    /** Such as ",,(nodes),(days)". */
    static boolean givesUnits(Grid.Row row) {
        return hasOnlyWords(row)
                && row.filled().stream().noneMatch(GpuNames::isUsualName)
                && row.filled().stream()
                        .map(cell -> Unit.withoutScale(cell)
                                .replaceAll("(?i)[()\\[\\]#]|\\b(in|of)\\b", "")
                                .strip())
                        .anyMatch(cell -> cell.isEmpty() || Unit.named(cell).isPresent());
    }

    /** A ditto mark repeats the cell above. In a column of sizes, it repeats the last cell that was filled. */
    private static List<Grid.Row> withoutDittos(List<Grid.Row> rows, List<Integer> sizeColumns) {
        Map<Integer, String> lastSizes = new HashMap<>();
        List<Grid.Row> spelt = new ArrayList<>();
        for (Grid.Row row : rows) {
            Grid.Row whole = row;
            for (int column = 0; column < row.cells().size() && !spelt.isEmpty(); column++) {
                if (DITTO.matcher(row.cell(column)).matches()) {
                    whole = whole.with(
                            column,
                            lastSizes.getOrDefault(
                                    column, spelt.get(spelt.size() - 1).cell(column)));
                }
            }
            for (int column : sizeColumns) {
                if (!whole.cell(column).isEmpty()) {
                    lastSizes.put(column, whole.cell(column));
                }
            }
            spelt.add(whole);
        }
        return spelt;
    }

    /** -1 if it has no such column. */
    int columnOf(RequestField field) {
        return mapping.getOrDefault(field, -1);
    }

    String heading(int column) {
        return column >= 0 && column < headings.size() ? headings.get(column) : "";
    }

    Stream<RowCells> cells() {
        return rows.stream().map(row -> new RowCells(this, row));
    }

    /** Whether a column gives the units of the one before it. */
    boolean isUnitColumn(int column) {
        return column == columnOf(RequestField.UNIT)
                || (!mapping.containsValue(column)
                        && !chosen.contains(column)
                        && Headings.isUsual(heading(column), RequestField.UNIT));
    }

    /** The column such as "#" to which the After cells refer, or -1. In a table with ids they refer to the ids. */
    int numberColumn() {
        return columnOf(RequestField.AFTER) < 0 || columnOf(RequestField.ID) >= 0
                ? -1
                : IntStream.range(0, headings.size())
                        .filter(column -> !mapping.containsValue(column)
                                && heading(column).matches("(?i)#|№|(no|nr|num|number|row)\\.?"))
                        .findFirst()
                        .orElse(-1);
    }

    /** The columns that hold something and are taken for no field, by their headings or else their positions. */
    List<String> unreadColumns(List<Grid.Row> requests) {
        int width = requests.stream().mapToInt(row -> row.cells().size()).max().orElse(0);
        return IntStream.range(0, Math.max(width, headings.size()))
                .filter(column -> !mapping.containsValue(column) && !isUnitColumn(column) && !extra.reads(column))
                .filter(column -> column != numberColumn())
                .filter(column -> column != extra.approved()
                        || !requests.stream()
                                .map(row -> row.cell(column))
                                .allMatch(cell -> cell.isEmpty() || SheetWords.isYes(cell) || RowCells.isNo(cell)))
                .filter(column -> !heading(column).isEmpty()
                        || requests.stream().anyMatch(row -> !row.cell(column).isEmpty()))
                .mapToObj(
                        column -> heading(column).isEmpty() ? "column " + (column + 1) : Words.quoted(heading(column)))
                .toList();
    }
}
