package gpuplan.ui.actions;

import gpuplan.engine.actions.Action;
import gpuplan.engine.actions.ActionKind;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Provider;
import gpuplan.model.text.Words;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The Actions screen's list: the actions that are open or done, and which of them is chosen. */
final class ActionsViewModel {
    private static final List<String> GROUPS = List.of("Overdue", "Decisions", "Routine steps");

    private List<Action> all = List.of();
    private List<Action> shown = List.of();
    private String wanted = "";
    private PlanningInputs inputs;
    private boolean showsDone;

    ActionsViewModel(PlanningInputs inputs) {
        this.inputs = inputs;
    }

    void update(List<Action> actions, PlanningInputs current) {
        all = actions;
        inputs = current;
        arrange();
    }

    void showDone(boolean done) {
        showsDone = done;
        arrange();
    }

    boolean showsDone() {
        return showsDone;
    }

    /** What is to do comes in the order of {@link #GROUPS}, and in each group by date. */
    List<Action> shown() {
        return shown;
    }

    private void arrange() {
        shown = all.stream()
                .filter(action -> action.isDone(inputs.plan()) == showsDone)
                .sorted(Comparator.comparingInt(action -> showsDone ? 0 : groupOf(action)))
                .toList();
    }

    private int groupOf(Action action) {
        return action.isOverdue(inputs) ? 0 : action.isDecision() ? 1 : 2;
    }

    /** Its group's name for the row that opens one; otherwise "". */
    String headingAbove(int row) {
        if (showsDone || row < 0 || row >= shown.size()) {
            return "";
        }
        int group = groupOf(shown.get(row));
        return row > 0 && groupOf(shown.get(row - 1)) == group ? "" : GROUPS.get(group);
    }

    /** Has {@link #rowFor} choose this action once the list has it, among those to do. */
    void want(String id) {
        wanted = id;
        showDone(false);
    }

    boolean isSeeking() {
        return !wanted.isEmpty();
    }

    /** The row to select after a change: the same action's, or once that has left the list, the row that it was in. */
    int rowFor(@Nullable Action chosen, int rowBefore) {
        List<String> ids = shown().stream().map(Action::id).toList();
        if (ids.contains(wanted)) {
            int row = ids.indexOf(wanted);
            wanted = "";
            return row;
        }
        int row = chosen == null ? -1 : ids.indexOf(chosen.id());
        return row >= 0 ? row : Math.max(0, Math.min(rowBefore, ids.size() - 1));
    }

    /** Such as "5 to do, 1 overdue". */
    String tally() {
        long open = all.stream().filter(action -> !action.isDone(inputs.plan())).count();
        long overdue = all.stream().filter(action -> action.isOverdue(inputs)).count();
        return Words.number(open) + " to do" + (overdue == 0 ? "" : ", " + Words.number(overdue) + " overdue");
    }

    /** Whether the action is to buy a reservation that can now be marked as booked. */
    static boolean canBeMarkedBooked(Action action, Plan plan) {
        return (action.kind() == ActionKind.BOOK || action.kind() == ActionKind.BOOKING_OPENS)
                && !action.settled()
                && plan.reservation(action.item()).isPresent();
    }

    /** Who carries an action out. */
    static String footnote(Action action, boolean hasCommands) {
        Provider provider = action.subject().provider();
        if (hasCommands) {
            return "GPU Planner buys nothing. You run these yourself.";
        }
        return provider.isOwn() || action.settled()
                ? "GPU Planner buys and starts nothing."
                : "GPU Planner has no command for this. You do it with " + provider.label() + ".";
    }

    /** Such as "Today", "In 3 days" or "2 days overdue", by the plan's calendar days. */
    static String howSoon(Action action, PlanningInputs inputs) {
        long days = ChronoUnit.DAYS.between(inputs.today(), LocalDate.ofInstant(action.due(), inputs.zone()));
        if (action.isDone(inputs.plan())) {
            return "Done";
        }
        if (action.isOverdue(inputs)) {
            return days == 0 ? "Overdue" : Words.count(-days, "day") + " overdue";
        }
        return days == 0 ? "Today" : days == 1 ? "Tomorrow" : "In " + Words.count(days, "day");
    }
}
