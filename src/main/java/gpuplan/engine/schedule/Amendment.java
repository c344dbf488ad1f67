package gpuplan.engine.schedule;

import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.InvalidValueException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A change to a workload's demand that applies from now on. The hours that have run keep their length and their GPUs.
 *
 * <p>For example, a service that has run on 16 GPUs since January and is changed to 32 on 15 March gets two runs: 16
 * GPUs until then, and 32 after. A job that ran for its 100 hours and is changed to 150 keeps that run, and has 50
 * hours left to place.
 *
 * @param workload the changed workload, with any runs that had to be cut or fixed in size
 * @param keepsThePast whether it differs from the plain change, which would have altered hours that have run
 */
public record Amendment(Workload workload, boolean keepsThePast) {
    /** If a change cut a run short and another restores the work within this time, the run never stopped. */
    private static final Duration TIME_TO_TAKE_BACK = Duration.ofMinutes(15);

    /**
     * Amends a workload. A new workload, or one whose runs were changed too, is returned as it is.
     *
     * @throws InvalidValueException if the change must reach the past, as a change of daily shape does
     */
    public static Amendment of(Schedule schedule, Workload changed) {
        Instant now = schedule.now();
        ResolvedWorkload before = schedule.find(changed.id()).orElse(null);
        if (before == null || !before.stated().runs().equals(changed.runs()) || !before.hasStarted(now)) {
            return new Amendment(changed, false);
        }
        if (changed.accelerator().equals(before.stated().accelerator()) && hasTheSamePast(schedule, before, changed)) {
            return new Amendment(
                    wasJustCutShort(before, now) && schedule.layOut(changed).hasWorkLeft()
                            ? runningOn(before, changed)
                            : changed,
                    false);
        }
        boolean resized = changed.gpus() != before.stated().gpus()
                || !changed.accelerator().equals(before.stated().accelerator());
        List<Run> runs = new ArrayList<>();
        for (ResolvedRun run : before.runs()) {
            runs.addAll(runsFor(run, resized, now));
        }
        Workload amended = withoutEmptyRuns(schedule, changed.withRuns(runs));
        if (!hasTheSamePast(schedule, before, amended)) {
            throw new InvalidValueException(
                    changed.title() + " has started, and its daily floor and peak hold for the hours that have run too."
                            + " Mark it as finished, and add the rest as a new workload.");
        }
        return new Amendment(amended, true);
    }

    /** A cut leaves runs that do more than all of the work, and that end now or on a recent whole minute. */
    private static boolean wasJustCutShort(ResolvedWorkload workload, Instant now) {
        Instant end = workload.window().orElseThrow().end();
        boolean atAReading = end.equals(now) || end.equals(end.truncatedTo(ChronoUnit.MINUTES));
        return !workload.surplus().isZero()
                && atAReading
                && !end.isAfter(now)
                && end.plus(TIME_TO_TAKE_BACK).isAfter(now);
    }

    /** The changed workload, with its last runs going on until the work is done. */
    private static Workload runningOn(ResolvedWorkload before, Workload changed) {
        List<Run> runs = new ArrayList<>(changed.runs());
        List<List<ResolvedRun>> stages = before.stages();
        Lists.last(stages).stream()
                .filter(run -> run.gpus() <= changed.gpus())
                .forEach(run -> runs.set(run.index(), run.stated().lasting(null)));
        return changed.withRuns(runs);
    }

    private static List<Run> runsFor(ResolvedRun run, boolean resized, Instant now) {
        Run elapsed = run.elapsed(now).orElse(null);
        if (elapsed == null && !run.start().isBefore(now)) {
            return List.of(run.stated());
        }
        if (elapsed == null) {
            // It has had no GPUs so far, and more work must not stretch it into hours that have passed.
            return run.window().isEmpty() ? List.of() : List.of(run.stated().lasting(Hours.of(run.runningTime())));
        }
        Run past = resized ? elapsed.using(run.gpus()) : elapsed;
        return !resized || run.endsBy(now) || run.stated().finished()
                ? List.of(past)
                : List.of(past, run.splitAt(now).get(1).startingAt(Instants.toTheSecond(now)));
    }

    /** A run that goes on until the work is done has nothing to do, if the change has left no work. */
    private static Workload withoutEmptyRuns(Schedule schedule, Workload workload) {
        return workload.withRuns(schedule.layOut(workload).runs().stream()
                .filter(run -> !run.window().isEmpty())
                .map(ResolvedRun::stated)
                .toList());
    }

    private static boolean hasTheSamePast(Schedule schedule, ResolvedWorkload before, Workload changed) {
        return gpuMinutesRun(schedule.inputs(), before)
                .equals(gpuMinutesRun(schedule.inputs(), schedule.layOut(changed)));
    }

    /** The whole minutes run at each number of GPUs. Cutting a run rounds its hours, so finer units would differ. */
    private static Map<Long, Long> gpuMinutesRun(PlanningInputs inputs, ResolvedWorkload workload) {
        Map<Long, Long> minutes = new HashMap<>();
        for (ResolvedRun run : workload.runs()) {
            for (Load.Step step : run.demand()) {
                Window window = step.window();
                long ran = Window.between(window.start(), Instants.earlier(window.end(), inputs.now()))
                        .length()
                        .plusMillis(1)
                        .toMinutes();
                if (ran > 0) {
                    minutes.merge(step.count(), ran, Long::sum);
                }
            }
        }
        return minutes;
    }
}
