package gpuplan.exchange.requests;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.sizing.Amendment;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.exchange.BadInputException;
import gpuplan.exchange.Preview;
import gpuplan.model.edit.Lists;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.InvalidValueException;
import gpuplan.model.plan.Item;
import gpuplan.model.plan.Limits;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.Workload;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a sheet's requests into a plan. A row updates the workload with its id, or else with its name, and leaves that one's runs where they are. Hours that have run keep their size and length. */
public final class RequestImport {
    private static final Pattern TOTAL =
            Pattern.compile("(?i)((grand|sub)[ -]?)?(totals?|sum|summe|gesamt)\\b.*|.*\\b(sub)?totals?:?");

    /** Such as "Total" or "Subtotal H100", which is no request even with a GPU type beside it. */
    private static final Pattern TOTAL_OF_ONE_TYPE =
            Pattern.compile("(?i)(\\p{L}{1,2}\\d\\S* )?((grand|sub)[ -]?)?totals?:?( \\p{L}{1,2}\\d\\S*)?");

    private final RequestSheet sheet;
    private final Plan plan;
    private final Map<String, Item> itemsById;
    private final Schedule schedule;
    private final RequestRows rows;
    private final Set<String> changedFromNow = new HashSet<>();
    private final Map<Grid.Row, Workload> read = new LinkedHashMap<>();
    private final NavigableMap<Long, Preview.Skipped> skipped = new TreeMap<>();
    private final Map<Grid.Row, List<SheetRow.Remark>> refusals = new HashMap<>();
    private final Set<String> idsRead = new HashSet<>();

    private RequestImport(RequestSheet sheet, Situation situation) {
        this.sheet = sheet;
        this.plan = situation.plan();
        this.itemsById = plan.items().collect(Collectors.toMap(Item::id, item -> item));
        this.schedule = new Schedule(situation);
        this.rows = new RequestRows(sheet, situation);
    }

    public static Preview preview(RequestSheet sheet, String note, Situation situation) {
        return new RequestImport(sheet, situation).preview(note);
    }

    static List<SheetRow> rows(RequestSheet sheet, Situation situation) {
        RequestImport reading = new RequestImport(sheet, situation);
        Map<String, Preview.Entry> entries =
                reading.preview("").read().stream().collect(Collectors.toMap(Preview.Entry::id, entry -> entry));
        return sheet.body().stream().map(row -> reading.outcomeOf(row, entries)).toList();
    }

    private SheetRow outcomeOf(Grid.Row row, Map<String, Preview.Entry> entries) {
        Workload workload = read.get(row);
        if (workload != null) {
            Preview.Entry entry = requireNonNull(entries.get(workload.id()));
            return new SheetRow(row.number(), row.cells(), SheetRow.Outcome.READ, entry.details(), entry, List.of());
        }
        Preview.Skipped why = requireNonNull(skipped.get(row.number()));
        return new SheetRow(
                row.number(),
                row.cells(),
                why.fault() ? SheetRow.Outcome.SKIPPED : SheetRow.Outcome.PASSED_OVER,
                why.reason(),
                null,
                refusals.getOrDefault(row, List.of()));
    }

    private Preview preview(String note) {
        sheet.grid()
                .rows()
                .subList(0, sheet.header())
                .forEach(row -> skip(row, "row " + row.number(), "It stands above the headings.", false));
        FreshIds ids = new FreshIds(plan);
        Map<String, List<Workload>> known = byName(plan.workloads().stream());
        sheet.body().forEach(row -> take(row, ids, known));
        link();
        Map<String, Workload> merged = new LinkedHashMap<>();
        Stream.concat(plan.workloads().stream(), read.values().stream())
                .forEach(workload -> merged.put(workload.id(), workload));
        Set<Workload> before = new HashSet<>(plan.workloads());
        Map<String, String> titlesBefore =
                plan.workloads().stream().collect(Collectors.toMap(Workload::id, Workload::title));
        List<Preview.Entry> entries = read.values().stream()
                .map(workload -> new Preview.Entry(
                        workload.id(),
                        before.contains(workload)
                                ? Preview.Effect.UNCHANGED
                                : titlesBefore.containsKey(workload.id())
                                        ? Preview.Effect.UPDATED
                                        : Preview.Effect.ADDED,
                        workload.title(),
                        replaced(workload, titlesBefore.get(workload.id()))
                                + describe(workload, merged)
                                + (changedFromNow.contains(workload.id())
                                        ? " · from now on; the hours that have run stay as they were"
                                        : "")))
                .toList();
        List<String> unused = IntStream.range(0, sheet.headings().size())
                .filter(column -> sheet.fieldIn(column).isEmpty()
                        && !sheet.headings().get(column).isEmpty())
                .mapToObj(column -> Words.quoted(sheet.headings().get(column)))
                .toList();
        try {
            return new Preview(
                    "requests",
                    "Workload requests",
                    entries,
                    List.copyOf(skipped.values()),
                    (note + (unused.isEmpty() ? "" : " Columns that are not used: " + Words.list(unused, "and") + "."))
                            .strip(),
                    plan.with(copy -> copy.workloads = List.copyOf(merged.values())));
        } catch (InvalidValueException invalid) {
            throw new BadInputException(sheet.grid().name(), "", invalid.reason());
        }
    }

    /** Two teams' sheets may both number their rows from 1. */
    private static String replaced(Workload workload, @Nullable String titleBefore) {
        return titleBefore == null || keyOf(titleBefore).equals(keyOf(workload.title()))
                ? ""
                : "Replaces " + Words.quoted(titleBefore) + ", which has the same id · ";
    }

    private static String keyOf(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("\\s+", " ").strip();
    }

    private static Map<String, List<Workload>> byName(Stream<Workload> workloads) {
        return workloads.collect(Collectors.groupingBy(workload -> keyOf(workload.title())));
    }

    private void skip(Grid.Row row, String place, String reason, boolean fault) {
        skipped.put(row.number(), new Preview.Skipped(place, reason, fault));
    }

    /** Names the request too, since a paste has no row numbers that the user can see. */
    private void refuse(Grid.Row row, RequestField field, String reason) {
        refusals.put(row, List.of(new SheetRow.Remark(sheet.mapping().getOrDefault(field, -1), reason, true)));
        String name = rows.text(row, RequestField.NAME);
        skip(
                row,
                sheet.placeOf(row, field),
                name.isEmpty() ? reason : reason + " The request is " + Words.quoted(name) + ".",
                true);
    }

    private void take(Grid.Row row, FreshIds ids, Map<String, List<Workload>> knownByName) {
        if (row.cells().stream().anyMatch(cell -> cell.length() > Grid.LONGEST_CELL)) {
            skip(
                    row,
                    "row " + row.number(),
                    "A cell is longer than the limit of " + Words.number(Grid.LONGEST_CELL) + " characters.",
                    true);
            return;
        }
        List<String> filled = Lists.without(row.cells(), String::isEmpty);
        String name = rows.text(row, RequestField.NAME);
        String id = rows.text(row, RequestField.ID);
        boolean namesHardware = Stream.of(RequestField.ACCELERATOR, RequestField.GPUS)
                .anyMatch(field ->
                        !SheetWords.hardware(sheet.cell(row, field)).name().matches("(?i)|totals?|sum"));
        if (row.cells().equals(sheet.headings())
                || (id.isEmpty() && TOTAL_OF_ONE_TYPE.matcher(name).matches())
                || (!namesHardware
                        && (filled.size() == 1
                                || filled.stream()
                                        .anyMatch(cell -> TOTAL.matcher(cell).matches())))) {
            skip(
                    row,
                    "row " + row.number(),
                    filled.size() == 1
                            ? "It is a remark, not a request."
                            : row.cells().equals(sheet.headings()) ? "It repeats the headings." : "It is a total.",
                    false);
            return;
        }
        Workload known = Optional.ofNullable(itemsById.get(id))
                .filter(Workload.class::isInstance)
                .map(Workload.class::cast)
                .or(() -> knownByName.getOrDefault(keyOf(name), List.of()).stream()
                        .filter(workload -> !idsRead.contains(workload.id()))
                        .findFirst())
                .orElse(null);
        if (sheet.grid().separator() == ','
                && row.cells().stream().skip(sheet.headings().size()).anyMatch(cell -> !cell.isEmpty())) {
            skip(
                    row,
                    "row " + row.number(),
                    "It has more cells than there are headings. A comma in a value needs quotes around it.",
                    true);
            return;
        }
        try {
            if (name.isEmpty() && id.isEmpty()) {
                throw new RequestRows.Refusal(RequestField.NAME, "It has no name.");
            }
            Workload workload = rows.workload(
                    row,
                    known != null
                            ? known.id()
                            : id.isEmpty() || id.length() > Limits.NAME_LENGTH || itemsById.containsKey(id)
                                    ? ids.from(name)
                                    : id,
                    known);
            if (!plan.deadlineOf(workload).isAfter(plan.datesOf(workload).start())) {
                throw new RequestRows.Refusal(RequestField.DEADLINE, "It is due before it may start.");
            }
            Workload amended = fromNowOn(workload);
            if (!idsRead.add(workload.id())) {
                throw new RequestRows.Refusal(RequestField.ID, "An earlier row has the same id.");
            }
            read.put(row, amended);
        } catch (RequestRows.Refusal refusal) {
            refuse(row, refusal.field, requireNonNull(refusal.getMessage()));
        }
    }

    private Workload fromNowOn(Workload workload) {
        try {
            Amendment amendment = Amendment.of(schedule, workload);
            if (amendment.keepsThePast()) {
                changedFromNow.add(workload.id());
            }
            return amendment.workload();
        } catch (InvalidValueException reachesBack) {
            throw new RequestRows.Refusal(RequestField.GPUS, reachesBack.reason());
        }
    }

    /** Finds what each row follows. A row that follows one which was skipped is skipped too, since it would otherwise start too soon. */
    private void link() {
        if (!sheet.mapping().containsKey(RequestField.AFTER)) {
            return;
        }
        List<Workload> all = Stream.concat(
                        read.values().stream(),
                        plan.workloads().stream().filter(workload -> !idsRead.contains(workload.id())))
                .toList();
        Map<String, List<Workload>> named = byName(all.stream());
        all.forEach(workload -> named.putIfAbsent(keyOf(workload.id()), List.of(workload)));
        Map<String, List<Grid.Row>> followers = new HashMap<>();
        Queue<Map.Entry<Grid.Row, String>> refused = new ArrayDeque<>();
        for (Map.Entry<Grid.Row, Workload> entry : read.entrySet()) {
            try {
                List<String> after = forerunners(rows.text(entry.getKey(), RequestField.AFTER), named);
                entry.setValue(entry.getValue().with(copy -> copy.after = after));
                after.forEach(id ->
                        followers.computeIfAbsent(id, any -> new ArrayList<>()).add(entry.getKey()));
            } catch (InvalidValueException unknown) {
                refused.add(Map.entry(entry.getKey(), unknown.reason()));
            }
        }
        Set<String> inThePlan = plan.workloads().stream().map(Workload::id).collect(Collectors.toSet());
        while (!refused.isEmpty()) {
            Map.Entry<Grid.Row, String> next = refused.remove();
            Workload lost = read.remove(next.getKey());
            if (lost != null) {
                refuse(next.getKey(), RequestField.AFTER, next.getValue());
                if (!inThePlan.contains(lost.id())) {
                    followers
                            .getOrDefault(lost.id(), List.of())
                            .forEach(row -> refused.add(Map.entry(
                                    row, "It follows " + Words.quoted(lost.title()) + ", which was skipped.")));
                }
            }
        }
    }

    private static List<String> forerunners(String cell, Map<String, List<Workload>> named) {
        List<Workload> found = named.getOrDefault(keyOf(cell), List.of());
        if (found.size() == 1 || SheetWords.isBlank(cell)) {
            return found.stream().map(Workload::id).toList();
        }
        for (String separator : found.isEmpty() ? List.of("[;\n]", ",", "(?i) and | & | \\+ ") : List.<String>of()) {
            String[] parts = cell.split(separator, -1);
            if (parts.length > 1) {
                return Arrays.stream(parts)
                        .flatMap(part -> forerunners(part.strip(), named).stream())
                        .distinct()
                        .toList();
            }
        }
        throw new InvalidValueException(
                "",
                found.isEmpty()
                        ? "It follows " + Words.quoted(cell)
                                + ", which is not in the plan or among the rows that were read."
                        : found.size() + " workloads are called " + Words.quoted(cell) + ".");
    }

    private String describe(Workload workload, Map<String, Workload> all) {
        Window dates = plan.datesOf(workload);
        return Stream.of(
                        workload.gpus() + " × " + workload.accelerator()
                                + (workload.hours() == null ? "" : " for " + Words.number(workload.hours()) + " h"),
                        Dates.full(LocalDate.ofInstant(dates.start(), plan.timeZone())) + " to "
                                + Dates.full(LocalDate.ofInstant(dates.end().minusNanos(1), plan.timeZone())),
                        workload.kind().id(),
                        workload.priority().id(),
                        workload.checkpoints() ? "checkpoints" : "",
                        workload.after().isEmpty()
                                ? ""
                                : "after "
                                        + Words.list(
                                                workload.after().stream()
                                                        .map(id -> requireNonNull(all.get(id))
                                                                .title())
                                                        .toList(),
                                                "and"),
                        workload.team(),
                        workload.costCenter())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" · "));
    }
}
