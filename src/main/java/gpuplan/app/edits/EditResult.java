package gpuplan.app.edits;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.basics.Item;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import org.jspecify.annotations.Nullable;

/** What comes of something that the user asked for. Nothing has been applied to the plan yet. */
public sealed interface EditResult {
    /**
     * An edit to make.
     *
     * @param label names the step for Undo
     * @param news a sentence for an edit whose effect is easy to miss; "" for any other
     * @param addedId the id of the item that the edit adds, for the screen to select; "" if it adds none
     */
    record Change(String label, Edit edit, String news, String addedId) implements EditResult {
        public static Change of(String label, Edit edit) {
            return new Change(label, edit, "", "");
        }

        public static Change adding(String label, Item item) {
            return new Change(label, new PutItem(item), "", item.id());
        }

        public Change telling(String sentence) {
            return new Change(label, edit, sentence, addedId);
        }

        /** Computed only when asked for, so that an ordinary edit costs no second evaluation. */
        public PlanImpact impactOn(Evaluation before) {
            return PlanImpact.of(before, edit);
        }
    }

    /** The plan stays as it is. The reason is a sentence for the user. */
    record Refusal(String reason) implements EditResult {}

    /**
     * A change that needs a second, explicit step from the user, such as one that rewrites hours that have run.
     *
     * @param first what is done at once; null if nothing is
     * @param message says what was or was not done
     * @param prompt the words of the link that makes the {@code second} change
     */
    record FollowUp(@Nullable Change first, String message, String prompt, Change second) implements EditResult {}

    /** The item is a draft whose start has passed, so the user must first say whether it was bought. */
    record AskIfBought(String itemId) implements EditResult {}
}
