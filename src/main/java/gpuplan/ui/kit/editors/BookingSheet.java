package gpuplan.ui.kit.editors;

import gpuplan.engine.billing.Booking;
import gpuplan.engine.billing.Prices;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.edit.PutReservation;
import gpuplan.model.time.Window;
import gpuplan.ui.kit.Nodes;
import gpuplan.ui.kit.PlanContext;
import gpuplan.ui.kit.form.Field;
import gpuplan.ui.kit.form.FormSheet;
import gpuplan.ui.kit.form.Typed;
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
        Holding holding = schedule.supply().holding(reservationId);
        Booking expected = Booking.expected(schedule.situation(), holding);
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
                .summarizing(booking -> summary(schedule, holding, booking))
                .open(
                        context.desk().sheets(),
                        "Mark " + schedule.titleOf(holding) + " as booked",
                        "Mark as booked",
                        booking -> context.applyOrThrow(
                                "Mark as booked", new PutReservation(booking.applyTo(holding.reservation()))));
    }

    private static Node summary(Schedule schedule, Holding holding, Booking booking) {
        Situation situation = schedule.situation();
        VBox summary = new VBox(8);
        if (booking.price() != null) {
            Holding booked = Holding.alone(situation, booking.applyTo(holding.reservation()));
            summary.getChildren()
                    .add(CostViews.arithmetic(
                            new Prices(situation).formula(booked, Window.totalLength(booked.held()))));
        }
        summary.getChildren()
                .add(Nodes.callout(
                        Feather.LOCK,
                        "This records a purchase. It buys nothing.",
                        holding.cancellationSummary(situation.zone()) + " Its shape and price are then locked"
                                + (booking.confirmed()
                                        ? "."
                                        : ", and the price is labelled as estimated until you confirm it.")));
        return summary;
    }
}
