package gpuplan.engine.status;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.text.Keyword;
import gpuplan.model.time.Window;

/** Where today lies against the plan's period. */
public enum Phase implements Keyword {
    BEFORE,
    DURING,
    AFTER;

    static Phase of(PlanningInputs inputs) {
        Window period = inputs.plan().period().in(inputs.zone());
        return inputs.now().isBefore(period.start()) ? BEFORE : period.contains(inputs.now()) ? DURING : AFTER;
    }
}
