package gpuplan.app.calendar;

import gpuplan.engine.offers.Demand;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Hours;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A run with no hours does whatever the other runs leave, so it would grow or shrink with a change to one of them, even in
 * the past. This edit gives such runs the hours that they had: all of a pool's, and those of a job whose start has passed.
 *
 * @param replacements for each such run, itself with its hours, or nothing if it had no work to do
 */
record KeepOtherRuns(String workloadId, Map<Run, List<Run>> replacements) implements Edit {

    /** An edit to one run, followed by this one if that is needed. */
    static Edit after(Edit edit, Schedule schedule, ResolvedRun changed) {
        Map<Run, List<Run>> replacements = new HashMap<>();
        for (ResolvedRun other : schedule.workload(changed.workload().id()).runs()) {
            Run stated = other.stated();
            if (other.index() != changed.index()
                    && stated.hours() == null
                    && mustKeep(other, changed, schedule.now())) {
                replacements.put(
                        stated,
                        other.window().isEmpty() ? List.of() : List.of(stated.lasting(Hours.of(other.runningTime()))));
            }
        }
        return replacements.isEmpty()
                ? edit
                : Edit.all(edit, new KeepOtherRuns(changed.workload().id(), replacements));
    }

    private static boolean mustKeep(ResolvedRun other, ResolvedRun changed, Instant now) {
        Requirement requirement = other.workload().requirement();
        return requirement instanceof Requirement.Pool
                || (Demand.isOneAfterAnother(requirement)
                        && other.start().isBefore(now)
                        && other.start().isAfter(changed.start()));
    }

    @Override
    public Plan applyTo(Plan plan) {
        Workload workload = plan.workload(workloadId).orElseThrow();
        List<Run> runs = workload.runs().stream()
                .flatMap(run -> replacements.getOrDefault(run, List.of(run)).stream())
                .toList();
        return new PutItem(workload.withRuns(runs)).applyTo(plan);
    }
}
