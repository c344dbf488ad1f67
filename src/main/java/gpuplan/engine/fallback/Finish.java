package gpuplan.engine.fallback;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutWorkload;
import gpuplan.model.edit.RemoveReservation;
import gpuplan.model.plan.InvalidValueException;
import gpuplan.model.plan.Run;
import gpuplan.model.plan.Workload;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/**
 * The user's word that a run has ended with its workload done.
 *
 * @param hours the time that it ran for, without pauses between a reservation's segments
 */
public record Finish(Stay stay, BigDecimal hours) {

    /** Now, or when it was planned or said to end if that is earlier, for the user to correct. */
    public static Finish expected(Stay stay, Instant now) {
        return stay.run().finished()
                ? new Finish(stay, requireNonNull(stay.run().hours()))
                : at(stay, Instants.earlier(now, stay.window().end()));
    }

    public static Finish at(Stay stay, Instant end) {
        if (!end.isAfter(stay.window().start())) {
            throw new InvalidValueException("", "A run cannot end before it starts.");
        }
        return new Finish(stay, Hours.of(stay.timeUntil(end)));
    }

    /** When it ended, to the second. */
    public Instant end(Schedule schedule) {
        Workload ended = stay.workload().withRuns(List.of(stay.run().finishedAfter(hours)));
        return schedule.layOut(ended).window().orElseThrow().end().plusMillis(1).truncatedTo(ChronoUnit.SECONDS);
    }

    /**
     * Runs beside it end with it. Later ones go, with the drafts that were only for them.
     *
     * @throws InvalidValueException if it would end in the future, or a later run has started
     */
    public Edit edit(Schedule schedule) {
        Instant now = schedule.situation().now();
        if (end(schedule).isAfter(now)) {
            throw new InvalidValueException(
                    "", "That is in the future. It has run for at most " + Hours.text(stay.timeUntil(now)) + ".");
        }
        List<Run> runs = new ArrayList<>();
        List<Edit> edits = new ArrayList<>();
        for (Stay other : schedule.progress(stay.workload().id()).stays()) {
            Run run = other.run();
            if (other.index() == stay.index() || run.isBeside(stay.run())) {
                runs.add(run.finishedAfter(hours));
            } else if (run.start().isBefore(stay.run().start())) {
                runs.add(run.unfinished());
            } else if (other.hasStarted(now)) {
                throw new InvalidValueException(
                        "", "A later run has started too. Mark that one as finished, or remove it if it never ran.");
            } else {
                schedule.draftOnlyFor(other).ifPresent(draft -> edits.add(new RemoveReservation(draft.id())));
            }
        }
        edits.add(new PutWorkload(stay.workload().withRuns(runs)));
        return Edit.all(edits);
    }

    /** Takes the mark back: the runs that had it go on until the planned work is done. */
    public static Edit takenBack(Workload workload) {
        return new PutWorkload(workload.withRuns(workload.runs().stream()
                .map(run -> run.finished() ? run.lasting(null) : run)
                .toList()));
    }
}
