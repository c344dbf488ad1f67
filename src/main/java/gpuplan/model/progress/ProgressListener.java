package gpuplan.model.progress;

/** Hears how far long work has got. It stops the work by throwing {@link java.util.concurrent.CancellationException}. */
@FunctionalInterface
public interface ProgressListener {
    /** The share of a step whose length is not known. */
    double UNKNOWN = -1;

    ProgressListener NONE = (step, share) -> {};

    /**
     * Called often, and from any thread.
     *
     * @param step what is being done, such as "Simulating"
     * @param share how much of that step is done, from 0 to 1, or {@link #UNKNOWN}
     */
    void report(String step, double share);

    default void begin(String step) {
        report(step, UNKNOWN);
    }
}
