package gpuplan.app.edits;

import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Keyword;

/** The variants of {@link Requirement}, as the user chooses between them. */
public enum DemandType implements Keyword {
    JOB,
    POOL,
    RECURRING_JOB,
    SERVICE;

    public static DemandType of(Workload workload) {
        Requirement requirement = workload.requirement();
        if (requirement instanceof Requirement.Pool) {
            return POOL;
        }
        if (requirement instanceof Requirement.Recurring) {
            return RECURRING_JOB;
        }
        return requirement instanceof Requirement.Service ? SERVICE : JOB;
    }

    public boolean includes(Workload workload) {
        return of(workload) == this;
    }

    @Override
    public String label() {
        return Keyword.super.label().replace('-', ' ');
    }
}
