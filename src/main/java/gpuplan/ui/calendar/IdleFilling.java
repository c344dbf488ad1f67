package gpuplan.ui.calendar;

import gpuplan.app.edits.FillIdle;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
import gpuplan.ui.calendar.geometry.Container.IdleStretch;
import gpuplan.ui.context.PlanContext;
import java.util.Optional;

/** "Fill it", from a button, a menu or a key alike. */
final class IdleFilling {

    private IdleFilling() {}

    /** The stretch was on screen, which can be a moment behind the plan, so its reservation is looked up again. */
    static void fill(PlanContext context, IdleStretch stretch) {
        Schedule schedule = context.current().schedule();
        schedule.supply()
                .find(stretch.reservation().id())
                .ifPresent(reservation -> context.run(FillIdle.stretch(schedule, reservation, stretch.window())));
    }

    /** Fills the selected reservation's first stretch in view that can be filled, or says why there is none. */
    static void fillFirstInSelection(PlanContext context, CalendarViewModel model) {
        Schedule schedule = context.current().schedule();
        Optional<ResolvedReservation> selected =
                context.selected().flatMap(chosen -> schedule.supply().find(chosen.id()));
        if (selected.isEmpty()) {
            context.toasts().say("Select a reservation, and F fills its idle time.");
            return;
        }
        model.idleInSelection().stream()
                .filter(stretch -> FillIdle.isPossible(schedule, selected.get(), stretch.window()))
                .findFirst()
                .ifPresentOrElse(
                        stretch -> fill(context, stretch),
                        () -> context.toasts()
                                .say(schedule.titleOf(selected.get()) + " has no idle time to come in these dates."));
    }
}
