package gpuplan.formats.requests;

import static java.util.Objects.requireNonNullElse;

import gpuplan.formats.sheets.SheetNumbers;
import gpuplan.formats.sheets.Unit;
import gpuplan.model.demand.Workload;
import gpuplan.model.demand.WorkloadBuilder;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A row with all that its cells are read by.
 *
 * @param known the workload that the row updates; null for a new request
 * @param accelerator the user's GPU type for rows that name none; "" unless the user has said
 */
record RowReading(
        RowCells cells,
        @Nullable Workload known,
        Plan plan,
        SheetNumbers numbers,
        GpuNames names,
        RowDates dates,
        String accelerator) {
    RowReading with(RowCells other) {
        return new RowReading(other, known, plan, numbers, names, dates, accelerator);
    }

    /** With other text in a field's cell, such as "16" for the low end of "16-128". */
    RowReading with(RequestField field, String text) {
        return with(cells.restating(field, cells.columnOf(field), text));
    }

    RowHardware hardware() {
        return new RowHardware(cells, names, numbers, known, accelerator);
    }

    /** The first of the fields of length that the row fills with more than "ongoing" or "TBD". */
    Optional<RequestField> lengthField() {
        return RequestField.LENGTHS.stream().filter(this::givesAFigure).findFirst();
    }

    boolean givesAFigure(RequestField field) {
        String text = cells.text(field);
        return !SheetWords.isBlank(text) && !SheetWords.isUndecided(text) && !RowLength.saysThroughout(text);
    }

    /** With GPU-hours that stand under a heading such as "Duration" moved to their own field. */
    RowReading withGpuHoursApart() {
        return lengthField()
                .filter(field -> field != RequestField.GPU_HOURS && cells.isBlank(RequestField.GPU_HOURS))
                .filter(field -> Unit.in(cells.text(field))
                        .or(() -> cells.unit(field))
                        .filter(Unit::isWork)
                        .isPresent())
                .map(field -> with(cells.restating(RequestField.GPU_HOURS, cells.columnOf(field), cells.text(field))
                        .restating(field, cells.columnOf(field), "")))
                .orElse(this);
    }

    /** Whether GPU-hours are the only length that it gives. */
    boolean givesOnlyGpuHours() {
        return withGpuHoursApart().lengthField().equals(Optional.of(RequestField.GPU_HOURS));
    }

    /** From the earliest start to the deadline of the workload so far. */
    Window datesOf(WorkloadBuilder workload) {
        Window window = Window.between(
                requireNonNullElse(workload.earliestStart(), plan.period().from())
                        .start(plan.timeZone()),
                requireNonNullElse(workload.deadline(), plan.period().to()).end(plan.timeZone()));
        if (window.isEmpty()) {
            throw RowDates.dueBeforeItsStart(plan, workload.earliestStart(), workload.deadline());
        }
        return window;
    }

    /**
     * Whether words in the row's name or notes were not there at the last import. The user may have turned down what
     * older words suggest, so only new ones change a workload.
     */
    boolean isNews(String words) {
        return known == null || !(known.title() + "\n" + known.notes()).contains(words);
    }

    /** "33,333" in an export with decimal commas is not ambiguous if the row's own workload has 33.333 there. */
    Optional<BigDecimal> exported(RequestField field, Function<Workload, @Nullable BigDecimal> figure) {
        return Optional.ofNullable(known)
                .filter(workload -> numbers.hasSemicolons() && workload.id().equals(cells.text(RequestField.ID)))
                .map(figure)
                .filter(number -> number.toPlainString().replace('.', ',').equals(cells.text(field)));
    }
}
