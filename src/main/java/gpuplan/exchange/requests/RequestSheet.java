package gpuplan.exchange.requests;

import gpuplan.engine.sizing.Situation;
import gpuplan.model.plan.Limits;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.typed.DateOrder;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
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
 * @param dateOrder null unless the user has said
 * @param accelerator the GPU type of the rows that name none; "" unless the user has said
 */
public record RequestSheet(
        Grid grid,
        int header,
        Map<RequestField, Integer> mapping,
        @Nullable DateOrder dateOrder,
        String accelerator) {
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

    static Optional<RequestSheet> headerIn(Grid grid) {
        return IntStream.range(0, Math.min(grid.rows().size(), ROWS_SEARCHED_FOR_THE_HEADER))
                .mapToObj(row -> headedBy(grid, row))
                .filter(sheet -> sheet.mapping.size() > 1)
                .max(Comparator.comparingInt(sheet -> sheet.mapping.size()));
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
                grid, row, RequestField.mappingOf(grid.rows().get(row).cells()), null, "");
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
        return new RequestSheet(grid, header, changed, dateOrder, accelerator);
    }

    public RequestSheet withDates(@Nullable DateOrder order) {
        return new RequestSheet(grid, header, mapping, order, accelerator);
    }

    /** With a GPU type for every row that names none, or with "" for no answer. */
    public RequestSheet withAccelerator(String name) {
        return new RequestSheet(grid, header, mapping, dateOrder, name);
    }

    /** Whether it counts GPUs and names their type nowhere, so that the user has yet to say. */
    public boolean needsAccelerator() {
        return accelerator.isEmpty()
                && mapping.containsKey(RequestField.GPUS)
                && body().stream()
                        .allMatch(row -> Stream.of(RequestField.ACCELERATOR, RequestField.GPUS)
                                .map(field -> cell(row, field))
                                .allMatch(cell -> SheetWords.isBlank(cell)
                                        || SheetWords.hardware(cell).name().isEmpty()));
    }

    /** With one cell corrected. {@code row} is a {@link SheetRow#number}, and columns count from 0. */
    public RequestSheet withCell(long row, int column, String text) {
        List<Grid.Row> rows = grid.rows().stream()
                .map(each -> each.number() == row ? each.with(column, text.strip()) : each)
                .toList();
        return new RequestSheet(new Grid(grid.name(), rows, grid.separator()), header, mapping, dateOrder, accelerator);
    }

    /** What an import would make of each row under the headings, in the sheet's order. */
    public List<SheetRow> rows(Situation situation) {
        return RequestImport.rows(this, situation);
    }

    String cell(Grid.Row row, RequestField field) {
        return row.cell(mapping.getOrDefault(field, -1));
    }

    boolean isTyped(Grid.Row row, RequestField field) {
        return !row.numeric().contains(mapping.getOrDefault(field, -1));
    }

    List<String> typedCells(RequestField... fields) {
        return body().stream()
                .flatMap(row -> Arrays.stream(fields)
                        .filter(field -> isTyped(row, field))
                        .map(field -> cell(row, field)))
                .filter(cell -> cell.length() <= Limits.NAME_LENGTH)
                .toList();
    }

    SheetDates dates(Plan plan) {
        return new SheetDates(typedCells(RequestField.EARLIEST_START, RequestField.DEADLINE), dateOrder, plan);
    }

    /** Such as {@code row 4, column Deadline}. */
    String placeOf(Grid.Row row, RequestField field) {
        return "row " + row.number()
                + (mapping.containsKey(field) ? ", column " + headings().get(mapping.get(field)) : "");
    }

    /** The first date whose day and month cannot be told apart, with its place. */
    public Optional<String> ambiguousDate(Plan plan) {
        SheetDates dates = dates(plan);
        return body().stream()
                .flatMap(row -> Stream.of(RequestField.EARLIEST_START, RequestField.DEADLINE)
                        .filter(field -> dates.isAmbiguous(cell(row, field)))
                        .map(field -> Words.quoted(cell(row, field)) + " (" + placeOf(row, field) + ")"))
                .findFirst();
    }
}
