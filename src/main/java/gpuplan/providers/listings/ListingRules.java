package gpuplan.providers.listings;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.supply.Reservation;
import java.util.UUID;
import java.util.regex.Pattern;

/** How a provider's ids and reservations relate to a plan's. The defaults suit one that has no listings. */
public interface ListingRules {
    /** A commitment's id at most providers. */
    Pattern UUID = Pattern.compile(".*\\p{XDigit}{8}-\\p{XDigit}{4}-.*");

    /** Whether the provider could call a reservation this. An offer's id or the user's own reference is not one. */
    default boolean isReservationId(String reference) {
        return false;
    }

    default boolean isCommitmentId(String reference) {
        return UUID.matcher(reference).matches();
    }

    /** Whether a reservation of the plan, in the listed one's region, has its id. */
    default boolean isSameReservation(Reservation known, ListedReservation listed, PlanningInputs inputs) {
        return known.providerId().equalsIgnoreCase(listed.id())
                || known.providerId().endsWith("/" + listed.id());
    }

    /** Both ids are in lower case. */
    default boolean isSameCommitment(String knownId, String listedId) {
        return knownId.equals(listedId) || knownId.endsWith("/" + listedId);
    }

    /** Whether a future reservation delivers its machines as reservations of this option, which are listed apart. */
    default boolean deliversAs(String option) {
        return false;
    }

    /** Whether a future reservation created this other one. */
    default boolean created(Reservation future, Reservation held, PlanningInputs inputs) {
        return false;
    }

    /** Whether what a future reservation creates is always deleted at that reservation's end. */
    default boolean deletesAtEnd(Reservation future) {
        return true;
    }

    /** A sentence on a created reservation that nothing will delete, and so is billed after this day. */
    default String undeletedWarning(String day) {
        return "It is billed after " + day + " unless you delete it.";
    }
}
