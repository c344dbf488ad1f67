package gpuplan.engine.fallback;

import gpuplan.engine.sizing.Stay;
import gpuplan.model.edit.Edit;
import gpuplan.model.plan.Actual;
import gpuplan.model.plan.InvalidValueException;
import gpuplan.model.plan.Run;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/**
 * What the user says that a run has really done, as of now.
 *
 * @param start when it really started
 */
public record ProgressReport(Instant start, BigDecimal hoursDone, BigDecimal hoursLost) {
    /** Less than this, in hours, is the rounding of what people type. */
    private static final BigDecimal NEGLIGIBLE = new BigDecimal("0.5");

    /** As planned, for the user to correct. */
    public static ProgressReport expected(Stay stay, Instant now) {
        Instant start = Instants.earlier(stay.window().start(), now);
        BigDecimal lost = Hours.of(stay.run().lost()).stripTrailingZeros();
        BigDecimal ran = Hours.of(Duration.between(start, Instants.earlier(now, start.plus(stay.runningTime()))))
                .setScale(1, RoundingMode.DOWN);
        return new ProgressReport(start, ran.subtract(lost).max(BigDecimal.ZERO), lost);
    }

    /** The hours since its start in which it neither worked nor lost work. */
    public BigDecimal hoursStopped(Instant now) {
        return Hours.of(Duration.between(start, now)).subtract(hoursDone).subtract(hoursLost);
    }

    /** A pay-as-you-go run that can resume was not billed while it stood still, and goes on as a new run from now. For any other those hours are lost too. */
    public Edit editFor(Stay stay, Instant now) {
        if (start.isAfter(now)) {
            throw new InvalidValueException("", "A real start cannot be in the future.");
        }
        BigDecimal stopped = hoursStopped(now);
        if (stopped.add(NEGLIGIBLE).signum() < 0) {
            throw new InvalidValueException(
                    "",
                    "Only " + Hours.text(Duration.between(start, now))
                            + " have passed since its start, which is less than the hours done and lost.");
        }
        Run recorded = stay.run()
                .startingAt(start)
                .recording(new Actual(now.truncatedTo(ChronoUnit.SECONDS), hoursDone, hoursLost));
        BigDecimal planned = Hours.of(stay.runningTime().minus(stay.run().lost()));
        BigDecimal held = hoursDone.add(hoursLost);
        BigDecimal toDo = planned.subtract(hoursDone);
        if (toDo.compareTo(NEGLIGIBLE) < 0) {
            return stay.replacedBy(List.of(recorded.lasting(held.signum() > 0 ? held : null)));
        }
        boolean limited = stay.run().hours() != null;
        if (stopped.compareTo(NEGLIGIBLE) > 0
                && stay.holding() == null
                && stay.workload().checkpoints()
                && held.signum() > 0) {
            return stay.replacedBy(List.of(
                    recorded.lasting(held),
                    stay.run().recording(null).startingAt(now).lasting(limited ? toDo : null)));
        }
        Run goingOn = recorded.lasting(null);
        return stay.replacedBy(List.of(limited ? goingOn.lasting(planned.add(Hours.of(goingOn.lost()))) : goingOn));
    }
}
