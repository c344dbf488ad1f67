package gpuplan.model.basics;

/** Anything in a plan that has an id, and rows in the ledger. */
public interface Item {
    String id();

    String name();

    String costCenter();

    /** The team whose work it is, or "" if it is not work or has none. */
    default String team() {
        return "";
    }

    default boolean isCancelled() {
        return false;
    }

    default boolean isQuoted() {
        return false;
    }

    /** Whether it has been bought, even if it was cancelled since. Planning can no longer move it. */
    default boolean isLocked() {
        return false;
    }

    /** What to call it on screen. */
    default String title() {
        return name().isBlank() ? id() : name();
    }
}
