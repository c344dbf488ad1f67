package gpuplan.formats.requests;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.sheets.SheetNumbers;
import gpuplan.formats.sheets.Unit;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.demand.WorkloadBuilder;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Assurance;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.InvalidValueException;
import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes workloads of a sheet's rows. A row fills in only the fields that its table has columns for. */
final class WorkloadReader {
    private static final Pattern BARE_NUMBER = Pattern.compile("\\d{1,4}");
    private static final Pattern ON_HOLD = Pattern.compile(
            "(?i).*\\b(hold|paused|deferred|postponed|parked|blocked|(done|completed?|finished) by)\\b.*");

    private static final int DAYS_IN_A_WEEK = 7;
    private static final List<RequestField> NUMBERS =
            Lists.plus(Lists.plus(RequestField.LENGTHS, RequestField.GPUS), RequestField.WORST_CASE);

    private final RequestSheet sheet;
    private final Plan plan;
    private final SheetNumbers numbers;
    private final RowDates dates;
    private final GpuNames gpuNames;
    private final SheetPlaces places;

    private final boolean usesPriorityZero;

    /** By the row number of a table's headings. */
    private final Map<Long, PriorityScale> priorityScales = new HashMap<>();

    /** By the row number of a table's headings: the result of {@link #evidenceAgainstHours}. */
    private final Map<Long, String> evidenceByTable = new HashMap<>();

    /** By the row number of a table's headings. */
    private final Map<Long, MonthColumns> monthsByTable = new HashMap<>();

    private final Set<String> assumptions = new LinkedHashSet<>();

    WorkloadReader(RequestSheet sheet, List<Table> tables, PlanningInputs inputs) {
        this.sheet = sheet;
        this.plan = inputs.plan();
        this.numbers = new SheetNumbers(
                RequestSheet.typedCells(tables, NUMBERS), sheet.grid().separator());
        this.dates = new RowDates(sheet.dates(tables, plan), plan);
        this.gpuNames = new GpuNames(inputs);
        this.places = new SheetPlaces(inputs);
        this.usesPriorityZero = tables.stream()
                .flatMap(Table::cells)
                .anyMatch(cells -> cells.text(RequestField.PRIORITY).equals("0"));
    }

    /** What was assumed of whole columns, to be said once. */
    List<String> assumptions() {
        return List.copyOf(assumptions);
    }

    /** {@code known} is the workload that the row updates. The workload's predecessors are left as they are. */
    Workload workload(RowCells cells, String id, String name, @Nullable Workload known) {
        RowReading row = new RowReading(cells, known, plan, numbers, gpuNames, dates, sheet.accelerator());
        try {
            Workload start = known != null
                    ? known
                    : Workload.builder(id, "none", 1, BigDecimal.ONE).build();
            Workload read = start.with(copy -> {
                if (cells.has(RequestField.NAME) && (known == null || !name.equals(known.title()))) {
                    copy.name(name);
                }
                fillLabels(cells, copy);
                fillTerms(cells, copy);
                fillDemand(row, copy);
                RowHints.proposeSpot(row, copy);
                copy.notes(cells.addedTo(copy.notes()));
            });
            if (!plan.deadlineOf(read).isAfter(plan.datesOf(read).start())) {
                throw RowDates.dueBeforeItsStart(plan, read.earliestStart(), read.deadline());
            }
            return read;
        } catch (InvalidValueException invalid) {
            throw new Refusal(fieldAtFault(cells, invalid.field()), invalid.reason());
        }
    }

    private void fillDemand(RowReading stated, WorkloadBuilder copy) {
        MonthColumns months =
                MonthColumns.describe(stated) ? monthsOf(stated.cells().table()) : null;
        Optional<RowReading> pool = months == null ? Optional.empty() : months.asAPool(stated);
        RowReading row = pool.orElse(stated);
        RowDemand demand = new RowDemand(row, copy);
        if (months != null && pool.isEmpty()) {
            fillTypesAndDates(row.cells(), months.hardware(row), copy);
            demand.fill(months);
        } else {
            RowWidth width = RowWidth.of(row);
            fillTypesAndDates(row.cells(), width.hardware(), copy);
            demand.fill(width, this::checkBareDuration);
        }
        if (demand.proposesItsKind() && copy.kind() != WorkKind.TRAINING) {
            assumptions.add("Where a row gives no kind, one is proposed from its name and its length.");
        }
    }

    private void fillTypesAndDates(RowCells cells, RowHardware hardware, WorkloadBuilder copy) {
        List<String> alternatives = hardware.alternatives();
        copy.accelerator(hardware.accelerator());
        copy.alsoRunsOn(alternatives.isEmpty() ? copy.alsoRunsOn() : alternatives);
        cells.optional(
                RequestField.ALSO_RUNS_ON,
                cell -> copy.alsoRunsOn(
                        cell.equals(String.join(" or ", copy.alsoRunsOn()))
                                ? copy.alsoRunsOn()
                                : hardware.alternatives(cell)),
                () -> copy.alsoRunsOn(alternatives));
        dates.fill(cells, copy);
    }

    private MonthColumns monthsOf(Table table) {
        return monthsByTable.computeIfAbsent(table.headingRow().number(), number -> {
            // Only the first table's title stands apart from the rows of another.
            String title = sheet.grid().rows().subList(0, sheet.header()).stream()
                    .flatMap(row -> row.filled().stream())
                    .collect(Collectors.joining(" "));
            try {
                return new MonthColumns(table, title, dates, plan);
            } catch (InvalidValueException unclear) {
                throw new Refusal(RequestField.GPUS, unclear.reason())
                        .in(table.extra().months().get(0));
            }
        });
    }

    private static RequestField fieldAtFault(RowCells cells, String planField) {
        if (planField.equals("hours")) {
            return RowHours.fieldOfLength(cells);
        }
        if (planField.matches("rule|at|withinHours|repeats")) {
            return RequestField.FREQUENCY;
        }
        return Arrays.stream(RequestField.values())
                .filter(field -> RequestField.letters(planField).startsWith(RequestField.letters(field.name())))
                .findFirst()
                .orElse(RequestField.NAME);
    }

    private static void fillLabels(RowCells cells, WorkloadBuilder copy) {
        copy.team(cells.has(RequestField.TEAM) ? cells.text(RequestField.TEAM) : copy.team());
        copy.costCenter(cells.has(RequestField.COST_CENTER) ? cells.text(RequestField.COST_CENTER) : copy.costCenter());
        copy.notes(cells.has(RequestField.NOTES) ? cells.text(RequestField.NOTES) : copy.notes());
        Stream.of(RequestField.PHASE, RequestField.OWNER, RequestField.STATUS).forEach(cells::keepInNotes);
        if (ON_HOLD.matcher(cells.text(RequestField.STATUS)).matches()) {
            cells.assume(
                    RequestField.STATUS,
                    "It is planned, although its status is " + Words.quoted(cells.text(RequestField.STATUS)) + ".");
        }
    }

    private void fillTerms(RowCells cells, WorkloadBuilder copy) {

        cells.optional(RequestField.PRIORITY, cell -> priority(cells.table(), cell), Priority.MUST, copy::priority);
        cells.optional(RequestField.CHECKPOINTS, SheetWords::checkpoints, false, copy::checkpoints);
        cells.optional(RequestField.ASSURANCE, SheetWords::assurance, Assurance.UNINTERRUPTED, copy::assurance);
        if (cells.isBlank(RequestField.ASSURANCE)) {
            Assurance withoutSpot = copy.assurance() == Assurance.ANY ? Assurance.UNINTERRUPTED : copy.assurance();
            cells.optional(
                    RequestField.SPOT,
                    SheetWords::tick,
                    false,
                    spot -> copy.assurance(spot ? Assurance.ANY : withoutSpot));
        } else {
            cells.keepInNotes(RequestField.SPOT);
        }
        cells.optional(RequestField.CLOUD, cell -> copy.clouds(places.providers(cell)), () -> copy.clouds(null));
        cells.optional(RequestField.REGION, cell -> copy.regions(places.regions(cell)), () -> copy.regions(null));
    }

    private Priority priority(Table table, String cell) {
        if (!BARE_NUMBER.matcher(cell).matches()) {
            return SheetWords.priority(cell);
        }
        PriorityScale scale = priorityScales.computeIfAbsent(
                table.headingRow().number(), any -> PriorityScale.of(table, usesPriorityZero));
        assumptions.add(scale.describe());
        return scale.at(Integer.parseInt(cell));
    }

    /** A bare "14" under "Duration" is hours. The row is refused if dates or other cells suggest days or weeks. */
    private void checkBareDuration(RowCells cells) {
        if (!hasBareDuration(cells)) {
            return;
        }
        String number = cells.text(RequestField.HOURS);
        String evidence = matchesItsDates(cells).orElse(false)
                ? "sheet's dates"
                : evidenceByTable.computeIfAbsent(
                        cells.table().headingRow().number(), any -> evidenceAgainstHours(cells.table()));
        if (!evidence.isEmpty()) {
            throw new Refusal(
                    RequestField.HOURS,
                    Words.quoted(number) + " has no unit, and the " + evidence + " suggest that it is not hours. Write "
                            + number + " h or " + number + " days, or take the column for Days or Weeks.");
        }
        assumptions.add("Numbers with no unit under " + Words.quoted(cells.heading(RequestField.HOURS))
                + " are taken as hours.");
    }

    /** What suggests that a table's bare durations are days or weeks; "" if nothing does. */
    private String evidenceAgainstHours(Table table) {
        List<Boolean> matches = table.cells()
                .filter(WorkloadReader::hasBareDuration)
                .flatMap(cells -> matchesItsDates(cells).stream())
                .toList();
        if (matches.contains(true) && 2 * Collections.frequency(matches, true) >= matches.size()) {
            return "sheet's dates";
        }
        List<String> durations = table.cells()
                .map(cells -> cells.text(RequestField.HOURS))
                .filter(cell -> !SheetWords.isBlank(cell))
                .toList();
        long inDays = durations.stream()
                .flatMap(cell -> Unit.in(cell).stream())
                .filter(Set.of(Unit.DAYS, Unit.WEEKS, Unit.MONTHS)::contains)
                .count();
        // The bare number itself is not counted, and a single cell in days is no pattern.
        return inDays > 1 && 2 * inDays > durations.size() - 1 ? "column's other cells" : "";
    }

    private static boolean hasBareDuration(RowCells cells) {
        return cells.text(RequestField.HOURS).matches("[~≈]?\\s*[\\d.,–-]*\\d[kK]?")
                && !cells.table().chosen().contains(cells.table().columnOf(RequestField.HOURS))
                && !cells.table().isUnitColumn(cells.table().columnOf(RequestField.HOURS) + 1)
                && cells.unit(RequestField.HOURS).isEmpty()
                && !RowLength.countsSeconds(cells.heading(RequestField.HOURS));
    }

    /** Whether the duration is the days or weeks between the row's dates, last day or not. Empty without both dates. */
    private Optional<Boolean> matchesItsDates(RowCells cells) {
        WorkloadBuilder dated = Workload.builder("", "", 1, null);
        try {
            dates.fill(new RowCells(cells.table(), cells.row()), dated);
        } catch (Refusal ambiguous) {
            return Optional.empty();
        }
        String digits = cells.text(RequestField.HOURS).replaceFirst("^[~≈]\\s*", "");
        if (dated.earliestStart() == null
                || dated.deadline() == null
                || !BARE_NUMBER.matcher(digits).matches()) {
            return Optional.empty();
        }
        long days = ChronoUnit.DAYS.between(
                dated.earliestStart().date(plan.timeZone()), dated.deadline().date(plan.timeZone()));
        long number = Long.parseLong(digits);
        return Optional.of(
                Stream.of(number, number * DAYS_IN_A_WEEK).anyMatch(span -> span == days || span == days + 1));
    }
}
