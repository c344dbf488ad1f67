package gpuplan.ui.editors;

import gpuplan.app.edits.EditResult;
import gpuplan.app.edits.EditResult.Change;
import gpuplan.model.plan.Plan;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.ui.context.PlanContext;
import gpuplan.ui.context.Selection;

/** Carries out an {@link EditResult} in the window: makes the edit, or tells or asks the user. */
public final class EditRunner {
    private EditRunner() {}

    /** Warns the user if the plan refuses the edit. */
    public static void run(PlanContext context, EditResult result) {
        try {
            runOrThrow(context, result);
        } catch (InvalidValueException refused) {
            context.services().toasts().warn("Nothing was changed. " + refused.reason());
        }
    }

    /** Throws {@link InvalidValueException} if the plan refuses the edit, for a form to show beside its field. */
    public static void runOrThrow(PlanContext context, EditResult result) {
        if (result instanceof Change change) {
            make(context, change);
        } else if (result instanceof EditResult.Refusal refusal) {
            context.services().toasts().warn(refusal.reason());
        } else if (result instanceof EditResult.AskIfBought question) {
            new PurchaseQuestion(context, question.itemId()).open();
        } else if (result instanceof EditResult.FollowUp followUp) {
            offer(context, followUp);
        }
    }

    private static void make(PlanContext context, Change change) {
        if (change.news().isEmpty()) {
            context.applyOrThrow(change.label(), change.edit());
        } else {
            context.applyAndTell(change.label(), change.edit(), change.news());
        }
        if (!change.addedId().isEmpty()) {
            context.select(Selection.of(change.addedId()));
        }
    }

    /** The second change was worked out for the plan as it is now, so the offer lapses with the next edit. */
    private static void offer(PlanContext context, EditResult.FollowUp followUp) {
        if (followUp.first() != null) {
            make(context, followUp.first());
        }
        Plan offeredFor = context.plan();
        EditResult lapsed = new EditResult.Refusal("Nothing was corrected, because the plan has changed since.");
        Runnable accept = () -> run(context, context.plan().equals(offeredFor) ? followUp.second() : lapsed);
        context.services().toasts().offer(followUp.message(), followUp.prompt(), accept);
    }
}
