package gpuplan.ui.editors;

import gpuplan.engine.billing.ResolvedCommitment;
import gpuplan.engine.pricing.CancellationRules;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.pricing.Prices;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.supply.Commitment;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Window;
import gpuplan.ui.controls.Nodes;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Amounts with their arithmetic and evidence. */
public final class CostViews {
    private CostViews() {}

    /** Such as "8 nodes × 504 h × $47.757 = $192,556.22", over the price's date and basis. */
    public static VBox arithmetic(Formula formula) {
        return arithmetic(formula.text(), formula.amount(), formula.price());
    }

    /** What a reservation costs over its whole window. */
    static VBox arithmetic(PlanningInputs inputs, Reservation reservation) {
        ResolvedReservation resolved = ResolvedReservation.alone(inputs, reservation);
        return arithmetic(new Prices(inputs).formula(resolved, Window.totalLength(resolved.held())));
    }

    /** The amount and the price are null where they are unknown. */
    public static VBox arithmetic(String working, @Nullable Money amount, @Nullable Price price) {
        TextFlow sum = new TextFlow(Nodes.styled(new Text(working), "words"));
        if (amount != null) {
            sum.getChildren()
                    .addAll(
                            Nodes.styled(new Text(" = "), "words"),
                            Nodes.styled(new Text(amount.exact()), "words", "strong"));
        }
        Label evidence = Nodes.paragraph(
                price == null
                        ? "No price. An unknown is left out of the totals, never counted as zero."
                        : price.evidence() + ".",
                "small",
                price == null || price.basis() == Basis.ESTIMATED ? "caution" : "muted");
        return Nodes.styled(new VBox(4, sum, evidence), "arithmetic");
    }

    /** When a reservation can be booked, and what backing out costs. */
    public static Node terms(PlanningInputs inputs, ResolvedReservation reservation) {
        BuyingOption option = reservation.option();
        String text = (reservation.cancellationSummary(inputs.zone()) + leastCharge(inputs, reservation)
                        + (reservation.stated().interruptible() ? " Its owner can take it back at short notice." : "")
                        + " " + option.caveat())
                .strip();
        return Nodes.callout(
                reservation.status() == Status.BOOKED ? Feather.LOCK : Feather.CLOCK,
                headline(inputs, reservation),
                text);
    }

    /** Such as " The published minimum for cancelling is 50% of 2 nodes × 100 h × $4.00, or $400.00." */
    private static String leastCharge(PlanningInputs inputs, ResolvedReservation reservation) {
        return CancellationRules.leastCharge(inputs, reservation)
                .filter(any -> reservation.stated().isLocked())
                .map(least -> {
                    Money amount = least.amount();
                    return " The published minimum for cancelling is " + Words.percent(least.share()) + " of "
                            + least.rest().text() + (amount == null ? "." : ", or " + amount.exact() + ".");
                })
                .orElse("");
    }

    private static String headline(PlanningInputs inputs, ResolvedReservation reservation) {
        Instant now = inputs.now();
        ZoneId zone = inputs.zone();
        if (reservation.status() == Status.CANCELLED) {
            return "Cancelled";
        }
        if (reservation.status() == Status.BOOKED) {
            return CancellationRules.freeToCancelUntil(reservation)
                    .filter(now::isBefore)
                    .map(until -> "Free to cancel until " + Dates.dayAndTime(until, zone))
                    .or(() -> Optional.ofNullable(reservation.stated().committedUntil())
                            .filter(now::isBefore)
                            .map(until -> "Committed until " + Dates.dayAndTime(until, zone)))
                    .orElse(reservation.stated().interruptible() ? "Booked, but interruptible" : "Booked");
        }
        if (!reservation.purchaseModel().isBought()) {
            return "Not booked";
        }
        if (Unconfirmed.is(reservation, now)) {
            return "Not marked as booked";
        }
        if (Unconfirmed.startsNow(reservation, now)) {
            return "Not booked. Book it now";
        }
        Instant lastChance = reservation.start().minus(reservation.terms().shortestLead());
        return reservation
                .bookingOpens()
                .filter(now::isBefore)
                .map(opens -> "Booking opens " + Dates.day(opens, zone))
                .orElse(
                        lastChance.isBefore(now)
                                ? "Too late to book"
                                : "Not booked. Book by " + Dates.dayAndTime(lastChance, zone));
    }

    /** What a commitment costs over its whole term, and what it binds its buyer to. */
    static Node obligation(PlanningInputs inputs, Commitment commitment) {
        ResolvedCommitment resolved = ResolvedCommitment.of(inputs, new Prices(inputs), commitment);
        return new VBox(8, arithmetic(resolved.wholeTerm()), terms(resolved));
    }

    /** What a commitment binds its buyer to. */
    public static Node terms(ResolvedCommitment commitment) {
        LocalDate last = LocalDate.ofInstant(
                commitment.stated().term().end().minusNanos(1),
                commitment.option().provider().billingZone());
        return Nodes.callout(
                Feather.LOCK,
                (commitment.stated().status() == Status.BOOKED ? "Binding through " : "If bought, binding through ")
                        + Dates.full(last),
                commitment.option().cancellation().summary() + " It is a discount, and holds no GPUs.");
    }
}
