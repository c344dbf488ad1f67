package gpuplan.ui.inspector;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.demand.RecordedProgress;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;

/** What the inspector says of one of a workload's runs, and which corrections it offers for the run. */
record RunViewModel(ResolvedWorkload workload, ResolvedRun run, Instant now, ZoneId zone) {
    /** How far ahead of its planned start a run may really have started. */
    private static final Duration EARLY_START = Duration.ofDays(30);

    boolean isFinished() {
        return run.stated().finished();
    }

    boolean canRecordProgress() {
        return !workload.isFinished() && run.start().isBefore(now.plus(EARLY_START));
    }

    /** A finished run's end can be corrected. Of the others, only the latest to have begun can be marked finished. */
    boolean canSetEnd() {
        Instant start = run.start();
        boolean laterRunBegan =
                workload.runs().stream().anyMatch(other -> other.start().isAfter(start) && other.hasStarted(now));
        return isFinished() || (!workload.isFinished() && start.isBefore(now) && !laterRunBegan);
    }

    /** The run's length and end, with its speed and any recorded progress. */
    String timing() {
        String length = Hours.text(run.runningTime());
        String end = Dates.dayAndTime(run.end(), zone);
        if (isFinished()) {
            return "Finished on " + end + ", after " + length + ".";
        }
        Speed speed = run.speed();
        if (speed == null) {
            return "Its length on this accelerator is unknown.";
        }
        String text = length + ", until " + end + ".";
        if (!speed.basis().isEmpty()) {
            text += " Speed " + Words.number(speed.factor(), 3) + "× (" + speed.basis() + ").";
        }
        RecordedProgress progress = run.stated().actual();
        if (progress != null) {
            text += " Recorded: " + Words.number(progress.hoursDone(), 2) + " h done, "
                    + Words.number(progress.hoursLost(), 2) + " h lost.";
        }
        return text;
    }
}
