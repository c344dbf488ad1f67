package gpuplan.app.workspace;

import static java.util.Objects.requireNonNull;

import gpuplan.formats.BadInputException;
import gpuplan.store.StoreException;
import java.util.function.Supplier;

/** Something that the user asked for could not be done. The message says why, and is fit to show as it is. */
public final class WorkspaceException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    WorkspaceException(RuntimeException cause) {
        super(cause.getMessage(), cause);
    }

    static <T> T guarding(Supplier<T> work) {
        try {
            return work.get();
        } catch (StoreException | BadInputException failure) {
            throw new WorkspaceException(failure);
        }
    }

    static void guard(Runnable work) {
        guarding(() -> {
            work.run();
            return true;
        });
    }

    /** Whether the store itself is beyond use, and can only be replaced. */
    public boolean isStoreUnreadable() {
        return getCause() instanceof StoreException failure && failure.isUnreadable();
    }

    /** Whether SQLite could not be unpacked, so that no store can be opened. */
    public boolean isSqliteMissing() {
        return getCause() instanceof StoreException failure && failure.isLibraryMissing();
    }

    public String reason() {
        return requireNonNull(getMessage());
    }
}
