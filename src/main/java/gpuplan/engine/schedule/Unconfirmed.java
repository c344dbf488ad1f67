package gpuplan.engine.schedule;

import gpuplan.model.basics.Item;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Finds the drafts and quotes whose start has passed. The plan cannot tell whether they were bought, so they are costed
 * as if they were, the totals are incomplete, and planning leaves them and the work on them alone until the user says
 * which.
 */
public final class Unconfirmed {
    /**
     * A held reservation, a commitment and provisioned throughput begin when they are bought, so they are drafted to
     * start "now". Such a draft stays an ordinary one for a working day, so that it does not fall in doubt while the
     * user is still deciding on it.
     */
    private static final Duration TIME_TO_BUY = Duration.ofHours(12);

    private Unconfirmed() {}

    /** The reservations, commitments and provisioned throughput that are in doubt, in the plan's order. */
    public static List<Item> in(PlanningInputs inputs) {
        return inputs.plan().items().filter(item -> is(inputs, item)).toList();
    }

    public static boolean is(PlanningInputs inputs, Item item) {
        Instant now = inputs.now();
        if (item instanceof Reservation reservation) {
            return is(reservation, inputs.purchaseModel(reservation.offering()), now);
        }
        if (item instanceof Commitment commitment) {
            return !commitment.isLocked() && timeToBuyIsOver(commitment.start(), now);
        }
        return item instanceof TokenWorkload work
                && work.way().isProvisioned()
                && !work.isLocked()
                && timeToBuyIsOver(work.datesIn(inputs.plan().period()).start(), now);
    }

    public static boolean is(ResolvedReservation reservation, Instant now) {
        return is(reservation.stated(), reservation.purchaseModel(), now);
    }

    /** Own capacity is not bought, so it is never in doubt. */
    private static boolean is(Reservation reservation, PurchaseModel purchaseModel, Instant now) {
        return !reservation.isLocked()
                && purchaseModel.isBought()
                && (purchaseModel.isHeldUntilReleased()
                        ? timeToBuyIsOver(reservation.start(), now)
                        : reservation.start().isBefore(now));
    }

    /** Whether a held reservation's start has only just passed, so that it can still be bought as it stands. */
    public static boolean startsNow(ResolvedReservation reservation, Instant now) {
        return reservation.purchaseModel().isHeldUntilReleased()
                && reservation.start().isBefore(now)
                && !is(reservation, now);
    }

    private static boolean timeToBuyIsOver(Instant start, Instant now) {
        return !start.plus(TIME_TO_BUY).isAfter(now);
    }
}
