package gpuplan.formats.requests;

import gpuplan.formats.Preview;
import gpuplan.model.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One row under a sheet's headings, and what has become of the row so far in an import. */
public final class RequestRow {
    public final RowCells cells;

    /** The request's name, which for several phases of one project includes the phase. */
    public final String name;

    private Outcome outcome = Outcome.READ;

    /** Null unless a cell was refused, and -1 if the sheet has no column for that cell. */
    private @Nullable Integer columnAtFault;

    private String reason = "";

    public enum Outcome {
        READ,
        /** A request that cannot be read as it stands. */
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
     * @param refused whether the cell keeps the row from being read
     */
    public record Remark(int column, String text, boolean refused) {

        static final String KEPT = " The cell is kept in the notes.";

        /** Why the row was read without this cell; empty if the cell was used. */
        public Optional<String> whyUnread() {
            return text.endsWith(KEPT)
                    ? Optional.of(text.substring(0, text.length() - KEPT.length()))
                    : Optional.empty();
        }
    }

    RequestRow(RowCells cells, String name) {
        this.cells = cells;
        this.name = name;
    }

    public String id() {
        return cells.text(RequestField.ID);
    }

    public String team() {
        return cells.text(RequestField.TEAM);
    }

    /** Whether the table has no Team column, so that its Owner column gives the team. */
    public boolean ownerIsTheTeam() {
        return Headings.isUsual(cells.heading(RequestField.TEAM), RequestField.OWNER);
    }

    /** The key by which other rows of the table can name this row, if the table has a column such as "#". */
    public Optional<String> numberKey() {
        int column = cells.table().numberColumn();
        return column < 0
                ? Optional.empty()
                : Optional.of(numberKeyOf(cells.row().cell(column)));
    }

    /** The key of the row that "3", "#3" or "3." names. Each table of a sheet counts on its own. */
    public String numberKeyOf(String reference) {
        return cells.table().headingRow().number() + " " + reference.replaceAll("^# ?|\\.$", "");
    }

    public Outcome outcome() {
        return outcome;
    }

    /** Why the row is not read; "" if it is. */
    public String reason() {
        return reason;
    }

    public void setAside(Outcome how, String why) {
        outcome = how;
        reason = why;
    }

    public void refuse(Refusal refusal) {
        setAside(Outcome.SKIPPED, refusal.reason);
        columnAtFault = refusal.column >= 0 ? refusal.column : cells.table().columnOf(refusal.field);
    }

    /** The doubts about a row that is read, or else the cell that was refused. */
    public List<Remark> remarks() {
        if (columnAtFault != null) {
            return List.of(new Remark(columnAtFault, reason, true));
        }
        return outcome == Outcome.READ ? cells.remarks() : List.of();
    }

    /** What was proposed for the fields that the table has no column for, or what the user typed in its place. */
    public Map<RequestField, String> proposals() {
        return outcome == Outcome.READ || outcome == Outcome.SKIPPED ? cells.proposals() : Map.of();
    }

    /** Names the request too, since a paste has no row numbers that the user can see. */
    public Preview.Skipped asSkipped() {
        boolean passedOver = outcome == Outcome.PASSED_OVER;
        return new Preview.Skipped(
                cells.place(columnAtFault == null ? -1 : columnAtFault),
                passedOver || name.isEmpty() ? reason : reason + " The request is " + Words.quoted(name) + ".",
                outcome == Outcome.SKIPPED,
                passedOver);
    }
}
