package gpuplan.engine.sizing;

import gpuplan.model.plan.Commitment;
import gpuplan.model.plan.Item;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Status;
import gpuplan.model.plan.TokenWorkload;
import gpuplan.model.rules.Way;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Finds the drafts and quotes whose start has passed. The plan cannot tell whether they were bought, so they are costed as if they were,
 * the totals are incomplete, and planning leaves them and the work on them alone until the user says which.
 */
public final class Unconfirmed {
    /**
     * A held reservation, a commitment and provisioned throughput begin when they are bought, so they are drafted to start "now". Such a
     * draft stays an ordinary one for a working day, so that it does not fall in doubt while the user is still deciding on it.
     */
    private static final Duration TIME_TO_BUY = Duration.ofHours(12);

    private Unconfirmed() {}

    /** The reservations, commitments and provisioned throughput that are in doubt, in the plan's order. */
    public static List<Item> in(Situation situation) {
        return situation.plan().items().filter(item -> is(situation, item)).toList();
    }

    public static boolean is(Situation situation, Item item) {
        Instant now = situation.now();
        if (item instanceof Reservation reservation) {
            return is(reservation, situation.option(reservation.offering()).way(), now);
        }
        if (item instanceof Commitment commitment) {
            return isUnbooked(commitment.status()) && timeToBuyIsOver(commitment.start(), now);
        }
        return item instanceof TokenWorkload work
                && work.way().isProvisioned()
                && isUnbooked(work.status())
                && timeToBuyIsOver(work.datesIn(situation.plan().period()).start(), now);
    }

    public static boolean is(Holding holding, Instant now) {
        return is(holding.reservation(), holding.option().way(), now);
    }

    /** Own capacity is not bought, so it is never in doubt. */
    private static boolean is(Reservation reservation, Way way, Instant now) {
        return isUnbooked(reservation.status())
                && way != Way.OWN
                && (way == Way.HELD
                        ? timeToBuyIsOver(reservation.start(), now)
                        : reservation.start().isBefore(now));
    }

    /** Whether it is a held reservation whose start has only just passed, and which can still be bought as it stands. */
    public static boolean startsNow(Holding holding, Instant now) {
        return holding.option().way() == Way.HELD && holding.window().start().isBefore(now) && !is(holding, now);
    }

    private static boolean isUnbooked(Status status) {
        return status == Status.DRAFT || status == Status.QUOTED;
    }

    private static boolean timeToBuyIsOver(Instant start, Instant now) {
        return !start.plus(TIME_TO_BUY).isAfter(now);
    }
}
