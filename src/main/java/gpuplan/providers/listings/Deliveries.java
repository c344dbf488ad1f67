package gpuplan.providers.listings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.edit.RemoveReservation;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A GCP future reservation creates ordinary reservations, which are listed apart from it. They are the same machines, and are paid for once. */
final class Deliveries {
    /** Google creates them up to a day before the start. */
    private static final Duration CREATED_WITHIN = Duration.ofDays(1);

    private Deliveries() {}

    /** The future reservation in the plan that created a listed reservation. */
    static Optional<Reservation> futureOf(ListedReservation listed, PlanningInputs inputs) {
        if (!listed.option().equals(GcpDocuments.HELD) || listed.nodes() == 0) {
            return Optional.empty();
        }
        Reservation held = Matching.fresh(listed, inputs);
        return inputs.plan().reservations().stream()
                .filter(future -> created(future, held, inputs))
                .findFirst();
    }

    /** The bookings in the plan that count a future reservation's hours a second time. */
    static List<Reservation> createdBy(Reservation future, PlanningInputs inputs) {
        return inputs.plan().reservations().stream()
                .filter(held -> held.status() == Status.BOOKED
                        && held.offering().option().equals(GcpDocuments.HELD)
                        && created(future, held, inputs))
                .toList();
    }

    /** By name. Where the future reservation gives no names, by being created at its start, and either ending with it or being of its size. */
    private static boolean created(Reservation future, Reservation held, PlanningInputs inputs) {
        Instant end = future.end();
        if (end == null
                || future.status() == Status.CANCELLED
                || !inputs.option(future.offering()).purchaseModel().hasFixedDates()
                || !future.offering().withOption(GcpDocuments.HELD).equals(held.offering())
                || !(future.zone().isEmpty()
                        || held.zone().isEmpty()
                        || future.zone().equals(held.zone()))
                || !held.start().isBefore(end)
                || (held.end() != null && !held.end().isAfter(future.start()))) {
            return false;
        }
        String name = ListedReservation.lastPart(held.providerId());
        if (future.deliveredAs().contains(name)
                || (!name.isEmpty()
                        && ListedReservation.lastPart(future.providerId()).equals(name))) {
            return true;
        }
        return future.deliveredAs().isEmpty()
                && Duration.between(held.start(), future.start()).abs().compareTo(CREATED_WITHIN) <= 0
                && (end.equals(held.end())
                        ? held.nodes() <= future.nodes()
                        : future.isLocked() && held.end() == null && held.nodes() == future.nodes());
    }

    /**
     * Whether a created reservation counts after the future reservation's end. With no end of its own, that end stands as its planned release until it
     * has passed. Calendar mode always deletes it then.
     */
    static boolean outlasts(@Nullable Instant heldUntil, Reservation future, PlanningInputs inputs) {
        return !isCalendar(future)
                && requireNonNullElse(heldUntil, inputs.now()).isAfter(requireNonNull(future.end()));
    }

    /** When a created reservation begins to count by itself: at the future reservation's end, or at the start of a part that began after that. */
    static Instant restFrom(Reservation future, Instant heldFrom) {
        return Instants.later(requireNonNull(future.end()), heldFrom);
    }

    /** A warning for a created reservation that nothing will delete; otherwise "". */
    static String releaseWarning(@Nullable Instant heldUntil, Reservation future, PlanningInputs inputs) {
        return heldUntil != null || isCalendar(future)
                ? ""
                : " Google shows no time of deletion, so it is billed after "
                        + Dates.day(requireNonNull(future.end()), inputs.zone()) + " unless you delete it.";
    }

    private static boolean isCalendar(Reservation future) {
        return future.offering().option().equals(GcpDocuments.CALENDAR);
    }

    /** The plan with a created reservation's work moved to the future reservation. Only what outlasts that is left of it. */
    static Plan merged(Reservation held, Reservation future, PlanningInputs inputs) {
        Plan plan = inputs.plan();
        Plan moved = plan.with(copy -> copy.workloads(plan.workloads().stream()
                .map(workload -> workload.withRuns(workload.runs().stream()
                        .map(run -> held.id().equals(run.reservation()) ? run.movedTo(future.id()) : run)
                        .toList()))
                .toList()));
        if (!outlasts(held.end(), future, inputs)) {
            return new RemoveReservation(held.id()).applyTo(moved);
        }
        Reservation rest = held.with(copy -> {
            copy.start(restFrom(future, held.start()));
            copy.purchased(Moment.of(copy.start()));
            copy.fee(null);
        });
        return Edit.all(
                        new PutItem(rest),
                        ReservationChange.runsMoved(new Schedule(inputs.with(moved)), future.id(), rest))
                .applyTo(moved);
    }
}
