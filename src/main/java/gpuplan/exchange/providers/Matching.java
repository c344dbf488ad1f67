package gpuplan.exchange.providers;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.billing.Prices;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Total;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Reservation;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/** Finds the reservation in a plan that a provider's record is about. */
final class Matching {
    private Matching() {}

    /** The drafts and quotes of the same option, machine and region, the nearest in time and size first. */
    static List<Reservation> drafts(Capacity capacity, Situation situation) {
        Offering offering = capacity.offering(situation.catalog());
        return situation.plan().reservations().stream()
                .filter(draft -> !draft.isLocked()
                        && draft.offering().option().equals(offering.option())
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

    static boolean overlaps(Reservation reservation, Capacity capacity) {
        return reservation.start().isBefore(requireNonNullElse(capacity.end(), Instant.MAX))
                && capacity.start().isBefore(requireNonNullElse(reservation.end(), Instant.MAX));
    }

    /** With the provider's own shape, place and id. */
    static Reservation shapedAs(Capacity capacity, Reservation reservation) {
        return reservation.with(copy -> {
            copy.nodes = capacity.nodes() > 0 ? capacity.nodes() : copy.nodes;
            copy.start = capacity.start();
            copy.end = capacity.end();
            copy.segments = capacity.segments();
            copy.zone = capacity.zone();
            copy.providerId = capacity.id();
            copy.fee = capacity.end() == null ? null : copy.fee;
        });
    }

    static Reservation fresh(Capacity capacity, Situation situation) {
        String name = capacity.name().isEmpty()
                ? situation.catalog().rules().option(capacity.option()).noun()
                : capacity.name();
        return shapedAs(
                        capacity,
                        new Reservation.Builder(
                                        new FreshIds(situation.plan()).from(name),
                                        capacity.offering(situation.catalog()),
                                        capacity.nodes(),
                                        capacity.start())
                                .build())
                .with(copy -> {
                    copy.name = capacity.name();
                    copy.account = capacity.account();
                });
    }

    static Total costOf(Reservation reservation, Situation situation) {
        Holding holding = Holding.alone(situation, reservation);
        return Total.of(new Prices(situation)
                .formula(holding, Window.totalLength(holding.held()))
                .amount());
    }
}
