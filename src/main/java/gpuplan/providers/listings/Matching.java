package gpuplan.providers.listings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.billing.Prices;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.formats.ProviderNames;
import gpuplan.model.basics.Item;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Total;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the reservation in a plan that a provider's record is about. */
final class Matching {
    /** What AWS, Azure and Google call a reservation. An offer's id is none of these: Google's is a UUID. */
    private static final Map<String, Pattern> RESERVATION_IDS = Map.of(
            "aws", Pattern.compile("(.*/)?cr-.*|arn:.*:training-plan/.*"),
            "azure", Pattern.compile(".*/.*"),
            "gcp", Pattern.compile("(?!\\p{XDigit}{8}-\\p{XDigit}{4}-)[a-z][a-z0-9-]*"));

    /** A record, and a reservation that it may be about. */
    private record Pair(ListedReservation capacity, Reservation reservation) {
        static final Comparator<Pair> CLOSEST = Comparator.comparing(
                        (Pair pair) -> pair.reservation.nodes() != pair.capacity.nodes())
                .thenComparing(pair -> Duration.between(pair.reservation.start(), pair.capacity.start())
                        .abs());
    }

    private Matching() {}

    /** The one that has the record's id; the latest part that holds its machines, if it has been resized. */
    static Optional<Reservation> named(ListedReservation capacity, PlanningInputs inputs) {
        return allNamed(capacity, inputs).stream()
                .max(Comparator.comparing((Reservation part) -> !ReleasedNodes.isPart(part))
                        .thenComparing(Reservation::start));
    }

    /** Google's ids are names, which may be used again in another zone or project, for other machines, or by what a future reservation creates. */
    static List<Reservation> allNamed(ListedReservation capacity, PlanningInputs inputs) {
        Offering offering = capacity.offering(inputs.catalog());
        boolean nameOnly = inputs.option(offering).provider().is("gcp");
        return inputs.plan().reservations().stream()
                .filter(each -> each.extendsId() == null
                        && each.offering().region().equals(offering.region())
                        && (AzureDocuments.shortened(each.providerId()).equalsIgnoreCase(capacity.id())
                                || each.providerId().endsWith("/" + capacity.id()))
                        && (!nameOnly
                                || (each.offering().machine().equals(offering.machine())
                                        && inputs.option(each.offering()).purchaseModel()
                                                == inputs.option(offering).purchaseModel()
                                        && !isOfAnotherProject(each, capacity)
                                        && (each.zone().isEmpty() || each.zone().equals(capacity.zone())))))
                .toList();
    }

    /** Only a reservation that a listing added, and so named, is known to have a project's id as its account. A typed account may be any word. */
    private static boolean isOfAnotherProject(Reservation reservation, ListedReservation capacity) {
        return reservation.name().equals(capacity.name())
                && !reservation.account().isEmpty()
                && !capacity.account().isEmpty()
                && !reservation.account().equals(capacity.account());
    }

    /** The closest of those that overlap it and are not known to be another record: a draft, a quote, or a booking of its size. */
    static Optional<Reservation> unclaimed(ListedReservation capacity, PlanningInputs inputs) {
        Offering offering = capacity.offering(inputs.catalog());
        Pattern ids = requireNonNull(
                RESERVATION_IDS.get(inputs.option(offering).provider().id()));
        return Stream.concat(
                        inputs.plan().reservations().stream()
                                .filter(each -> each.status() == Status.BOOKED
                                        && isOfOption(each, capacity)
                                        && each.offering()
                                                .withOption(offering.option())
                                                .equals(offering)
                                        && each.nodes() == capacity.nodes()
                                        && !ids.matcher(each.providerId()).matches()),
                        unbooked(capacity, inputs).stream())
                .filter(each -> each.extendsId() == null && overlaps(each, capacity))
                // A booking that is known to be in another zone is another record.
                .filter(each -> !each.isLocked()
                        || each.zone().isEmpty()
                        || capacity.zone().isEmpty()
                        || each.zone().equals(capacity.zone()))
                .map(each -> new Pair(capacity, each))
                .min(Pair.CLOSEST)
                .map(Pair::reservation);
    }

    /** Those that fit something in the plan best come first, so that none takes another's quote. */
    static List<ListedReservation> bestFitFirst(List<ListedReservation> records, PlanningInputs inputs) {
        return Stream.concat(
                        records.stream()
                                .flatMap(capacity ->
                                        unclaimed(capacity, inputs).map(each -> new Pair(capacity, each)).stream())
                                .sorted(Pair.CLOSEST)
                                .map(Pair::capacity),
                        records.stream())
                .distinct()
                .toList();
    }

    /** Those that an offer may replace. One whose start has passed may have been bought, and so stays where it is. */
    static List<Reservation> drafts(ListedReservation offer, PlanningInputs inputs) {
        return Lists.without(unbooked(offer, inputs), draft -> Unconfirmed.is(inputs, draft));
    }

    /** The drafts and quotes of the same option, machine and region, the nearest in time and size first. */
    private static List<Reservation> unbooked(ListedReservation capacity, PlanningInputs inputs) {
        Offering offering = capacity.offering(inputs.catalog());
        return inputs.plan().reservations().stream()
                .filter(draft -> !draft.isLocked()
                        && isOfOption(draft, capacity)
                        && draft.offering().region().equals(offering.region())
                        && (capacity.machine().isEmpty()
                                || draft.offering().machine().equals(offering.machine()))
                        && (draft.extendsId() == null || draft.start().equals(capacity.start())))
                .sorted(Comparator.comparing(
                                (Reservation draft) -> !draft.providerId().equals(capacity.id()))
                        .thenComparing(draft -> !overlaps(draft, capacity))
                        .thenComparing(draft -> draft.nodes() != capacity.nodes())
                        .thenComparing(draft -> Duration.between(draft.start(), capacity.start())
                                .abs()))
                .toList();
    }

    /** Once AWS has taken a future reservation, only its minimum term tells it from an ordinary one. */
    private static boolean isOfOption(Reservation reservation, ListedReservation capacity) {
        String option = reservation.offering().option();
        return option.equals(capacity.option())
                || (option.equals(AwsDocuments.FUTURE)
                        && capacity.committedUntil() != null
                        && capacity.id().startsWith("cr-"));
    }

    /** Whether a provider's record is called after an item of the plan: by its name, by its id, or as the exported commands call it. */
    static boolean isCalledAfter(String listedName, Item item) {
        return !listedName.isEmpty()
                && List.of(item.name(), item.id(), ProviderNames.PREFIX + item.id())
                        .contains(listedName);
    }

    static boolean overlaps(Reservation reservation, ListedReservation capacity) {
        return reservation.start().isBefore(requireNonNullElse(capacity.end(), Instant.MAX))
                && capacity.start().isBefore(requireNonNullElse(reservation.end(), Instant.MAX));
    }

    /** With the provider's own shape, place and id. */
    static Reservation shapedAs(ListedReservation capacity, Reservation reservation) {
        return reservation.with(copy -> {
            copy.nodes(capacity.nodes() > 0 ? capacity.nodes() : copy.nodes());
            copy.start(capacity.start());
            copy.end(capacity.end());
            copy.segments(capacity.segments());
            copy.zone(capacity.zone().isEmpty() && capacity.extension() ? copy.zone() : capacity.zone());
            copy.providerId(capacity.id());
            copy.fee(capacity.end() == null ? null : copy.fee());
        });
    }

    static Reservation fresh(ListedReservation capacity, PlanningInputs inputs) {
        String name = capacity.name().isEmpty()
                ? inputs.catalog().rules().option(capacity.option()).noun()
                : capacity.name();
        return shapedAs(
                        capacity,
                        Reservation.builder(
                                        new FreshIds(inputs.plan()).from(name),
                                        capacity.offering(inputs.catalog()),
                                        capacity.nodes(),
                                        capacity.start())
                                .build())
                .with(copy -> {
                    copy.name(capacity.name());
                    copy.account(capacity.account());
                });
    }

    static Total costOf(Reservation reservation, PlanningInputs inputs) {
        ResolvedReservation resolved = ResolvedReservation.alone(inputs, reservation);
        return Total.of(new Prices(inputs)
                .formula(resolved, Window.totalLength(resolved.held()))
                .amount());
    }
}
