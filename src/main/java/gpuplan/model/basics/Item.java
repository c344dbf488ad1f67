package gpuplan.model.basics;

/** Anything in a plan that has an id, and rows in the ledger. */
public interface Item {
    String id();

    String name();

    String costCenter();

    /** What to call it on screen. */
    default String title() {
        return name().isBlank() ? id() : name();
    }
}
