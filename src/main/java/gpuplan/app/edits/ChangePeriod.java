package gpuplan.app.edits;

import gpuplan.model.basics.PlanPeriod;
import gpuplan.model.demand.Occurrence;
import gpuplan.model.demand.Recurrence;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;

/** Moves the first or the last day of a plan's period, or the time zone in which its days are counted. */
public final class ChangePeriod {
    private ChangePeriod() {}

    /** A first day after the last one starts a new quarter there. */
    public static Plan startingOn(Plan plan, LocalDate first) {
        Moment last = plan.period().to();
        boolean afterTheLast = first.isAfter(last.date(plan.timeZone()));
        Moment to = afterTheLast ? Moment.of(first.plusMonths(3).minusDays(1)) : last;
        Plan moved = plan.with(copy -> copy.period(new PlanPeriod(Moment.of(first), to)));
        return moved.withEachWorkload(workload -> losesItsDays(workload, plan, moved)
                ? workload.withEarliestStart(plan.period().from())
                : workload);
    }

    /**
     * A series with no earliest start is counted from the period's first day. It must keep the old one if its runs
     * began before the new one, or would fall on other days, as those of "every 3 days" would.
     */
    private static boolean losesItsDays(Workload workload, Plan before, Plan after) {
        Recurrence repeats = workload.repeats();
        if (repeats == null
                || workload.earliestStart() != null
                || workload.runs().isEmpty()) {
            return false;
        }
        Instant firstRun = workload.runs().stream()
                .map(Run::start)
                .reduce(Instants::earlier)
                .orElseThrow();
        Function<Plan, List<Occurrence>> fromThen = plan -> Lists.without(
                repeats.occurrencesIn(plan.datesOf(workload), plan.timeZone()),
                occurrence -> !occurrence.window().end().isAfter(firstRun));
        return !fromThen.apply(before).equals(fromThen.apply(after));
    }

    /** A series that has not begun keeps its time of day by the new zone's clocks. */
    public static Plan inZone(Plan plan, ZoneId zone, Instant now) {
        return plan.with(copy -> copy.timeZone(zone))
                .withEachWorkload(workload -> workload.repeats() == null
                                || workload.runs().stream()
                                        .anyMatch(run -> run.start().isBefore(now))
                        ? workload
                        : workload.withEachRun(run -> run.startingAt(run.start()
                                .atZone(plan.timeZone())
                                .withZoneSameLocal(zone)
                                .toInstant())));
    }

    public static Plan endingOn(Plan plan, LocalDate last) {
        return plan.with(copy -> copy.period(new PlanPeriod(plan.period().from(), Moment.of(last))));
    }
}
