package gpuplan.engine.fallback;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.edit.RemoveItems;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.validation.InvalidValueException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/**
 * The user's statement that a run has ended, and that its workload is done.
 *
 * @param hours the time that the run lasted, not counting pauses between a reservation's segments
 */
public record Finish(ResolvedRun run, BigDecimal hours) {

    /** A first guess for the user to correct: the run's recorded end, or else its planned end or now, if earlier. */
    public static Finish expected(ResolvedRun run, Instant now) {
        return run.stated().finished()
                ? new Finish(run, requireNonNull(run.stated().hours()))
                : at(run, Instants.earlier(now, run.end()));
    }

    public static Finish at(ResolvedRun run, Instant end) {
        if (!end.isAfter(run.start())) {
            throw new InvalidValueException("A run cannot end before it starts.");
        }
        return new Finish(run, Hours.of(run.timeUntil(end)));
    }

    /** Throws {@link InvalidValueException} for hours that no run can have. */
    public static Finish after(ResolvedRun run, BigDecimal hours) {
        return new Finish(run, requireNonNull(run.stated().finishedAfter(hours).hours()));
    }

    /** When the run ended, to the second. */
    public Instant end(Schedule schedule) {
        Workload ended = run.workload().withRuns(List.of(run.stated().finishedAfter(hours)));
        return schedule.layOut(ended).window().orElseThrow().end().plusMillis(1).truncatedTo(ChronoUnit.SECONDS);
    }

    /**
     * Ends the run and the runs beside it. Later runs are removed, with the drafts that held only them.
     *
     * @throws InvalidValueException if the run would end in the future, or a later run has started
     */
    public Edit edit(Schedule schedule) {
        Instant now = schedule.now();
        if (end(schedule).isAfter(now)) {
            throw new InvalidValueException(
                    "That is in the future. It has run for at most " + Hours.text(run.timeUntil(now)) + ".");
        }
        List<Run> runs = new ArrayList<>();
        List<Edit> edits = new ArrayList<>();
        for (ResolvedRun other : schedule.workload(run.workload().id()).runs()) {
            Run stated = other.stated();
            if (other.index() == run.index() || stated.isBeside(run.stated())) {
                runs.add(stated.finishedAfter(hours));
            } else if (stated.start().isBefore(run.stated().start())) {
                runs.add(stated.unfinished());
            } else if (other.hasStarted(now)) {
                throw new InvalidValueException(
                        "A later run has started too. Mark that one as finished, or remove it if it never ran.");
            } else {
                schedule.draftOnlyFor(other).ifPresent(draft -> edits.add(new RemoveItems(draft.id())));
            }
        }
        edits.add(new PutItem(run.workload().withRuns(runs)));
        return Edit.all(edits);
    }
}
