package gpuplan.app.edits;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.rules.Terms;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Require;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Changes what a reservation holds, or when. A draft snaps to what is on sale, and a quote is taken as typed. */
public record ReshapeReservation(PlanningInputs inputs, Reservation reservation) {
    /** The changed reservation. The news says what snapped, or that a price was dropped; "" if neither happened. */
    public record Reshaped(Reservation reservation, String news) {}

    public Reshaped withNodes(int nodes) {
        return snapped(reservation.with(copy -> copy.nodes(nodes)));
    }

    /** New own capacity lasts for the plan's period. A minimum term belongs to its option, and goes with it. */
    public Reshaped withOffering(Offering offering) {
        PurchaseModel model = inputs.option(offering).purchaseModel();
        boolean own = !model.isBought();
        Optional<Machine> machine = inputs.machine(reservation);
        Window period = inputs.plan().period().in(inputs.zone());
        return snapped(reservation.with(copy -> {
            copy.offering(own ? new Offering(offering.option(), "GPU server", offering.region()) : offering);
            copy.segments(List.of());
            if (!offering.option().equals(reservation.offering().option())) {
                copy.committedUntil(null).locksAt(null).cancellationCharge(null).interruptible(false);
            }
            copy.accelerator(own ? machine.map(Machine::accelerator).orElse("H100") : "");
            copy.gpusPerNode(own ? machine.map(Machine::gpus).orElse(8) : null);
            if (own && inputs.plan().reservation(reservation.id()).isEmpty()) {
                copy.start(period.start()).end(period.end());
            } else if (copy.end() == null && !model.isHeldUntilReleased()) {
                copy.end(Instants.later(copy.start().plus(Duration.ofDays(1)), period.end()));
            }
        }));
    }

    public Reshaped startingOn(LocalDate day) {
        return startingAt(onDay(reservation.start(), day));
    }

    public Reshaped startingAt(Instant start) {
        return snapped(ReservationEdits.startingAt(reservation, start));
    }

    /** With no day, the reservation is held until it is released, if its option allows that. */
    public Reshaped endingOn(Optional<LocalDate> day) {
        if (day.isPresent()) {
            return endingAt(onDay(requireNonNullElse(reservation.end(), reservation.start()), day.get()));
        }
        Require.that(
                inputs.option(reservation.offering()).purchaseModel().isHeldUntilReleased(),
                "",
                "This cannot be empty.");
        return new Reshaped(reservation.with(copy -> copy.end(null)), "");
    }

    public Reshaped endingAt(Instant end) {
        ReservationEdits.whyNotReleased(reservation, end, inputs.zone()).ifPresent(reason -> {
            throw new InvalidValueException("", reason);
        });
        return snapped(reservation.with(
                copy -> copy.end(end).segments(Window.between(copy.start(), end).intersect(copy.segments()))));
    }

    /** Sets the day on which the minimum term ends, or takes the term away. */
    public Reservation committedUntil(Optional<LocalDate> day) {
        Instant former = requireNonNullElse(reservation.committedUntil(), reservation.start());
        Instant until = day.map(last -> onDay(former, last)).orElse(null);
        Require.that(
                until == null || until.isAfter(reservation.start()),
                "",
                "A minimum term must end after the reservation's start.");
        return reservation.with(copy -> copy.committedUntil(until));
    }

    /** The same time on another day. A provider's fixed start time is in UTC, and any other follows daylight saving. */
    private Instant onDay(Instant instant, LocalDate day) {
        ZonedDateTime local = instant.atZone(inputs.zone());
        return inputs.terms(reservation).startTime() == null
                ? local.with(day).toInstant()
                : instant.plus(Duration.ofDays(ChronoUnit.DAYS.between(local.toLocalDate(), day)));
    }

    private Reshaped snapped(Reservation wanted) {
        Reservation sold = ReservationEdits.withoutStalePrice(
                inputs,
                reservation,
                reservation.status() == Status.DRAFT ? ReservationEdits.asSold(inputs, wanted) : wanted);
        List<String> news = new ArrayList<>();
        if (sold.nodes() != wanted.nodes()) {
            news.add(Words.count(wanted.nodes(), "node") + " is not sold: snapped to " + sold.nodes() + ".");
        }
        if (reservation.offering().equals(wanted.offering())
                && wanted.end() != null
                && sold.end() != null
                && !Duration.between(wanted.start(), wanted.end()).equals(Duration.between(sold.start(), sold.end()))) {
            Terms terms = inputs.terms(sold);
            news.add(SaleableShapes.lengthText(terms, new Window(wanted.start(), wanted.end()))
                    + " is not sold: snapped to "
                    + SaleableShapes.lengthText(terms, new Window(sold.start(), sold.end())) + ".");
        }
        if (ReservationEdits.dropsPrice(reservation, sold)) {
            news.add(ReservationEdits.PRICE_DROPPED);
        }
        return new Reshaped(sold, String.join(" ", news));
    }
}
