package gpuplan.ui.editors;

import gpuplan.engine.billing.Booking;
import gpuplan.engine.billing.Prices;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.edit.PutItem;
import gpuplan.model.time.Window;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.controls.Nodes;
import gpuplan.ui.forms.Field;
import gpuplan.ui.forms.FormSheet;
import gpuplan.ui.forms.Typed;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Asks what the provider's confirmation says, before a reservation is locked as booked. */
public final class BookingSheet {
    private BookingSheet() {}

    public static void open(PlanContext context, String reservationId) {
        Schedule schedule = context.current().schedule();
        ResolvedReservation reservation = schedule.supply().reservation(reservationId);
        Booking expected = Booking.expected(schedule.inputs(), reservation);
        List<Field<Booking>> fields = List.of(
                Field.<Booking>dollars(
                                expected.byFee() ? "Fee" : "Rate",
                                booking -> Optional.ofNullable(booking.price()),
                                (booking, price) -> new Booking(
                                        booking.byFee(),
                                        price.orElse(null),
                                        price.isPresent(),
                                        booking.date(),
                                        booking.reference()))
                        .aside(booking -> booking.byFee() ? "in all" : "per node-hour"),
                Field.flag(
                                "Confirmed",
                                Booking::confirmed,
                                (Booking booking, Boolean confirmed) -> new Booking(
                                        booking.byFee(),
                                        booking.price(),
                                        confirmed,
                                        booking.date(),
                                        booking.reference()))
                        .aside(booking -> "This is the provider's own figure"),
                Field.<Booking>date(
                        "Booked on",
                        booking -> Optional.of(booking.date()),
                        (booking, date) -> new Booking(
                                booking.byFee(),
                                booking.price(),
                                booking.confirmed(),
                                Typed.required(date),
                                booking.reference())),
                Field.text(
                                "Reference",
                                Booking::reference,
                                (Booking booking, String reference) -> new Booking(
                                        booking.byFee(),
                                        booking.price(),
                                        booking.confirmed(),
                                        booking.date(),
                                        reference))
                        .prompt("The provider's reservation id"));
        new FormSheet<>(expected, fields)
                .summarizing(booking -> summary(schedule, reservation, booking))
                .open(
                        context.services().dialogs(),
                        "Mark " + schedule.titleOf(reservation) + " as booked",
                        "Mark as booked",
                        booking -> context.applyOrThrow(
                                "Mark as booked", new PutItem(booking.applyTo(reservation.stated()))));
    }

    private static Node summary(Schedule schedule, ResolvedReservation reservation, Booking booking) {
        PlanningInputs inputs = schedule.inputs();
        VBox summary = new VBox(8);
        if (booking.price() != null) {
            ResolvedReservation booked = ResolvedReservation.alone(inputs, booking.applyTo(reservation.stated()));
            summary.getChildren()
                    .add(CostViews.arithmetic(new Prices(inputs).formula(booked, Window.totalLength(booked.held()))));
        }
        summary.getChildren()
                .add(Nodes.callout(
                        Feather.LOCK,
                        "This records a purchase. It buys nothing.",
                        reservation.cancellationSummary(inputs.zone()) + " Its shape and price are then locked"
                                + (booking.confirmed()
                                        ? "."
                                        : ", and the price is labelled as estimated until you confirm it.")));
        return summary;
    }
}
