package gpuplan.formats.requests;

import static java.util.Objects.requireNonNull;

import gpuplan.formats.requests.RowWidth.Form;
import gpuplan.model.demand.Workload;
import gpuplan.model.demand.WorkloadBuilder;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a row as a pool: GPU-hours on a range of GPUs, a range with a length, or a sweep of several runs. */
final class RowPool {
    /** A pool with no stated width may be this many times as wide as it must be to finish by its deadline. */
    private static final int ROOM = 4;

    private static final int USUAL_NODE = 8;

    private final RowReading row;
    private final RowCells cells;
    private final RowWidth width;
    private final RowRuns runs;

    /** The pool that the row updates; null if it updates none, or another kind of workload. */
    private final @Nullable Workload known;

    RowPool(RowRuns runs, RowWidth width) {
        this.row = runs.row().withGpuHoursApart();
        this.cells = row.cells();
        this.width = width;
        this.runs = runs;
        Workload updated = row.known();
        this.known = updated != null && updated.gpuHours() != null ? updated : null;
    }

    /** Whether the row describes a pool. One number of GPUs beside GPU-hours is a job, unless something says more. */
    boolean isDescribed() {
        if (runs.count() > 1 || width.form() == Form.RANGE) {
            return true;
        }
        if (row.givesOnlyGpuHours()) {
            return width.form() != Form.ONE
                    || known != null
                    || RowHints.saysStanding(cells)
                    || (row.known() == null && cells.text(RequestField.NAME).matches("(?is).*\\bpool\\b.*"));
        }
        return known != null
                && !cells.has(RequestField.GPU_HOURS)
                && RequestField.LENGTHS.stream().allMatch(cells::isBlank);
    }

    /** {@code turns} is how often a Frequency repeats the row's figures, and 1 with none. */
    void fill(WorkloadBuilder pool, int turns) {
        int times = Math.max(turns, runs.count());
        Window dates = row.datesOf(pool);
        Optional<BigDecimal> stated = statedGpuHours();
        Optional<BigDecimal> hours = row.givesOnlyGpuHours() ? Optional.empty() : clockHours();
        boolean keepsItsGpuHours =
                known != null && !cells.has(RequestField.GPU_HOURS) && !RowLength.runsThroughout(cells);
        boolean throughout = stated.isEmpty() && hours.isEmpty() && !keepsItsGpuHours;
        if (times > 1 && stated.isEmpty() && hours.isEmpty()) {
            throw new Refusal(RowHours.fieldOfLength(cells), "It gives no length for each of its " + times + " runs.");
        }
        BigDecimal gpuHours = hours.isPresent()
                ? fromHours(hours.get(), stated, times)
                : stated.isPresent()
                        ? inAll(stated.get(), times)
                        : throughout
                                ? forItsDates(pool, dates)
                                : requireNonNull(requireNonNull(known).gpuHours());
        int widest = width.form() == Form.UNSAID || width.form() == Form.AT_LEAST
                ? proposedWidth(gpuHours, dates)
                : (int) Math.min(Limits.GPUS, (long) width.last() * runs.count());
        pool.hours(null).worstCaseHours(null).shape(null);
        pool.gpuHours(gpuHours).gpus(widest).minGpus(fewest(widest));
        boolean standing = throughout || cells.isAnswered(RequestField.GPU_HOURS) || RowHints.saysStanding(cells);
        pool.standing(standing || (known != null && known.standing()));
        cells.optional(RequestField.STANDING, SheetWords::tick, standing, pool::standing);
        remarkIfItCannotFit(pool, gpuHours, Hours.of(dates.length()));
    }

    private Optional<BigDecimal> statedGpuHours() {
        return row.exported(RequestField.GPU_HOURS, Workload::gpuHours)
                .or(() -> new RowLength(cells, row.numbers(), width.hardware(), 1)
                        .gpuHours()
                        .map(length -> longest(length, RequestField.GPU_HOURS)));
    }

    private Optional<BigDecimal> clockHours() {
        return new RowLength(cells, row.numbers(), width.hardware(), width.last())
                .clockHours()
                .map(length -> longest(length, RowHours.fieldOfLength(cells)));
    }

    private BigDecimal longest(RowLength.Length length, RequestField field) {
        if (length.worstCase() != null) {
            cells.assume(
                    field,
                    "A pool has no worst case, so " + Words.quoted(cells.text(field)) + " is taken at its high end.");
        }
        return length.longest();
    }

    private BigDecimal fromHours(BigDecimal hours, Optional<BigDecimal> stated, int times) {
        int counted = runs.length() == RowRuns.Covers.ALL_RUNS ? 1 : times;
        BigDecimal each = hours.multiply(BigDecimal.valueOf(width.last()));
        BigDecimal all = each.multiply(BigDecimal.valueOf(counted));
        String arithmetic = (counted > 1 ? Words.count(counted, "run") + " × " : "") + Words.count(width.last(), "GPU")
                + " × " + Words.number(hours, 2) + " h = " + Words.number(all, 2) + " GPU-hours";
        if (stated.isPresent() && times == 1 && stated.get().compareTo(all) <= 0) {
            cells.assume(
                    RowHours.fieldOfLength(cells),
                    "A pool may run at any time between its dates, so its GPU-hours count and this length does not.");
            return stated.get();
        }
        if (stated.isPresent() && !RowLength.agree(stated.get(), all) && !RowLength.agree(stated.get(), each)) {
            throw new Refusal(RequestField.GPU_HOURS, "These GPU-hours do not agree with " + arithmetic + ".");
        }
        cells.assume(
                times > 1 ? runs.field() : width.field(),
                times > 1
                        ? "Taken as a pool of " + arithmetic + "."
                        : "Taken as a pool of " + arithmetic + ", with its length at its widest. Write GPU-hours in"
                                + " place of the length to say otherwise, or one number of GPUs for a single job.");
        return all;
    }

    private BigDecimal inAll(BigDecimal stated, int times) {
        if (times == 1 || runs.length() == RowRuns.Covers.ALL_RUNS) {
            return stated;
        }
        if (runs.length() == RowRuns.Covers.UNSAID) {
            throw RowRuns.eachOrAll(row);
        }
        BigDecimal all = stated.multiply(BigDecimal.valueOf(times));
        cells.assume(
                RequestField.GPU_HOURS,
                "Taken as one pool of " + Words.number(times) + " × " + Words.number(stated, 2) + " = "
                        + Words.number(all, 2) + " GPU-hours.");
        return all;
    }

    /** A range that lasts throughout its dates keeps its low end, and uses the middle of the range on average. */
    private BigDecimal forItsDates(WorkloadBuilder pool, Window dates) {
        if (!RowLength.runsThroughout(cells) && (pool.earliestStart() == null || pool.deadline() == null)) {
            throw new Refusal(
                    RowHours.fieldOfLength(cells), "It gives a range of GPUs, but neither GPU-hours nor a length.");
        }
        if (known != null
                && known.standing()
                && known.gpus() == width.last()
                && known.requirement().floorGpus() == width.first()
                && row.plan().datesOf(known).equals(dates)) {
            return requireNonNull(known.gpuHours());
        }
        BigDecimal average =
                BigDecimal.valueOf((long) width.first() + width.last()).divide(BigDecimal.valueOf(2));
        BigDecimal gpuHours = average.multiply(Hours.of(dates.length())).setScale(0, RoundingMode.UP);
        cells.propose(RequestField.GPU_HOURS, gpuHours.toPlainString());
        cells.assume(
                width.field(),
                "It gives no GPU-hours. Proposed: the middle of its range for all of its dates, "
                        + Words.number(average) + " GPUs × " + Hours.text(dates.length()) + " = "
                        + Words.number(gpuHours) + " GPU-hours.");
        return gpuHours;
    }

    private int proposedWidth(BigDecimal gpuHours, Window dates) {
        int least = width.form() == Form.AT_LEAST ? width.first() : 1;
        if (known != null) {
            return Math.max(least, known.gpus());
        }
        double nodes = Math.ceil(
                ROOM * gpuHours.doubleValue() / Hours.of(dates.length()).doubleValue() / USUAL_NODE);
        int widest = (int) Math.min(Limits.GPUS, Math.max(least, Math.max(1, nodes) * USUAL_NODE));
        cells.propose(RequestField.GPUS, "up to " + widest);
        cells.assume(
                RequestField.GPUS,
                "It does not say how many GPUs it can use. Proposed: up to " + Words.number(widest)
                        + " at a time, which could do its work in a quarter of its dates.");
        return widest;
    }

    /** Null stands for 1, which is how the Workloads export writes it. */
    private @Nullable Integer fewest(int widest) {
        Integer before = known == null ? null : known.minGpus();
        if (runs.count() > 1 && width.form() != Form.UNSAID) {
            return width.first();
        }
        if (width.form() == Form.RANGE || width.form() == Form.AT_LEAST) {
            return width.first() == 1 && !Objects.equals(before, 1) ? null : width.first();
        }
        if (known == null && width.form() == Form.ONE) {
            cells.assume(width.field(), "Taken as a pool on up to " + Words.count(widest, "GPU") + " at a time.");
        }
        return before == null || cells.has(RequestField.MIN_GPUS) ? null : Math.min(before, widest);
    }

    private void remarkIfItCannotFit(WorkloadBuilder pool, BigDecimal gpuHours, BigDecimal hoursOfItsDates) {
        BigDecimal most = hoursOfItsDates.multiply(BigDecimal.valueOf(pool.gpus()));
        if (gpuHours.compareTo(most) > 0) {
            cells.assume(
                    width.field(),
                    "Between its dates, " + Words.count(pool.gpus(), "GPU") + " can do only " + Words.number(most, 0)
                            + " of its " + Words.number(gpuHours, 0) + " GPU-hours.");
        }
    }
}
