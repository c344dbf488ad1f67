package gpuplan.engine.commitments;

/**
 * What is assumed about demand after the plan's period.
 *
 * @param allDemand whether the user said that all of it repeats, one-off jobs too; otherwise only {@link LastingDemand} does
 * @param months how long it repeats for. Unless all demand does, a workload's own {@code lastsMonths} comes first.
 */
public record Repetition(boolean allDemand, int months) {
    public static final Repetition USUAL = ofLastingDemand(12);

    public static Repetition ofAllDemand(int months) {
        return new Repetition(true, months);
    }

    public static Repetition ofLastingDemand(int months) {
        return new Repetition(false, months);
    }
}
