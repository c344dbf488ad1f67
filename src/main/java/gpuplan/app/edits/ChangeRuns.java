package gpuplan.app.edits;

import gpuplan.app.edits.EditResult.Change;
import gpuplan.app.edits.EditResult.FollowUp;
import gpuplan.engine.schedule.ElapsedUse;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Run;
import gpuplan.model.edit.PutItem;
import gpuplan.model.time.Instants;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes a workload's runs by hand. */
public record ChangeRuns(Schedule schedule, ResolvedWorkload workload) {
    /**
     * Changes one of a run's own fields. Other GPUs for a pool or a service apply from now on, and anything else is a
     * correction. The parts of a job that lie side by side, as across a cluster, keep one start and one length.
     */
    public EditResult of(int index, Run changed) {
        List<Run> runs = workload.stated().runs();
        Run old = runs.get(index);
        if (workload.stated().runsOverlapFreely() && !Objects.equals(old.gpus(), changed.gpus())) {
            return resize(index, changed.gpus());
        }
        List<Run> corrected = runs.stream()
                .map(run -> !workload.stated().runsOverlapFreely() && run.isBeside(old) && !run.finished()
                        ? run.startingAt(changed.start())
                                .lasting(changed.hours())
                                .taking(changed.occurrences())
                        : run)
                .toList();
        return change("Change run", Lists.splice(corrected, index, List.of(changed)));
    }

    /** Null stands for all of the GPUs that the workload takes. */
    private EditResult resize(int index, @Nullable Integer gpus) {
        ResolvedRun run = workload.run(index).orElseThrow();
        List<Run> runs = workload.stated().runs();
        List<Run> parts = Lists.concat(
                past(run), rest(run).stream().map(part -> part.using(gpus)).toList());
        return fromNow(
                "Change run's GPUs",
                Lists.splice(runs, index, List.of(run.stated().using(gpus))),
                Lists.splice(runs, index, parts));
    }

    /** The nearest run before one of a service's that overlaps it, and so fills first; empty for a base. */
    public Optional<ResolvedRun> fillsBefore(ResolvedRun run) {
        return DemandType.SERVICE.includes(workload.stated())
                ? workload.runs().stream()
                        .filter(other -> other.index() < run.index()
                                && other.window()
                                                .intersect(run.window())
                                                .length()
                                                .toMinutes()
                                        > 0)
                        .max(Comparator.comparingInt(ResolvedRun::index))
                : Optional.empty();
    }

    /** Lets an overflow run fill before the run that {@link #fillsBefore} it, from now on. */
    public EditResult fillSooner(int index) {
        ResolvedRun run = workload.run(index).orElseThrow();
        ResolvedRun other = fillsBefore(run).orElse(null);
        if (other == null) {
            return new EditResult.Refusal("This run fills first already.");
        }
        List<ResolvedRun> listed = workload.runsAsListed();
        List<ResolvedRun> reordered = new ArrayList<>(listed);
        reordered.add(other.index(), reordered.remove(index));
        return fromNow(
                "Reorder runs",
                reordered.stream().map(ResolvedRun::stated).toList(),
                Stream.concat(
                                listed.stream().flatMap(each -> past(each).stream()),
                                reordered.stream().flatMap(each -> rest(each).stream()))
                        .toList());
    }

    private List<Run> past(ResolvedRun run) {
        return run.elapsed(schedule.now()).stream().toList();
    }

    private List<Run> rest(ResolvedRun run) {
        Instant now = schedule.now();
        if (past(run).isEmpty()) {
            return List.of(run.stated());
        }
        return run.endsBy(now) || run.stated().finished()
                ? List.of()
                : List.of(run.splitAt(now).get(1).startingAt(Instants.toTheSecond(now)));
    }

    /** Takes the runs as they are if that leaves the past alone, and else those that are cut at now. */
    private EditResult fromNow(String label, List<Run> whole, List<Run> cut) {
        Change correction = change(label, whole);
        if (keepThePast(whole)) {
            return correction;
        }
        boolean changesWhatIsAhead = cut.size() > whole.size() && keepThePast(cut);
        return changesWhatIsAhead
                ? new FollowUp(
                        change(label, cut),
                        workload.title() + " changes from now on. The hours that have run stay as they were.",
                        "Correct those too",
                        correction)
                : new FollowUp(
                        null,
                        "Nothing was changed. That would alter hours that have run.",
                        "Correct the past",
                        correction);
    }

    private boolean keepThePast(List<Run> runs) {
        return ElapsedUse.of(schedule.layOut(workload.stated().withRuns(runs)), schedule.now())
                .equals(ElapsedUse.of(workload, schedule.now()));
    }

    private Change change(String label, List<Run> runs) {
        return Change.of(label, new PutItem(workload.stated().withRuns(runs)));
    }
}
