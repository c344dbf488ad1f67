package gpuplan.ui.calendar;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.edit.Edit;
import gpuplan.model.plan.InvalidValueException;
import gpuplan.model.plan.Status;
import gpuplan.ui.calendar.geometry.Bar;
import gpuplan.ui.calendar.geometry.CalendarLayout;
import gpuplan.ui.calendar.geometry.Lane;
import gpuplan.ui.calendar.gestures.Grid;
import gpuplan.ui.calendar.gestures.Proposal;
import gpuplan.ui.calendar.gestures.ReservationGestures;
import gpuplan.ui.calendar.gestures.RunGestures;
import gpuplan.ui.calendar.paint.Frame;
import gpuplan.ui.kit.PlanContext;
import gpuplan.ui.kit.Selection;
import gpuplan.ui.kit.Toasts;
import gpuplan.ui.kit.editors.ItemActions;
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
        return new Selection(
                bar.id(), bar instanceof Bar.Work work ? work.stay().index() : 0);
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
        Grid grid = DragSession.gridOf(timeline.frame());
        selectedHolding(evaluation).ifPresent(holding -> {
            ReservationGestures reservations = new ReservationGestures(evaluation.schedule(), grid);
            make(
                    evaluation,
                    () -> !event.isShiftDown()
                            ? reservations.move(
                                    holding,
                                    grid.forTerms(holding.terms()).step().multipliedBy(direction),
                                    holding.offering())
                            : event.isShortcutDown()
                                    ? reservations.stepStart(holding, direction < 0)
                                    : reservations.stepEnd(holding, direction > 0));
        });
        selectedStay(evaluation).ifPresent(stay -> {
            RunGestures runs = new RunGestures(evaluation, grid);
            Duration shift = grid.step().multipliedBy(direction);
            RunGestures.Carried carried = runs.carry(stay);
            Instant start = runs.startAfter(carried, stay.window().start(), shift);
            make(
                    evaluation,
                    () -> event.isShiftDown()
                            ? runs.resize(stay, shift)
                            : stay.holding() == null
                                    ? runs.onto(carried, stay.offering(), start)
                                    : runs.into(carried, stay.holding(), start));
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
        Grid grid = DragSession.gridOf(timeline.frame());
        selectedHolding(evaluation)
                .ifPresent(holding -> lanes.stream()
                        .filter(lane -> lane.option().way().reserves())
                        .findFirst()
                        .ifPresent(lane -> make(
                                evaluation,
                                () -> new ReservationGestures(evaluation.schedule(), grid)
                                        .move(holding, Duration.ZERO, lane.offering()))));
        selectedStay(evaluation)
                .ifPresent(stay -> lanes.stream()
                        .filter(lane -> lane.machine() != null
                                && stay.workload().runsOn(lane.machine().accelerator()))
                        .findFirst()
                        .ifPresent(lane -> {
                            RunGestures runs = new RunGestures(evaluation, grid);
                            Instant start = stay.window().start();
                            Optional<Holding> there = evaluation.schedule().supply().holdings().stream()
                                    .filter(holding -> holding.offering().equals(lane.offering())
                                            && holding.status() != Status.CANCELLED
                                            && holding.window().overlaps(stay.window()))
                                    .findFirst();
                            make(
                                    evaluation,
                                    () -> there.map(holding -> runs.into(runs.carry(stay), holding, start))
                                            .orElseGet(() -> runs.onto(runs.carry(stay), lane.offering(), start)));
                        }));
    }

    private Optional<Holding> selectedHolding(Evaluation evaluation) {
        return context.selected()
                .flatMap(chosen -> evaluation.schedule().supply().find(chosen.id()));
    }

    private Optional<Stay> selectedStay(Evaluation evaluation) {
        return context.selected()
                .flatMap(chosen -> evaluation
                        .schedule()
                        .find(chosen.id())
                        .flatMap(progress -> progress.stays().stream()
                                .min(Comparator.comparing(stay -> stay.index() != chosen.run()))));
    }

    private void make(Evaluation before, Supplier<Proposal> gesture) {
        Toasts toasts = context.desk().toasts();
        try {
            Proposal proposal = gesture.get();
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
