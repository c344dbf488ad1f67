package gpuplan.app.calendar;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.MoveReservation;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.rules.Terms;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.validation.Limits;
import gpuplan.ui.context.Selection;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Creating, moving, resizing and extending reservations, always to shapes that the provider sells. */
public final class DragReservation {
    static final String IN_DOUBT = "The reservation's start has passed. Say first whether it was bought.";

    private final Schedule schedule;
    private final PlanningInputs inputs;
    private final SnapGrid grid;

    public DragReservation(Schedule schedule, SnapGrid grid) {
        this.schedule = schedule;
        this.inputs = schedule.inputs();
        this.grid = grid;
    }

    public ProposedEdit create(Offering lane, Instant from, Instant to) {
        Terms terms = inputs.terms(lane);
        SnapGrid steps = grid.forTerms(terms);
        Instant start = steps.nearestStart(terms, Instants.earlier(from, to));
        Duration wanted = atLeastAStep(
                        steps, steps.rounded(Duration.between(from, to).abs()))
                .minus(terms.shortfall());
        Window window = SaleableShapes.atLeast(terms, start, wanted);
        Reservation draft = ReservationEdits.asSold(
                inputs,
                inLane(Reservation.draft(new FreshIds(inputs.plan()).from("reservation"), lane, 1, window), lane));
        String note = Words.count(draft.nodes(), "node") + " from " + steps.text(start) + " for "
                + lengthNote(terms, wanted, window);
        return new ProposedEdit("Add reservation", new PutItem(draft), window, note, Selection.of(draft.id()));
    }

    /** Own capacity is described by its reservations, so a newcomer to its lane takes their hardware. */
    private Reservation inLane(Reservation reservation, Offering lane) {
        Optional<Reservation> neighbour = inputs.plan().reservations().stream()
                .filter(other -> other.offering().equals(lane))
                .findFirst();
        return reservation.with(copy -> {
            copy.offering(lane);
            copy.provider(neighbour.map(Reservation::provider).orElse(""));
            copy.accelerator(neighbour.map(Reservation::accelerator).orElse(""));
            copy.gpusPerNode(neighbour.map(Reservation::gpusPerNode).orElse(null));
        });
    }

    /** To another time, and to another lane if it differs from the reservation's own. Its workloads go along. */
    public ProposedEdit move(ResolvedReservation reservation, Duration shift, Offering lane) {
        Reservation before = reservation.stated();
        Optional<ProposedEdit> fixed = whyFixed(reservation);
        if (fixed.isPresent()) {
            return fixed.get();
        }
        if (!inputs.option(lane).purchaseModel().reserves()) {
            return refuse(
                    reservation, inputs.option(lane).title() + " holds no reservations. Drag the workload itself.");
        }
        SnapGrid steps = grid.forTerms(inputs.terms(lane));
        Reservation wanted = ReservationEdits.startingAt(before, before.start().plus(steps.rounded(shift)));
        if (!lane.equals(before.offering())) {
            Reservation relaned = inLane(wanted, lane);
            int nodes = inputs.machine(relaned)
                    .filter(machine -> reservation.gpus() > 0)
                    .map(machine -> machine.nodesFor((int) Math.min(Limits.GPUS, reservation.gpus())))
                    .orElse(before.nodes());
            wanted = relaned.with(copy -> copy.nodes(nodes));
        }
        Reservation after = wanted.equals(before)
                ? before
                : ReservationEdits.repriced(inputs, before, ReservationEdits.asSold(inputs, wanted));
        ResolvedReservation moved = ResolvedReservation.alone(inputs, after);
        if (Unconfirmed.is(moved, inputs.now())) {
            return refuse(
                    reservation, "That start has passed. If it was bought for then, give the date in the inspector.");
        }
        String where = lane.equals(before.offering())
                ? "Starts "
                : Words.count(after.nodes(), "node") + " for " + moved.lengthText() + " from ";
        return new ProposedEdit(
                "Move reservation",
                new MoveReservation(after),
                moved.window(),
                where + steps.text(after.start()) + priceNote(before, after),
                Selection.of(before.id()));
    }

    /** Drags the end. A booked reservation that the provider extends gets a draft extension in place of a new end. */
    public ProposedEdit resizeEnd(ResolvedReservation reservation, Duration shift) {
        Duration rounded = grid.forTerms(reservation.terms()).rounded(shift);
        if (Unconfirmed.is(reservation, inputs.now())) {
            return refuse(reservation, IN_DOUBT);
        }
        if (ReservationEdits.extendsByPurchase(reservation)) {
            return extend(reservation, rounded);
        }
        if (!ReservationEdits.endMayChange(inputs, reservation.stated())) {
            return locked(reservation);
        }
        Duration wanted = atLeastAStep(
                grid.forTerms(reservation.terms()),
                reservation.window().length().plus(rounded));
        Window window = rounded.isZero()
                ? reservation.window()
                : SaleableShapes.atLeast(
                        reservation.terms(), reservation.window().start(), wanted);
        if (reservation.status() == Status.BOOKED && window.end().isBefore(inputs.now())) {
            return refuse(reservation, "It is booked, and cannot be released in the past.");
        }
        if ((reservation.status() == Status.BOOKED || hasRun(reservation))
                && Instants.earlier(window.end(), reservation.window().end()).isBefore(inputs.now())) {
            return refuse(reservation, "That would change hours that have passed. Correct its end in the inspector.");
        }
        return ReservationEdits.whyNotReleased(reservation.stated(), window.end(), inputs.zone())
                .map(reason -> refuse(reservation, reason))
                .orElseGet(() -> resized(reservation, wanted, window));
    }

    /** To the next length on sale, longer or shorter. */
    public ProposedEdit stepEnd(ResolvedReservation reservation, boolean longer) {
        Duration step = grid.forTerms(reservation.terms()).step();
        Duration length = reservation.window().length();
        return resizeEnd(
                reservation,
                longer
                        ? step
                        : SaleableShapes.atMost(
                                        reservation.terms(),
                                        reservation.window().start(),
                                        length.minus(step))
                                .length()
                                .minus(length));
    }

    /** Drags the start, with the end and the workloads staying where they are. */
    public ProposedEdit resizeStart(ResolvedReservation reservation, Duration shift) {
        return whyFixed(reservation).orElseGet(() -> {
            SnapGrid steps = grid.forTerms(reservation.terms());
            Duration wanted = atLeastAStep(steps, reservation.window().length().minus(steps.rounded(shift)));
            Duration sold = steps.rounded(shift).isZero()
                    ? wanted
                    : SaleableShapes.atLeast(
                                    reservation.terms(), reservation.window().start(), wanted)
                            .length();
            return resized(
                    reservation, wanted, Window.of(reservation.window().end().minus(sold), sold));
        });
    }

    /** To the next length on sale, by moving the start. */
    public ProposedEdit stepStart(ResolvedReservation reservation, boolean longer) {
        Duration step = grid.forTerms(reservation.terms()).step();
        Duration length = reservation.window().length();
        return resizeStart(
                reservation,
                longer
                        ? step.negated()
                        : length.minus(SaleableShapes.atMost(
                                        reservation.terms(),
                                        reservation.window().start(),
                                        length.minus(step))
                                .length()));
    }

    private ProposedEdit resized(ResolvedReservation reservation, Duration wanted, Window window) {
        Reservation before = reservation.stated();
        Reservation after =
                window.equals(reservation.window()) ? before : ReservationEdits.over(inputs, before, window);
        return new ProposedEdit(
                "Resize reservation",
                new PutItem(after),
                window,
                lengthNote(reservation.terms(), wanted, window) + priceNote(before, after),
                Selection.of(before.id()));
    }

    private ProposedEdit extend(ResolvedReservation booked, Duration wanted) {
        if (!schedule.supply().lastPiece(booked).id().equals(booked.id())) {
            return refuse(booked, "It is already extended. Drag the end of the extension.");
        }
        if (wanted.compareTo(Duration.ZERO) <= 0) {
            return refuse(booked, "It is booked, and cannot be shortened. Drag right to extend it.");
        }
        Reservation extension = ReservationEdits.extension(inputs, booked, wanted);
        ResolvedReservation reservation = ResolvedReservation.alone(inputs, extension);
        return new ProposedEdit(
                "Extend reservation",
                new PutItem(extension),
                reservation.window(),
                "Draft extension: " + lengthNote(reservation.terms(), wanted, reservation.window()),
                Selection.of(extension.id()));
    }

    private Optional<ProposedEdit> whyFixed(ResolvedReservation reservation) {
        if (reservation.stated().isLocked()) {
            return Optional.of(locked(reservation));
        }
        if (Unconfirmed.is(reservation, inputs.now())) {
            return Optional.of(refuse(reservation, IN_DOUBT));
        }
        if (hasRun(reservation)) {
            return Optional.of(refuse(reservation, "Work has run on it. Correct its dates in the inspector."));
        }
        return schedule.supply().pieces(reservation).size() > 1
                ? Optional.of(refuse(
                        reservation, "An extension starts where its reservation ends, so only the last end can move."))
                : Optional.empty();
    }

    private boolean hasRun(ResolvedReservation reservation) {
        return schedule.runsOn(reservation).stream()
                .anyMatch(run -> run.elapsed(inputs.now()).isPresent());
    }

    private static ProposedEdit locked(ResolvedReservation reservation) {
        return refuse(
                reservation,
                "It is " + reservation.status().id() + ", so it cannot be changed."
                        + (ReservationEdits.extendsByPurchase(reservation) ? " Drag its end to extend it." : ""));
    }

    private static ProposedEdit refuse(ResolvedReservation reservation, String why) {
        return ProposedEdit.refused(reservation.window(), why, Selection.of(reservation.id()));
    }

    private static Duration atLeastAStep(SnapGrid steps, Duration length) {
        return length.compareTo(steps.step().dividedBy(2)) < 0 ? steps.step() : length;
    }

    private static String lengthNote(Terms terms, Duration wanted, Window sold) {
        String length = SaleableShapes.lengthText(terms, sold);
        return wanted.equals(sold.length())
                ? length
                : SaleableShapes.lengthText(terms, Window.of(sold.start(), wanted)) + " is not sold: snaps to "
                        + length;
    }

    private static String priceNote(Reservation before, Reservation after) {
        if (before.status() != after.status()) {
            return ", gives up the quote";
        }
        return ReservationEdits.dropsPrice(before, after) ? ", clears your price" : "";
    }
}
