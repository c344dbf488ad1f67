package gpuplan.model.progress;

import java.util.concurrent.CancellationException;

/** Lets long work that has no {@link ProgressListener} stop when its thread is interrupted. */
public final class Interruption {
    private Interruption() {}

    /** Throws {@link CancellationException} if the thread has been interrupted, and leaves it so. */
    public static void check() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }
}
