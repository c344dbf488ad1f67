package gpuplan.formats.requests;

import gpuplan.formats.Spelling;
import gpuplan.formats.sheets.SheetPeriods;
import gpuplan.model.demand.RampStep;
import gpuplan.model.demand.WorkloadBuilder;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a row that has a figure under each month or week: GPUs make a service with a ramp, and GPU-hours a pool. */
final class MonthColumns {
    /** A bare figure above this is as likely to be GPU-hours or dollars as GPUs. */
    private static final int MOST_LIKELY_GPUS = 2048;

    private static final Pattern BARE_FIGURE = Pattern.compile("(?i)[~\\d.,\\s]+k?");
    private static final Pattern GPU_HOURS = Pattern.compile("(?i)\\bgpu[ -]?(h|hrs?|hours?)\\b");
    private static final Pattern OTHER_THINGS =
            Pattern.compile("(?i)\\b(hours?|hrs?|gpu[ -]?(h|days|weeks)|usd|spend|costs?|tokens)\\b|[$€£]");

    private final List<SheetPeriods.Column> columns;
    private final String title;

    /** {@code title} is the text above the table's headings. */
    MonthColumns(Table table, String title, RowDates dates, Plan plan) {
        Map<Integer, String> headings = new LinkedHashMap<>();
        table.extra()
                .months()
                .forEach(column -> headings.put(column, table.headingRow().cell(column)));
        this.columns = SheetPeriods.of(headings, dates::daysOf, plan.period().in(plan.timeZone()), plan.timeZone());
        this.title = title;
    }

    /** Whether a row is to be read by its months. With both GPUs and a length it is a job, whatever they hold. */
    static boolean describe(RowReading row) {
        RowCells cells = row.cells();
        List<Integer> months = cells.table().extra().months();
        List<Integer> filled =
                Lists.without(months, column -> SheetWords.isBlank(cells.row().cell(column)));
        if (months.size() < 2 || filled.isEmpty()) {
            return false;
        }
        if (!cells.isBlank(RequestField.GPUS) && row.lengthField().isPresent() && !mayAddUpToItsGpuHours(row)) {
            cells.assume(
                    filled.get(0), "It gives its GPUs and its length, so the columns of months or weeks are not used.");
            return false;
        }
        return true;
    }

    /**
     * If the months hold GPU-hours, the row as that of a pool with their sum. They do if the sheet says so, or if they
     * add up to the row's own GPU-hours.
     */
    Optional<RowReading> asAPool(RowReading row) {
        RowCells cells = row.cells();
        List<SheetPeriods.Column> used = used(row);
        int first = used.get(0).index();
        boolean saysSo = GPU_HOURS
                .matcher(cells.row().cell(first) + " " + context(cells, first))
                .find();
        if (!saysSo && !mayAddUpToItsGpuHours(row)) {
            return Optional.empty();
        }
        BigDecimal sum = used.stream()
                .map(column -> gpuHoursIn(row.with(cells.restating(
                        RequestField.GPU_HOURS, column.index(), cells.row().cell(column.index())))))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        if (!saysSo && !RowLength.agree(gpuHoursIn(row.withGpuHoursApart()), sum)) {
            return Optional.empty();
        }
        cells.assume(first, "Its months or weeks add up to one pool, which may run at any time between its dates.");
        RowCells pool = cells.restating(
                RequestField.GPU_HOURS, first, sum.setScale(0, RoundingMode.UP).toPlainString() + " GPU-hours");
        if (!RowDates.givesAStart(cells)) {
            pool = pool.restating(
                    RequestField.EARLIEST_START, first, used.get(0).first().toString());
        }
        if (!RowDates.givesAnEnd(cells)) {
            pool = pool.restating(
                    RequestField.DEADLINE, first, Lists.last(used).last().toString());
        }
        String gpus = cells.text(RequestField.GPUS);
        return Optional.of(row.with(
                gpus.matches("[\\d,]+")
                        ? pool.restating(RequestField.GPUS, cells.columnOf(RequestField.GPUS), "up to " + gpus)
                        : pool));
    }

    private static boolean mayAddUpToItsGpuHours(RowReading row) {
        return row.givesOnlyGpuHours()
                && row.cells().table().extra().months().stream()
                        .map(row.cells().row()::cell)
                        .allMatch(cell -> SheetWords.isBlank(cell)
                                || BARE_FIGURE.matcher(cell).matches());
    }

    private static BigDecimal gpuHoursIn(RowReading row) {
        return new RowLength(row.cells(), row.numbers(), row.hardware(), 1)
                .gpuHours()
                .map(RowLength.Length::longest)
                .orElse(BigDecimal.ZERO);
    }

    /** The text that may give the unit of a month's figure. */
    private String context(RowCells cells, int column) {
        return String.join(" ", title, cells.table().heading(column), cells.text(RequestField.UNIT));
    }

    /** The row as if its GPUs were those of its first month, from which its GPU type is read. */
    RowHardware hardware(RowReading row) {
        return inColumn(row, used(row).get(0)).hardware();
    }

    private List<SheetPeriods.Column> used(RowReading row) {
        List<SheetPeriods.Column> used =
                Lists.without(columns, column -> row.cells().countsNothing(column.index()));
        if (used.isEmpty()) {
            throw new Refusal(RequestField.GPUS, "It needs no GPUs in any of its months or weeks.");
        }
        return used;
    }

    /** A tick, as in a Gantt chart, stands for the row's own number of GPUs. */
    private static RowReading inColumn(RowReading row, SheetPeriods.Column column) {
        String cell = row.cells().row().cell(column.index());
        return SheetWords.isYes(cell) && !cell.equals("1")
                ? row
                : row.with(row.cells().restating(RequestField.GPUS, column.index(), figure(cell, column)));
    }

    private static String figure(String cell, SheetPeriods.Column column) {
        if (cell.codePoints().noneMatch(Character::isDigit)) {
            throw new Refusal(RequestField.GPUS, Spelling.expected("a number of GPUs", cell)).in(column.index());
        }
        return cell;
    }

    /** The workload has the row's own dates already. They hold, and the first and last filled months give the rest. */
    void fill(RowReading row, WorkloadBuilder service) {
        RowCells cells = row.cells();
        ZoneId zone = row.plan().timeZone();
        List<SheetPeriods.Column> used = used(row);
        if (!RowDates.givesAStart(cells)) {
            service.earliestStart(Moment.of(used.get(0).first()));
        }
        if (!RowDates.givesAnEnd(cells)) {
            service.deadline(Moment.of(Lists.last(used).last()));
        }
        Window dates = row.datesOf(service);
        List<RampStep> sizes = new ArrayList<>();
        for (SheetPeriods.Column column : columns) {
            RampStep step = new RampStep(Moment.of(column.first()), used.contains(column) ? gpusIn(row, column) : 0);
            Instant from = step.from().start(zone);
            if (!from.isAfter(dates.start())) {
                sizes.clear();
            }
            if (from.isBefore(dates.end())
                    && (sizes.isEmpty() || Lists.last(sizes).gpus() != step.gpus())) {
                sizes.add(step);
            }
        }
        if (sizes.stream().allMatch(step -> step.gpus() == 0)) {
            throw new Refusal(RequestField.GPUS, "It needs no GPUs between its start and its deadline.");
        }
        checkAgainstItsOwnCount(row, sizes);
        row.lengthField()
                .ifPresent(field ->
                        cells.assume(field, "Its months or weeks give its length, so this figure is not used."));
        service.hours(null).worstCaseHours(null);
        boolean startsLater = sizes.get(0).from().start(zone).isAfter(dates.start());
        RowRamp.setSizes(
                service, startsLater ? 0 : sizes.get(0).gpus(), sizes.subList(startsLater ? 0 : 1, sizes.size()));
    }

    private int gpusIn(RowReading row, SheetPeriods.Column column) {
        RowCells cells = row.cells();
        String cell = cells.row().cell(column.index());
        String context = context(cells, column.index());
        Matcher other = OTHER_THINGS.matcher(cell + " " + (cell.matches("(?i).*(gpus|nodes)") ? "" : context));
        if (other.find()) {
            throw notGpus(
                    column,
                    "The sheet speaks of " + Words.quoted(other.group()) + ", so " + Words.quoted(cell)
                            + " may not count GPUs.");
        }
        int gpus;
        try {
            gpus = inColumn(row, column).hardware().gpus().orElseThrow(() -> RowWidth.noNumber(RequestField.GPUS));
        } catch (Refusal unreadable) {
            throw unreadable.field == RequestField.GPUS ? unreadable.in(column.index()) : unreadable;
        }
        if (gpus > MOST_LIKELY_GPUS
                && BARE_FIGURE.matcher(cell).matches()
                && !context.matches("(?is).*\\b(gpus|nodes)\\b.*")) {
            throw notGpus(column, Words.quoted(cell) + " could count GPUs or GPU-hours.");
        }
        return gpus;
    }

    private static Refusal notGpus(SheetPeriods.Column column, String doubt) {
        return new Refusal(
                        RequestField.GPUS,
                        doubt + " Write \"GPUs\" after each figure, or \"GPU-hours\" after the row's first.")
                .in(column.index());
    }

    /** Beside a column of GPUs, the months may as well hold hours. They count GPUs if that column is their peak. */
    private static void checkAgainstItsOwnCount(RowReading row, List<RampStep> sizes) {
        if (row.cells().isBlank(RequestField.GPUS)) {
            return;
        }
        int peak = sizes.stream().mapToInt(RampStep::gpus).max().orElseThrow();
        int own = RowWidth.of(row).last();
        if (own != peak
                && own != sizes.get(0).gpus()
                && own != Lists.last(sizes).gpus()) {
            throw new Refusal(
                    RequestField.GPUS,
                    "It gives " + Words.count(own, "GPU") + ", but up to " + Words.number(peak) + " under its months or"
                            + " weeks. Empty this cell if those count GPUs, or else give the row a length.");
        }
    }
}
