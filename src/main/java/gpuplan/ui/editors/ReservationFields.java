package gpuplan.ui.editors;

import gpuplan.app.edits.Cancel;
import gpuplan.app.edits.EnterPrice;
import gpuplan.app.edits.ReshapeReservation;
import gpuplan.engine.pricing.CancellationRules;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.catalog.Machine;
import gpuplan.model.money.Money;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.ReservationBuilder;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Moment;
import gpuplan.model.typed.LengthOrDay;
import gpuplan.model.validation.Require;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Typed;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A reservation's fields: its shape, its status, and its price and paperwork. */
public final class ReservationFields extends ItemFields<Reservation, ReservationBuilder> {

    public ReservationFields(PlanContext context) {
        super(context, ReservationBuilder::builder, ReservationBuilder::build);
    }

    List<Field<Reservation>> forNew() {
        return Field.join(List.of(name()), shape(), List.of(costCenter(), fee(this::isNoContract)), contract());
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
        List<Field<Reservation>> price = List.of(fee(this::isNoContract), rate(this::isNoContract));
        return Field.join(
                List.of(name(), costCenter()),
                coding(ReservationBuilder::purchaseOrder, ReservationBuilder::ledgerAccount),
                price,
                minimumTerm(),
                paperwork());
    }

    /** What is agreed in a contract, beyond its shape. */
    public List<Field<Reservation>> contract() {
        return List.of(
                rate(this::isContract),
                fee(this::isContract),
                Field.<Reservation>number(
                                "Paid ahead",
                                contract ->
                                        Optional.ofNullable(contract.prepaid()).map(share -> share.movePointRight(2)),
                                (contract, percent) -> contract.with(copy ->
                                        copy.prepaid(percent.map(Typed::share).orElse(null))))
                        .unit("%")
                        .prompt("None")
                        .help("The share that is billed at signing. The rest is billed each month.")
                        .shownIf(this::isContract),
                Field.<Reservation>date(
                                "Notice by",
                                contract -> Optional.ofNullable(contract.noticeBy()),
                                (contract, day) -> contract)
                        .changedBy(this::withNotice)
                        .prompt("A day, or 30 days")
                        .help(
                                "The last day on which to give notice or renew. A length such as 30 days counts back from the end.")
                        .shownIf(this::isContract),
                flag("Renews", Reservation::renews, ReservationBuilder::renews)
                        .unit("Unless notice is given")
                        .shownIf(this::isContract));
    }

    private Reservation withNotice(Reservation contract, String typed) {
        LocalDate last = LocalDate.ofInstant(resolved(contract).end().minusNanos(1), planZone());
        LocalDate day = LengthOrDay.read(typed, last)
                .map(notice -> notice.noticeDayFor(last))
                .orElse(null);
        Require.that(
                day == null || !day.isAfter(last),
                "",
                "Notice must be due by the contract's last day, " + Dates.full(last) + ".");
        return contract.with(copy -> copy.noticeBy(day));
    }

    private boolean isContract(Reservation reservation) {
        return option(reservation).isContract();
    }

    private boolean isNoContract(Reservation reservation) {
        return !isContract(reservation);
    }

    private Field<Reservation> name() {
        return text("Name", Reservation::name, ReservationBuilder::name).prompt("Optional");
    }

    private Field<Reservation> costCenter() {
        return costCenter(ReservationBuilder::costCenter)
                .help("Pays for the idle time. Used hours go to each workload's cost center.");
    }

    private Field<Reservation> fee(Predicate<Reservation> applies) {
        return asPrice(
                        Field.dollars("Fee", reservation -> Optional.ofNullable(reservation.fee()), EnterPrice::fee),
                        Reservation::fee,
                        applies)
                .prompt("For the whole window");
    }

    private Field<Reservation> rate(Predicate<Reservation> applies) {
        Field<Reservation> rate = Field.rate(
                "Rate",
                reservation -> Optional.ofNullable(reservation.rate()),
                reservation -> context.inputs().machine(reservation),
                EnterPrice::rate);
        return asPrice(rate, Reservation::rate, applies)
                .aside(reservation ->
                        perGpuHour(reservation.rate(), context.inputs().machine(reservation)))
                .labelledBy(any -> "Rate per node-hour")
                .prompt("Or as $2.35/GPU-h");
    }

    /** Such as "$2.35/GPU-h" for a node of 8 GPUs at $18.80 an hour; "" if either is unknown. */
    static String perGpuHour(@Nullable BigDecimal perNodeHour, Optional<Machine> machine) {
        return perNodeHour == null
                ? ""
                : machine.map(node -> Money.rateText(
                                        perNodeHour.divide(BigDecimal.valueOf(node.gpus()), 4, RoundingMode.HALF_UP))
                                + "/GPU-h")
                        .orElse("");
    }

    /** Booking locks a price, and hides the one of the two that was not given. */
    private static Field<Reservation> asPrice(
            Field<Reservation> field,
            Function<Reservation, @Nullable BigDecimal> value,
            Predicate<Reservation> applies) {
        return field.editableIf(reservation -> !reservation.isLocked())
                .shownIf(applies.and(reservation -> !reservation.isLocked() || value.apply(reservation) != null));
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
                        .shownIf(reservation -> reservation.interruptible()
                                && !reservation.offering().isInterruptible()));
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
