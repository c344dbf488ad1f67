package gpuplan.app.edits;

import gpuplan.app.edits.EditResult.Change;
import gpuplan.app.edits.EditResult.FollowUp;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.Extension;
import gpuplan.engine.fallback.ProgressReport;
import gpuplan.engine.reschedule.Rescheduling;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Hours;
import gpuplan.model.validation.InvalidValueException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Records what a run has really done, and offers to make room if the rest of its work then no longer fits. */
public record RecordProgress(PlanningInputs inputs, ResolvedRun run) {
    /** A series, or a run whose GPUs vary, has no one count of hours done. */
    public static boolean appliesTo(ResolvedRun run) {
        return !run.repeats() && (!run.workload().requirement().spansItsDates() || run.isSteady());
    }

    /**
     * Writes the report into the run.
     *
     * @throws InvalidValueException if the report cannot be true as of now
     */
    public Change of(ProgressReport report) {
        return Change.of("Record progress", report.editFor(run, inputs.now()));
    }

    /** When the workload would finish if the report were recorded. */
    public Instant finishAfter(ProgressReport report) {
        Schedule after = new Schedule(inputs.with(of(report).edit().applyTo(inputs.plan())));
        return after.workload(run.workload().id()).window().orElseThrow().end();
    }

    /**
     * Offers to extend the reservation that the work now outlasts, and to move the work that it delays.
     *
     * @param recorded the plan once the report is in it
     * @return empty if everything still fits
     */
    public Optional<FollowUp> makeRoom(Evaluation recorded) {
        String id = run.workload().id();
        Plan mended = new Rescheduling(inputs).mend(recorded.plan(), Set.of(id));
        if (mended.equals(recorded.plan())) {
            return Optional.empty();
        }
        // A job that spans a cluster extends each of its blocks over the same days.
        Duration extended = new Schedule(inputs.with(mended))
                .reservations().stream()
                        .filter(piece -> piece.stated().extendsId() != null
                                && recorded.plan().reservation(piece.id()).isEmpty())
                        .collect(Collectors.toMap(
                                ResolvedReservation::firstPieceId,
                                piece -> piece.window().length(),
                                Duration::plus))
                        .values()
                        .stream()
                        .max(Comparator.naturalOrder())
                        .orElse(Duration.ZERO);
        Change room = Change.of(
                extended.isZero() ? "Make room" : "Extend by " + Hours.inDays(extended),
                plan -> plan.equals(recorded.plan())
                        ? mended
                        : new Rescheduling(inputs.with(plan)).mend(plan, Set.of(id)));
        boolean outlasts = Extension.of(recorded.schedule(), recorded.schedule().workload(id))
                .isPresent();
        return Optional.of(new FollowUp(
                null,
                recorded.titleOf(id) + (outlasts ? " will outlast its block." : " no longer fits as planned."),
                room.label() + ", " + room.impactOn(recorded).costChange().whole(),
                room));
    }
}
