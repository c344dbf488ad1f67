package gpuplan.ui.calendar.gestures;

import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Reshape;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Shapes;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Unconfirmed;
import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.MoveReservation;
import gpuplan.model.edit.PutReservation;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Limits;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Status;
import gpuplan.model.rules.Terms;
import gpuplan.model.text.Words;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.ui.kit.Selection;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Creating, moving, resizing and extending reservations, always to shapes that the provider sells. */
public final class ReservationGestures {
    static final String IN_DOUBT = "The reservation's start has passed. Say first whether it was bought.";

    private final Schedule schedule;
    private final Situation situation;
    private final Grid grid;

    public ReservationGestures(Schedule schedule, Grid grid) {
        this.schedule = schedule;
        this.situation = schedule.situation();
        this.grid = grid;
    }

    public Proposal create(Offering lane, Instant from, Instant to) {
        Terms terms = situation.terms(lane);
        Grid steps = grid.forTerms(terms);
        Instant start = steps.nearestStart(terms, Instants.earlier(from, to));
        Duration wanted = atLeastAStep(
                        steps, steps.rounded(Duration.between(from, to).abs()))
                .minus(terms.shortfall());
        Window window = Shapes.atLeast(terms, start, wanted);
        Reservation draft = Reshape.asSold(
                situation,
                inLane(Reservation.draft(new FreshIds(situation.plan()).from("reservation"), lane, 1, window), lane));
        String note = Words.count(draft.nodes(), "node") + " from " + steps.text(start) + " for "
                + lengthNote(terms, wanted, window);
        return new Proposal("Add reservation", new PutReservation(draft), window, note, Selection.of(draft.id()));
    }

    /** Own capacity is described by its reservations, so a newcomer to its lane takes their hardware. */
    private Reservation inLane(Reservation reservation, Offering lane) {
        Optional<Reservation> neighbour = situation.plan().reservations().stream()
                .filter(other -> other.offering().equals(lane))
                .findFirst();
        return reservation.with(copy -> {
            copy.offering = lane;
            copy.provider = neighbour.map(Reservation::provider).orElse("");
            copy.accelerator = neighbour.map(Reservation::accelerator).orElse("");
            copy.gpusPerNode = neighbour.map(Reservation::gpusPerNode).orElse(null);
        });
    }

    /** To another time, and to another lane if it differs from the reservation's own. Its workloads go along. */
    public Proposal move(Holding holding, Duration shift, Offering lane) {
        Reservation before = holding.reservation();
        Optional<Proposal> fixed = whyFixed(holding);
        if (fixed.isPresent()) {
            return fixed.get();
        }
        if (!situation.option(lane).way().reserves()) {
            return refuse(
                    holding, situation.option(lane).title() + " holds no reservations. Drag the workload itself.");
        }
        Grid steps = grid.forTerms(situation.terms(lane));
        Reservation wanted = Reshape.startingAt(before, before.start().plus(steps.rounded(shift)));
        if (!lane.equals(before.offering())) {
            Reservation relaned = inLane(wanted, lane);
            int nodes = situation
                    .machine(relaned)
                    .filter(machine -> holding.gpus() > 0)
                    .map(machine -> machine.nodesFor((int) Math.min(Limits.GPUS, holding.gpus())))
                    .orElse(before.nodes());
            wanted = relaned.with(copy -> copy.nodes = nodes);
        }
        Reservation after =
                wanted.equals(before) ? before : Reshape.repriced(situation, before, Reshape.asSold(situation, wanted));
        Holding moved = Holding.alone(situation, after);
        if (Unconfirmed.is(moved, situation.now())) {
            return refuse(holding, "That start has passed. If it was bought for then, give the date in the inspector.");
        }
        String where = lane.equals(before.offering())
                ? "Starts "
                : Words.count(after.nodes(), "node") + " for " + moved.lengthText() + " from ";
        return new Proposal(
                "Move reservation",
                new MoveReservation(after),
                moved.window(),
                where + steps.text(after.start()) + priceNote(before, after),
                Selection.of(before.id()));
    }

    /** Drags the end. A booked reservation that the provider extends gets a draft extension in place of a new end. */
    public Proposal resizeEnd(Holding holding, Duration shift) {
        Duration rounded = grid.forTerms(holding.terms()).rounded(shift);
        if (Unconfirmed.is(holding, situation.now())) {
            return refuse(holding, IN_DOUBT);
        }
        if (Reshape.extendsByPurchase(holding)) {
            return extend(holding, rounded);
        }
        if (!Reshape.endMayChange(situation, holding.reservation())) {
            return locked(holding);
        }
        Duration wanted = atLeastAStep(
                grid.forTerms(holding.terms()), holding.window().length().plus(rounded));
        Window window = rounded.isZero()
                ? holding.window()
                : Shapes.atLeast(holding.terms(), holding.window().start(), wanted);
        if (holding.status() == Status.BOOKED && window.end().isBefore(situation.now())) {
            return refuse(holding, "It is booked, and cannot be released in the past.");
        }
        if ((holding.status() == Status.BOOKED || hasRun(holding))
                && Instants.earlier(window.end(), holding.window().end()).isBefore(situation.now())) {
            return refuse(holding, "That would change hours that have passed. Correct its end in the inspector.");
        }
        return Reshape.whyNotReleased(holding.reservation(), window.end(), situation.zone())
                .map(reason -> refuse(holding, reason))
                .orElseGet(() -> resized(holding, wanted, window));
    }

    /** To the next length on sale, longer or shorter. */
    public Proposal stepEnd(Holding holding, boolean longer) {
        Duration step = grid.forTerms(holding.terms()).step();
        Duration length = holding.window().length();
        return resizeEnd(
                holding,
                longer
                        ? step
                        : Shapes.atMost(holding.terms(), holding.window().start(), length.minus(step))
                                .length()
                                .minus(length));
    }

    /** Drags the start, with the end and the workloads staying where they are. */
    public Proposal resizeStart(Holding holding, Duration shift) {
        return whyFixed(holding).orElseGet(() -> {
            Grid steps = grid.forTerms(holding.terms());
            Duration wanted = atLeastAStep(steps, holding.window().length().minus(steps.rounded(shift)));
            Duration sold = steps.rounded(shift).isZero()
                    ? wanted
                    : Shapes.atLeast(holding.terms(), holding.window().start(), wanted)
                            .length();
            return resized(holding, wanted, Window.of(holding.window().end().minus(sold), sold));
        });
    }

    /** To the next length on sale, by moving the start. */
    public Proposal stepStart(Holding holding, boolean longer) {
        Duration step = grid.forTerms(holding.terms()).step();
        Duration length = holding.window().length();
        return resizeStart(
                holding,
                longer
                        ? step.negated()
                        : length.minus(
                                Shapes.atMost(holding.terms(), holding.window().start(), length.minus(step))
                                        .length()));
    }

    private Proposal resized(Holding holding, Duration wanted, Window window) {
        Reservation before = holding.reservation();
        Reservation after = window.equals(holding.window()) ? before : Reshape.over(situation, before, window);
        return new Proposal(
                "Resize reservation",
                new PutReservation(after),
                window,
                lengthNote(holding.terms(), wanted, window) + priceNote(before, after),
                Selection.of(before.id()));
    }

    private Proposal extend(Holding booked, Duration wanted) {
        if (!schedule.supply().lastPiece(booked).id().equals(booked.id())) {
            return refuse(booked, "It is already extended. Drag the end of the extension.");
        }
        if (wanted.compareTo(Duration.ZERO) <= 0) {
            return refuse(booked, "It is booked, and cannot be shortened. Drag right to extend it.");
        }
        Reservation extension = Reshape.extension(situation, booked, wanted);
        Holding holding = Holding.alone(situation, extension);
        return new Proposal(
                "Extend reservation",
                new PutReservation(extension),
                holding.window(),
                "Draft extension: " + lengthNote(holding.terms(), wanted, holding.window()),
                Selection.of(extension.id()));
    }

    private Optional<Proposal> whyFixed(Holding holding) {
        if (holding.reservation().isLocked()) {
            return Optional.of(locked(holding));
        }
        if (Unconfirmed.is(holding, situation.now())) {
            return Optional.of(refuse(holding, IN_DOUBT));
        }
        if (hasRun(holding)) {
            return Optional.of(refuse(holding, "Work has run on it. Correct its dates in the inspector."));
        }
        return schedule.supply().pieces(holding).size() > 1
                ? Optional.of(refuse(
                        holding, "An extension starts where its reservation ends, so only the last end can move."))
                : Optional.empty();
    }

    private boolean hasRun(Holding holding) {
        return schedule.staysOn(holding).stream()
                .anyMatch(stay -> stay.elapsed(situation.now()).isPresent());
    }

    private static Proposal locked(Holding holding) {
        return refuse(
                holding,
                "It is " + holding.status().id() + ", so it cannot be changed."
                        + (Reshape.extendsByPurchase(holding) ? " Drag its end to extend it." : ""));
    }

    private static Proposal refuse(Holding holding, String why) {
        return Proposal.refused(holding.window(), why, Selection.of(holding.id()));
    }

    private static Duration atLeastAStep(Grid steps, Duration length) {
        return length.compareTo(steps.step().dividedBy(2)) < 0 ? steps.step() : length;
    }

    private static String lengthNote(Terms terms, Duration wanted, Window sold) {
        String length = Shapes.lengthText(terms, sold);
        return wanted.equals(sold.length())
                ? length
                : Shapes.lengthText(terms, Window.of(sold.start(), wanted)) + " is not sold: snaps to " + length;
    }

    private static String priceNote(Reservation before, Reservation after) {
        if (before.status() != after.status()) {
            return ", gives up the quote";
        }
        return Reshape.dropsPrice(before, after) ? ", clears your price" : "";
    }
}
