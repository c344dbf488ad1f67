package gpuplan.app.fit;

import static gpuplan.formats.requests.RequestField.ACCELERATOR;
import static gpuplan.formats.requests.RequestField.DEADLINE;
import static gpuplan.formats.requests.RequestField.EARLIEST_START;
import static gpuplan.formats.requests.RequestField.GPUS;
import static gpuplan.formats.requests.RequestField.GPU_HOURS;
import static gpuplan.formats.requests.RequestField.HOURS;
import static gpuplan.formats.requests.RequestField.NAME;
import static gpuplan.formats.requests.RequestField.NOTES;
import static gpuplan.formats.requests.RequestField.PRIORITY;
import static java.util.Objects.requireNonNull;

import gpuplan.app.imports.RequestImport;
import gpuplan.app.imports.SheetRow;
import gpuplan.engine.evaluation.WorkloadLine;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.BadInputException;
import gpuplan.formats.requests.RequestField;
import gpuplan.formats.requests.RequestRow;
import gpuplan.formats.requests.RequestSheet;
import gpuplan.formats.requests.SheetWords;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One typed or pasted line as a new workload. The line is sorted into cells, which are read as a row of a request sheet
 * is. The workload has no runs, and an id that the plan does not use.
 */
public final class TypedRequest {

    public static final String EXAMPLE = "DPO sweep, Post-training, must, 32xH100 for 3 days, 15 to 19 Feb";

    private static final int LONGEST_LINE = 600;
    private static final String UNNAMED = "New request";

    private final PlanningInputs inputs;
    private final Plan plan;
    private final LocalDate today;
    private final Map<RequestField, String> details = new EnumMap<>(RequestField.class);
    private final Map<RequestField, String> said = new EnumMap<>(RequestField.class);
    private final List<String> assumptions = new ArrayList<>();
    private @Nullable Workload workload;
    private String problem = "";

    private TypedRequest(String line, Map<RequestField, String> corrections, PlanningInputs inputs) {
        this.inputs = inputs;
        this.plan = inputs.plan();
        this.today = LocalDate.ofInstant(inputs.now(), inputs.zone());
        try {
            sort(line, corrections);
            workload = read();
        } catch (InvalidValueException unreadable) {
            problem = unreadable.reason();
            assumptions.clear();
        }
    }

    public static TypedRequest read(String line, PlanningInputs inputs) {
        return read(line, Map.of(), inputs);
    }

    /** {@code corrections} take the place of what the line says of those details. "" takes a detail away. */
    public static TypedRequest read(String line, Map<RequestField, String> corrections, PlanningInputs inputs) {
        return new TypedRequest(line, corrections, inputs);
    }

    /** Empty if there is a {@link #problem}. */
    public Optional<Workload> workload() {
        return Optional.ofNullable(workload);
    }

    /** What is missing, ambiguous or unreadable; "" if nothing is. */
    public String problem() {
        return problem;
    }

    /** A sentence for each thing that the workload has and the line does not say. */
    public List<String> assumptions() {
        return List.copyOf(assumptions);
    }

    /** The words that were taken for one detail; "" if there are none. */
    public String detail(RequestField field) {
        return details.getOrDefault(field, "");
    }

    /** The same as the line has it, before any correction. */
    public String said(RequestField field) {
        return said.getOrDefault(field, "");
    }

    /** Such as "DPO sweep · Post-training · must". */
    public static String who(Workload workload) {
        return Stream.of(workload.title(), workload.team(), workload.priority().id())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" · "));
    }

    /** Such as "32 × H100 for 72 h, 15 Feb to 19 Feb". */
    public static String what(Workload workload, Plan plan) {
        String others = workload.alsoRunsOn().isEmpty() ? "" : " (or " + Words.list(workload.alsoRunsOn(), "or") + ")";
        List<String> first = workload.after().stream()
                .map(id -> plan.workload(id).map(Workload::title).orElse(id))
                .toList();
        return WorkloadLine.needOf(workload, plan.timeZone()) + others + ", "
                + Dates.day(plan.datesOf(workload).start(), plan.timeZone()) + " to "
                + Dates.lastDay(plan.datesOf(workload).end(), plan.timeZone())
                + (first.isEmpty() ? "" : ", after " + Words.list(first, "and"));
    }

    private void sort(String line, Map<RequestField, String> corrections) {
        Require.that(
                line.length() <= LONGEST_LINE,
                "",
                "That is too long for one request. Import a sheet with File, Import.");
        Require.that(
                line.lines().filter(each -> each.strip().contains("\t")).count() < 2,
                "",
                "That is more than one row. Paste one request, without its headings.");
        LineCells sorted = new LineCells(line, inputs);
        said.putAll(sorted.cells);
        details.putAll(said);
        corrections.forEach((field, text) -> details.put(field, text.strip()));
        details.values().removeIf(String::isEmpty);
        for (LineCells.Question question : sorted.questions) {
            Require.that(!Collections.disjoint(question.settledBy(), corrections.keySet()), "", question.text());
        }
        sorted.assumptions.keySet().removeAll(corrections.keySet());
        assumptions.addAll(sorted.assumptions.values());
    }

    private Workload read() {
        requireASize();
        Map<RequestField, String> cells = new EnumMap<>(details);
        cells.put(NAME, freeName());
        // The Friday of "Monday to Friday" is the one after that Monday.
        LocalDate dueFrom = detail(DEADLINE).matches("(?i)" + RelativeDays.WEEKDAY)
                ? RelativeDays.read(detail(EARLIEST_START), false, today).orElse(today)
                : today;
        for (RequestField field : List.of(EARLIEST_START, DEADLINE)) {
            boolean isEnd = field == DEADLINE;
            RelativeDays.asACell(
                            detail(field),
                            isEnd,
                            isEnd ? dueFrom : today,
                            plan.period().middleDay(inputs.zone()))
                    .ifPresent(day -> {
                        cells.put(field, day);
                        assumptions.add(
                                Words.quoted(detail(field)) + " is taken as " + (isEnd ? "by " : "from ") + day + ".");
                    });
        }
        List<String> remarks = new ArrayList<>();
        Workload read = asARow(cells, remarks);
        Require.that(
                plan.deadlineOf(read).isAfter(inputs.now()),
                "",
                details.containsKey(DEADLINE)
                        ? "Its deadline, " + Dates.lastDay(plan.deadlineOf(read), inputs.zone()) + ", has passed."
                        : "The plan's period is over. Give a deadline, or start the next quarter.");
        if (plan.datesOf(read)
                .start()
                .isBefore(today.atStartOfDay(inputs.zone()).toInstant())) {
            // Days that have passed would count as demand that was never met, and would size a pool too narrowly.
            cells.put(EARLIEST_START, Dates.full(today));
            remarks.clear();
            read = asARow(cells, remarks);
            if (details.containsKey(EARLIEST_START)) {
                remarks.add("Its start has passed, so it may start today.");
            } else if (read.after().isEmpty()) {
                remarks.add("It may start today.");
            }
        }
        assumptions.addAll(remarks);
        read = withinItsDates(read);
        if (read.worstCaseHours() != null) {
            assumptions.add("It is fitted for the shorter length, and the longer is kept as its worst case.");
        }
        if (detail(EARLIEST_START).equals(detail(DEADLINE))) {
            // The dates that "March" stands for are shown with the request, and need no sentence each.
            assumptions.removeIf(each -> each.startsWith(Words.quoted(detail(DEADLINE)) + " is taken as"));
        }
        if (read.deadline() == null) {
            assumptions.add("With no deadline, it is due by the end of the period.");
        }
        if (!details.containsKey(PRIORITY)) {
            assumptions.add("With no priority, it is a " + read.priority().id() + ".");
        }
        if (details.containsKey(NOTES)) {
            assumptions.add(Words.quoted(detail(NOTES)) + " is kept as its notes.");
        }
        return read;
    }

    /** A job that runs for the whole of its dates has only the hours that are still to come. */
    private Workload withinItsDates(Workload job) {
        if (job.hours() == null || job.repeats() != null) {
            return job;
        }
        Window dates = plan.datesOf(job);
        Require.that(
                detail(EARLIEST_START).isEmpty()
                        || !detail(EARLIEST_START).equals(detail(DEADLINE))
                        || dates.length().toDays() > 1
                        || Hours.toDuration(job.hours()).compareTo(dates.length()) <= 0,
                "",
                "It takes more than that one day. Write from " + detail(DEADLINE) + ", or by " + detail(DEADLINE)
                        + ".");
        if (details.containsKey(HOURS)
                || details.containsKey(GPU_HOURS)
                || !dates.start().isBefore(inputs.now())) {
            return job;
        }
        long hours = Duration.between(inputs.now(), dates.end()).toHours();
        return job.withHours(BigDecimal.valueOf(Math.max(1, hours)));
    }

    /** Names all that is missing at once, where a sheet's reader stops at the first. */
    private void requireASize() {
        boolean pool = details.containsKey(GPU_HOURS);
        List<String> missing = new ArrayList<>();
        if (!details.containsKey(GPUS) && !pool) {
            missing.add("how many GPUs");
        }
        if (!details.containsKey(ACCELERATOR)) {
            missing.add("which GPU type");
        }
        if (!details.containsKey(HOURS) && !pool && !details.keySet().containsAll(Set.of(EARLIEST_START, DEADLINE))) {
            missing.add("for how long");
        }
        Require.that(missing.isEmpty(), "", "Say " + Words.list(missing, "and") + ", as in 32 H100 for 3 days.");
    }

    /** A row with the name of one of the plan's workloads would update that workload. */
    private String freeName() {
        Set<String> taken = plan.workloads().stream()
                .map(each -> SheetWords.key(each.title()))
                .collect(Collectors.toSet());
        String wanted = details.getOrDefault(NAME, UNNAMED);
        String name = wanted;
        for (int number = 2; taken.contains(SheetWords.key(name)); number++) {
            name = wanted + " " + number;
        }
        if (details.containsKey(NAME) && !name.equals(wanted)) {
            assumptions.add("The plan already has " + Words.quoted(wanted) + ". This is added beside it.");
        }
        return name;
    }

    /** A sheet plans a row without a cell that it cannot read. One request is asked about instead. */
    private Workload asARow(Map<RequestField, String> cells, List<String> remarks) {
        RequestImport reading = new RequestImport(RequestSheet.ofOneRow(cells), inputs);
        SheetRow row = reading.rows().get(0);
        Require.that(row.entry() != null, "", row.summary());
        for (RequestRow.Remark remark : row.remarks()) {
            remark.whyUnread().ifPresent(reason -> {
                throw new InvalidValueException(reason);
            });
            remarks.add(remark.text());
        }
        String id = requireNonNull(row.entry()).id();
        try {
            return reading.preview("").result().workloads().stream()
                    .filter(each -> each.id().equals(id))
                    .findFirst()
                    .orElseThrow();
        } catch (BadInputException beyondLimits) {
            throw new InvalidValueException(String.valueOf(beyondLimits.getMessage()));
        }
    }
}
