package gpuplan.engine.fallback;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.basics.Editable;
import gpuplan.model.demand.RecordedProgress;
import gpuplan.model.demand.Run;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.validation.InvalidValueException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/**
 * What the user says that a run has really done, as of now.
 *
 * @param start when the run really started
 */
@Editable
public record ProgressReport(Instant start, BigDecimal hoursDone, BigDecimal hoursLost) {
    /** In hours. A smaller difference is only the rounding of what people type. */
    private static final BigDecimal NEGLIGIBLE = new BigDecimal("0.5");

    /** The report of a run that has gone as planned, for the user to correct. */
    public static ProgressReport expected(ResolvedRun run, Instant now) {
        Instant start = Instants.earlier(run.start(), now);
        BigDecimal lost = Hours.of(run.stated().lost()).stripTrailingZeros();
        BigDecimal ran = Hours.of(Duration.between(start, Instants.earlier(now, start.plus(run.runningTime()))))
                .setScale(1, RoundingMode.DOWN);
        return new ProgressReport(start, ran.subtract(lost).max(BigDecimal.ZERO), lost);
    }

    /** The hours since the start that were neither done nor lost: 72 h on, 52 done and 12 lost leave 8. */
    public BigDecimal hoursStopped(Instant now) {
        return Hours.of(Duration.between(start, now)).subtract(hoursDone).subtract(hoursLost);
    }

    /** A pay-as-you-go run that can resume is not billed for the hours that it stands still. */
    public static boolean stopsUnbilled(ResolvedRun run) {
        return run.workload().canPause()
                && run.workload().runs().stream()
                        .filter(other -> other.equals(run.stated()) || sharesItsJob(other, run))
                        .allMatch(other -> other.reservation() == null);
    }

    /** Whether another run is part of the same job at the same time, as on a cluster, and so made the same progress. */
    private static boolean sharesItsJob(Run other, ResolvedRun run) {
        return !run.workload().runsOverlapFreely() && other.isBeside(run.stated());
    }

    /**
     * Writes the report into the run, and into any beside it in the same job. A run that {@link #stopsUnbilled} goes on as a new run from now. Any other run
     * has lost the hours that it stood still.
     */
    public Edit editFor(ResolvedRun run, Instant now) {
        if (run.repeats()) {
            throw new InvalidValueException(
                    "A recurring job has no progress to record: each occurrence starts afresh.");
        }
        if (start.isAfter(now)) {
            throw new InvalidValueException("A real start cannot be in the future.");
        }
        BigDecimal stopped = hoursStopped(now);
        if (stopped.add(NEGLIGIBLE).signum() < 0) {
            throw new InvalidValueException("Only " + Hours.text(Duration.between(start, now))
                    + " have passed since its start, which is less than the hours done and lost.");
        }
        List<Run> runs = new ArrayList<>();
        for (int index = 0; index < run.workload().runs().size(); index++) {
            Run stated = run.workload().runs().get(index);
            runs.addAll(
                    index == run.index() || sharesItsJob(stated, run) ? recordedIn(stated, run, now) : List.of(stated));
        }
        return new PutItem(run.workload().withRuns(runs));
    }

    private List<Run> recordedIn(Run stated, ResolvedRun run, Instant now) {
        Run recorded = stated.startingAt(start)
                .recording(new RecordedProgress(now.truncatedTo(ChronoUnit.SECONDS), hoursDone, hoursLost));
        BigDecimal planned = Hours.of(run.runningTime().minus(run.stated().lost()));
        BigDecimal held = hoursDone.add(hoursLost);
        BigDecimal toDo = planned.subtract(hoursDone);
        if (toDo.compareTo(NEGLIGIBLE) < 0) {
            return List.of(recorded.lasting(held.signum() > 0 ? held : null));
        }
        boolean limited = stated.hours() != null;
        if (hoursStopped(now).compareTo(NEGLIGIBLE) > 0 && stopsUnbilled(run) && held.signum() > 0) {
            return List.of(
                    recorded.lasting(held),
                    stated.recording(null).startingAt(now).lasting(limited ? toDo : null));
        }
        Run goingOn = recorded.lasting(null);
        return List.of(limited ? goingOn.lasting(planned.add(Hours.of(goingOn.lost()))) : goingOn);
    }
}
