package gpuplan.ui.calendar;

import static java.util.Objects.requireNonNull;

import gpuplan.app.calendar.DragReservation;
import gpuplan.app.calendar.DragRun;
import gpuplan.app.calendar.ProposedEdit;
import gpuplan.app.calendar.SnapGrid;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.Edit;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.ui.calendar.geometry.Bar;
import gpuplan.ui.calendar.geometry.CalendarLayout;
import gpuplan.ui.calendar.geometry.Lane;
import gpuplan.ui.calendar.paint.Frame;
import gpuplan.ui.context.PlanContext;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One drag, from the first movement until it is dropped or abandoned. Nothing in the plan changes before the drop. */
final class DragSession {
    private static final double EDGE_THAT_SCROLLS = 16;
    private static final double SCROLL_STEP = 12;
    private static final double LANE_MARGIN = 8;

    private final PlanContext context;
    private final Timeline timeline;
    private final Evaluation evaluation;
    private final Meaning meaning;
    private @Nullable ProposedEdit proposal;
    /** The lane that the drag stays on wherever the pointer goes, if any. */
    private @Nullable Lane ownLane;

    /**
     * Where the pointer is.
     *
     * @param lane null over a heading, or outside the lanes
     * @param block the reservation under it, if any
     * @param belowCalendar whether it is over the tray
     */
    record Pointer(Instant time, @Nullable Lane lane, Bar.@Nullable Block block, boolean belowCalendar) {}

    /**
     * A proposal, and the rows on which to draw its ghost.
     *
     * @param bar null to draw across the lane under the pointer
     */
    record Aim(ProposedEdit proposal, @Nullable Bar bar) {}

    /** What this drag means with the pointer at some place; null where it means nothing. */
    interface Meaning {
        @Nullable
        Aim at(Pointer pointer);
    }

    /** The calendar can be a moment behind the plan, so {@code evaluation} is the current one and not the one on screen. */
    private DragSession(PlanContext context, Timeline timeline, Evaluation evaluation, Meaning meaning) {
        this.context = context;
        this.timeline = timeline;
        this.evaluation = evaluation;
        this.meaning = meaning;
    }

    static SnapGrid gridOf(Frame frame) {
        return new SnapGrid(frame.axis().step(), frame.evaluation().inputs().zone());
    }

    static DragSession ofBar(PlanContext context, Timeline timeline, CalendarLayout.Hit hit, Instant grabbed) {
        Evaluation evaluation = context.current();
        SnapGrid grid = gridOf(timeline.frame());
        Meaning meaning = pointer -> null;
        if (hit.bar() instanceof Bar.Work work) {
            meaning = work.in(evaluation.schedule())
                    .map(current -> ofRun(new DragRun(evaluation, grid), current, hit.grip(), grabbed))
                    .orElse(meaning);
        } else if (hit.bar() instanceof Bar.Block block) {
            meaning = block.in(evaluation.schedule())
                    .map(current ->
                            ofBlock(new DragReservation(evaluation.schedule(), grid), current, hit.grip(), grabbed))
                    .orElse(meaning);
        }
        return new DragSession(context, timeline, evaluation, meaning);
    }

    private static Meaning ofRun(DragRun runs, Bar.Work work, CalendarLayout.Grip grip, Instant grabbed) {
        return pointer -> {
            Duration shift = Duration.between(grabbed, pointer.time());
            if (grip == CalendarLayout.Grip.END) {
                return new Aim(runs.resize(work.run(), shift), work);
            }
            return pointer.belowCalendar()
                    ? new Aim(runs.unplace(work.run()), work)
                    : carrying(runs, runs.carry(work.run()), work, pointer, shift);
        };
    }

    private static Meaning ofBlock(
            DragReservation reservations, Bar.Block block, CalendarLayout.Grip grip, Instant grabbed) {
        ResolvedReservation reservation = block.reservation();
        return pointer -> {
            Duration shift = Duration.between(grabbed, pointer.time());
            Offering lane = pointer.lane() == null || grip != CalendarLayout.Grip.BODY
                    ? reservation.offering()
                    : pointer.lane().offering();
            ProposedEdit proposal = switch (grip) {
                case BODY -> reservations.move(reservation, shift, lane);
                case START -> reservations.resizeStart(reservation, shift);
                case END -> reservations.resizeEnd(reservation, shift);
            };
            return new Aim(proposal, lane.equals(reservation.offering()) || proposal.edit() == null ? block : null);
        };
    }

    static DragSession ofLane(PlanContext context, Timeline timeline, Lane lane, Instant from) {
        Evaluation evaluation = context.current();
        SnapGrid grid = gridOf(timeline.frame());
        return new DragSession(context, timeline, evaluation, pointer -> {
                    ProposedEdit proposal = lane.option().purchaseModel().reserves()
                            ? new DragReservation(evaluation.schedule(), grid)
                                    .create(lane.offering(), from, pointer.time())
                            : new DragRun(evaluation, grid).create(lane.offering(), from, pointer.time());
                    return new Aim(proposal, null);
                })
                .keptTo(lane);
    }

    static DragSession fromTray(PlanContext context, Timeline timeline, String workloadId) {
        Evaluation evaluation = context.current();
        DragRun runs = new DragRun(evaluation, gridOf(timeline.frame()));
        Optional<ResolvedWorkload> unplaced =
                evaluation.schedule().find(workloadId).filter(ResolvedWorkload::hasWorkLeft);
        return new DragSession(
                context,
                timeline,
                evaluation,
                pointer -> unplaced.map(workload -> carrying(runs, runs.carry(workload), null, pointer, Duration.ZERO))
                        .orElse(null));
    }

    private static @Nullable Aim carrying(
            DragRun runs, DragRun.Carried carried, Bar.@Nullable Work bar, Pointer pointer, Duration shift) {
        Lane lane = pointer.lane();
        if (lane == null) {
            return null;
        }
        Instant start = runs.startAfter(carried, pointer.time(), shift);
        Bar.Block block = pointer.block();
        ResolvedReservation home = bar == null ? null : bar.run().reservation();
        if (block != null) {
            return new Aim(
                    runs.into(carried, block.reservation(), start),
                    home != null
                                    && home.firstPieceId()
                                            .equals(block.reservation().firstPieceId())
                            ? bar
                            : block);
        }
        return new Aim(
                runs.onto(carried, lane.offering(), start),
                bar != null && bar.run().offering().equals(lane.offering()) ? bar : null);
    }

    private DragSession keptTo(Lane lane) {
        ownLane = lane;
        return this;
    }

    /** Follows the pointer, given in the timeline's pixels. */
    void moveTo(double x, double y) {
        scrollNear(x, y);
        Frame frame = timeline.frame();
        double layoutY = frame.layoutY(y);
        boolean onLanes = frame.isOverLanes(y) && x >= frame.axis().left();
        Lane lane = ownLane != null
                ? ownLane
                : onLanes ? frame.layout().laneAt(layoutY).orElse(null) : null;
        Bar.Block block = onLanes
                ? frame.layout()
                        .blockAt(frame.axis(), x, layoutY)
                        .flatMap(under -> under.in(evaluation.schedule()))
                        .orElse(null)
                : null;
        Aim aim = aimAt(new Pointer(frame.axis().instantAt(x), lane, block, y > frame.height()));
        if (aim == null) {
            abandon();
            return;
        }
        Bar bar = aim.bar();
        double top = bar != null ? bar.top() : requireNonNull(lane).top() + LANE_MARGIN;
        double height = bar != null ? bar.height() : requireNonNull(lane).height() - 2 * LANE_MARGIN;
        timeline.ghost().show(frame, aim.proposal(), frame.y(top), height, x);
        if (!aim.proposal().equals(proposal)) {
            propose(aim.proposal());
        }
    }

    /** A drag past the limits of a plan means nothing. */
    private @Nullable Aim aimAt(Pointer pointer) {
        try {
            return meaning.at(pointer);
        } catch (InvalidValueException beyondLimits) {
            return null;
        }
    }

    private void propose(ProposedEdit next) {
        proposal = next;
        timeline.ghost().say(next.note());
        Edit edit = next.edit();
        if (edit == null) {
            context.endPreview();
            return;
        }
        context.preview(
                edit, after -> timeline.ghost().say(next.noteWithCost(evaluation, after)), timeline.ghost()::say);
    }

    private void scrollNear(double x, double y) {
        Frame frame = timeline.frame();
        if (Math.abs(y - frame.lanesBottom()) < EDGE_THAT_SCROLLS) {
            timeline.scrollBy(SCROLL_STEP);
        } else if (y < Frame.HEADER_HEIGHT + EDGE_THAT_SCROLLS / 2) {
            timeline.scrollBy(-SCROLL_STEP);
        }
        if (frame.isOverLanes(y)
                && (x > frame.axis().right() || x < frame.axis().left() - EDGE_THAT_SCROLLS)) {
            timeline.pan(x > frame.axis().right() ? SCROLL_STEP : -SCROLL_STEP);
        }
    }

    void drop() {
        ProposedEdit dropped = proposal;
        if (dropped == null) {
            abandon();
        } else if (!evaluation.plan().equals(context.plan())) {
            abandon();
            context.services().toasts().say("The plan changed during the drag, so nothing was moved.");
        } else if (dropped.edit() == null) {
            abandon();
            context.services().toasts().say(dropped.note());
        } else {
            timeline.ghost().hide();
            if (context.drop(dropped.label(), dropped.edit())) {
                context.select(dropped.subject());
            }
        }
    }

    void abandon() {
        proposal = null;
        timeline.ghost().hide();
        context.endPreview();
    }
}
