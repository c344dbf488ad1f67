package gpuplan.formats.requests;

/** Why a row cannot be read, and the field at fault. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final RequestField field;
    final String reason;

    /** The cell's column, counted from 0, where it is not the field's own; otherwise -1. */
    final int column;

    public Refusal(RequestField field, String reason) {
        this(field, reason, -1);
    }

    private Refusal(RequestField field, String reason, int column) {
        super(reason);
        this.field = field;
        this.reason = reason;
        this.column = column;
    }

    /** For a field that was read from another column, such as GPUs from under "Feb". */
    Refusal in(int otherColumn) {
        return new Refusal(field, reason, otherColumn);
    }
}
