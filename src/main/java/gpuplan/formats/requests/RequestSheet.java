package gpuplan.formats.requests;

import gpuplan.formats.csv.TableReader;
import gpuplan.formats.sheets.Grid;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.typed.DateOrder;
import gpuplan.model.typed.TypedDates;
import gpuplan.model.validation.Limits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A sheet of requests with the choices that it is read by, which the user can correct.
 *
 * @param header the position of the row of headings
 * @param mapping the column of each field that it has
 * @param chosen the columns whose field the user has picked
 * @param dateOrder null unless the user has said
 * @param accelerator the GPU type of the rows that name none; "" unless the user has said
 * @param answers by row number, the user's values for fields that the sheet has no column for
 */
public record RequestSheet(
        Grid grid,
        int header,
        Map<RequestField, Integer> mapping,
        Set<Integer> chosen,
        @Nullable DateOrder dateOrder,
        String accelerator,
        Map<Long, Map<RequestField, String>> answers) {
    /** Why a row is skipped until the user gives a type. */
    public static final String NO_GPU_TYPE = "It gives no GPU type.";

    /** Reads separated text. Empty if it holds no table. */
    public static Optional<RequestSheet> of(String name, String text) {
        return of(Grid.of(
                name,
                text,
                top -> headerIn(top).map(sheet -> sheet.mapping.size()).orElse(0)));
    }

    /** Empty if the grid holds no table. If no headings are understood, the user can map three or more columns. */
    public static Optional<RequestSheet> of(Grid grid) {
        boolean wide = !grid.rows().isEmpty() && grid.rows().get(0).cells().size() > 2;
        return headerIn(grid).or(() -> wide ? Optional.of(unmapped(grid)) : Optional.empty());
    }

    /** One request whose cells are already sorted by field. */
    public static RequestSheet ofOneRow(Map<RequestField, String> cells) {
        List<RequestField> fields = List.copyOf(cells.keySet());
        Map<RequestField, Integer> mapping = new EnumMap<>(RequestField.class);
        fields.forEach(field -> mapping.put(field, fields.indexOf(field)));
        List<Grid.Row> rows = List.of(
                new Grid.Row(1, fields.stream().map(RequestField::label).toList()),
                new Grid.Row(2, List.copyOf(cells.values())));
        return new RequestSheet(new Grid("The request", rows, '\t'), 0, mapping, Set.of(), null, "", Map.of());
    }

    /** The first row that heads a table of requests, or else the row whose headings are best understood. */
    private static Optional<RequestSheet> headerIn(Grid grid) {
        List<RequestSheet> candidates = IntStream.range(0, Math.min(grid.rows().size(), TableReader.TOP_ROWS))
                .filter(row -> Headings.understoodIn(grid.rows().get(row)) > 1)
                .mapToObj(row -> headedBy(grid, row))
                .toList();
        return candidates.stream()
                .filter(RequestSheet::headsRequests)
                .findFirst()
                .or(() -> candidates.stream().max(Comparator.comparingInt(sheet -> sheet.mapping.size())));
    }

    /** A row of group titles has more headings under it, where a table's own has requests. */
    private boolean headsRequests() {
        return mapping.containsKey(RequestField.NAME)
                && Headings.givesASize(mapping, headings())
                && Table.hasOnlyWords(grid.rows().get(header))
                && body().stream()
                        .limit(1)
                        .allMatch(row -> !Table.hasOnlyWords(row)
                                || Headings.mappingOf(row.cells()).size() <= mapping.size());
    }

    /** A first row with a number in it is a request, and gets headings to stand under. */
    private static RequestSheet unmapped(Grid grid) {
        List<String> first = grid.rows().get(0).cells();
        if (first.stream().noneMatch(cell -> cell.matches("\\d.*"))) {
            return headedBy(grid, 0);
        }
        List<String> headings = IntStream.rangeClosed(1, grid.width())
                .mapToObj(column -> "Column " + column)
                .toList();
        List<Grid.Row> rows = new ArrayList<>(grid.rows());
        rows.add(0, new Grid.Row(0, headings));
        return headedBy(new Grid(grid.name(), rows, grid.separator()), 0);
    }

    private static RequestSheet headedBy(Grid grid, int row) {
        List<Grid.Row> below = grid.rows().subList(row + 1, grid.rows().size());
        Map<RequestField, Integer> mapping =
                Headings.mappingOf(grid.rows().get(row).cells(), below);
        return new RequestSheet(grid, row, mapping, Set.of(), null, "", Map.of());
    }

    public List<String> headings() {
        return grid.rows().get(header).cells();
    }

    List<Grid.Row> body() {
        return grid.rows().subList(header + 1, grid.rows().size());
    }

    /** The heading on one line, or "Column 3" where there is none. */
    public String headingOf(int column) {
        String heading = grid.rows().get(header).cell(column);
        return heading.isEmpty() ? "Column " + (column + 1) : heading.replaceAll("\\s+", " ");
    }

    /** Whether a column has a heading, or anything under it. */
    public boolean isFilled(int column) {
        return grid.rows().stream()
                .skip(header)
                .anyMatch(row -> !row.cell(column).isEmpty());
    }

    public Optional<RequestField> fieldIn(int column) {
        return mapping.entrySet().stream()
                .filter(entry -> entry.getValue() == column)
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** With a column taken for a field, or for none. */
    public RequestSheet taking(int column, @Nullable RequestField field) {
        Map<RequestField, Integer> changed = new EnumMap<>(RequestField.class);
        changed.putAll(mapping);
        changed.values().remove(column);
        if (field != null) {
            changed.put(field, column);
        }
        Set<Integer> picked = new HashSet<>(chosen);
        picked.add(column);
        return new RequestSheet(grid, header, changed, picked, dateOrder, accelerator, answers);
    }

    public RequestSheet withDates(@Nullable DateOrder order) {
        return new RequestSheet(grid, header, mapping, chosen, order, accelerator, answers);
    }

    /** With a GPU type for every row that names none, or with "" for no answer. */
    public RequestSheet withAccelerator(String name) {
        return new RequestSheet(grid, header, mapping, chosen, dateOrder, name, answers);
    }

    /** Whether it counts GPUs and names their type nowhere, so that the user has yet to say. */
    public boolean needsAccelerator() {
        return accelerator.isEmpty()
                && (RequestField.HARDWARE.stream().anyMatch(mapping::containsKey) || Headings.hasMonths(headings()))
                && Table.allIn(this).stream().flatMap(Table::cells).noneMatch(RowHardware::isTypeGiven);
    }

    /** With one cell corrected. {@code row} is a {@link Grid.Row#number}, and columns count from 0. */
    public RequestSheet withCell(long row, int column, String text) {
        List<Grid.Row> rows = grid.rows().stream()
                .map(each -> each.number() == row ? each.with(column, text.strip()) : each)
                .toList();
        return new RequestSheet(
                new Grid(grid.name(), rows, grid.separator()),
                header,
                mapping,
                chosen,
                dateOrder,
                accelerator,
                answers);
    }

    /** With a proposal for one row corrected, such as the steps of its ramp. Blank text brings the proposal back. */
    public RequestSheet withAnswer(long row, RequestField field, String text) {
        Map<RequestField, String> ofTheRow = new HashMap<>(answers.getOrDefault(row, Map.of()));
        ofTheRow.compute(field, (any, old) -> text.isBlank() ? null : text.strip());
        Map<Long, Map<RequestField, String>> all = new HashMap<>(answers);
        all.put(row, ofTheRow);
        return new RequestSheet(grid, header, mapping, chosen, dateOrder, accelerator, all);
    }

    /** Whether a column with no field is read by its heading, as "Feb" and "GPU-hours per week" are. */
    public boolean isReadByItsHeading(int column) {
        return fieldIn(column).isEmpty()
                && ExtraColumns.of(grid.rows().get(header), headings(), mapping, chosen)
                        .reads(column);
    }

    /** The text of these fields' cells, from which the sheet's way of writing numbers or dates is learnt. */
    static List<String> typedCells(List<Table> tables, List<RequestField> fields) {
        return tables.stream()
                .flatMap(Table::cells)
                .flatMap(cells -> fields.stream()
                        .filter(field -> cells.has(field) && cells.isTyped(field))
                        .flatMap(field -> RowDates.datesIn(field, cells.text(field)).stream()))
                .filter(cell -> cell.length() <= Limits.NAME_LENGTH)
                .toList();
    }

    TypedDates dates(List<Table> tables, Plan plan) {
        return TypedDates.learntFrom(typedCells(tables, RowDates.FIELDS).stream())
                .told(dateOrder)
                .near(plan.period().middleDay(plan.timeZone()));
    }

    /** The first date whose day and month cannot be told apart, with its place. */
    public Optional<String> ambiguousDate(Plan plan) {
        List<Table> tables = Table.allIn(this);
        TypedDates dates = dates(tables, plan);
        return tables.stream()
                .flatMap(Table::cells)
                .flatMap(cells -> RowDates.FIELDS.stream()
                        .flatMap(field -> RowDates.datesIn(field, cells.text(field)).stream()
                                .filter(dates::isAmbiguous)
                                .map(date -> Words.quoted(date) + " (" + cells.place(cells.columnOf(field)) + ")")))
                .findFirst();
    }
}
