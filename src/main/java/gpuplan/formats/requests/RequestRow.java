package gpuplan.formats.requests;

import gpuplan.formats.Preview;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One row of a sheet, and what has become of it so far in an import. */
final class RequestRow {
    final RowCells cells;

    /** The request's name, which for several phases of one project includes the phase. */
    final String name;

    private SheetRow.Outcome outcome = SheetRow.Outcome.READ;
    private @Nullable Workload workload;
    private @Nullable RequestField fieldAtFault;
    private String reason = "";

    RequestRow(RowCells cells, String name) {
        this.cells = cells;
        this.name = name;
    }

    /** Empty unless the row is read. */
    Optional<Workload> workload() {
        return Optional.ofNullable(workload);
    }

    SheetRow.Outcome outcome() {
        return outcome;
    }

    void readAs(Workload read) {
        workload = read;
    }

    void setAside(SheetRow.Outcome how, String why) {
        workload = null;
        outcome = how;
        reason = why;
    }

    void refuse(Refusal refusal) {
        setAside(SheetRow.Outcome.SKIPPED, refusal.reason);
        fieldAtFault = refusal.field;
    }

    /** Names the request too, since a paste has no row numbers that the user can see. */
    Preview.Skipped asSkipped() {
        boolean passedOver = outcome == SheetRow.Outcome.PASSED_OVER;
        return new Preview.Skipped(
                fieldAtFault == null ? "row " + cells.row().number() : cells.place(fieldAtFault),
                passedOver || name.isEmpty() ? reason : reason + " The request is " + Words.quoted(name) + ".",
                outcome == SheetRow.Outcome.SKIPPED,
                passedOver);
    }

    /** {@code entry} is null unless the row is read. */
    SheetRow asSheetRow(Preview.@Nullable Entry entry) {
        List<SheetRow.Remark> remarks = entry != null
                ? cells.remarks()
                : fieldAtFault == null
                        ? List.of()
                        : List.of(new SheetRow.Remark(cells.table().columnOf(fieldAtFault), reason, true));
        return new SheetRow(
                cells.row().number(),
                cells.row().cells(),
                outcome,
                entry == null ? reason : entry.details(),
                entry,
                remarks);
    }
}
