package gpuplan.formats.requests;

import gpuplan.engine.schedule.Amendment;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Schedule;
import gpuplan.formats.BadInputException;
import gpuplan.formats.Preview;
import gpuplan.formats.sheets.Grid;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Limits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Puts a sheet's requests into a plan. A row updates the workload with its id, or else with its name, unless the two belong to different
 * teams. That workload's runs stay where they are, and hours that have run keep their size and length.
 */
public final class RequestImport {
    /** An id such as "7" or "REQ-7", which another team's sheet may well have too. */
    private static final Pattern ROW_NUMBER = Pattern.compile("\\D{0,4}\\d+");

    private final RequestSheet sheet;
    private final Plan plan;
    private final Schedule schedule;
    private final WorkloadReader reader;
    private final FreshIds freshIds;
    private final Map<String, Workload> before = new LinkedHashMap<>();
    private final Map<String, List<Workload>> knownByName;
    private final List<RequestRow> rows = new ArrayList<>();
    private final Map<String, String> teamsByIdRead = new HashMap<>();
    private final Map<List<String>, Long> timesInTheSheet;
    private final Map<List<String>, Long> firstRowByNameAndTeam = new HashMap<>();
    private final Set<String> changedFromNow = new HashSet<>();
    private final Set<String> unreadColumns = new LinkedHashSet<>();
    private final Map<String, Workload> after;
    private final RequestSummary summary;

    private RequestImport(RequestSheet sheet, PlanningInputs inputs) {
        List<Table> tables = Table.allIn(sheet);
        this.sheet = sheet;
        this.plan = inputs.plan();
        this.schedule = new Schedule(inputs);
        this.reader = new WorkloadReader(sheet, tables, inputs);
        this.freshIds = new FreshIds(plan);
        this.knownByName =
                plan.workloads().stream().collect(Collectors.groupingBy(workload -> SheetWords.key(workload.title())));
        plan.workloads().forEach(workload -> before.put(workload.id(), workload));
        this.after = new LinkedHashMap<>(before);
        this.summary = new RequestSummary(plan, after);
        this.timesInTheSheet = tables.stream()
                .flatMap(Table::cells)
                .collect(Collectors.groupingBy(RequestImport::nameAndPhase, Collectors.counting()));
        tables.forEach(this::read);
        Predecessors.link(plan, rows);
        rows.forEach(row -> row.workload().ifPresent(workload -> after.put(workload.id(), workload)));
    }

    public static Preview preview(RequestSheet sheet, String note, PlanningInputs inputs) {
        return new RequestImport(sheet, inputs).preview(note);
    }

    static List<SheetRow> rows(RequestSheet sheet, PlanningInputs inputs) {
        RequestImport reading = new RequestImport(sheet, inputs);
        return reading.rows.stream()
                .map(row -> row.asSheetRow(reading.entryOf(row).orElse(null)))
                .toList();
    }

    private Preview preview(String note) {
        Stream<Preview.Skipped> titles = sheet.grid().rows().subList(0, sheet.header()).stream()
                .map(row -> new Preview.Skipped("row " + row.number(), "It stands above the headings.", false, true));
        String unread = unreadColumns.isEmpty()
                ? ""
                : "Columns that are not used: " + Words.list(List.copyOf(unreadColumns), "and") + ".";
        try {
            return new Preview(
                    "requests",
                    "Workload requests",
                    rows.stream().flatMap(row -> entryOf(row).stream()).toList(),
                    Stream.concat(
                                    titles,
                                    rows.stream()
                                            .filter(row -> row.workload().isEmpty())
                                            .map(RequestRow::asSkipped))
                            .toList(),
                    Stream.of(note, String.join(" ", reader.assumptions()), unread)
                            .filter(part -> !part.isEmpty())
                            .collect(Collectors.joining(" ")),
                    plan.with(copy -> copy.workloads(List.copyOf(after.values()))));
        } catch (InvalidValueException invalid) {
            throw new BadInputException(sheet.grid().name(), "", invalid.reason());
        }
    }

    private Optional<Preview.Entry> entryOf(RequestRow row) {
        return row.workload().map(workload -> {
            Workload old = before.get(workload.id());
            Preview.Effect effect = old == null
                    ? Preview.Effect.ADDED
                    : old.equals(workload) ? Preview.Effect.UNCHANGED : Preview.Effect.UPDATED;
            String changes = old == null ? "" : summary.changes(old, workload);
            String details = Stream.of(
                            old == null || SheetWords.key(old.title()).equals(SheetWords.key(workload.title()))
                                    ? ""
                                    : "Replaces " + Words.quoted(old.title()) + ", which has the same id",
                            changes.isEmpty() ? summary.describe(workload) : changes,
                            changedFromNow.contains(workload.id())
                                    ? "from now on; the hours that have run stay as they were"
                                    : "",
                            row.cells.remarks().stream()
                                    .map(SheetRow.Remark::text)
                                    .collect(Collectors.joining(" ")))
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining(" · "));
            return new Preview.Entry(workload.id(), effect, workload.title(), details);
        });
    }

    private void read(Table table) {
        boolean isFirst = table.headingRow().equals(sheet.grid().rows().get(sheet.header()));
        List<String> above = rows.isEmpty()
                ? List.of()
                : rows.get(rows.size() - 1).cells.row().filled();
        if (!isFirst) {
            RequestRow headings = new RequestRow(new RowCells(table, table.headingRow()), "");
            headings.setAside(
                    SheetRow.Outcome.PASSED_OVER,
                    table.headingRow().cells().equals(sheet.headings())
                            ? "It repeats the headings."
                            : "It heads another table.");
            rows.add(headings);
        }
        boolean holdsRequests = isFirst
                || (Headings.givesASize(table.mapping())
                        && (table.columnOf(RequestField.NAME) >= 0 || table.columnOf(RequestField.ID) >= 0));
        NonRequests nonRequests = new NonRequests(table, above.size() == 1 ? above.get(0) : "");
        Map<String, Long> timesNamed = table.cells()
                .collect(Collectors.groupingBy(cells -> cells.text(RequestField.NAME), Collectors.counting()));
        List<Grid.Row> requests = new ArrayList<>();
        table.cells().forEach(cells -> {
            RequestRow row = new RequestRow(cells, nameOf(cells, timesNamed));
            rows.add(row);
            if (cells.row().cells().stream().anyMatch(cell -> cell.length() > Grid.LONGEST_CELL)) {
                row.setAside(
                        SheetRow.Outcome.SKIPPED,
                        "A cell is longer than the limit of " + Words.number(Grid.LONGEST_CELL) + " characters.");
            } else if (!holdsRequests) {
                row.setAside(
                        SheetRow.Outcome.PASSED_OVER,
                        "It is in a table that lacks a heading for the name or the size of a request.");
            } else {
                nonRequests
                        .passedOver(cells)
                        .ifPresentOrElse(reason -> row.setAside(SheetRow.Outcome.PASSED_OVER, reason), () -> {
                            requests.add(cells.row());
                            take(row, nonRequests);
                        });
            }
        });
        if (holdsRequests) {
            List<String> unread = new ArrayList<>(table.unreadColumns(requests));
            Predecessors.numberColumn(table).ifPresent(column -> unread.remove(Words.quoted(table.heading(column))));
            unreadColumns.addAll(unread);
        }
    }

    /** A project's phases are told apart by the phase, as in "Atlas: pretraining". */
    private static String nameOf(RowCells cells, Map<String, Long> timesNamed) {
        String name = cells.text(RequestField.NAME);
        String phase = cells.text(RequestField.PHASE);
        return name.isEmpty()
                ? phase
                : phase.isEmpty() || timesNamed.getOrDefault(name, 0L) == 1 ? name : name + ": " + phase;
    }

    private void take(RequestRow row, NonRequests nonRequests) {
        RowCells cells = row.cells;
        Workload known = known(row).orElse(null);
        Optional<String> withdrawn = nonRequests.withdrawn(cells);
        if (withdrawn.isPresent()) {
            row.setAside(
                    SheetRow.Outcome.LEFT_OUT,
                    withdrawn.get() + (known == null ? "" : " The plan still has it: finish or delete it there."));
            return;
        }
        if (sheet.grid().separator() == ','
                && cells.row().cells().stream()
                        .skip(cells.table().headings().size())
                        .anyMatch(cell -> !cell.isEmpty())) {
            row.setAside(
                    SheetRow.Outcome.SKIPPED,
                    "It has more cells than there are headings. A comma in a value needs quotes around it.");
            return;
        }
        try {
            if (row.name.isEmpty() && cells.text(RequestField.ID).isEmpty()) {
                throw new Refusal(RequestField.NAME, "It has no name.");
            }
            Workload workload = reader.workload(cells, known != null ? known.id() : newId(row), row.name, known);
            if (!plan.deadlineOf(workload).isAfter(plan.datesOf(workload).start())) {
                throw RowDates.dueBeforeItsStart(plan, workload.earliestStart(), workload.deadline());
            }
            Workload amended = fromNowOn(workload);
            if (teamsByIdRead.putIfAbsent(workload.id(), workload.team()) != null) {
                throw new Refusal(RequestField.ID, "An earlier row has the same id.");
            }
            row.readAs(amended);
            markNamesakes(row, amended);
        } catch (Refusal refusal) {
            row.refuse(refusal);
        }
    }

    /** Marks a row that may count a job twice: it repeats an earlier row, or the plan has its name under another owner. */
    private void markNamesakes(RequestRow row, Workload workload) {
        String name = SheetWords.key(workload.title());
        Long earlier = firstRowByNameAndTeam.putIfAbsent(
                List.of(name, SheetWords.key(workload.team())), row.cells.row().number());
        if (earlier != null) {
            row.cells.assume(
                    RequestField.NAME, "It has the same name and team as row " + earlier + ", and both are planned.");
        } else if (ownerIsTheTeam(row.cells) && !before.containsKey(workload.id())) {
            knownByName.getOrDefault(name, List.of()).stream()
                    .findFirst()
                    .ifPresent(other -> row.cells.assume(
                            RequestField.NAME,
                            "The plan already has " + Words.quoted(other.title())
                                    + (other.team().isEmpty() ? "" : " for " + other.team())
                                    + ". This row is added beside it."));
        }
    }

    private static boolean ownerIsTheTeam(RowCells cells) {
        return Headings.isUsual(cells.heading(RequestField.TEAM), RequestField.OWNER);
    }

    private static List<String> nameAndPhase(RowCells cells) {
        return List.of(SheetWords.key(cells.text(RequestField.NAME)), SheetWords.key(cells.text(RequestField.PHASE)));
    }

    /** Owners change while the job stays. A name that the plan and the sheet each have once is one job, whoever owns it now. */
    private Optional<Workload> handedOver(RequestRow row) {
        List<Workload> namesakes = knownByName.getOrDefault(SheetWords.key(row.name), List.of());
        return ownerIsTheTeam(row.cells)
                        && namesakes.size() == 1
                        && timesInTheSheet.getOrDefault(nameAndPhase(row.cells), 0L) == 1
                ? Optional.of(namesakes.get(0)).filter(workload -> !teamsByIdRead.containsKey(workload.id()))
                : Optional.empty();
    }

    /** The workload that the row updates. With both its id and its name, a row may move it to another team. */
    private Optional<Workload> known(RequestRow row) {
        String id = row.cells.text(RequestField.ID);
        String team = row.cells.text(RequestField.TEAM);
        return Optional.ofNullable(before.get(id))
                .filter(workload -> !teamsDiffer(workload.team(), team)
                        || (workload.title().equals(row.name)
                                && !ROW_NUMBER.matcher(id).matches()))
                .or(() -> knownByName.getOrDefault(SheetWords.key(row.name), List.of()).stream()
                        .filter(workload ->
                                !teamsByIdRead.containsKey(workload.id()) && !teamsDiffer(workload.team(), team))
                        .min(Comparator.comparing(workload -> !workload.team().equalsIgnoreCase(team))))
                .or(() -> handedOver(row));
    }

    private static boolean teamsDiffer(String one, String other) {
        return !one.isEmpty() && !other.isEmpty() && !SheetWords.key(one).equals(SheetWords.key(other));
    }

    private String newId(RequestRow row) {
        String id = row.cells.text(RequestField.ID);
        boolean usable = !id.isEmpty()
                && id.length() <= Limits.NAME_LENGTH
                && plan.item(id).isEmpty()
                && !teamsDiffer(teamsByIdRead.getOrDefault(id, ""), row.cells.text(RequestField.TEAM));
        return usable ? id : freshIds.from(row.name);
    }

    private Workload fromNowOn(Workload workload) {
        try {
            Amendment amendment = Amendment.of(schedule, workload);
            if (amendment.keepsThePast()) {
                changedFromNow.add(workload.id());
            }
            return amendment.workload();
        } catch (InvalidValueException reachesBack) {
            throw new Refusal(RequestField.GPUS, reachesBack.reason());
        }
    }
}
