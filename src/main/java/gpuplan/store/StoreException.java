package gpuplan.store;

import org.jspecify.annotations.Nullable;

/** The store could not be read or written. The message says why, and is fit to show as it is. */
public final class StoreException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean unreadable;

    StoreException(String message, @Nullable Throwable cause) {
        this(message, cause, false);
    }

    StoreException(String message, @Nullable Throwable cause, boolean unreadable) {
        super(message, cause);
        this.unreadable = unreadable;
    }

    /** Whether the file's content is at fault, so that no version of the program and no second try can use it. */
    public boolean isUnreadable() {
        return unreadable;
    }
}
