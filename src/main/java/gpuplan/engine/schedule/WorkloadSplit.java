package gpuplan.engine.schedule;

import gpuplan.model.demand.DataLocation;
import gpuplan.model.demand.Occurrence;
import gpuplan.model.demand.Recurrence;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.validation.Limits;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Divides a workload that has started into two, for a change that would otherwise hold for its past too, such as a
 * recurring job's time of day. The changed workload keeps the id, so that whatever refers to it follows it.
 */
record WorkloadSplit(RunRefit refit) {
    /** The hours that have run, as a workload with nothing left to do, named like "Evals, until 15 Feb". */
    Workload earlier() {
        Workload was = refit.before().stated();
        Schedule schedule = refit.schedule();
        String until = ", until " + Dates.day(schedule.now(), schedule.inputs().zone());
        Workload ended = was.requirement().spansItsDates() ? endedService(was) : finished(was);
        return ended.with(copy -> {
            copy.id(new FreshIds(schedule.plan()).from(was.id() + " earlier"));
            copy.name(was.title().substring(0, Math.min(was.title().length(), Limits.NAME_LENGTH - until.length()))
                    + until);
            copy.fallbacks(List.of());
            copy.lastsMonths(null);
        });
    }

    /** A run that lasts until the deadline is left as it is, and now is made the deadline. */
    private Workload endedService(Workload was) {
        Schedule schedule = refit.schedule();
        Instant now = schedule.now();
        Instant end =
                Instants.earlier(Instants.toTheSecond(now), schedule.plan().deadlineOf(was));
        Instant firstRun = refit.before().window().orElseThrow().start();
        return was.with(copy -> {
            copy.runs(refit.runs().stream()
                    .flatMap(run -> run
                            .elapsed(now)
                            .map(cut -> run.stated().hours() == null
                                    ? run.stated()
                                    : run.stated().lasting(cut.hours()))
                            .stream())
                    .toList());
            copy.earliestStart(
                    schedule.plan().datesOf(was).start().isBefore(end) ? was.earliestStart() : Moment.of(firstRun));
            copy.deadline(Moment.of(end));
        });
    }

    private Workload finished(Workload was) {
        Schedule schedule = refit.schedule();
        Workload ended = Ending.at(schedule, refit.before(), schedule.now());
        return refit.before().occurrencesBegun(schedule.now()).stream()
                .map(occurrence -> occurrence.window().end())
                .reduce(Instants::later)
                .filter(schedule.plan().deadlineOf(was)::isAfter)
                .map(lastDue -> ended.withDeadline(Moment.of(lastDue)))
                .orElse(ended);
    }

    /** The changed workload, with the runs that are still to come. */
    Workload later() {
        Workload changed = refit.changed().shortenedBy(workDone());
        return changed.with(copy -> {
            copy.runs(refit.runs().stream()
                    .flatMap(run -> refit.rest(run).stream())
                    .toList());
            copy.earliestStart(nextDay().map(Moment::of).orElse(changed.earliestStart()));
            copy.data(dataNow());
        });
    }

    /** The hours that the earlier part has done of a job, or of a service with hours; zero for any other workload. */
    private Duration workDone() {
        Workload was = refit.before().stated();
        if (!refit.isTimed() || was.requirement().spansItsDates()) {
            return Duration.ZERO;
        }
        Schedule schedule = refit.schedule();
        Workload soFar = was.withRuns(refit.before().runsKept(schedule.now(), Instant.MIN));
        return Schedule.workOf(schedule.inputs(), was)
                .minus(schedule.layOut(soFar).workLeft());
    }

    /** A series goes on from its first day after the last that has run, so that no day has two runs. */
    private Optional<LocalDate> nextDay() {
        Recurrence repeats = refit.changed().repeats();
        if (repeats == null || !refit.isSameType() || repeats.days().parts().containsKey("COUNT")) {
            return Optional.empty();
        }
        SeriesRefit series = new SeriesRefit(refit.schedule(), refit.before(), refit.changed());
        LocalDate lastRun = series.lastDayRun();
        return series.occurrencesOf(refit.changed()).stream()
                .filter(occurrence ->
                        !occurrence.window().start().isBefore(refit.schedule().now()))
                .map(Occurrence::day)
                .filter(lastRun::isBefore)
                .findFirst();
    }

    /** The earlier part has paid to bring the data to where it ran, and the later part must not pay for that again. */
    private @Nullable DataLocation dataNow() {
        DataLocation data = refit.changed().data();
        if (data == null || !data.equals(refit.before().stated().data())) {
            return data;
        }
        return refit.runs().stream()
                .filter(run -> run.hasStarted(refit.schedule().now())
                        && refit.schedule()
                                .inputs()
                                .rules()
                                .clouds()
                                .contains(run.option().provider()))
                .max(Comparator.comparing(ResolvedRun::end))
                .map(run ->
                        new DataLocation(run.option().provider(), run.offering().region(), data.gb()))
                .orElse(data);
    }
}
