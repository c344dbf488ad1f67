package gpuplan.formats.requests;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.requests.RequestRow.Outcome;
import gpuplan.formats.sheets.Grid;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows under a sheet's headings, sorted into requests and the rest: titles, totals, and requests that the sheet
 * itself withdraws. Which workload of a plan a request stands for is the caller's decision.
 */
public final class SheetContents {
    private final RequestSheet sheet;
    private final WorkloadReader reader;
    private final List<RequestRow> rows = new ArrayList<>();
    private final Set<String> unreadColumns = new LinkedHashSet<>();

    public SheetContents(RequestSheet sheet, PlanningInputs inputs) {
        List<Table> tables = Table.allIn(sheet);
        this.sheet = sheet;
        this.reader = new WorkloadReader(sheet, tables, inputs);
        tables.forEach(this::read);
    }

    /** In the sheet's order. Those that are still {@link RequestRow.Outcome#READ} are the requests. */
    public List<RequestRow> rows() {
        return rows;
    }

    /**
     * Reads a request's cells, apart from what it follows.
     *
     * @param known the workload that the row updates, which keeps the fields that the table has no columns for
     * @throws Refusal if a cell that the request needs cannot be read
     */
    public Workload workload(RequestRow row, String id, @Nullable Workload known) {
        return reader.workload(row.cells, id, row.name, known);
    }

    /** Sentences about whole columns: what was assumed in the workloads read so far, and which columns are not used. */
    public List<String> notes() {
        String unread = "Columns that are not used: " + Words.list(List.copyOf(unreadColumns), "and") + ".";
        return unreadColumns.isEmpty() ? reader.assumptions() : Lists.plus(reader.assumptions(), unread);
    }

    private void read(Table table) {
        boolean isFirst = table.headingRow().equals(sheet.grid().rows().get(sheet.header()));
        List<String> above = rows.isEmpty()
                ? List.of()
                : rows.get(rows.size() - 1).cells.row().filled();
        if (!isFirst) {
            boolean repeated = table.headingRow().cells().equals(sheet.headings());
            add(new RowCells(table, table.headingRow()), "")
                    .setAside(Outcome.PASSED_OVER, repeated ? "It repeats the headings." : "It heads another table.");
        }
        boolean holdsRequests = isFirst
                || (Headings.givesAName(table.mapping())
                        && Headings.givesASize(
                                table.mapping(), table.headingRow().cells()));
        NonRequests nonRequests = new NonRequests(table, above.size() == 1 ? above.get(0) : "");
        Map<String, Long> timesNamed = table.cells()
                .collect(Collectors.groupingBy(cells -> cells.text(RequestField.NAME), Collectors.counting()));
        List<Grid.Row> requests = new ArrayList<>();
        for (Grid.Row each : table.rows()) {
            RowCells cells = new RowCells(table, each, sheet.answers().getOrDefault(each.number(), Map.of()));
            RequestRow row = add(cells, nameOf(cells, timesNamed));
            if (cells.row().cells().stream().anyMatch(cell -> cell.length() > Grid.LONGEST_CELL)) {
                String limit = Words.number(Grid.LONGEST_CELL);
                row.setAside(Outcome.SKIPPED, "A cell is longer than the limit of " + limit + " characters.");
            } else if (!holdsRequests) {
                row.setAside(
                        Outcome.PASSED_OVER,
                        "It is in a table that lacks a heading for the name or the size of a request.");
            } else {
                nonRequests.passedOver(cells).ifPresent(reason -> row.setAside(Outcome.PASSED_OVER, reason));
            }
            if (row.outcome() == Outcome.READ) {
                requests.add(cells.row());
                check(row, nonRequests.withdrawn(cells));
            }
        }
        if (holdsRequests) {
            unreadColumns.addAll(table.unreadColumns(requests));
        }
    }

    private RequestRow add(RowCells cells, String name) {
        RequestRow row = new RequestRow(cells, name);
        rows.add(row);
        return row;
    }

    private void check(RequestRow row, Optional<String> withdrawn) {
        Stream<String> beyondTheHeadings = row.cells.row().cells().stream()
                .skip(row.cells.table().headings().size());
        if (withdrawn.isPresent()) {
            row.setAside(Outcome.LEFT_OUT, withdrawn.get());
        } else if (sheet.grid().separator() == ',' && beyondTheHeadings.anyMatch(cell -> !cell.isEmpty())) {
            row.setAside(
                    Outcome.SKIPPED,
                    "It has more cells than there are headings. A comma in a value needs quotes around it.");
        } else if (row.name.isEmpty() && row.id().isEmpty()) {
            row.refuse(new Refusal(RequestField.NAME, "It has no name."));
        }
    }

    /** Rows that share a name are told apart by their phase, as in "Atlas: pretraining". */
    private static String nameOf(RowCells cells, Map<String, Long> timesNamed) {
        String name = cells.text(RequestField.NAME);
        String phase = cells.text(RequestField.PHASE);
        return name.isEmpty()
                ? phase
                : phase.isEmpty() || timesNamed.getOrDefault(name, 0L) == 1 ? name : name + ": " + phase;
    }
}
