package gpuplan.app.listings;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.basics.Item;
import gpuplan.model.catalog.Offering;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.util.Lists;
import gpuplan.providers.Providers;
import gpuplan.providers.listings.ListedReservation;
import gpuplan.providers.listings.ListingRules;
import gpuplan.providers.tools.Quoting;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the reservation in a plan that a provider's record is about. */
final class Matching {

    /** A record, and a reservation that it may be about. */
    private record Pair(ListedReservation listed, Reservation reservation) {
        static final Comparator<Pair> CLOSEST = Comparator.comparing(
                        (Pair pair) -> pair.reservation.nodes() != pair.listed.nodes())
                .thenComparing(pair -> Duration.between(pair.reservation.start(), pair.listed.start())
                        .abs());
    }

    private Matching() {}

    static ListingRules rulesFor(String option, PlanningInputs inputs) {
        return Providers.toolsOf(inputs.rules().option(option).provider());
    }

    /** The reservation that has the record's id. If it has been resized, the latest part that holds machines. */
    static Optional<Reservation> named(ListedReservation listed, PlanningInputs inputs) {
        return allNamed(listed, inputs).stream()
                .max(Comparator.comparing((Reservation part) -> !ReleasedNodes.isPart(part))
                        .thenComparing(Reservation::start));
    }

    /** Every part that has the record's id. */
    static List<Reservation> allNamed(ListedReservation listed, PlanningInputs inputs) {
        String region = listed.offering(inputs.catalog()).region();
        ListingRules rules = rulesFor(listed.option(), inputs);
        return inputs.plan().reservations().stream()
                .filter(each -> each.extendsId() == null
                        && each.offering().region().equals(region)
                        && rules.isSameReservation(each, listed, inputs))
                .toList();
    }

    /** The closest draft, quote or booking of the record's size that overlaps it, and is not known to be another. */
    static Optional<Reservation> unclaimed(ListedReservation listed, PlanningInputs inputs) {
        Offering offering = listed.offering(inputs.catalog());
        ListingRules rules = rulesFor(listed.option(), inputs);
        Stream<Reservation> bookings = inputs.plan().reservations().stream()
                .filter(each -> each.status() == Status.BOOKED
                        && isOfOption(each, listed)
                        && each.offering().withOption(offering.option()).equals(offering)
                        && each.nodes() == listed.nodes()
                        && !rules.isReservationId(each.providerId()));
        return Stream.concat(bookings, unbooked(listed, inputs).stream())
                .filter(each -> each.extendsId() == null && overlaps(each, listed))
                // A booking that is known to be in another zone is another record.
                .filter(each -> !each.isLocked()
                        || each.zone().isEmpty()
                        || listed.zone().isEmpty()
                        || each.zone().equals(listed.zone()))
                .map(each -> new Pair(listed, each))
                .min(Pair.CLOSEST)
                .map(Pair::reservation);
    }

    /** The records that fit a reservation best come first, so that no record takes another's quote. */
    static List<ListedReservation> bestFitFirst(List<ListedReservation> records, PlanningInputs inputs) {
        return Stream.concat(
                        records.stream()
                                .flatMap(listed ->
                                        unclaimed(listed, inputs).map(each -> new Pair(listed, each)).stream())
                                .sorted(Pair.CLOSEST)
                                .map(Pair::listed),
                        records.stream())
                .distinct()
                .toList();
    }

    /** The drafts and quotes that an offer may replace. One whose start has passed may have been bought, and stays. */
    static List<Reservation> drafts(ListedReservation offer, PlanningInputs inputs) {
        return Lists.without(unbooked(offer, inputs), draft -> Unconfirmed.is(inputs, draft));
    }

    /** The drafts and quotes of the same option, machine and region, the nearest in time and size first. */
    private static List<Reservation> unbooked(ListedReservation listed, PlanningInputs inputs) {
        Offering offering = listed.offering(inputs.catalog());
        return inputs.plan().reservations().stream()
                .filter(draft -> !draft.isLocked()
                        && isOfOption(draft, listed)
                        && draft.offering().region().equals(offering.region())
                        && (listed.machine().isEmpty()
                                || draft.offering().machine().equals(offering.machine()))
                        && (draft.extendsId() == null || draft.start().equals(listed.start())))
                .sorted(Comparator.comparing(
                                (Reservation draft) -> !draft.providerId().equals(listed.id()))
                        .thenComparing(draft -> !overlaps(draft, listed))
                        .thenComparing(draft -> draft.nodes() != listed.nodes())
                        .thenComparing(draft ->
                                Duration.between(draft.start(), listed.start()).abs()))
                .toList();
    }

    private static boolean isOfOption(Reservation reservation, ListedReservation listed) {
        return List.of(listed.option(), listed.formerOption())
                .contains(reservation.offering().option());
    }

    /** Whether a record has an item's name or id, or the name that the exported commands give the item. */
    static boolean isCalledAfter(String listedName, Item item) {
        return !listedName.isEmpty()
                && List.of(item.name(), item.id(), Quoting.PREFIX + item.id()).contains(listedName);
    }

    static boolean overlaps(Reservation reservation, ListedReservation listed) {
        return reservation.start().isBefore(requireNonNullElse(listed.end(), Instant.MAX))
                && listed.start().isBefore(reservation.endOrNever());
    }

    static boolean isWithinADay(Instant one, Instant other) {
        return Duration.between(one, other).abs().toDays() == 0;
    }

    static String titleOf(Reservation reservation, PlanningInputs inputs) {
        return new Schedule(inputs).titleOf(ResolvedReservation.alone(inputs, reservation));
    }
}
