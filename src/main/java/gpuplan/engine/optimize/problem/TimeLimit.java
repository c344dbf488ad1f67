package gpuplan.engine.optimize.problem;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/**
 * The real time after which auto-plan gives up, and the user's Stop. This is auto-plan's only clock. It steers nothing
 * until it is reached, so a search that it did not cut short gives the same result on any computer.
 */
public final class TimeLimit {
    private final long endNanos;
    private final BooleanSupplier stopped;
    private final AtomicBoolean cutShort;

    public TimeLimit(Duration length, BooleanSupplier stopped) {
        this(System.nanoTime() + length.toNanos(), stopped, new AtomicBoolean());
    }

    private TimeLimit(long endNanos, BooleanSupplier stopped, AtomicBoolean cutShort) {
        this.endNanos = endNanos;
        this.stopped = stopped;
        this.cutShort = cutShort;
    }

    public boolean isStopped() {
        return stopped.getAsBoolean();
    }

    /** Whether to give up. Ask only while there is work to do, since a yes counts as having cut that work short. */
    public boolean endsTheWork() {
        if (System.nanoTime() - endNanos < 0) {
            return isStopped();
        }
        cutShort.set(true);
        return true;
    }

    /** Whether the time ran out while there was work to do. */
    public boolean hasCutShort() {
        return cutShort.get();
    }

    /** This limit, or one that ends so long from now if that is later. */
    public TimeLimit orAtLeast(Duration length) {
        long later = System.nanoTime() + length.toNanos();
        return later - endNanos > 0 ? new TimeLimit(later, stopped, cutShort) : this;
    }
}
