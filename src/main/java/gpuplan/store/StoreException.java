package gpuplan.store;

import org.jspecify.annotations.Nullable;

/** The store could not be read or written. The message says why, and is fit to show as it is. */
public final class StoreException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Fault fault;

    /** What is at fault, which decides the ways out that the user is offered. */
    enum Fault {
        CONTENT,
        LIBRARY,
        OTHER
    }

    StoreException(String message, @Nullable Throwable cause) {
        this(message, cause, Fault.OTHER);
    }

    StoreException(String message, @Nullable Throwable cause, Fault fault) {
        super(message, cause);
        this.fault = fault;
    }

    /** Whether SQLite itself could not be started, so that no store in any folder can be opened. */
    public boolean isLibraryMissing() {
        return fault == Fault.LIBRARY;
    }

    /** Whether the file's content is at fault, so that no version of the program and no second try can use it. */
    public boolean isUnreadable() {
        return fault == Fault.CONTENT;
    }
}
