package gpuplan.ui.inspector;

import gpuplan.app.edits.ChangeRuns;
import gpuplan.app.edits.DemandType;
import gpuplan.app.edits.MarkFinished;
import gpuplan.app.edits.RecordProgress;
import gpuplan.engine.odds.RunShare;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.demand.RecordedProgress;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Load;
import gpuplan.ui.editors.DemandSummary;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/** What the inspector says of one of a workload's runs, and which corrections it offers for the run. */
record RunViewModel(Schedule schedule, ResolvedWorkload workload, ResolvedRun run) {
    /** How far ahead of its planned start a run may really have started. */
    private static final Duration EARLY_START = Duration.ofDays(30);

    /** Whether the workload was marked as finished at this run, and not as a whole. */
    boolean isFinished() {
        return run.stated().finished() && !MarkFinished.endsAsAWhole(workload);
    }

    boolean canRecordProgress() {
        return RecordProgress.appliesTo(run)
                && !workload.isFinished()
                && run.start().isBefore(schedule.now().plus(EARLY_START));
    }

    /** A finished run's end can be corrected. Of the others, only the latest to have begun can be marked finished. */
    boolean canSetEnd() {
        Instant start = run.start();
        Instant now = schedule.now();
        boolean laterRunBegan =
                workload.runs().stream().anyMatch(other -> other.start().isAfter(start) && other.hasStarted(now));
        return !MarkFinished.endsAsAWhole(workload)
                && (isFinished() || (!workload.isFinished() && start.isBefore(now) && !laterRunBegan));
    }

    /** Whether it can fall through while the workload's other runs go on. */
    boolean canFallThroughAlone() {
        return RunShare.divides(workload)
                && workload.runs().size() > 1
                && !workload.isFinished()
                && !RunShare.span(run, schedule.now()).isEmpty();
    }

    /** Whether it is a service's run that takes only what another leaves. */
    boolean isOverflow() {
        return new ChangeRuns(schedule, workload).fillsBefore(run).isPresent();
    }

    /** Its place, after its part in the whole where it shares the work, such as "Base: Lab cluster". */
    String title() {
        ResolvedReservation reservation = run.reservation();
        return role() + (reservation == null ? run.offering().describe(run.option()) : schedule.titleOf(reservation));
    }

    private String role() {
        if (DemandType.SERVICE.includes(workload.stated())) {
            boolean isShared = workload.runs().stream()
                    .anyMatch(other -> other.index() != run.index()
                            && other.window().intersect(run.window()).length().toMinutes() > 0);
            return isOverflow() ? "Overflow: " : isShared ? "Base: " : "";
        }
        List<Integer> parts = parts().stream().map(ResolvedRun::index).toList();
        return parts.size() < 2 ? "" : "Part " + (parts.indexOf(run.index()) + 1) + " of " + parts.size() + ": ";
    }

    /** The runs that share a job's GPUs with this one, which is among them. */
    private List<ResolvedRun> parts() {
        return workload.stated().runsOverlapFreely()
                ? List.of()
                : workload.runs().stream()
                        .filter(other -> other.stated().isBeside(run.stated()))
                        .toList();
    }

    /** The run's length and end, with its speed and any recorded progress. */
    String timing() {
        if (isFinished()) {
            return "Finished on " + end() + ", after " + Hours.text(run.runningTime()) + ".";
        }
        Speed speed = run.speed();
        if (speed == null) {
            return "Its length on this accelerator is unknown.";
        }
        String text = run.repeats() ? ofSeries() : work(speed) + ", until " + end() + ".";
        if (parts().size() > 1) {
            text += " It has " + Words.number(run.gpus()) + " of the "
                    + Words.count(parts().stream().mapToLong(ResolvedRun::gpus).sum(), "GPU") + " that run together.";
        }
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

    /** Such as "90 runs × 8 GPUs × 4 h = 2,880 GPU-hours, until 31 Mar, 06:00 UTC." */
    private String ofSeries() {
        return run.stretches().isEmpty()
                ? "It takes no occurrence."
                : Words.count(run.stretches().size(), "run") + " × " + product(run.longestStretch()) + " = "
                        + DemandSummary.gpuHoursText(Load.hoursOf(run.asked())) + ", until " + end() + ".";
    }

    private String work(Speed speed) {
        BigDecimal gpuHours = Load.hoursOf(run.asked());
        if (workload.stated().gpuHours() != null) {
            BigDecimal held = Hours.of(run.runningTime()).multiply(BigDecimal.valueOf(run.gpus()));
            return product(run.runningTime())
                    + (speed.basis().isEmpty() ? "" : " × " + Words.number(speed.factor(), 3)) + " = "
                    + DemandSummary.gpuHoursText(held.multiply(speed.factor()));
        }
        boolean isPlain = !workload.stated().requirement().spansItsDates() || (run.isSteady() && role().isEmpty());
        return isPlain
                ? Hours.text(run.runningTime())
                : "It takes " + run.gpusText() + " for " + Hours.text(run.runningTime()) + ": "
                        + DemandSummary.gpuHoursText(gpuHours);
    }

    private String product(Duration length) {
        return Words.count(run.gpus(), "GPU") + " × " + Hours.text(length);
    }

    private String end() {
        return Dates.dayAndTime(run.end(), zone());
    }

    private ZoneId zone() {
        return schedule.inputs().zone();
    }
}
