package gpuplan.ui.kit.editors;

import gpuplan.engine.billing.Discount;
import gpuplan.engine.billing.Formula;
import gpuplan.engine.billing.Obligation;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Unconfirmed;
import gpuplan.model.money.Basis;
import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.plan.Status;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Way;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.ui.kit.Nodes;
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
    public static Node terms(Situation situation, Holding holding) {
        BuyingOption option = holding.option();
        String text = (holding.cancellationSummary(situation.zone()) + leastCharge(situation, holding)
                        + (holding.reservation().interruptible() ? " Its owner can take it back at short notice." : "")
                        + " " + option.caveat())
                .strip();
        return Nodes.callout(
                holding.status() == Status.BOOKED ? Feather.LOCK : Feather.CLOCK, headline(situation, holding), text);
    }

    /** Such as " The published minimum for cancelling is 50% of 2 nodes × 100 h × $4.00, or $400.00." */
    private static String leastCharge(Situation situation, Holding holding) {
        return Obligation.leastCharge(situation, holding)
                .filter(any -> holding.reservation().isLocked())
                .map(least -> {
                    Money amount = least.amount();
                    return " The published minimum for cancelling is " + Words.percent(least.share()) + " of "
                            + least.rest().text() + (amount == null ? "." : ", or " + amount.exact() + ".");
                })
                .orElse("");
    }

    private static String headline(Situation situation, Holding holding) {
        Instant now = situation.now();
        ZoneId zone = situation.zone();
        if (holding.status() == Status.CANCELLED) {
            return "Cancelled";
        }
        if (holding.status() == Status.BOOKED) {
            return Obligation.freeToCancelUntil(holding)
                    .filter(now::isBefore)
                    .map(until -> "Free to cancel until " + Dates.dayAndTime(until, zone))
                    .or(() -> Optional.ofNullable(holding.reservation().committedUntil())
                            .filter(now::isBefore)
                            .map(until -> "Committed until " + Dates.dayAndTime(until, zone)))
                    .orElse(holding.reservation().interruptible() ? "Booked, but interruptible" : "Booked");
        }
        if (holding.option().way() == Way.OWN) {
            return "Not booked";
        }
        if (Unconfirmed.is(holding, now)) {
            return "Not marked as booked";
        }
        if (Unconfirmed.startsNow(holding, now)) {
            return "Not booked. Book it now";
        }
        Instant lastChance = holding.window().start().minus(holding.terms().shortestLead());
        return holding.bookingOpens()
                .filter(now::isBefore)
                .map(opens -> "Booking opens " + Dates.day(opens, zone))
                .orElse(
                        lastChance.isBefore(now)
                                ? "Too late to book"
                                : "Not booked. Book by " + Dates.dayAndTime(lastChance, zone));
    }

    /** What a commitment binds its buyer to. */
    public static Node terms(Discount discount) {
        LocalDate last = LocalDate.ofInstant(
                discount.commitment().term().end().minusNanos(1),
                discount.option().cloud().billingZone());
        return Nodes.callout(
                Feather.LOCK,
                (discount.commitment().status() == Status.BOOKED ? "Binding through " : "If bought, binding through ")
                        + Dates.full(last),
                discount.option().cancellation().summary() + " It is a discount, and holds no GPUs.");
    }
}
