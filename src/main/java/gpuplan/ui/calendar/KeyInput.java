package gpuplan.ui.calendar;

import gpuplan.app.calendar.DragReservation;
import gpuplan.app.calendar.DragRun;
import gpuplan.app.calendar.ProposedEdit;
import gpuplan.app.calendar.SnapGrid;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.edit.Edit;
import gpuplan.model.supply.Status;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.ui.calendar.geometry.Bar;
import gpuplan.ui.calendar.geometry.CalendarLayout;
import gpuplan.ui.calendar.geometry.Lane;
import gpuplan.ui.calendar.paint.Frame;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Selection;
import gpuplan.ui.controls.Toasts;
import gpuplan.ui.editors.ItemActions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import javafx.event.EventHandler;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** The calendar from the keyboard. It makes the same proposals as the mouse, a step at a time. */
final class KeyInput implements EventHandler<KeyEvent> {
    private static final double ZOOM_STEP = 1.6;

    private final PlanContext context;
    private final Timeline timeline;
    private final MouseInput mouse;

    KeyInput(PlanContext context, Timeline timeline, MouseInput mouse) {
        this.context = context;
        this.timeline = timeline;
        this.mouse = mouse;
    }

    @Override
    public void handle(KeyEvent event) {
        if (!event.isAltDown() && act(event)) {
            event.consume();
        }
    }

    static Selection selectionOf(Bar bar) {
        return new Selection(bar.id(), bar instanceof Bar.Work work ? work.run().index() : 0);
    }

    private boolean act(KeyEvent event) {
        double middle = (Frame.LABEL_WIDTH + timeline.getWidth()) / 2;
        switch (event.getCode()) {
            case LEFT, RIGHT -> sideways(event, event.getCode() == KeyCode.RIGHT ? 1 : -1);
            case UP, DOWN -> vertically(event, event.getCode() == KeyCode.DOWN ? 1 : -1);
            case PAGE_UP -> timeline.page(-1);
            case PAGE_DOWN -> timeline.page(1);
            case HOME -> timeline.goToToday();
            case EQUALS, PLUS, ADD -> timeline.zoomBy(1 / ZOOM_STEP, middle);
            case MINUS, SUBTRACT -> timeline.zoomBy(ZOOM_STEP, middle);
            case ENTER -> context.go().toInspector();
            case DELETE, BACK_SPACE -> new ItemActions(context).delete();
            case ESCAPE -> {
                if (!mouse.cancelDrag()) {
                    context.clearSelection();
                }
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private void sideways(KeyEvent event, int direction) {
        if (!event.isShortcutDown() && !event.isShiftDown()) {
            List<Bar> bars = timeline.frame().layout().bars();
            int index = timeline.selectedBar()
                    .map(bar -> bars.indexOf(bar) + direction)
                    .orElse(0);
            if (index >= 0 && index < bars.size()) {
                context.select(selectionOf(bars.get(index)));
            }
            return;
        }
        Evaluation evaluation = context.current();
        SnapGrid grid = DragSession.gridOf(timeline.frame());
        selectedReservation(evaluation).ifPresent(reservation -> {
            DragReservation reservations = new DragReservation(evaluation.schedule(), grid);
            make(
                    evaluation,
                    () -> !event.isShiftDown()
                            ? reservations.move(
                                    reservation,
                                    grid.forTerms(reservation.terms()).step().multipliedBy(direction),
                                    reservation.offering())
                            : event.isShortcutDown()
                                    ? reservations.stepStart(reservation, direction < 0)
                                    : reservations.stepEnd(reservation, direction > 0));
        });
        selectedRun(evaluation).ifPresent(run -> {
            DragRun runs = new DragRun(evaluation, grid);
            Duration shift = grid.step().multipliedBy(direction);
            DragRun.Carried carried = runs.carry(run);
            Instant start = runs.startAfter(carried, run.window().start(), shift);
            make(
                    evaluation,
                    () -> event.isShiftDown()
                            ? runs.resize(run, shift)
                            : run.reservation() == null
                                    ? runs.onto(carried, run.offering(), start)
                                    : runs.into(carried, run.reservation(), start));
        });
    }

    private void vertically(KeyEvent event, int direction) {
        CalendarLayout layout = timeline.frame().layout();
        Bar selected = timeline.selectedBar().orElse(null);
        if (selected == null) {
            layout.bars().stream().findFirst().ifPresent(first -> context.select(selectionOf(first)));
            return;
        }
        List<Lane> lanes = new ArrayList<>(layout.lanes());
        if (direction < 0) {
            Collections.reverse(lanes);
        }
        Optional<Lane> own = layout.laneAt(selected.middle());
        double edge = own.map(lane -> direction > 0 ? lane.bottom() : lane.top())
                .orElse(direction > 0 ? selected.bottom() : selected.top());
        if (event.isShortcutDown()) {
            changeLane(lanes.stream()
                    .filter(lane -> (lane.top() + lane.height() / 2 - edge) * direction > 0)
                    .toList());
            return;
        }
        ToDoubleFunction<Bar> rowOf =
                bar -> layout.laneAt(bar.middle()).map(Lane::top).orElse(bar.top());
        layout.bars().stream()
                .filter(bar -> (bar.middle() - edge) * direction > 0)
                .min(Comparator.comparingDouble((Bar bar) -> rowOf.applyAsDouble(bar) * direction)
                        .thenComparing(bar -> Duration.between(
                                        bar.window().start(), selected.window().start())
                                .abs()))
                .ifPresent(nearest -> context.select(selectionOf(nearest)));
    }

    /** To the first of the lanes that can take the selection. */
    private void changeLane(List<Lane> lanes) {
        Evaluation evaluation = context.current();
        SnapGrid grid = DragSession.gridOf(timeline.frame());
        selectedReservation(evaluation)
                .ifPresent(reservation -> lanes.stream()
                        .filter(lane -> lane.option().purchaseModel().reserves())
                        .findFirst()
                        .ifPresent(lane -> make(
                                evaluation,
                                () -> new DragReservation(evaluation.schedule(), grid)
                                        .move(reservation, Duration.ZERO, lane.offering()))));
        selectedRun(evaluation)
                .ifPresent(run -> lanes.stream()
                        .filter(lane -> lane.machine() != null
                                && run.workload().runsOn(lane.machine().accelerator()))
                        .findFirst()
                        .ifPresent(lane -> {
                            DragRun runs = new DragRun(evaluation, grid);
                            Instant start = run.window().start();
                            Optional<ResolvedReservation> there = evaluation.schedule().supply().reservations().stream()
                                    .filter(reservation ->
                                            reservation.offering().equals(lane.offering())
                                                    && reservation.status() != Status.CANCELLED
                                                    && reservation.window().overlaps(run.window()))
                                    .findFirst();
                            make(
                                    evaluation,
                                    () -> there.map(reservation -> runs.into(runs.carry(run), reservation, start))
                                            .orElseGet(() -> runs.onto(runs.carry(run), lane.offering(), start)));
                        }));
    }

    private Optional<ResolvedReservation> selectedReservation(Evaluation evaluation) {
        return context.selected()
                .flatMap(chosen -> evaluation.schedule().supply().find(chosen.id()));
    }

    private Optional<ResolvedRun> selectedRun(Evaluation evaluation) {
        return context.selected()
                .flatMap(chosen -> evaluation
                        .schedule()
                        .find(chosen.id())
                        .flatMap(workload -> workload.runs().stream()
                                .min(Comparator.comparing(run -> run.index() != chosen.run()))));
    }

    private void make(Evaluation before, Supplier<ProposedEdit> gesture) {
        Toasts toasts = context.services().toasts();
        try {
            ProposedEdit proposal = gesture.get();
            Edit edit = proposal.edit();
            if (edit == null) {
                toasts.say(proposal.note());
                return;
            }
            context.evaluateAside(edit, after -> toasts.say(proposal.noteWithCost(before, after)));
            context.applyOrThrow(proposal.label(), edit);
            context.select(proposal.subject());
            timeline.followSelection();
        } catch (InvalidValueException refused) {
            toasts.warn(refused.reason());
        }
    }
}
