package gpuplan.model.edit;

import gpuplan.model.plan.Plan;
import java.util.List;

/** One change to a plan. */
public interface Edit {
    /**
     * The plan after this change.
     *
     * @throws gpuplan.model.validation.InvalidValueException if no valid plan results
     */
    Plan applyTo(Plan plan);

    static Edit all(List<? extends Edit> edits) {
        return new InOrder(List.copyOf(edits));
    }

    static Edit all(Edit... edits) {
        return all(List.of(edits));
    }

    /** Several edits that are done and undone together. */
    record InOrder(List<Edit> edits) implements Edit {
        @Override
        public Plan applyTo(Plan plan) {
            Plan edited = plan;
            for (Edit edit : edits) {
                edited = edit.applyTo(edited);
            }
            return edited;
        }
    }
}
