package gpuplan.ui.calendar;

import gpuplan.app.calendar.DragReservation;
import gpuplan.app.calendar.DragRun;
import gpuplan.app.calendar.ProposedEdit;
import gpuplan.app.calendar.ReshapeRun;
import gpuplan.app.edits.PlanImpact;
import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.edit.Edit;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.ui.calendar.geometry.Bar;
import gpuplan.ui.calendar.geometry.CalendarLayout;
import gpuplan.ui.calendar.geometry.Lane;
import gpuplan.ui.calendar.paint.Frame;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Selection;
import gpuplan.ui.controls.Toasts;
import gpuplan.ui.editors.SelectionCommands;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.event.EventHandler;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** The calendar from the keyboard. It proposes the same edits as the mouse, a step at a time. */
final class KeyInput implements EventHandler<KeyEvent> {
    private static final double ZOOM_STEP = 1.6;

    private final PlanContext context;
    private final CalendarViewModel model;
    private final MouseInput mouse;
    private final LatestOnly background;

    KeyInput(PlanContext context, CalendarViewModel model, MouseInput mouse) {
        this.context = context;
        this.model = model;
        this.mouse = mouse;
        this.background = context.background();
    }

    static Selection selectionOf(Bar bar) {
        return new Selection(bar.id(), bar instanceof Bar.Work work ? work.run().index() : 0);
    }

    @Override
    public void handle(KeyEvent event) {
        if (event.isAltDown() || (model.isPreviewing() && event.getCode().isArrowKey())) {
            return;
        }
        double middle = (Frame.LABEL_WIDTH + model.frame().axis().right()) / 2;
        switch (event.getCode()) {
            case LEFT, RIGHT -> sideways(event, event.getCode() == KeyCode.RIGHT ? 1 : -1);
            case UP, DOWN -> vertically(event, event.getCode() == KeyCode.DOWN ? 1 : -1);
            case PAGE_UP -> model.page(-1);
            case PAGE_DOWN -> model.page(1);
            case HOME -> model.goToToday();
            case EQUALS, PLUS, ADD -> model.zoomBy(1 / ZOOM_STEP, middle);
            case MINUS, SUBTRACT -> model.zoomBy(ZOOM_STEP, middle);
            case F -> {
                if (event.isShortcutDown()) {
                    return;
                }
                IdleFilling.fillFirstInSelection(context, model);
            }
            case ENTER -> context.go().toInspector();
            case DELETE, BACK_SPACE -> new SelectionCommands(context).delete();
            case ESCAPE -> {
                if (!mouse.cancelDrag()) {
                    context.clearSelection();
                }
            }
            default -> {
                return;
            }
        }
        event.consume();
    }

    private void sideways(KeyEvent event, int direction) {
        if (event.isShiftDown()) {

            editReservation(
                    drag -> event.isShortcutDown() ? drag.stepStart(direction < 0) : drag.stepEnd(direction > 0));
            selectedRun()
                    .ifPresent(run -> make(
                            () -> new ReshapeRun(context.current().schedule(), model.grid(), run).step(direction)));
        } else if (event.isShortcutDown()) {
            editReservation(drag -> drag.step(direction));
            selectedRun().ifPresent(run -> make(() -> dragOf(run).step(direction)));
        } else {
            List<Bar> bars = model.layout().bars();
            int index = model.selectedBar()
                    .map(bar -> bars.indexOf(bar) + direction)
                    .orElse(0);
            if (index >= 0 && index < bars.size()) {
                context.select(selectionOf(bars.get(index)));
            }
        }
    }

    private void vertically(KeyEvent event, int direction) {
        CalendarLayout layout = model.layout();
        Bar selected = model.selectedBar().orElse(null);
        if (selected == null) {
            layout.bars().stream().findFirst().map(KeyInput::selectionOf).ifPresent(context::select);
        } else if (event.isShortcutDown()) {
            changeLane(layout.lanesBeyond(selected, direction));
        } else {
            layout.barBeyond(selected, direction).map(KeyInput::selectionOf).ifPresent(context::select);
        }
    }

    /** Moves the selection to the first of these lanes that can take it. */
    private void changeLane(List<Lane> lanes) {
        lanes.stream()
                .filter(lane -> lane.option().purchaseModel().reserves())
                .findFirst()
                .ifPresent(lane -> editReservation(drag -> drag.move(Duration.ZERO, lane.offering())));
        selectedRun()
                .ifPresent(run -> lanes.stream()
                        .filter(lane -> lane.machine() != null
                                && run.workload().runsOn(lane.machine().accelerator()))
                        .findFirst()
                        .ifPresent(lane -> make(() -> dragOf(run).toLane(lane.offering()))));
    }

    /** Does nothing unless a reservation is selected. */
    private void editReservation(Function<DragReservation, ProposedEdit> gesture) {
        Schedule schedule = context.current().schedule();
        context.selected()
                .flatMap(chosen -> schedule.supply().find(chosen.id()))
                .ifPresent(reservation ->
                        make(() -> gesture.apply(new DragReservation(schedule, model.grid(), reservation))));
    }

    /** The picked run of the selected workload, or else its first. */
    private Optional<ResolvedRun> selectedRun() {
        return context.selected()
                .filter(chosen -> context.plan().workload(chosen.id()).isPresent())
                .flatMap(chosen -> context.current().schedule().workload(chosen.id()).runs().stream()
                        .min(Comparator.comparing(run -> run.index() != chosen.run())));
    }

    private DragRun dragOf(ResolvedRun run) {
        return new DragRun(context.current(), model.grid(), run);
    }

    private void make(Supplier<ProposedEdit> gesture) {
        Toasts toasts = context.toasts();
        Evaluation before = context.current();
        try {
            ProposedEdit proposal = gesture.get();
            Edit edit = proposal.edit();
            if (edit == null) {
                toasts.say(proposal.note());
                return;
            }
            context.applyOrThrow(proposal.label(), edit);
            background.run(() -> PlanImpact.of(before, edit), impact -> toasts.say(proposal.noteWith(impact)));
            context.select(new Selection(proposal.itemId(), proposal.run()));
            model.select(context.selected());
        } catch (InvalidValueException refused) {
            toasts.warn(refused.reason());
        }
    }
}
