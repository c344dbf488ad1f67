package gpuplan.ui.editors;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.billing.CancellationRules;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Money;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.rules.Terms;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.ReservationBuilder;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.Typed;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A reservation's fields. A draft snaps to what the provider sells; a quote is typed as given; a booking is locked. */
public final class ReservationFields {
    private final PlanContext context;
    private final Choices choices;

    public ReservationFields(PlanContext context) {
        this.context = context;
        this.choices = new Choices(context);
    }

    /** What is held, where and when. */
    public List<Field<Reservation>> shape() {
        List<Field<Reservation>> offering =
                choices.offeringFields(PurchaseModel::reserves, Reservation::offering, this::withOffering);
        List<Field<Reservation>> fields = new ArrayList<>(offering);
        offering.subList(1, 3).forEach(field -> field.shownIf(reservation -> !isOwn(reservation)));
        fields.addAll(ownHardware());
        fields.add(Field.count(
                        "Nodes",
                        Reservation::nodes,
                        (Reservation reservation, Integer nodes) ->
                                reshaped(reservation, reservation.with(copy -> copy.nodes(nodes))))
                .aside(reservation -> context.inputs()
                        .machine(reservation)
                        .map(machine -> Words.number((long) machine.gpus() * reservation.nodes()) + " × "
                                + machine.accelerator())
                        .orElse("")));
        fields.add(Field.<Reservation>date(
                        "Start",
                        reservation -> Optional.of(dateOf(reservation.start())),
                        (reservation, date) ->
                                startingAt(reservation, onDate(reservation, reservation.start(), Typed.required(date))))
                .aside(reservation -> hasFreeClock(reservation) ? "" : clock(reservation.start())));
        fields.add(time("Start time", Reservation::start, this::startingAt));
        fields.forEach(
                field -> field.editableIf(reservation -> !reservation.isLocked() && reservation.extendsId() == null));
        fields.add(Field.<Reservation>date(
                        "End",
                        reservation -> Optional.ofNullable(reservation.end()).map(this::dateOf),
                        any -> context.middleDay(),
                        this::endingOn)
                .prompt("Until released")
                .aside(reservation ->
                        reservation.end() == null || hasFreeClock(reservation) ? "" : clock(reservation.end()))
                .editableIf(reservation -> ReservationEdits.endMayChange(context.inputs(), reservation)));
        fields.add(time(
                        "End time",
                        reservation -> requireNonNullElse(reservation.end(), reservation.start()),
                        this::endingAt)
                .shownIf(reservation -> hasFreeClock(reservation) && reservation.end() != null));
        return fields;
    }

    private List<Field<Reservation>> ownHardware() {
        List<Field<Reservation>> fields = List.of(
                text("Provider", Reservation::provider, (copy, name) -> copy.provider(name)),
                text(
                        "Hardware",
                        reservation -> reservation.offering().machine(),
                        (copy, name) -> copy.offering(new Offering(
                                copy.offering().option(), name, copy.offering().region()))),
                text(
                        "Site",
                        reservation -> reservation.offering().region(),
                        (copy, name) -> copy.offering(new Offering(
                                copy.offering().option(), copy.offering().machine(), name))),
                Field.<Reservation>text(
                                "Accelerator",
                                reservation -> hardware(reservation).accelerator(),
                                (reservation, name) -> withHardware(
                                        reservation, name, hardware(reservation).gpus()))
                        .suggesting(reservation -> choices.accelerators()),
                Field.count(
                        "GPUs a node",
                        reservation -> hardware(reservation).gpus(),
                        (reservation, gpus) ->
                                withHardware(reservation, hardware(reservation).accelerator(), gpus)));
        fields.forEach(field -> field.shownIf(this::isOwn));
        return fields;
    }

    private Machine hardware(Reservation own) {
        return context.inputs()
                .machine(own)
                .orElse(new Machine(context.catalog().rules().ownProvider(), "", "", "", 8, null));
    }

    private static Reservation withHardware(Reservation own, String accelerator, int gpusPerNode) {
        return own.with(copy -> {
            copy.accelerator(accelerator);
            copy.gpusPerNode(gpusPerNode);
        });
    }

    public Field<Reservation> name() {
        return text("Name", Reservation::name, (copy, name) -> copy.name(name)).prompt("Optional");
    }

    public Field<Reservation> costCenter() {
        return text("Cost center", Reservation::costCenter, (copy, name) -> copy.costCenter(name))
                .suggesting(reservation -> choices.costCenters())
                .help("Pays for the idle time. Used hours go to each workload's cost center.");
    }

    /** A fee and a rate exclude each other. */
    public List<Field<Reservation>> price() {
        return List.of(
                Field.<Reservation>dollars(
                                "Fee",
                                reservation -> Optional.ofNullable(reservation.fee()),
                                (reservation, fee) -> priced(
                                        reservation, fee.orElse(null), fee.isPresent() ? null : reservation.rate()))
                        .prompt("For the whole window")
                        .editableIf(reservation -> !reservation.isLocked())
                        .shownIf(reservation -> !reservation.isLocked() || reservation.fee() != null),
                Field.<Reservation>dollars(
                                "Rate",
                                reservation -> Optional.ofNullable(reservation.rate()),
                                (reservation, rate) -> priced(
                                        reservation, rate.isPresent() ? null : reservation.fee(), rate.orElse(null)))
                        .prompt("Per node-hour")
                        .editableIf(reservation -> !reservation.isLocked())
                        .shownIf(reservation -> !reservation.isLocked() || reservation.rate() != null));
    }

    private static Reservation priced(Reservation reservation, @Nullable BigDecimal fee, @Nullable BigDecimal rate) {
        return reservation.with(copy -> {
            copy.fee(fee);
            copy.rate(rate);
            copy.priceEstimated(false);
        });
    }

    /** What binds a reservation beyond the terms of its option, and what loosens it. */
    private List<Field<Reservation>> minimumTerm() {
        return List.of(
                Field.<Reservation>date(
                                "Committed until",
                                reservation -> Optional.ofNullable(reservation.committedUntil())
                                        .map(this::dateOf),
                                this::committedUntil)
                        .prompt("No minimum term")
                        .help("The end of a minimum term. The hours up to it are owed, even if it is released sooner.")
                        .shownIf(reservation -> ResolvedReservation.mayHaveMinimumTerm(option(reservation))),
                Field.<Reservation>date(
                                "Locks on",
                                reservation -> Optional.ofNullable(reservation.locksAt())
                                        .map(this::dateOf),
                                (reservation, date) -> reservation.with(copy -> copy.locksAt(
                                        date.map(day -> day.atStartOfDay(zone()).toInstant())
                                                .orElse(null))))
                        .prompt("When it is booked")
                        .help("Until this day, the minimum term can be cancelled for nothing.")
                        .shownIf(reservation -> reservation.committedUntil() != null),
                Field.<Reservation>dollars(
                                "Charge to cancel",
                                reservation -> Optional.ofNullable(reservation.cancellationCharge()),
                                (reservation, charge) ->
                                        reservation.with(copy -> copy.cancellationCharge(charge.orElse(null))))
                        .prompt("The whole term")
                        .help(
                                "The provider's quote for cancelling. Until you enter one, the rest of the term counts as owed.")
                        .shownIf(reservation -> reservation.isLocked()
                                && ResolvedReservation.alone(context.inputs(), reservation)
                                        .minimumTermEnd()
                                        .isPresent()),
                Field.<Reservation>text("At least", this::leastCharge, (reservation, text) -> reservation)
                        .help("The provider's published minimum for cancelling.")
                        .editableIf(reservation -> false)
                        .shownIf(reservation -> reservation.isLocked()
                                && !leastCharge(reservation).isEmpty()),
                Field.<Reservation>flag(
                                "Interruptible",
                                Reservation::interruptible,
                                (reservation, lent) -> reservation.with(copy -> copy.interruptible(lent)))
                        .help("Its owner can take it back at short notice, so it is no surer than spot.")
                        .shownIf(reservation ->
                                option(reservation).purchaseModel().isHeldUntilReleased()
                                        || reservation.interruptible()));
    }

    /** "" where no minimum is published, or the reservation has no price. */
    private String leastCharge(Reservation reservation) {
        return CancellationRules.leastCharge(context.inputs(), ResolvedReservation.alone(context.inputs(), reservation))
                .map(CancellationRules.LeastCharge::amount)
                .map(Money::exact)
                .orElse("");
    }

    private Reservation committedUntil(Reservation reservation, Optional<LocalDate> date) {
        Instant until = date.map(day ->
                        onDate(reservation, requireNonNullElse(reservation.committedUntil(), reservation.start()), day))
                .orElse(null);
        if (until != null && !until.isAfter(reservation.start())) {
            throw new InvalidValueException("", "A minimum term must end after the reservation's start.");
        }
        return reservation.with(copy -> copy.committedUntil(until));
    }

    /** The paperwork. */
    public List<Field<Reservation>> details() {
        List<Field<Reservation>> fields = new ArrayList<>(List.of(name(), costCenter()));
        fields.addAll(price());
        fields.addAll(minimumTerm());
        fields.addAll(List.of(
                Field.<Reservation>date(
                                "Purchased",
                                reservation -> Optional.ofNullable(reservation.purchased())
                                        .map(moment -> moment.date(
                                                option(reservation).provider().billingZone())),
                                any -> context.middleDay(),
                                (reservation, date) -> reservation.with(copy ->
                                        copy.purchased(date.map(Moment::of).orElse(null))))
                        .prompt("As soon as it can be")
                        .editableIf(reservation -> !reservation.isLocked()),
                Field.<Reservation>date(
                                "Cancelled",
                                reservation -> Optional.ofNullable(reservation.cancelledAt())
                                        .map(moment -> moment.date(zone())),
                                any -> context.middleDay(),
                                (reservation, date) -> reservation.with(copy ->
                                        copy.cancelledAt(date.map(Moment::of).orElse(null))))
                        .help(
                                "With no date, it counts as cancelled on the day it was purchased. With neither date, it was never bought.")
                        .shownIf(reservation -> reservation.status() == Status.CANCELLED),
                Field.<Reservation>flag(
                                "Refunded",
                                Reservation::refunded,
                                (reservation, refunded) -> reservation.with(copy -> copy.refunded(refunded)))
                        .help("The provider gave the money back, so it costs nothing.")
                        .shownIf(reservation -> reservation.status() == Status.CANCELLED),
                text("Reference", Reservation::providerId, (copy, id) -> copy.providerId(id)),
                text("Zone", Reservation::zone, (copy, name) -> copy.zone(name)),
                text("Account", Reservation::account, (copy, name) -> copy.account(name)),
                text(
                                "Shared with",
                                reservation -> String.join(", ", reservation.sharedWith()),
                                (copy, names) -> copy.sharedWith(Typed.names(names)))
                        .prompt("Other accounts"),
                Field.longText(
                        "Notes",
                        Reservation::notes,
                        (reservation, notes) -> reservation.with(copy -> copy.notes(notes)))));
        return fields;
    }

    private static Field<Reservation> text(
            String label, Function<Reservation, String> value, BiConsumer<ReservationBuilder, String> change) {
        return Field.text(label, value, (reservation, text) -> reservation.with(copy -> change.accept(copy, text)));
    }

    private Field<Reservation> time(
            String label, Function<Reservation, Instant> value, BiFunction<Reservation, Instant, Reservation> change) {
        return Field.<Reservation>text(
                        label,
                        reservation -> Dates.clock(value.apply(reservation), zone()),
                        (reservation, typed) -> change.apply(
                                reservation,
                                value.apply(reservation)
                                        .atZone(zone())
                                        .with(Typed.time(typed))
                                        .toInstant()))
                .aside(reservation -> Dates.zone(value.apply(reservation), zone()))
                .shownIf(this::hasFreeClock);
    }

    private Reservation withOffering(Reservation reservation, Offering offering) {
        boolean own = !choices.option(offering).purchaseModel().isBought();
        Optional<Machine> machine = context.inputs().machine(reservation);
        return reshaped(reservation, reservation.with(copy -> {
            copy.offering(own ? new Offering(offering.option(), "GPU server", offering.region()) : offering);
            copy.segments(List.of());
            if (!offering.option().equals(reservation.offering().option())) {
                copy.committedUntil(null);
                copy.locksAt(null);
                copy.cancellationCharge(null);
                copy.interruptible(false);
            }
            copy.accelerator(own ? machine.map(Machine::accelerator).orElse("H100") : "");
            copy.gpusPerNode(own ? machine.map(Machine::gpus).orElse(8) : null);
            if (own && context.plan().reservation(reservation.id()).isEmpty()) {
                Window period = context.plan().period().in(zone());
                copy.start(period.start());
                copy.end(period.end());
            } else if (copy.end() == null
                    && !choices.option(offering).purchaseModel().isHeldUntilReleased()) {
                copy.end(Instants.later(
                        copy.start().plus(Duration.ofDays(1)),
                        context.plan().period().in(zone()).end()));
            }
        }));
    }

    private Reservation startingAt(Reservation reservation, Instant start) {
        return reshaped(reservation, ReservationEdits.startingAt(reservation, start));
    }

    private Reservation endingOn(Reservation reservation, Optional<LocalDate> date) {
        if (date.isEmpty() && option(reservation).purchaseModel().isHeldUntilReleased()) {
            return reservation.with(copy -> copy.end(null));
        }
        return endingAt(
                reservation,
                onDate(reservation, requireNonNullElse(reservation.end(), reservation.start()), Typed.required(date)));
    }

    private Reservation endingAt(Reservation reservation, Instant end) {
        ReservationEdits.whyNotReleased(reservation, end, zone()).ifPresent(reason -> {
            throw new InvalidValueException("", reason);
        });
        return reshaped(reservation, reservation.with(copy -> {
            copy.end(end);
            copy.segments(Window.between(copy.start(), end).intersect(copy.segments()));
        }));
    }

    /** The provider's clock is in UTC and ignores daylight saving; the user's own times follow it. */
    private Instant onDate(Reservation reservation, Instant instant, LocalDate date) {
        return context.inputs().terms(reservation).startTime() == null
                ? instant.atZone(zone()).with(date).toInstant()
                : instant.plus(Duration.ofDays(ChronoUnit.DAYS.between(dateOf(instant), date)));
    }

    private Reservation reshaped(Reservation before, Reservation wanted) {

        PlanningInputs inputs = context.inputs();
        Reservation sold = ReservationEdits.withoutStalePrice(
                inputs, before, before.status() == Status.DRAFT ? ReservationEdits.asSold(inputs, wanted) : wanted);
        List<String> notes = new ArrayList<>();
        if (sold.nodes() != wanted.nodes()) {
            notes.add(Words.count(wanted.nodes(), "node") + " is not sold: snapped to " + sold.nodes() + ".");
        }
        if (before.offering().equals(wanted.offering())
                && wanted.end() != null
                && sold.end() != null
                && !Duration.between(wanted.start(), wanted.end()).equals(Duration.between(sold.start(), sold.end()))) {
            Terms terms = inputs.terms(sold);
            notes.add(SaleableShapes.lengthText(terms, new Window(wanted.start(), wanted.end()))
                    + " is not sold: snapped to "
                    + SaleableShapes.lengthText(terms, new Window(sold.start(), sold.end())) + ".");
        }
        if (ReservationEdits.dropsPrice(before, sold)) {
            notes.add(ReservationEdits.PRICE_DROPPED);
        }
        if (!notes.isEmpty()) {
            context.services().toasts().say(String.join(" ", notes));
        }
        return sold;
    }

    private boolean hasFreeClock(Reservation reservation) {
        return !reservation.isLocked()
                && (reservation.status() == Status.QUOTED
                        || context.inputs().terms(reservation).startTime() == null);
    }

    private boolean isOwn(Reservation reservation) {
        return !option(reservation).purchaseModel().isBought();
    }

    private BuyingOption option(Reservation reservation) {
        return choices.option(reservation.offering());
    }

    private String clock(Instant instant) {
        return Dates.clock(instant, zone()) + " " + Dates.zone(instant, zone());
    }

    private LocalDate dateOf(Instant instant) {
        return LocalDate.ofInstant(instant, zone());
    }

    private ZoneId zone() {
        return context.plan().timeZone();
    }
}
