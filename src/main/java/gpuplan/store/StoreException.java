package gpuplan.store;

import org.jspecify.annotations.Nullable;

/** The store could not be read or written. The message says why, and is fit to show as it is. */
public final class StoreException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    StoreException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
