package gpuplan.formats;

/** A file that cannot be read. The message names the file, the place and the cause, and is fit to show as it is. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadInputException(String file, String cause) {
        this(file, "", cause);
    }

    /** The place is "" where the whole file is at fault. */
    public BadInputException(String file, String place, String cause) {
        super(file + (place.isEmpty() ? "" : ", " + place) + ": " + cause);
    }
}
