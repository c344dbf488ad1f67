package gpuplan.app.edits;

import gpuplan.model.basics.PlanPeriod;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Moment;
import java.time.LocalDate;

/** Moves the first or the last day of a plan's period. */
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
}
