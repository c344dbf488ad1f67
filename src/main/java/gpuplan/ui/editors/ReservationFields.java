package gpuplan.ui.editors;

import gpuplan.app.edits.Cancel;
import gpuplan.app.edits.EnterPrice;
import gpuplan.app.edits.ReshapeReservation;
import gpuplan.engine.pricing.CancellationRules;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.money.Money;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.ReservationBuilder;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Moment;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Typed;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A reservation's fields: its shape, its status, and its price and paperwork. */
public final class ReservationFields extends ItemFields<Reservation, ReservationBuilder> {

    public ReservationFields(PlanContext context) {
        super(context, ReservationBuilder::builder, ReservationBuilder::build);
    }

    List<Field<Reservation>> forNew() {
        return Field.join(List.of(name()), shape(), List.of(costCenter(), fee()));
    }

    /** What is held, where and when. */
    public List<Field<Reservation>> shape() {
        return new ReservationShapeFields(context).all();
    }

    public Field<Reservation> status() {
        return status(
                Reservation::status,
                (reservation, status) ->
                        Cancel.withStatus(reservation, status, context.inputs().now()),
                cancelled -> Cancel.news(context.current(), cancelled));
    }

    public List<Field<Reservation>> details() {
        return Field.join(List.of(name(), costCenter(), fee(), rate()), minimumTerm(), paperwork());
    }

    private Field<Reservation> name() {
        return text("Name", Reservation::name, ReservationBuilder::name).prompt("Optional");
    }

    private Field<Reservation> costCenter() {
        return costCenter(ReservationBuilder::costCenter)
                .help("Pays for the idle time. Used hours go to each workload's cost center.");
    }

    private Field<Reservation> fee() {
        return price("Fee", Reservation::fee, EnterPrice::fee).prompt("For the whole window");
    }

    private Field<Reservation> rate() {
        return price("Rate", Reservation::rate, EnterPrice::rate).prompt("Per node-hour");
    }

    private Field<Reservation> price(
            String label,
            Function<Reservation, @Nullable BigDecimal> value,
            BiFunction<Reservation, Optional<BigDecimal>, Reservation> change) {
        return Field.<Reservation>dollars(label, value.andThen(Optional::ofNullable), change)
                .editableIf(reservation -> !reservation.isLocked())
                .shownIf(reservation -> !reservation.isLocked() || value.apply(reservation) != null);
    }

    /** What binds a reservation beyond the terms of its option, and what loosens it. */
    private List<Field<Reservation>> minimumTerm() {
        return List.of(
                Field.<Reservation>date(
                                "Committed until",
                                reservation -> day(reservation.committedUntil()),
                                (reservation, day) ->
                                        new ReshapeReservation(context.inputs(), reservation).committedUntil(day))
                        .prompt("No minimum term")
                        .help("The end of a minimum term. The hours up to it are owed, even if it is released sooner.")
                        .shownIf(reservation -> ResolvedReservation.mayHaveMinimumTerm(option(reservation))),
                Field.<Reservation>date("Locks on", reservation -> day(reservation.locksAt()), this::lockingOn)
                        .prompt("When it is booked")
                        .help("Until this day, the minimum term can be cancelled for nothing.")
                        .shownIf(reservation -> reservation.committedUntil() != null),
                dollars("Charge to cancel", Reservation::cancellationCharge, ReservationBuilder::cancellationCharge)
                        .prompt("The whole term")
                        .help(
                                "The provider's quote for cancelling. Until you enter one, the rest of the term counts as owed.")
                        .shownIf(reservation -> reservation.isLocked()
                                && resolved(reservation).minimumTermEnd().isPresent()),
                Field.derived("At least", this::leastCharge)
                        .help("The provider's published minimum for cancelling.")
                        .shownIf(reservation -> reservation.isLocked()
                                && !leastCharge(reservation).isEmpty()),
                flag("Interruptible", Reservation::interruptible, ReservationBuilder::interruptible)
                        .help("Its owner can take it back at short notice, so it is no surer than spot.")
                        .shownIf(reservation ->
                                option(reservation).purchaseModel().isHeldUntilReleased()
                                        || reservation.interruptible()));
    }

    private List<Field<Reservation>> paperwork() {
        Function<Reservation, ZoneId> billingZone =
                reservation -> option(reservation).provider().billingZone();
        return List.of(
                moment("Purchased", Reservation::purchased, ReservationBuilder::purchased, billingZone)
                        .prompt("As soon as it can be")
                        .editableIf(reservation -> !reservation.isLocked()),
                moment("Cancelled", Reservation::cancelledAt, ReservationBuilder::cancelledAt)
                        .help(
                                "With no date, it counts as cancelled on the day it was purchased. With neither date, it was never bought.")
                        .shownIf(reservation -> reservation.status() == Status.CANCELLED),
                flag("Refunded", Reservation::refunded, ReservationBuilder::refunded)
                        .help("The provider gave the money back, so it costs nothing.")
                        .shownIf(reservation -> reservation.status() == Status.CANCELLED),
                text("Reference", Reservation::providerId, ReservationBuilder::providerId),
                text("Zone", Reservation::zone, ReservationBuilder::zone),
                text("Account", Reservation::account, ReservationBuilder::account),
                text(
                                "Shared with",
                                reservation -> String.join(", ", reservation.sharedWith()),
                                (copy, names) -> copy.sharedWith(Typed.names(names)))
                        .prompt("Other accounts"),
                notes(Reservation::notes, ReservationBuilder::notes));
    }

    private Reservation lockingOn(Reservation reservation, Optional<LocalDate> day) {
        Optional<Instant> midnight = day.map(first -> Moment.of(first).start(planZone()));
        return reservation.with(copy -> copy.locksAt(midnight.orElse(null)));
    }

    /** "" where no minimum is published, or the reservation has no price. */
    private String leastCharge(Reservation reservation) {
        return CancellationRules.leastCharge(context.inputs(), resolved(reservation))
                .map(CancellationRules.LeastCharge::amount)
                .map(Money::exact)
                .orElse("");
    }

    private ResolvedReservation resolved(Reservation reservation) {
        return ResolvedReservation.alone(context.inputs(), reservation);
    }

    private BuyingOption option(Reservation reservation) {
        return choices.option(reservation.offering());
    }
}
