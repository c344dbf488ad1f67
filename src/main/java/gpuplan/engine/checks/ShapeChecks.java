package gpuplan.engine.checks;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.eligibility.Code;
import gpuplan.engine.eligibility.Objection;
import gpuplan.engine.eligibility.Sales;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Reshape;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Shapes;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Unconfirmed;
import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.MoveReservation;
import gpuplan.model.edit.PutReservation;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Status;
import gpuplan.model.rules.Terms;
import gpuplan.model.rules.Way;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Whether a provider sells a draft as it stands. A quote or a booking is the provider's own word, and may be any shape. */
final class ShapeChecks {
    private final Schedule schedule;
    private final Situation situation;
    private final Sales sales;
    private final Holding holding;
    private final Reservation reservation;
    private final Terms terms;
    private final Consumer<Finding> findings;

    ShapeChecks(Schedule schedule, Sales sales, Holding holding, Consumer<Finding> findings) {
        this.schedule = schedule;
        this.situation = schedule.situation();
        this.sales = sales;
        this.holding = holding;
        this.reservation = holding.reservation();
        this.terms = holding.terms();
        this.findings = findings;
    }

    void run() {
        checkOffered();
        checkExtension();
        checkPurchaseDate();
        if (holding.status() != Status.DRAFT || holding.option().way() == Way.OWN) {
            return;
        }
        checkClock();
        checkLength();
        checkNodes();
        checkLead();
        if (!holding.option().caveat().isEmpty()) {
            report(
                    Code.UNCONFIRMED_OPTION,
                    "rests on terms that are not certain. " + holding.option().caveat(),
                    null);
        }
    }

    private void checkOffered() {
        Offering offering = holding.offering();
        if (holding.machine() == null) {
            Objection unknown = holding.option().way() == Way.OWN
                    ? new Objection(
                            Code.NOT_OFFERED,
                            schedule.titleOf(holding) + " names neither its accelerator nor its number of GPUs.")
                    : Sales.unknownMachine(offering);
            findings.accept(new Finding(unknown, holding.id(), null));
        } else if (holding.status() == Status.DRAFT
                && holding.option().way() != Way.OWN
                && reservation.extendsId() == null) {
            sales.whyNotSold(offering).ifPresent(objection -> {
                Fix fix = sales.nearest(holding.option(), offering.machine(), offering.region())
                        .filter(sold -> sold.machine().equals(offering.machine()))
                        .map(sold -> change("Move to " + sold.region(), copy -> copy.offering = sold))
                        .orElse(null);
                report(Code.NOT_OFFERED, "cannot be bought. " + objection.sentence(), fix);
            });
        }
    }

    private void checkExtension() {
        String baseId = reservation.extendsId();
        if (baseId == null) {
            return;
        }
        if (holding.chain().equals(holding.id())) {
            Holding base = schedule.supply().holding(baseId);
            String why = base.option().extension() == null
                    ? base.option().title() + " cannot be extended"
                    : "it must be the only extension of a live reservation, start where that ends, and have the same nodes";
            report(
                    Code.ILLEGAL_EXTENSION,
                    "does not extend " + schedule.titleOf(base) + ": " + why + ".",
                    new Fix(
                            "Make it separate",
                            () -> new PutReservation(reservation.with(copy -> copy.extendsId = null))));
            return;
        }
        Duration cap = requireNonNull(holding.option().extension()).likelyCap();
        Duration total = Duration.between(
                schedule.supply().holding(holding.chain()).window().start(),
                holding.window().end());
        if (cap != null && total.compareTo(cap) > 0 && holding.status() == Status.DRAFT) {
            report(
                    Code.EXTENSION_CAP,
                    "brings the reservation to " + Hours.inDays(total) + ". "
                            + holding.option().cloud().label() + " probably allows " + Hours.inDays(cap)
                            + " in all, though its wording is unclear.",
                    null);
        }
    }

    /** The date decides the month, and perhaps the fiscal year, in which a prepaid fee is billed. */
    private void checkPurchaseDate() {
        Moment purchased = reservation.purchased();
        if (purchased == null || !holding.option().prepaid()) {
            return;
        }
        ZoneId zone = holding.option().cloud().billingZone();
        LocalDate date = purchased.date(zone);
        Instant firstChance =
                Instants.later(situation.now(), holding.bookingOpens().orElse(situation.now()));
        String billed = "is billed as bought on " + Dates.full(date);
        if (date.isAfter(LocalDate.ofInstant(reservation.start(), zone))) {
            report(Code.ODD_PURCHASE_DATE, billed + ", which is after it starts.", null);
        } else if (holding.status() != Status.BOOKED
                && !Unconfirmed.is(holding, situation.now())
                && date.isBefore(LocalDate.ofInstant(firstChance, zone))) {
            report(
                    Code.ODD_PURCHASE_DATE,
                    billed + ", but it is not booked, and cannot be before " + Dates.day(firstChance, zone) + ".",
                    change("Clear the date", copy -> copy.purchased = null));
        }
    }

    private void checkClock() {
        if (!Shapes.keepsClock(terms, holding.window())) {
            Instant start = Shapes.nextStart(terms, reservation.start());
            Fix fix = start.equals(reservation.start())
                    ? resize(
                            "End at " + terms.endTime() + " UTC",
                            Shapes.atLeast(terms, start, holding.window().length()))
                    : moveTo(situation, reservation, start);
            report(
                    Code.ILLEGAL_CLOCK_TIME,
                    "runs from " + Dates.clock(reservation.start(), ZoneOffset.UTC) + " to "
                            + Dates.clock(holding.window().end(), ZoneOffset.UTC) + " UTC, but "
                            + holding.option().cloud().label() + " sells it from " + terms.startTime() + " to "
                            + terms.endTime() + " UTC.",
                    fix);
        }
    }

    private void checkLength() {
        Window window = Window.of(reservation.start(), Window.totalLength(holding.held()));
        if (Shapes.sellsLength(terms, window)) {
            return;
        }
        Window longer = Shapes.atLeast(terms, window.start(), window.length());
        Window shorter = Shapes.atMost(terms, window.start(), window.length());
        boolean tooLong = longer.end().isBefore(window.end());
        String nearest = !longer.equals(shorter)
                ? "The nearest lengths are " + lengthOf(shorter) + " and " + lengthOf(longer)
                : (tooLong ? "The longest is " : "The shortest is ") + lengthOf(longer);
        report(
                Code.ILLEGAL_DURATION,
                "lasts " + holding.lengthText() + ", which "
                        + holding.option().cloud().label() + " does not sell. " + nearest + ".",
                resize((tooLong ? "Shorten to " : "Extend to ") + lengthOf(longer), longer));
    }

    private String lengthOf(Window window) {
        return Shapes.lengthText(terms, window);
    }

    private void checkNodes() {
        int sold = Shapes.nodes(terms, holding.machine(), reservation.nodes());
        if (sold != reservation.nodes() && reservation.extendsId() == null) {
            String nearest = sold < reservation.nodes() ? "The most in one reservation is " : "The next count up is ";
            report(
                    Code.ILLEGAL_NODE_COUNT,
                    "has " + Words.count(reservation.nodes(), "node") + ", which "
                            + holding.option().cloud().label() + " does not sell. " + nearest + sold + ".",
                    change("Use " + Words.count(sold, "node"), copy -> copy.nodes = sold));
        }
    }

    /** A start that has passed is for {@link PurchaseChecks}. */
    private void checkLead() {
        Instant now = situation.now();
        ZoneId zone = situation.zone();
        if (holding.isTooLateToBook(now) && !reservation.start().isBefore(now)) {
            report(
                    Code.TOO_LATE_TO_BOOK,
                    "starts on " + Dates.dayAndTime(reservation.start(), zone) + ", but needs "
                            + Hours.inDays(terms.shortestLead()) + " of notice.",
                    reservation.extendsId() == null
                            ? moveTo(situation, reservation, Shapes.firstBookableStart(terms, now))
                            : null);
        }
        holding.bookingOpens()
                .filter(now::isBefore)
                .ifPresent(opens -> report(
                        Code.NOT_YET_BOOKABLE,
                        "cannot be booked until " + Dates.dayAndTime(opens, zone)
                                + ". Its price and availability may change by then.",
                        null));
    }

    static Fix moveTo(Situation situation, Reservation reservation, Instant start) {
        return new Fix(
                "Move to " + Dates.dayAndTime(start, situation.zone()),
                () -> new MoveReservation(Reshape.repriced(
                        situation, reservation, Reshape.asSold(situation, Reshape.startingAt(reservation, start)))));
    }

    private Fix resize(String label, Window window) {
        return new Fix(label, () -> new PutReservation(Reshape.over(situation, reservation, window)));
    }

    private Fix change(String label, Consumer<Reservation.Builder> change) {
        return new Fix(
                label, () -> new PutReservation(Reshape.repriced(situation, reservation, reservation.with(change))));
    }

    private void report(Code code, String predicate, @Nullable Fix fix) {
        findings.accept(new Finding(code, holding.id(), schedule.titleOf(holding) + " " + predicate, fix));
    }
}
