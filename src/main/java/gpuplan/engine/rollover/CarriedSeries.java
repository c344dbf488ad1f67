package gpuplan.engine.rollover;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Occurrence;
import gpuplan.model.demand.Recurrence;
import gpuplan.model.demand.RepeatRule;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the next plan gets of a recurring job: its occurrences from the first that is not over. A rule is counted from
 * the earliest start, so that moves to the day of this occurrence, and "every 3 days" keeps its beat.
 */
final class CarriedSeries {
    private final Boundary boundary;
    private final Requirement.Recurring job;
    private final Workload stated;
    private final boolean goesOn;

    /** The series laid out to its own deadline, or to the end of the next period if it goes on. */
    private final ResolvedWorkload throughout;

    CarriedSeries(Boundary boundary, ResolvedWorkload resolved, Requirement.Recurring job) {
        this.boundary = boundary;
        this.job = job;
        this.stated = resolved.stated();
        this.goesOn = boundary.cutsShort(resolved);
        this.throughout = goesOn
                ? boundary.schedule().layOut(stated.withDeadline(boundary.next().to()))
                : resolved;
    }

    /** Empty if no occurrence is left. One that was missed is not made up. */
    Optional<Workload> workload() {
        List<Occurrence> all =
                job.repeats().occurrencesIn(boundary.plan().datesOf(throughout.stated()), boundary.zone());
        Map<Occurrence, Boolean> isOver = new HashMap<>();
        for (ResolvedRun run : throughout.runs()) {
            for (int turn = 0; turn < run.occurrences().size(); turn++) {
                boolean ended = !run.stretches().get(turn).end().isAfter(boundary.edgeOf(run));
                isOver.merge(run.occurrences().get(turn), ended, Boolean::logicalAnd);
            }
        }
        int over = (int) all.stream()
                .takeWhile(turn -> isOver.getOrDefault(turn, isPassedUp(turn)))
                .count();
        return over == all.size()
                ? Optional.empty()
                : Optional.of(from(all.get(over).day(), over));
    }

    /** Whether an occurrence that no run takes is none of the next plan's. */
    private boolean isPassedUp(Occurrence turn) {
        return throughout.isFinished() || turn.window().start().isBefore(boundary.midnight());
    }

    private Workload from(LocalDate firstDay, int over) {
        Recurrence repeats = job.repeats();
        String count = repeats.days().parts().get("COUNT");
        RepeatRule days = count == null
                ? repeats.days()
                : repeats.days().with("COUNT", Integer.toString(Integer.parseInt(count) - over));
        List<Run> runs = throughout.runsAsListed().stream()
                .flatMap(run -> restOf(run, firstDay).stream())
                .toList();
        List<ResolvedRun> begun = Lists.without(
                throughout.runs(),
                run -> run.occurrences().isEmpty()
                        || !run.occurrences().get(0).day().isBefore(firstDay));
        return stated.with(copy -> copy.repeats(new Recurrence(days.rrule(), repeats.at(), repeats.withinHours()))
                .earliestStart(Moment.of(firstDay))
                .lastsMonths(boundary.monthsLeft(stated, Moment.of(firstDay).start(boundary.zone())))
                .deadline(
                        goesOn
                                ? null
                                : requireNonNullElse(
                                        stated.deadline(),
                                        boundary.plan().period().to()))
                .data(Boundary.dataAfter(stated, begun))
                .runs(runs));
    }

    /** A run from a day on. */
    private Optional<Run> restOf(ResolvedRun run, LocalDate firstDay) {
        int over = (int) run.occurrences().stream()
                .filter(turn -> turn.day().isBefore(firstDay))
                .count();
        List<Window> ahead = run.stretches().subList(over, run.stretches().size());
        if (ahead.isEmpty()) {
            return Optional.empty();
        }
        Run whole = run.stated();
        Integer most = whole.occurrences();
        Run rest = (over == 0 ? whole : whole.recording(null))
                .startingAt(ahead.get(0).start());
        return Optional.of(most == null ? rest : rest.taking(most - over));
    }
}
