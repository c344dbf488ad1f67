package gpuplan.formats.requests;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.sheets.Grid;
import gpuplan.formats.sheets.SheetDates;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.typed.DateOrder;
import gpuplan.model.validation.Limits;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sheet of requests with the choices that it is read by, which the user can correct.
 *
 * @param header the position of the row of headings
 * @param mapping the column of each field that it has
 * @param chosen the columns whose field the user has picked
 * @param dateOrder null unless the user has said
 * @param accelerator the GPU type of the rows that name none; "" unless the user has said
 */
public record RequestSheet(
        Grid grid,
        int header,
        Map<RequestField, Integer> mapping,
        Set<Integer> chosen,
        @Nullable DateOrder dateOrder,
        String accelerator) {
    /** Why a row is skipped until the user gives a type. */
    public static final String NO_GPU_TYPE = "It gives no GPU type.";

    private static final int ROWS_SEARCHED_FOR_THE_HEADER = 30;

    /** The reading or the sheet whose headings are best understood. With none, the widest, for the user to map. */
    public static Optional<RequestSheet> bestOf(List<Grid> grids) {
        return grids.stream()
                .flatMap(grid -> headerIn(grid).stream())
                .max(Comparator.comparingInt(sheet -> sheet.mapping.size()))
                .or(() -> grids.stream()
                        .filter(grid -> !grid.rows().isEmpty()
                                && grid.rows().get(0).cells().size() > 2)
                        .max(Comparator.comparingInt(
                                grid -> grid.rows().get(0).cells().size()))
                        .map(RequestSheet::unmapped));
    }

    /** The first row that heads a table of requests, or else the row whose headings are best understood. */
    public static Optional<RequestSheet> headerIn(Grid grid) {
        List<RequestSheet> candidates = IntStream.range(0, Math.min(grid.rows().size(), ROWS_SEARCHED_FOR_THE_HEADER))
                .filter(row -> Headings.mappingOf(grid.rows().get(row).cells()).values().stream()
                                .filter(column -> Table.hasOnlyWords(grid.rows().get(row))
                                        || !GpuNames.isUsualName(
                                                grid.rows().get(row).cell(column)))
                                .count()
                        > 1)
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
                && Headings.givesASize(mapping)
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
        int width =
                grid.rows().stream().mapToInt(row -> row.cells().size()).max().orElseThrow();
        Grid.Row headings = new Grid.Row(
                0,
                IntStream.rangeClosed(1, width)
                        .mapToObj(column -> "Column " + column)
                        .toList(),
                Set.of(),
                Set.of());
        return headedBy(
                new Grid(
                        grid.name(),
                        Stream.concat(Stream.of(headings), grid.rows().stream()).toList(),
                        grid.separator()),
                0);
    }

    private static RequestSheet headedBy(Grid grid, int row) {
        return new RequestSheet(
                grid,
                row,
                Headings.mappingOf(
                        grid.rows().get(row).cells(),
                        grid.rows().subList(row + 1, grid.rows().size())),
                Set.of(),
                null,
                "");
    }

    public List<String> headings() {
        return grid.rows().get(header).cells();
    }

    List<Grid.Row> body() {
        return grid.rows().subList(header + 1, grid.rows().size());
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
        return new RequestSheet(grid, header, changed, picked, dateOrder, accelerator);
    }

    public RequestSheet withDates(@Nullable DateOrder order) {
        return new RequestSheet(grid, header, mapping, chosen, order, accelerator);
    }

    /** With a GPU type for every row that names none, or with "" for no answer. */
    public RequestSheet withAccelerator(String name) {
        return new RequestSheet(grid, header, mapping, chosen, dateOrder, name);
    }

    /** Whether it counts GPUs and names their type nowhere, so that the user has yet to say. */
    public boolean needsAccelerator() {
        return accelerator.isEmpty()
                && RequestField.HARDWARE.stream().anyMatch(mapping::containsKey)
                && Table.allIn(this).stream().flatMap(Table::cells).noneMatch(RowHardware::isTypeGiven);
    }

    /** With one cell corrected. {@code row} is a {@link SheetRow#number}, and columns count from 0. */
    public RequestSheet withCell(long row, int column, String text) {
        List<Grid.Row> rows = grid.rows().stream()
                .map(each -> each.number() == row ? each.with(column, text.strip()) : each)
                .toList();
        return new RequestSheet(
                new Grid(grid.name(), rows, grid.separator()), header, mapping, chosen, dateOrder, accelerator);
    }

    /** What an import would make of each row under the headings, in the sheet's order. */
    public List<SheetRow> rows(PlanningInputs inputs) {
        return RequestImport.rows(this, inputs);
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

    SheetDates dates(List<Table> tables, Plan plan) {
        return new SheetDates(typedCells(tables, RowDates.FIELDS), dateOrder, plan);
    }

    /** The first date whose day and month cannot be told apart, with its place. */
    public Optional<String> ambiguousDate(Plan plan) {
        List<Table> tables = Table.allIn(this);
        SheetDates dates = dates(tables, plan);
        return tables.stream()
                .flatMap(Table::cells)
                .flatMap(cells -> RowDates.FIELDS.stream()
                        .flatMap(field -> RowDates.datesIn(field, cells.text(field)).stream()
                                .filter(dates::isAmbiguous)
                                .map(date -> Words.quoted(date) + " (" + cells.place(field) + ")")))
                .findFirst();
    }
}
