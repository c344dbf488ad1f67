package gpuplan.engine.sizing;

import java.time.Instant;

/**
 * Drafts and quotes whose start has passed. Only the user knows whether one was bought, so a lever or auto-plan that moved or removed it might change
 * what elapsed hours cost.
 */
public final class PassedDrafts {
    private PassedDrafts() {}

    public static boolean includes(Holding holding, Instant now) {
        return !holding.reservation().isLocked() && holding.window().start().isBefore(now);
    }

    /** Whether a run has started, or would have if its draft was bought. */
    public static boolean mayHaveStarted(Stay stay, Instant now) {
        Holding holding = stay.holding();
        return stay.hasStarted(now)
                || (holding != null
                        && includes(holding, now)
                        && stay.window().start().isBefore(now));
    }

    public static boolean mayHaveStarted(Progress progress, Instant now) {
        return progress.stays().stream().anyMatch(stay -> mayHaveStarted(stay, now));
    }
}
