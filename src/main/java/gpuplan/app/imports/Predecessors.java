package gpuplan.app.imports;

import static java.util.Objects.requireNonNull;

import gpuplan.formats.requests.Refusal;
import gpuplan.formats.requests.RequestField;
import gpuplan.formats.requests.RequestRow;
import gpuplan.formats.requests.RequestRow.Outcome;
import gpuplan.formats.requests.SheetWords;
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
import java.util.Queue;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the workloads that each row follows. A row that follows a skipped row is skipped too, since its workload would
 * otherwise start too soon.
 */
final class Predecessors {
    private final Map<RequestRow, Workload> read;
    private final Map<String, String> titlesBefore;
    private final Map<String, List<Workload>> byName;
    private final Map<String, RequestRow> byNumber = new HashMap<>();
    private final Map<String, RequestRow> notRead = new HashMap<>();

    /** {@code read} has the workload of each row that is read, and {@link #link} updates it. */
    Predecessors(Plan plan, List<RequestRow> rows, Map<RequestRow, Workload> read) {
        this.read = read;
        this.titlesBefore = plan.workloads().stream().collect(Collectors.toMap(Workload::id, Workload::title));
        Map<String, Workload> all = new LinkedHashMap<>();
        plan.workloads().forEach(workload -> all.put(workload.id(), workload));
        read.values().forEach(workload -> all.put(workload.id(), workload));
        this.byName = all.values().stream()
                .collect(
                        Collectors.groupingBy(each -> SheetWords.key(each.title()), HashMap::new, Collectors.toList()));
        // The sheet's own ids come before the plan's, which another team's sheet may have taken.
        read.forEach((row, workload) -> byName.putIfAbsent(SheetWords.key(row.id()), List.of(workload)));
        all.values().forEach(workload -> byName.putIfAbsent(SheetWords.key(workload.id()), List.of(workload)));
        for (RequestRow row : Lists.without(rows, each -> each.outcome() == Outcome.PASSED_OVER)) {
            row.numberKey().ifPresent(key -> byNumber.putIfAbsent(key, row));
            if (row.outcome() != Outcome.READ) {
                Stream.of(row.id(), row.name).forEach(name -> notRead.put(SheetWords.key(name), row));
            }
        }
    }

    void link() {
        Map<String, List<RequestRow>> followers = new HashMap<>();
        Queue<Map.Entry<RequestRow, Refusal>> refused = new ArrayDeque<>();
        for (RequestRow row : Lists.without(List.copyOf(read.keySet()), each -> !each.cells.has(RequestField.AFTER))) {
            try {
                Workload linked = linked(row, requireNonNull(read.get(row)));
                read.put(row, linked);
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
        while (!refused.isEmpty()) {
            Map.Entry<RequestRow, Refusal> next = refused.remove();
            Workload lost = read.remove(next.getKey());
            if (lost != null) {
                next.getKey().refuse(next.getValue());
                // A workload that the plan already has can still be followed.
                if (!titlesBefore.containsKey(lost.id())) {
                    followers
                            .getOrDefault(lost.id(), List.of())
                            .forEach(row -> refused.add(Map.entry(row, followsSkipped(lost.title()))));
                }
            }
        }
    }

    private Workload linked(RequestRow row, Workload follower) {
        return follower.with(copy -> {
            row.cells.optional(
                    RequestField.AFTER,
                    cell -> copy.after(
                            namesWhatItFollows(cell, follower) ? follower.after() : named(cell, row, follower)),
                    () -> copy.after(List.of()));
            copy.notes(row.cells.addedTo(copy.notes()));
        });
    }

    /** The workload of a row. For a row that was not read, any workloads with its name and team. */
    private List<Workload> workloadsOf(RequestRow row) {
        List<Workload> namesakes = byName.getOrDefault(SheetWords.key(row.name), List.of());
        Workload own = read.get(row);
        return own != null
                ? List.of(own)
                : Lists.without(namesakes, each -> !each.team().equalsIgnoreCase(row.team()));
    }

    /**
     * Whether the cell lists the follower's predecessors as the Workloads export writes them. Names may repeat or hold
     * semicolons, so this is asked before the cell is split.
     */
    private boolean namesWhatItFollows(String cell, Workload follower) {
        return SheetWords.key(cell)
                .equals(SheetWords.key(follower.after().stream()
                        .map(id -> titlesBefore.getOrDefault(id, id))
                        .collect(Collectors.joining("; "))));
    }

    private static Refusal followsSkipped(String name) {
        return new Refusal(RequestField.AFTER, "It follows " + Words.quoted(name) + ", which was skipped.");
    }

    /** The ids that a cell names. A name that several workloads have means the workload of the follower's team. */
    private List<String> named(String cell, RequestRow row, Workload follower) {
        if (SheetWords.isBlank(cell)) {
            return List.of();
        }
        RequestRow numbered = byNumber.get(row.numberKeyOf(cell));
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
            if (absent.outcome() == Outcome.SKIPPED) {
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
