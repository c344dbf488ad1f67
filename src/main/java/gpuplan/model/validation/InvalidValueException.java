package gpuplan.model.validation;

import static java.util.Objects.requireNonNull;

/** A value that no plan may hold. The message is a sentence that names the cause. */
public final class InvalidValueException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String field;

    /** For a value or a record that is at fault as a whole. */
    public InvalidValueException(String cause) {
        this("", cause);
    }

    /** The field is a path as in the plan file, such as {@code runs[0].start}, from the record that refused it. */
    public InvalidValueException(String field, String cause) {
        super(cause);
        this.field = field;
    }

    public String field() {
        return field;
    }

    public String reason() {
        return requireNonNull(getMessage());
    }
}
