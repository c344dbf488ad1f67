package gpuplan.formats.requests;

import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.InvalidValueException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the workloads that each row follows. A row that follows a skipped one is skipped too, since it would otherwise start too soon. */
final class Predecessors {
    private final Plan plan;
    private final List<RequestRow> rows;
    private final Map<String, List<Workload>> byName = new HashMap<>();
    private final Map<String, RequestRow> notRead = new HashMap<>();
    private final Map<String, String> titlesBefore;

    /** The rows of tables that have a column such as "#". */
    private final Map<RowNumber, RequestRow> byNumber = new HashMap<>();

    /** Each table counts on its own, so {@code table} is the row number of its headings. */
    private record RowNumber(long table, String number) {
        static RowNumber of(RequestRow row, String cell) {
            return new RowNumber(row.cells.table().headingRow().number(), cell.replaceAll("^# ?|\\.$", ""));
        }
    }

    private Predecessors(Plan plan, List<RequestRow> rows) {
        this.plan = plan;
        this.rows = rows;
        this.titlesBefore = plan.workloads().stream().collect(Collectors.toMap(Workload::id, Workload::title));
        Map<String, Workload> all = new LinkedHashMap<>();
        Stream.concat(plan.workloads().stream(), rows.stream().flatMap(row -> row.workload().stream()))
                .forEach(workload -> all.put(workload.id(), workload));
        all.values()
                .forEach(workload -> byName.computeIfAbsent(SheetWords.key(workload.title()), any -> new ArrayList<>())
                        .add(workload));
        // The sheet's own ids come before the plan's, which another team's sheet may have taken.
        for (RequestRow row : rows) {
            String id = SheetWords.key(row.cells.text(RequestField.ID));
            if (row.outcome() != SheetRow.Outcome.PASSED_OVER) {
                numberColumn(row.cells.table())
                        .ifPresent(column -> byNumber.putIfAbsent(
                                RowNumber.of(row, row.cells.row().cell(column)), row));
            }
            row.workload().ifPresent(workload -> byName.putIfAbsent(id, List.of(workload)));
            if (row.outcome() == SheetRow.Outcome.SKIPPED || row.outcome() == SheetRow.Outcome.LEFT_OUT) {
                Stream.of(id, SheetWords.key(row.name)).forEach(key -> notRead.put(key, row));
            }
        }
        all.values().forEach(workload -> byName.putIfAbsent(SheetWords.key(workload.id()), List.of(workload)));
    }

    static void link(Plan plan, List<RequestRow> rows) {
        new Predecessors(plan, rows).link();
    }

    /** The column whose numbers the After cells refer to. In a table with ids they refer to those. */
    static Optional<Integer> numberColumn(Table table) {
        return table.columnOf(RequestField.AFTER) < 0 || table.columnOf(RequestField.ID) >= 0
                ? Optional.empty()
                : IntStream.range(0, table.headings().size())
                        .filter(column -> !table.mapping().containsValue(column)
                                && table.heading(column).matches("(?i)#|№|(no|nr|num|number|row)\\.?"))
                        .boxed()
                        .findFirst();
    }

    /** The workload of a row. For one that was not read, it is any that the plan has under its name and team. */
    private List<Workload> workloadsOf(RequestRow row) {
        return row.workload()
                .map(List::of)
                .orElseGet(() -> Lists.without(
                        byName.getOrDefault(SheetWords.key(row.name), List.of()),
                        each -> !each.team().equalsIgnoreCase(row.cells.text(RequestField.TEAM))));
    }

    private void link() {
        Map<String, List<RequestRow>> followers = new HashMap<>();
        Queue<Map.Entry<RequestRow, Refusal>> refused = new ArrayDeque<>();
        for (RequestRow row : rows) {
            Workload workload = row.workload().orElse(null);
            if (workload == null || !row.cells.has(RequestField.AFTER)) {
                continue;
            }
            try {
                Workload linked = workload.with(copy -> {
                    row.cells.optional(
                            RequestField.AFTER,
                            cell -> copy.after(
                                    namesWhatItFollows(cell, workload) ? copy.after() : named(cell, row, workload)),
                            () -> copy.after(List.of()));
                    copy.notes(row.cells.addedTo(copy.notes()));
                });
                row.readAs(linked);
                linked.after()
                        .forEach(id -> followers
                                .computeIfAbsent(id, any -> new ArrayList<>())
                                .add(row));
            } catch (Refusal refusal) {
                refused.add(Map.entry(row, refusal));
            } catch (InvalidValueException invalid) {
                refused.add(Map.entry(row, new Refusal(RequestField.AFTER, invalid.reason())));
            }
        }
        Set<String> inThePlan = plan.workloads().stream().map(Workload::id).collect(Collectors.toSet());
        while (!refused.isEmpty()) {
            Map.Entry<RequestRow, Refusal> next = refused.remove();
            next.getKey().workload().ifPresent(lost -> {
                next.getKey().refuse(next.getValue());
                if (!inThePlan.contains(lost.id())) {
                    followers
                            .getOrDefault(lost.id(), List.of())
                            .forEach(row -> refused.add(Map.entry(row, followsSkipped(lost.title()))));
                }
            });
        }
    }

    /** As the Workloads export writes it. Names may repeat or hold semicolons, so this is told before the cell is taken apart. */
    private boolean namesWhatItFollows(String cell, Workload follower) {
        return SheetWords.key(cell)
                .equals(SheetWords.key(follower.after().stream()
                        .map(id -> titlesBefore.getOrDefault(id, id))
                        .collect(Collectors.joining("; "))));
    }

    private static Refusal followsSkipped(String name) {
        return new Refusal(RequestField.AFTER, "It follows " + Words.quoted(name) + ", which was skipped.");
    }

    /** The ids that a cell names. Of several workloads with one name, it means the one of the follower's own team. */
    private List<String> named(String cell, RequestRow row, Workload follower) {
        if (SheetWords.isBlank(cell)) {
            return List.of();
        }
        RequestRow numbered = byNumber.get(RowNumber.of(row, cell));
        List<Workload> found =
                numbered != null ? workloadsOf(numbered) : byName.getOrDefault(SheetWords.key(cell), List.of());
        List<Workload> meant = found.size() < 2
                ? found
                : Lists.without(
                        found,
                        each -> !each.team().equalsIgnoreCase(follower.team())
                                || each.id().equals(follower.id()));
        if (meant.size() == 1) {
            return List.of(meant.get(0).id());
        }
        RequestRow absent = !found.isEmpty() ? null : numbered != null ? numbered : notRead.get(SheetWords.key(cell));
        if (absent != null) {
            if (absent.outcome() == SheetRow.Outcome.SKIPPED) {
                throw followsSkipped(absent.name);
            }
            row.cells.assume(
                    RequestField.AFTER, "It does not wait for " + Words.quoted(absent.name) + ", which is left out.");
            return List.of();
        }
        for (String separator : found.isEmpty() ? List.of("[;\n]", ",", "(?i) and | & | \\+ ") : List.<String>of()) {
            String[] parts = cell.split(separator, -1);
            if (parts.length > 1) {
                return Arrays.stream(parts)
                        .flatMap(part -> named(part.strip(), row, follower).stream())
                        .distinct()
                        .toList();
            }
        }
        // The cell's other names still hold, and so does what the workload followed before.
        row.cells.doubt(
                RequestField.AFTER,
                found.isEmpty()
                        ? Words.quoted(cell) + " is not in the plan or the sheet."
                        : found.size() + " workloads are called " + Words.quoted(cell) + ". Give the id of one.");
        return follower.after();
    }
}
