package gpuplan.app.imports;

import static java.util.Objects.requireNonNull;

import gpuplan.formats.Preview;
import gpuplan.formats.requests.RequestField;
import gpuplan.formats.requests.RequestRow.Outcome;
import gpuplan.formats.requests.RequestRow.Remark;
import gpuplan.formats.sheets.Grid;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an import makes of one row of a sheet.
 *
 * @param summary the request as it was read, or else why it was not read
 * @param entry the workload that the row adds or updates; null unless the row was read
 * @param remarks the cells that were refused, or read with a doubt
 * @param oldValues by column, what the plan has now where the row changes it
 * @param proposals the values that the user can correct although the sheet has no column for them
 */
public record SheetRow(
        Grid.Row cells,
        Outcome outcome,
        String summary,
        Preview.@Nullable Entry entry,
        List<Remark> remarks,
        Map<Integer, String> oldValues,
        Map<RequestField, String> proposals) {
    /** As a spreadsheet shows it. */
    public long number() {
        return cells.number();
    }

    /** With text typed into a cell, to show until the sheet has been read again. */
    public SheetRow typed(int column, String text) {
        return new SheetRow(cells.with(column, text), outcome, summary, entry, remarks, oldValues, proposals);
    }

    /** Whether the row was skipped, or read with a doubt. */
    public boolean needsALook() {
        return outcome == Outcome.SKIPPED || !remarks.isEmpty();
    }

    /** What becomes of the row, in a word or two. */
    public String verdict() {
        return switch (outcome) {
            case READ -> requireNonNull(entry).effect().label();
            case SKIPPED -> "Skipped";
            case LEFT_OUT -> "Left out";
            case PASSED_OVER -> "No request";
        };
    }
}
