package gpuplan.engine.actions;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.edit.Edit;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing to do by a date.
 *
 * @param id stays the same while its item does, however that is moved, resized or renamed
 * @param item the id of the plan's item that it is about, or ""
 * @param terms what a tick is saved with, by default the due time; if that changes, the action is open again
 * @param settled whether the plan itself shows that it was done
 * @param amount the money that it commits, pays or could save, before credits; null where there is none
 */
public record Action(
        String id,
        ActionKind kind,
        Instant due,
        String title,
        String detail,
        String item,
        Subject subject,
        String terms,
        boolean settled,
        @Nullable Total amount) {
    static Action of(
            ActionKind kind, String key, Instant due, String title, String detail, String item, Subject subject) {
        return new Action(kind.id() + ":" + key, kind, due, title, detail, item, subject, due.toString(), false, null);
    }

    /** A copy whose tick lapses when these facts change, not its date: for one that is always due today, say. */
    Action tickLapsingWith(String facts) {
        return new Action(id, kind, due, title, detail, item, subject, facts, settled, amount);
    }

    /** A copy whose title ends with these words, in brackets. */
    Action qualified(String words) {
        return new Action(id, kind, due, title + " (" + words + ")", detail, item, subject, terms, settled, amount);
    }

    Action asSettled() {
        return new Action(id, kind, due, title, detail, item, subject, terms, true, amount);
    }

    Action worth(Total money) {
        return new Action(id, kind, due, title, detail, item, subject, terms, settled, money);
    }

    /** The detail, with the amount as its last sentence. */
    public String detailWithAmount() {
        return amount == null ? detail : detail.strip() + " Amount: " + amount.exact() + ".";
    }

    /** To the dollar; "Unknown", or "" where no money is at stake. */
    public String amountText() {
        return amount == null ? "" : amount.whole();
    }

    /**
     * Whether it asks for a choice that moves money. Any other action is a routine step, which carries out what the plan
     * says. So is a recurring job's fallback, which comes up before every occurrence.
     */
    public boolean isDecision() {
        return kind.isDecision()
                && !(subject instanceof Subject.Choice choice
                        && choice.chain().planned().repeats());
    }

    private String mark() {
        return id + "@" + terms;
    }

    public boolean isDone(Plan plan) {
        return settled || plan.actionsDone().contains(mark());
    }

    public boolean isOverdue(PlanningInputs inputs) {
        return due.isBefore(inputs.now()) && !isDone(inputs.plan());
    }

    /** The edit that ticks it off, or opens it again. */
    public Edit ticked(boolean done) {
        return new ChangePlan(plan -> {
            List<String> others = Lists.without(
                    plan.actionsDone(),
                    mark -> mark.substring(0, Math.max(0, mark.lastIndexOf('@')))
                            .equals(id));
            plan.actionsDone(done ? Lists.plus(others, mark()) : others);
        });
    }
}
