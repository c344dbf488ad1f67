package gpuplan.formats.requests;

/** Why a row cannot be read, and the field at fault. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final RequestField field;
    final String reason;

    public Refusal(RequestField field, String reason) {
        super(reason);
        this.field = field;
        this.reason = reason;
    }
}
