package gpuplan.engine.odds;

/** When spot can be had, in hours. It is asked in order of time. */
public interface SpotSupply {
    /** The first moment from {@code time} at which it can; infinite if there is none. */
    double nextAvailable(double time);

    /** The end of the spell that {@link #nextAvailable} last gave a moment of. */
    double reclaimedAfter(double time);
}
