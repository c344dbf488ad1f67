package gpuplan.formats.requests;

import static java.util.Objects.requireNonNullElse;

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
import gpuplan.model.time.Hours;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.time.Duration;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes workloads of a sheet's rows. A row fills in only the fields that its table has columns for. */
final class WorkloadReader {
    private static final Pattern BARE_NUMBER = Pattern.compile("\\d{1,4}");
    private static final Pattern ON_HOLD = Pattern.compile(
            "(?i).*\\b(hold|paused|deferred|postponed|parked|blocked|(done|completed?|finished) by)\\b.*");
    private static final Pattern SERVES =
            Pattern.compile("(?i).*\\b(serving|inference|endpoint|api|prod|production)\\b.*");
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
        UnsupportedDemand.check(cells);
        RowHardware hardware = new RowHardware(cells, gpuNames, numbers, known, sheet.accelerator());
        int gpus = hardware.gpus()
                .or(() -> Optional.ofNullable(known)
                        .filter(any -> !cells.has(RequestField.GPUS) && !cells.has(RequestField.NODES))
                        .map(Workload::gpus))
                .orElseThrow(() -> cells.has(RequestField.GPU_HOURS) && !cells.isBlank(RequestField.GPU_HOURS)
                        ? UnsupportedDemand.pool(
                                RequestField.GPUS,
                                cells.text(RequestField.GPU_HOURS) + " GPU-hours on no set number of GPUs")
                        : new Refusal(RequestField.GPUS, "It gives no number of GPUs."));
        Workload start = known != null
                ? known
                : Workload.builder(id, hardware.accelerator(), 1, BigDecimal.ONE)
                        .build();
        try {
            Workload read = start.with(copy -> {
                copy.accelerator(hardware.accelerator());
                copy.gpus(gpus);
                List<String> alternatives = hardware.alternatives();
                copy.alsoRunsOn(alternatives.isEmpty() ? copy.alsoRunsOn() : alternatives);
                if (cells.has(RequestField.NAME) && (known == null || !name.equals(known.title()))) {
                    copy.name(name);
                }
                fillLabels(cells, copy);
                fillTerms(cells, copy);
                dates.fill(cells, copy);
                fillLength(cells, new RowLength(cells, numbers, hardware, gpus), known, copy);
                if (known == null) {
                    UnsupportedDemand.checkWording(cells, copy.hours());
                }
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

    private static RequestField fieldAtFault(RowCells cells, String planField) {
        if (planField.equals("hours")) {
            return RequestField.LENGTHS.stream().filter(cells::has).findFirst().orElse(RequestField.HOURS);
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
        cells.optional(RequestField.KIND, SheetWords::kind, WorkKind.TRAINING, copy::kind);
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

    private void fillLength(RowCells cells, RowLength reader, @Nullable Workload known, WorkloadBuilder copy) {
        boolean gaveARange = false;
        if (known == null
                || RequestField.LENGTHS.stream().anyMatch(cells::has)
                || (lastedItsDates(known) && givesBothDates(cells))) {
            checkBareDuration(cells);
            Optional<RowLength.Length> length = exportedHours(cells, known)
                    .map(hours -> new RowLength.Length(hours, null))
                    .or(reader::length);
            copy.hours(length.isPresent() ? length.get().planned() : hoursOfItsDates(cells, known, copy));
            copy.worstCaseHours(length.map(RowLength.Length::worstCase).orElse(copy.worstCaseHours()));
            gaveARange = length.map(RowLength.Length::worstCase).isPresent();
        }
        if (!gaveARange || !cells.isBlank(RequestField.WORST_CASE)) {
            fillWorstCase(cells, reader, copy);
        }
        BigDecimal worst = copy.worstCaseHours();
        copy.worstCaseHours(worst == null || copy.hours() == null ? null : worst.max(copy.hours()));
    }

    private static void fillWorstCase(RowCells cells, RowLength reader, WorkloadBuilder copy) {
        cells.optional(
                RequestField.WORST_CASE,
                cell -> {
                    BigDecimal worst = reader.worstCase(cell);
                    Require.that(
                            copy.hours() == null || worst.compareTo(copy.hours()) >= 0,
                            "",
                            "The worst case cannot be shorter than the expected hours.");
                    copy.worstCaseHours(worst);
                },
                () -> copy.worstCaseHours(null));
    }

    /** Whether a workload's hours equal the span of its dates. Such hours follow when a sheet changes the dates. */
    private boolean lastedItsDates(Workload known) {
        BigDecimal hours = known.hours();
        return hours != null
                && known.kind().isAmountOfWork()
                && known.earliestStart() != null
                && known.deadline() != null
                && hours.compareTo(Hours.of(plan.datesOf(known).length())) == 0;
    }

    private static boolean givesBothDates(RowCells cells) {
        return !cells.isBlank(RequestField.DATES)
                || RowDates.FIELDS.stream()
                                .filter(field -> !cells.isBlank(field))
                                .count()
                        > 1;
    }

    /** For a row with no length. Null for serving and development, which span their dates anyway. */
    private @Nullable BigDecimal hoursOfItsDates(RowCells cells, @Nullable Workload known, WorkloadBuilder copy) {
        boolean throughout = RowLength.runsThroughout(cells);
        RequestField field = fieldAtFault(cells, "hours");
        if (throughout && known == null && cells.isBlank(RequestField.KIND)) {
            copy.kind(SERVES.matcher(copy.name()).matches() ? WorkKind.SERVING : WorkKind.DEVELOPMENT);
            cells.assume(
                    field,
                    "It runs throughout its dates, and is taken as "
                            + copy.kind().id() + ".");
        }
        if (!copy.kind().isAmountOfWork()) {
            return null;
        }
        if (!throughout && (copy.earliestStart() == null || copy.deadline() == null)) {
            throw new Refusal(field, "It gives no length. Give one, or both a start and an end date.");
        }
        Duration length = Duration.between(
                requireNonNullElse(copy.earliestStart(), plan.period().from()).start(plan.timeZone()),
                requireNonNullElse(copy.deadline(), plan.period().to()).end(plan.timeZone()));
        if (length.isNegative() || length.isZero()) {
            throw RowDates.dueBeforeItsStart(plan, copy.earliestStart(), copy.deadline());
        }
        cells.assume(field, "With no length given, it runs for the whole of its dates.");
        return Hours.of(length);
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

    /** "33,333" in an export with decimal commas is not ambiguous if the row's own workload has 33.333 hours. */
    private Optional<BigDecimal> exportedHours(RowCells cells, @Nullable Workload known) {
        return Optional.ofNullable(known)
                .filter(workload ->
                        sheet.grid().separator() == ';' && workload.id().equals(cells.text(RequestField.ID)))
                .map(Workload::hours)
                .filter(hours -> hours.toPlainString().replace('.', ',').equals(cells.text(RequestField.HOURS)));
    }
}
