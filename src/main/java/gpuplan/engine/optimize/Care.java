package gpuplan.engine.optimize;

/** How much safety one workload is planned with. */
enum Care {
    /** No slack, for work that could not be placed with any. */
    TIGHT,
    /** With slack for a queue's wait and for spot's reclaims. */
    USUAL,
    /** With room for its worst case too. */
    ROOMY,
    /** With that room, and in a reservation if one can hold it. */
    RESERVED;

    boolean isAtLeast(Care other) {
        return compareTo(other) >= 0;
    }
}
