package gpuplan.app.imports;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.evaluation.WorkloadLine;
import gpuplan.engine.schedule.Amendment;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Schedule;
import gpuplan.formats.BadInputException;
import gpuplan.formats.Preview;
import gpuplan.formats.requests.Refusal;
import gpuplan.formats.requests.RequestField;
import gpuplan.formats.requests.RequestRow;
import gpuplan.formats.requests.RequestRow.Outcome;
import gpuplan.formats.requests.RequestSheet;
import gpuplan.formats.requests.SheetContents;
import gpuplan.formats.requests.SheetWords;
import gpuplan.model.demand.Occurrence;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Limits;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Puts a sheet's requests into a plan. A row updates the workload with its id, or else with its name, unless the two
 * belong to different teams. That workload's runs stay where they are, and hours that have run keep their size and
 * length.
 */
public final class RequestImport {
    /** An id such as "7" or "REQ-7", which another team's sheet may well have too. */
    private static final Pattern ROW_NUMBER = Pattern.compile("\\D{0,4}\\d+");

    private static final int MOST_NAMED = 4;

    private final RequestSheet sheet;
    private final SheetContents contents;
    private final Plan plan;
    private final Schedule schedule;
    private final FreshIds freshIds;
    private final Map<String, Workload> before = new LinkedHashMap<>();
    private final Map<String, List<Workload>> knownByName;
    private final Map<String, Long> timesNamedInTheSheet;
    private final Map<RequestRow, Workload> read = new LinkedHashMap<>();
    private final Map<String, String> teamsByIdRead = new HashMap<>();
    private final Map<List<String>, Long> firstRowByNameAndTeam = new HashMap<>();
    private final Set<String> changedFromNow = new HashSet<>();

    /** By the id of a changed workload: a new one that holds its hours so far, where it cannot hold them itself. */
    private final Map<String, Workload> earlierParts = new HashMap<>();

    private final Map<String, Workload> after;
    private final RequestSummary summary;

    public RequestImport(RequestSheet sheet, PlanningInputs inputs) {
        this.sheet = sheet;
        this.contents = new SheetContents(sheet, inputs);
        this.plan = inputs.plan();
        this.schedule = new Schedule(inputs);
        this.freshIds = new FreshIds(plan);
        this.knownByName =
                plan.workloads().stream().collect(Collectors.groupingBy(workload -> SheetWords.key(workload.title())));
        this.timesNamedInTheSheet = contents.rows().stream()
                .collect(Collectors.groupingBy(RequestImport::nameAndPhase, Collectors.counting()));
        plan.workloads().forEach(workload -> before.put(workload.id(), workload));
        contents.rows().forEach(this::take);
        new Predecessors(plan, contents.rows(), read).link();
        markWhatMayBeReplaced();
        this.after = new LinkedHashMap<>(before);
        for (Workload workload : read.values()) {
            after.put(workload.id(), workload);
            Optional.ofNullable(earlierParts.get(workload.id())).ifPresent(earlier -> after.put(earlier.id(), earlier));
        }
        this.summary = new RequestSummary(inputs, after);
    }

    /** {@code note} goes before the sheet's own notes, and may be "". */
    public Preview preview(String note) {
        Stream<Preview.Skipped> titles = sheet.grid().rows().subList(0, sheet.header()).stream()
                .map(row -> new Preview.Skipped("row " + row.number(), "It stands above the headings.", false, true));
        Stream<Preview.Skipped> notRead =
                contents.rows().stream().filter(row -> !read.containsKey(row)).map(RequestRow::asSkipped);
        try {
            return new Preview(
                    "requests",
                    "Workload requests",
                    read.entrySet().stream()
                            .map(row -> entryOf(row.getKey(), row.getValue()))
                            .toList(),
                    Stream.concat(titles, notRead).toList(),
                    Stream.concat(Stream.of(summary.total(read.values()), note), contents.notes().stream())
                            .filter(sentence -> !sentence.isEmpty())
                            .collect(Collectors.joining(" ")),
                    plan.with(copy -> copy.workloads(List.copyOf(after.values()))));
        } catch (InvalidValueException invalid) {
            throw new BadInputException(sheet.grid().name(), invalid.reason());
        }
    }

    /** What becomes of each row under the headings, in the sheet's order. */
    public List<SheetRow> rows() {
        return contents.rows().stream().map(this::resultOf).toList();
    }

    private SheetRow resultOf(RequestRow row) {
        Workload workload = read.get(row);
        if (workload == null) {
            return new SheetRow(
                    row.cells.row(), row.outcome(), row.reason(), null, row.remarks(), Map.of(), row.proposals());
        }
        Workload old = before.get(workload.id());
        Map<Integer, String> oldValues = old == null ? Map.of() : summary.oldValues(sheet, old, workload);
        Preview.Entry entry = entryOf(row, workload);
        return new SheetRow(
                row.cells.row(), row.outcome(), entry.details(), entry, row.remarks(), oldValues, row.proposals());
    }

    private Preview.Entry entryOf(RequestRow row, Workload workload) {
        Workload old = before.get(workload.id());
        Preview.Effect effect = old == null
                ? Preview.Effect.ADDED
                : old.equals(workload) ? Preview.Effect.UNCHANGED : Preview.Effect.UPDATED;
        List<String> details = new ArrayList<>();
        if (old != null && !SheetWords.key(old.title()).equals(SheetWords.key(workload.title()))) {
            details.add("Replaces " + Words.quoted(old.title()) + ", which has the same id");
        }
        String changes = old == null ? "" : summary.changes(old, workload);
        details.add(changes.isEmpty() ? summary.describe(workload) : changes);
        if (changedFromNow.contains(workload.id())) {
            Workload earlier = earlierParts.get(workload.id());
            details.add("from now on; the hours that have run stay as they were"
                    + (earlier == null ? "" : ", as " + Words.quoted(earlier.title())));
        }
        if (!row.remarks().isEmpty()) {
            details.add(row.remarks().stream().map(RequestRow.Remark::text).collect(Collectors.joining(" ")));
        }
        return new Preview.Entry(workload.id(), effect, workload.title(), String.join(" · ", details));
    }

    private void take(RequestRow row) {
        if (row.outcome() == Outcome.LEFT_OUT && known(row).isPresent()) {
            row.setAside(Outcome.LEFT_OUT, row.reason() + " The plan still has it: finish or delete it there.");
        }
        if (row.outcome() != Outcome.READ) {
            return;
        }
        try {
            Workload known = known(row).orElse(null);
            Workload stated = contents.workload(row, known != null ? known.id() : newId(row), known);
            Workload workload = fromNowOn(known == null ? stated : withItsLaterStart(stated, known));
            if (teamsByIdRead.putIfAbsent(workload.id(), workload.team()) != null) {
                throw new Refusal(RequestField.ID, "An earlier row has the same id.");
            }
            read.put(row, workload);
            markNamesakes(row, workload);
        } catch (Refusal refusal) {
            row.refuse(refusal);
        }
    }

    /** Marks a row that may count a job twice: it repeats an earlier row, or the plan has it under another owner. */
    private void markNamesakes(RequestRow row, Workload workload) {
        List<String> nameAndTeam = List.of(SheetWords.key(workload.title()), SheetWords.key(workload.team()));
        Long earlier =
                firstRowByNameAndTeam.putIfAbsent(nameAndTeam, row.cells.row().number());
        List<Workload> namesakes = inThePlanNamed(workload.title());
        if (earlier != null) {
            row.cells.assume(
                    RequestField.NAME, "It has the same name and team as row " + earlier + ", and both are planned.");
        } else if (row.ownerIsTheTeam() && !before.containsKey(workload.id()) && !namesakes.isEmpty()) {
            Workload other = namesakes.get(0);
            String which = Words.quoted(other.title()) + (other.team().isEmpty() ? "" : " for " + other.team());
            row.cells.assume(RequestField.NAME, "The plan already has " + which + ". This row is added beside it.");
        }
    }

    /** "Chat API serving" as one ramp may stand for the plan's "Chat API base" and "Chat API launch", which then count twice. */
    private void markWhatMayBeReplaced() {
        Set<String> inTheSheet = read.values().stream().map(Workload::id).collect(Collectors.toSet());
        Map<String, List<String>> others = plan.workloads().stream()
                .filter(workload -> !inTheSheet.contains(workload.id()))
                .collect(Collectors.groupingBy(
                        RequestImport::teamAndProject,
                        Collectors.mapping(workload -> Words.quoted(workload.title()), Collectors.toList())));
        read.forEach((row, workload) -> {
            List<String> alike = others.get(teamAndProject(workload));
            if (alike != null && !before.containsKey(workload.id()) && WorkloadLine.varies(workload)) {
                row.cells.assume(
                        RequestField.NAME,
                        "The plan also has " + Words.someOf(alike, MOST_NAMED)
                                + ". Delete whatever this row replaces.");
            }
        });
    }

    /** The team, and the first two words of the name. */
    private static String teamAndProject(Workload workload) {
        return SheetWords.key(workload.team()) + "\n"
                + SheetWords.key(workload.title()).replaceFirst("^(\\S+ [^\\s,:]+).*", "$1");
    }

    private List<Workload> inThePlanNamed(String name) {
        return knownByName.getOrDefault(SheetWords.key(name), List.of());
    }

    private static String nameAndPhase(RequestRow row) {
        return SheetWords.key(row.cells.text(RequestField.NAME)) + "\n"
                + SheetWords.key(row.cells.text(RequestField.PHASE));
    }

    /** The workload that the row updates. With both its id and its name, a row may move a workload to another team. */
    private Optional<Workload> known(RequestRow row) {
        Workload byId = before.get(row.id());
        if (byId != null
                && (!teamsDiffer(byId.team(), row.team())
                        || (byId.title().equals(row.name)
                                && !ROW_NUMBER.matcher(row.id()).matches()))) {
            return Optional.of(byId);
        }
        List<Workload> namesakes = inThePlanNamed(row.name);
        // Owners change while the job stays, so a name that the plan and the sheet each have once is one job.
        boolean anyOwner = row.ownerIsTheTeam()
                && namesakes.size() == 1
                && timesNamedInTheSheet.getOrDefault(nameAndPhase(row), 0L) == 1;
        return namesakes.stream()
                .filter(workload -> !teamsByIdRead.containsKey(workload.id()))
                .filter(workload -> anyOwner || !teamsDiffer(workload.team(), row.team()))
                .min(Comparator.comparing(workload -> !workload.team().equalsIgnoreCase(row.team())));
    }

    private static boolean teamsDiffer(String one, String other) {
        return !one.isEmpty() && !other.isEmpty() && !SheetWords.key(one).equals(SheetWords.key(other));
    }

    private String newId(RequestRow row) {
        String id = row.id();
        boolean usable = !id.isEmpty()
                && id.length() <= Limits.NAME_LENGTH
                && plan.item(id).isEmpty()
                && !teamsDiffer(teamsByIdRead.getOrDefault(id, ""), row.team());
        return usable ? id : freshIds.from(row.name);
    }

    /**
     * A series that was changed after it began starts again from its next day, and another workload holds its past. The
     * sheet still has the first start, which changes nothing as long as the same days are ahead.
     */
    private Workload withItsLaterStart(Workload stated, Workload known) {
        Instant start = plan.datesOf(stated).start();
        Workload later = stated.withEarliestStart(known.earliestStart());
        return stated.repeats() != null
                        && known.repeats() != null
                        && start.isBefore(schedule.now())
                        && start.isBefore(plan.datesOf(known).start())
                        && daysAhead(stated).equals(daysAhead(later))
                ? later
                : stated;
    }

    private List<LocalDate> daysAhead(Workload series) {
        return requireNonNull(series.repeats()).occurrencesIn(plan.datesOf(series), plan.timeZone()).stream()
                .map(Occurrence::day)
                .filter(LocalDate.ofInstant(schedule.now(), plan.timeZone())::isBefore)
                .toList();
    }

    private Workload fromNowOn(Workload workload) {
        try {
            Amendment amendment = Amendment.orSplit(schedule, workload);
            amendment.earlier().ifPresent(earlier -> earlierParts.put(workload.id(), earlier));
            if (amendment.keepsThePast()) {
                changedFromNow.add(workload.id());
            }
            return amendment.workload();
        } catch (InvalidValueException reachesBack) {
            throw new Refusal(RequestField.GPUS, reachesBack.reason());
        }
    }
}
