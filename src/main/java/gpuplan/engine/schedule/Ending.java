package gpuplan.engine.schedule;

import static java.util.Objects.requireNonNullElse;

import gpuplan.model.demand.Workload;
import gpuplan.model.time.Hours;
import gpuplan.model.validation.InvalidValueException;
import java.time.Duration;
import java.time.Instant;

/** Ends all of a workload's runs at one moment, and marks the workload as finished. */
public final class Ending {
    private Ending() {}

    /**
     * The runs that start later are dropped. A series keeps each occurrence that has begun, whole.
     *
     * @throws InvalidValueException if nothing had run by then
     */
    public static Workload at(Schedule schedule, ResolvedWorkload workload, Instant end) {
        ResolvedWorkload cut = schedule.layOut(workload.stated()
                .withRuns(workload.runsAsListed().stream()
                        .flatMap(run -> run.elapsed(end).stream())
                        .toList()));
        Instant last = cut.window()
                .orElseThrow(() -> new InvalidValueException("Nothing had run by then."))
                .end();
        return workload.stated()
                .withRuns(cut.runsAsListed().stream()
                        .map(run -> Duration.between(run.end(), last).compareTo(RunLayout.NEGLIGIBLE) < 0
                                ? run.stated()
                                        .finishedAfter(requireNonNullElse(
                                                run.stated().hours(), Hours.of(run.longestStretch())))
                                : run.stated().unfinished())
                        .toList());
    }
}
