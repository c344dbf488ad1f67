package gpuplan.app.edits;

import gpuplan.app.edits.EditResult.Change;
import gpuplan.app.edits.EditResult.FollowUp;
import gpuplan.engine.schedule.CalendarChange;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.basics.PlanPeriod;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Moment;
import gpuplan.model.util.Lists;
import java.time.LocalDate;
import java.util.List;

/** Moves the first or the last day of a plan's period, or the time zone in which its days are counted. */
public final class ChangePeriod {
    private ChangePeriod() {}

    /** A first day after the last one starts a new quarter there. */
    public static Plan startingOn(Plan plan, LocalDate first) {
        Moment last = plan.period().to();
        boolean afterTheLast = first.isAfter(last.date(plan.timeZone()));
        Moment to = afterTheLast ? Moment.of(first.plusMonths(3).minusDays(1)) : last;
        return plan.with(copy -> copy.period(new PlanPeriod(Moment.of(first), to)));
    }

    public static Plan endingOn(Plan plan, LocalDate last) {
        return plan.with(copy -> copy.period(new PlanPeriod(plan.period().from(), Moment.of(last))));
    }

    /**
     * Takes a plan's changed settings. If its period or zone is among them, the workloads follow from now on, and
     * changing their elapsed hours too is a second, explicit step.
     */
    public static EditResult of(Schedule before, String label, Plan changed) {
        if (changed.period().equals(before.plan().period())
                && changed.timeZone().equals(before.plan().timeZone())) {
            return Change.of(label, any -> changed);
        }
        CalendarChange calendar = CalendarChange.to(changed, before);
        List<Workload> kept = calendar.keepingThePast();
        List<Workload> corrected = calendar.corrected();
        Change fromNow = Change.of(label, any -> changed.with(copy -> copy.workloads(kept)));
        List<String> titles = Lists.without(corrected, kept::contains).stream()
                .map(Workload::title)
                .toList();
        return titles.isEmpty()
                ? fromNow
                : new FollowUp(
                        fromNow,
                        "The hours that have passed stay as they were for " + Words.someOf(titles, 3)
                                + (kept.size() > corrected.size()
                                        ? ", in workloads of their own where needed."
                                        : ", with the old dates."),
                        "Correct those too",
                        Change.of(label, new ChangePlan(copy -> copy.workloads(corrected))));
    }
}
