package gpuplan.engine.fallback;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.basics.Editable;
import gpuplan.model.demand.RecordedProgress;
import gpuplan.model.demand.Run;
import gpuplan.model.edit.Edit;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.validation.InvalidValueException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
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
        return run.reservation() == null && run.workload().checkpoints();
    }

    /**
     * Writes the report into the run. A run that {@link #stopsUnbilled} goes on as a new run from now. Any other run
     * has lost the hours that it stood still.
     */
    public Edit editFor(ResolvedRun run, Instant now) {
        if (start.isAfter(now)) {
            throw new InvalidValueException("A real start cannot be in the future.");
        }
        BigDecimal stopped = hoursStopped(now);
        if (stopped.add(NEGLIGIBLE).signum() < 0) {
            throw new InvalidValueException("Only " + Hours.text(Duration.between(start, now))
                    + " have passed since its start, which is less than the hours done and lost.");
        }
        Run recorded = run.stated()
                .startingAt(start)
                .recording(new RecordedProgress(now.truncatedTo(ChronoUnit.SECONDS), hoursDone, hoursLost));
        BigDecimal planned = Hours.of(run.runningTime().minus(run.stated().lost()));
        BigDecimal held = hoursDone.add(hoursLost);
        BigDecimal toDo = planned.subtract(hoursDone);
        if (toDo.compareTo(NEGLIGIBLE) < 0) {
            return run.replacedBy(List.of(recorded.lasting(held.signum() > 0 ? held : null)));
        }
        boolean limited = run.stated().hours() != null;
        if (stopped.compareTo(NEGLIGIBLE) > 0 && stopsUnbilled(run) && held.signum() > 0) {
            return run.replacedBy(List.of(
                    recorded.lasting(held),
                    run.stated().recording(null).startingAt(now).lasting(limited ? toDo : null)));
        }
        Run goingOn = recorded.lasting(null);
        return run.replacedBy(List.of(limited ? goingOn.lasting(planned.add(Hours.of(goingOn.lost()))) : goingOn));
    }
}
