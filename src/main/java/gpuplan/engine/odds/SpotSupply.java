package gpuplan.engine.odds;

/** When spot can be had, in hours. Calls must come in order of time. */
public interface SpotSupply {
    /** The first moment from {@code time} at which spot can be had; infinite if there is none. */
    double nextAvailable(double time);

    /** The end of the spell that {@link #nextAvailable} last gave a moment of. */
    double reclaimedAfter(double time);
}
