package gpuplan.app.edits;

import gpuplan.app.edits.EditResult.Change;
import gpuplan.engine.fallback.Finish;
import gpuplan.engine.schedule.Ending;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.edit.RemoveItems;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Require;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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

    /** Whether it has no one last run to end, so that all of its runs are ended {@link #at} one moment. */
    public static boolean endsAsAWhole(ResolvedWorkload workload) {
        Workload stated = workload.stated();
        return stated.gpuHours() != null
                || stated.repeats() != null
                || (stated.requirement().spansItsDates() && workload.runs().size() > 1);
    }

    /**
     * Ends every run at a moment. Later runs are removed, with the drafts that held only them.
     *
     * @throws InvalidValueException if the moment is in the future, or nothing had run by then
     */
    public static Change at(Schedule schedule, ResolvedWorkload workload, Instant end) {
        Require.that(!end.isAfter(schedule.now()), "", "That is in the future.");
        Set<String> drafts = workload.runs().stream()
                .flatMap(run -> Stream.ofNullable(run.reservation()))
                .filter(reservation -> schedule.supply().isPlainDraft(reservation)
                        && schedule.runsOn(reservation).stream()
                                .allMatch(run -> run.workload().id().equals(workload.id())
                                        && run.elapsed(end).isEmpty()))
                .map(ResolvedReservation::id)
                .collect(Collectors.toSet());
        return Change.of(
                "Mark as finished", Edit.all(new PutItem(Ending.at(schedule, workload, end)), new RemoveItems(drafts)));
    }

    /** The runs that had the mark go on until the planned work is done. A pool's stay ended, and leave work to place. */
    public static Change takenBack(Workload workload) {
        boolean isPool = workload.gpuHours() != null;
        List<Run> runs = workload.runs().stream()
                .map(run -> !run.finished()
                        ? run
                        : isPool ? run.unfinished() : run.lasting(null).taking(null))
                .toList();
        return Change.of("It has not finished", new PutItem(workload.withRuns(runs)))
                .telling(workload.title()
                        + (isPool
                                ? " has the rest of its GPU-hours to place again."
                                : " runs until its planned work is done again."));
    }
}
