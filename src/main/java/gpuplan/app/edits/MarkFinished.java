package gpuplan.app.edits;

import gpuplan.app.edits.EditResult.Change;
import gpuplan.engine.fallback.Finish;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.PutItem;
import gpuplan.model.validation.InvalidValueException;
import java.util.List;

/** Marks a workload as finished, or takes the mark back. {@link Finish} has the rules, which a finding's fix shares. */
public final class MarkFinished {
    private MarkFinished() {}

    /**
     * Ends the run, and takes away the runs after it.
     *
     * @throws InvalidValueException if the run would end in the future, or a later run has started
     */
    public static Change of(Schedule schedule, Finish finish) {
        return Change.of("Mark as finished", finish.edit(schedule));
    }

    /** The runs that had the mark go on until the planned work is done. */
    public static Change takenBack(Workload workload) {
        List<Run> runs = workload.runs().stream()
                .map(run -> run.finished() ? run.lasting(null) : run)
                .toList();
        return Change.of("It has not finished", new PutItem(workload.withRuns(runs)))
                .telling(workload.title() + " runs until its planned work is done again.");
    }
}
