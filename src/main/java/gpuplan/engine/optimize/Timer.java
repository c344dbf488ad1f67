package gpuplan.engine.optimize;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** A stretch of real time to work in, which the user can cut short. */
final class Timer {
    private final long start = System.nanoTime();
    private final long nanos;
    private final BooleanSupplier stopped;

    Timer(Duration length, BooleanSupplier stopped) {
        this.nanos = Math.max(1, length.toNanos());
        this.stopped = stopped;
    }

    double shareUsed() {
        return Math.min(1, (double) (System.nanoTime() - start) / nanos);
    }

    boolean isStopped() {
        return stopped.getAsBoolean();
    }

    boolean isUp() {
        return shareUsed() >= 1 || isStopped();
    }

    Duration left() {
        return Duration.ofNanos(Math.round(nanos * (1 - shareUsed())));
    }

    /** A share of the time that is left. */
    Timer part(double share) {
        return new Timer(Duration.ofNanos(Math.round(left().toNanos() * share)), stopped);
    }

    /** This, or another if that has more time left. */
    Timer orLonger(Timer other) {
        return other.left().compareTo(left()) > 0 ? other : this;
    }
}
