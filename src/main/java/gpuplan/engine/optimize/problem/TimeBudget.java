package gpuplan.engine.optimize.problem;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** A stretch of real time to work in, which the user can cut short. */
public final class TimeBudget {
    private final long start = System.nanoTime();
    private final long nanos;
    private final BooleanSupplier stopped;

    public TimeBudget(Duration length, BooleanSupplier stopped) {
        this.nanos = Math.max(1, length.toNanos());
        this.stopped = stopped;
    }

    public double shareUsed() {
        return Math.min(1, (double) (System.nanoTime() - start) / nanos);
    }

    public boolean isStopped() {
        return stopped.getAsBoolean();
    }

    public boolean isUp() {
        return shareUsed() >= 1 || isStopped();
    }

    public Duration left() {
        return Duration.ofNanos(Math.round(nanos * (1 - shareUsed())));
    }

    /** A share of the time that is left. */
    public TimeBudget part(double share) {
        return new TimeBudget(Duration.ofNanos(Math.round(left().toNanos() * share)), stopped);
    }

    /** Whichever of the two budgets has more time left. */
    public TimeBudget orLonger(TimeBudget other) {
        return other.left().compareTo(left()) > 0 ? other : this;
    }
}
