package gpuplan.app.workspace;

/**
 * Whether the open plan is in the store.
 *
 * @param reason why not, for {@link Kind#FAILED}; otherwise ""
 */
public record SaveState(Kind kind, String reason) {
    static final SaveState SAVED = new SaveState(Kind.SAVED, "");
    static final SaveState SAVING = new SaveState(Kind.SAVING, "");
    static final SaveState CONFLICT = new SaveState(Kind.CONFLICT, "");

    /** The outcomes of saving. */
    public enum Kind {
        SAVED,
        SAVING,
        FAILED,
        /** Another window saved this plan first. Neither version is dropped until the user chooses. */
        CONFLICT
    }
}
