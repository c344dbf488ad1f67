package gpuplan.model.demand;

import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;

/**
 * One turn of a recurring job.
 *
 * @param day the day of its rule, in the plan's time zone
 * @param window from when it may start until when it must have ended
 */
public record Occurrence(LocalDate day, Window window) {
    /** Whether work of this length could still start in time at a moment, or later. A missed turn is not made up. */
    public boolean isStillOpen(Instant moment, Duration length) {
        return !Instants.later(window.start(), window.end().minus(length)).isBefore(moment);
    }
}
