package gpuplan.formats.requests;

import gpuplan.model.demand.Workload;
import gpuplan.model.demand.WorkloadBuilder;
import gpuplan.model.time.Hours;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Fills in the hours and the worst case of a job, or of a service at one size. */
final class RowHours {
    /** GPU-hours are divided by GPUs × turns × 60 minutes, which must fit an int. */
    private static final int MOST_SHARES = Integer.MAX_VALUE / 60;

    private final RowReading row;
    private final RowCells cells;
    private final RowLength reader;

    RowHours(RowReading row, RowWidth width) {
        this(row, width, 1);
    }

    /** The row's GPU-hours are divided among {@code turns} runs. */
    RowHours(RowReading row, RowWidth width, int turns) {
        this.row = row;
        this.cells = row.cells();
        this.reader = new RowLength(
                cells, row.numbers(), width.hardware(), (int) Math.min(MOST_SHARES, (long) width.last() * turns));
    }

    /** The field to name when a row's length is at fault. */
    static RequestField fieldOfLength(RowCells cells) {
        return RequestField.LENGTHS.stream()
                .filter(cells::has)
                .min(Comparator.comparing(cells::isBlank))
                .orElse(RequestField.HOURS);
    }

    /** The workload has its kind and its dates already. */
    void fill(WorkloadBuilder copy) {
        Workload known = row.known();
        boolean gaveARange = false;
        if (known == null
                || RequestField.LENGTHS.stream().anyMatch(cells::has)
                || (copy.hours() == null && copy.kind().isAmountOfWork())
                || (lastedItsDates(known) && givesBothDates())) {
            Optional<RowLength.Length> length = row.exported(RequestField.HOURS, Workload::hours)
                    .map(hours -> new RowLength.Length(hours, null))
                    .or(reader::length);
            copy.hours(length.isPresent() ? length.get().planned() : hoursOfItsDates(copy));
            copy.worstCaseHours(length.map(RowLength.Length::worstCase).orElse(copy.worstCaseHours()));
            gaveARange = length.map(RowLength.Length::worstCase).isPresent();
        }
        if (!gaveARange || !cells.isBlank(RequestField.WORST_CASE)) {
            fillWorstCase(copy);
        }
        BigDecimal worst = copy.worstCaseHours();
        copy.worstCaseHours(worst == null || copy.hours() == null ? null : worst.max(copy.hours()));
    }

    private void fillWorstCase(WorkloadBuilder copy) {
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
                && hours.compareTo(Hours.of(row.plan().datesOf(known).length())) == 0;
    }

    private boolean givesBothDates() {
        return !cells.isBlank(RequestField.DATES)
                || RowDates.FIELDS.stream()
                                .filter(field -> !cells.isBlank(field))
                                .count()
                        > 1;
    }

    /** For a row with no length. Null for serving and development, which span their dates anyway. */
    private @Nullable BigDecimal hoursOfItsDates(WorkloadBuilder copy) {
        if (!copy.kind().isAmountOfWork()) {
            return null;
        }
        if (!RowLength.runsThroughout(cells) && (copy.earliestStart() == null || copy.deadline() == null)) {
            throw new Refusal(fieldOfLength(cells), "It gives no length. Give one, or both a start and an end date.");
        }
        BigDecimal hours = Hours.of(row.datesOf(copy).length());
        cells.assume(fieldOfLength(cells), "With no length given, it runs for the whole of its dates.");
        return hours;
    }
}
