package gpuplan.app.edits;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.edit.Edit;
import gpuplan.model.money.Total;
import gpuplan.model.validation.InvalidValueException;
import java.util.List;

/** What an edit does to a plan: the evaluation, and so the totals, before and after it. */
public record PlanImpact(Evaluation before, Evaluation after) {
    /**
     * Evaluates the edited plan, which takes a few milliseconds.
     *
     * @throws InvalidValueException if the edit leaves no valid plan
     */
    public static PlanImpact of(Evaluation before, Edit edit) {
        return new PlanImpact(before, Evaluation.of(before.inputs().with(edit.applyTo(before.plan()))));
    }

    public List<Finding> newErrors() {
        return after.newErrorsSince(before);
    }

    /** The change in what the plan costs over the whole life of every item. Positive is dearer. */
    public Total costChange() {
        return after.ledger().wholeLife().minus(before.ledger().wholeLife());
    }

    /** The change in what is expensed within the plan's period. */
    public Total expensedChange() {
        return after.totals().expensed().minus(before.totals().expensed());
    }
}
