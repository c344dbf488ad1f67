package gpuplan.formats.requests;

import gpuplan.formats.Preview;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an import makes of one row of a sheet.
 *
 * @param number as a spreadsheet shows it, and as {@link RequestSheet#withCell} takes it
 * @param summary the request as it was read, or else why it was not
 * @param entry the workload that it adds or updates; null unless it was read
 * @param remarks the cells that were refused, or read with a doubt
 */
public record SheetRow(
        long number,
        List<String> cells,
        Outcome outcome,
        String summary,
        Preview.@Nullable Entry entry,
        List<Remark> remarks) {
    public enum Outcome {
        READ,
        /** A request that cannot be read as it stands, or that the planner cannot hold. */
        SKIPPED,
        /** A request that the sheet itself withdraws: cancelled, done or struck through. */
        LEFT_OUT,
        /** No request at all: a title, a total, headings or units. */
        PASSED_OVER
    }

    /**
     * Something to know about one cell.
     *
     * @param column counted from 0; -1 if the sheet has no column for what is missing
     * @param refused whether it keeps the row from being read
     */
    public record Remark(int column, String text, boolean refused) {}

    public String cell(int column) {
        return column >= 0 && column < cells.size() ? cells.get(column) : "";
    }
}
