package gpuplan.formats.requests;

import gpuplan.formats.requests.RowWidth.Form;
import gpuplan.formats.sheets.RampWords;
import gpuplan.model.demand.DailyShape;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.demand.WorkloadBuilder;
import gpuplan.model.text.Words;
import gpuplan.model.time.Window;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides whether a row is a job, a recurring job, a pool or a service, and of which kind, and has it read so. */
final class RowDemand {
    private final RowReading row;
    private final RowCells cells;
    private final WorkloadBuilder copy;

    /** What the row's Kind cell says; null if it says nothing that can be read. */
    private @Nullable WorkKind statedKind;

    /** {@code copy} is the workload so far, with its name and its dates. */
    RowDemand(RowReading row, WorkloadBuilder copy) {
        this.row = row;
        this.cells = row.cells();
        this.copy = copy;
        cells.optional(RequestField.KIND, cell -> statedKind = SheetWords.kind(cell), () -> {});
        copy.gpuHours(null).minGpus(null).standing(false).repeats(null).ramp(List.of());
    }

    /** Whether the kind is neither the row's nor the plan's. */
    boolean proposesItsKind() {
        return statedKind == null && row.known() == null;
    }

    void fill(MonthColumns months) {
        takeAsAService();
        months.fill(row, copy);
        tidy();
    }

    /** {@code checkOfItsLength} gets the row once its length stands alone in its cell, and may refuse it. */
    void fill(RowWidth width, Consumer<RowCells> checkOfItsLength) {
        RowRepeats repeats = RowRepeats.of(row, width);
        RowRuns runs = RowRuns.of(repeats.row(), width);
        checkOfItsLength.accept(runs.row().cells());
        RowRamp ramp = new RowRamp(row, width);
        RowPool pool = new RowPool(repeats.isRate() ? runs.withALengthForEach() : runs, width);
        boolean single = !repeats.isStated() && runs.count() == 1;
        boolean hasNoLength = single && row.lengthField().isEmpty();
        boolean allTheTime = hasNoLength && (RowLength.runsThroughout(cells) || RowHints.saysStanding(cells));
        if (ramp.isStated() || (hasNoLength && ramp.isImplied())) {
            requireAService(width, single);
            takeAsAService();
            ramp.fill(copy);
        } else if (single
                && width.form() == Form.RANGE
                && !row.givesOnlyGpuHours()
                && kind(hasNoLength, WorkKind.BATCH) == WorkKind.SERVING) {
            copy.kind(WorkKind.SERVING);
            fillFloorAndPeak(width);
        } else if (repeats.isStated() ? hasNoOneSize(width, runs) : pool.isDescribed()) {
            copy.kind(kind(false, WorkKind.BATCH));
            pool.fill(copy, turns(repeats, runs));
        } else {
            copy.kind(kind(allTheTime, allTheTime ? WorkKind.DEVELOPMENT : WorkKind.TRAINING));
            fillJob(repeats, runs, width);
        }
        tidy();
    }

    /** Beside a frequency, "up to 8" for 4 hours is a job on 8 GPUs, but "up to 8" for 500 GPU-hours is a pool. */
    private static boolean hasNoOneSize(RowWidth width, RowRuns runs) {
        return width.form() == Form.RANGE
                || (width.form() != Form.ONE && runs.row().givesOnlyGpuHours());
    }

    private WorkKind kind(boolean runsAllTheTime, WorkKind otherwise) {
        return Optional.ofNullable(statedKind)
                .or(() -> Optional.ofNullable(row.known()).map(Workload::kind))
                .or(() -> RowHints.kindIn(copy.name(), runsAllTheTime))
                .orElse(otherwise);
    }

    /** Beside a job's length, "64 -> 128" is as likely a request that was raised as a ramp. */
    private void requireAService(RowWidth width, boolean single) {
        if (!single) {
            throw new Refusal(
                    width.field(), "Each of its runs needs one number of GPUs. Give each size a row, with its dates.");
        }
        if (row.lengthField().isPresent()
                && cells.isBlank(RequestField.RAMP)
                && !RampWords.isMentionedIn(cells.text(RequestField.NOTES))
                && kind(true, WorkKind.TRAINING).isAmountOfWork()) {
            throw new Refusal(
                    width.field(),
                    Words.quoted(cells.text(width.field())) + " beside a length could be a ramp or a changed request."
                            + " Give a job one number of GPUs, or give a ramp the length \"ongoing\".");
        }
    }

    private void takeAsAService() {
        WorkKind kind = kind(true, WorkKind.DEVELOPMENT);
        copy.kind(kind.isAmountOfWork() ? RowHints.kindIn(copy.name(), true).orElse(WorkKind.DEVELOPMENT) : kind);
        if (statedKind != null && statedKind.isAmountOfWork()) {
            cells.assume(
                    RequestField.KIND,
                    "Only serving and development hold GPUs by date, so it is taken as "
                            + copy.kind().id() + ".");
        }
    }

    /** Serving cannot put its work off as a pool can, so its range is a daily floor and peak. */
    private void fillFloorAndPeak(RowWidth width) {
        DailyShape before = copy.shape();
        copy.gpus(width.last());
        copy.shape(before == null ? DailyShape.daytime(width.first()) : before.withFloor(width.first()));
        new RowHours(row, width).fill(copy);
        if (before == null) {
            cells.assume(
                    width.field(),
                    "Proposed: " + width.last() + " GPUs from 08:00 to 20:00, and " + width.first()
                            + " the rest of the day. For growth, write " + width.first() + " -> " + width.last() + ".");
        }
    }

    /** A pool has no turns, so those of "500 GPU-hours a week" are added up. */
    private int turns(RowRepeats repeats, RowRuns runs) {
        if (!repeats.isStated()) {
            return 1;
        }
        if (runs.count() > 1 || !runs.row().givesOnlyGpuHours()) {
            throw repeats.refusal("A job that repeats needs one number of GPUs. For a pool, give only its GPU-hours.");
        }
        Window dates = row.datesOf(copy);
        return repeats.recurrence(dates, null)
                .occurrencesIn(dates, row.plan().timeZone())
                .size();
    }

    private void fillJob(RowRepeats repeats, RowRuns runs, RowWidth width) {
        Workload known = row.known();
        if (known != null && repeats.isStated() && known.repeats() == null) {
            // The worst case of one long job is not that of each turn.
            copy.worstCaseHours(null);
        }
        new RowSeries(repeats, runs, width).fill(copy);
        String notes = cells.text(RequestField.NOTES);
        boolean hinted = copy.hours() == null
                ? RampWords.hintAtAnotherSize(notes, width.last())
                : !RampWords.growthIn(notes).isEmpty();
        if (hinted && row.isNews(notes) && cells.isBlank(RequestField.RAMP)) {
            cells.assume(
                    RequestField.NOTES,
                    "Its notes speak of another size, but it is planned at " + Words.count(width.last(), "GPU")
                            + " throughout.");
        }
    }

    /** Drops what the workload had that its new kind cannot have. */
    private void tidy() {
        cells.propose(RequestField.KIND, copy.kind().id());
        copy.shape(copy.kind() == WorkKind.SERVING ? copy.shape() : null);
        boolean singleJob = copy.kind().isAmountOfWork() && copy.gpuHours() == null && copy.repeats() == null;
        copy.lastsMonths(singleJob ? null : copy.lastsMonths());
        if (copy.repeats() == null) {
            copy.runs(copy.runs().stream().map(run -> run.taking(null)).toList());
        }
    }
}
