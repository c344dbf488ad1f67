package gpuplan.engine.optimize.problem;

/** How much safety one workload is planned with. */
public enum SafetyMargin {
    /** No slack, for work that could not be placed with any. */
    NONE,
    /** With slack for a queue's wait and for spot's reclaims. */
    USUAL,
    /** With room for its worst case too. */
    WORST_CASE,
    /** With room for its worst case, and in a reservation if one can hold it. */
    RESERVED;

    SafetyMargin narrower() {
        return this == RESERVED ? WORST_CASE : this == WORST_CASE ? USUAL : NONE;
    }
}
