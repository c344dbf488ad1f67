package gpuplan.providers.tools;

/** A feed could not be read in full. The message says why, and is fit to show as it is. */
public final class FeedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public FeedException(String message) {
        super(message);
    }
}
