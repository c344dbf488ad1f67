package gpuplan.model.basics;

import gpuplan.model.time.Dates;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.model.validation.Require;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;

/** The time that a plan covers. A date in {@code to} includes its whole day. */
public record PlanPeriod(Moment from, Moment to) {
    public PlanPeriod {
        Require.time("from", from);
        Require.time("to", to);
        Require.window("to", from.start(ZoneOffset.UTC), to.end(ZoneOffset.UTC));
    }

    /** The calendar quarter after the one that holds {@code today}. */
    public static PlanPeriod quarterAfter(LocalDate today) {
        LocalDate first = today.with(IsoFields.DAY_OF_QUARTER, 1).plusMonths(3);
        return new PlanPeriod(Moment.of(first), Moment.of(first.plusMonths(3).minusDays(1)));
    }

    public Window in(ZoneId zone) {
        return Window.between(from.start(zone), to.end(zone));
    }

    /** Such as {@code Q1 2027} for a calendar quarter, and otherwise its dates. */
    public String label(ZoneId zone) {
        LocalDate first = from.date(zone);
        return isCalendarQuarter(zone)
                ? "Q" + first.get(IsoFields.QUARTER_OF_YEAR) + " " + first.getYear()
                : Dates.day(from.start(zone), zone) + " to " + Dates.full(to.date(zone));
    }

    /** "quarter" if it lasts three months, and otherwise "period". */
    public String noun(ZoneId zone) {
        return lastsThreeMonths(zone) ? "quarter" : "period";
    }

    private boolean isCalendarQuarter(ZoneId zone) {
        return from.date(zone).get(IsoFields.DAY_OF_QUARTER) == 1 && lastsThreeMonths(zone);
    }

    private boolean lastsThreeMonths(ZoneId zone) {
        return from.date(zone).plusMonths(3).minusDays(1).equals(to.date(zone));
    }

    /** The day halfway through. A date typed with no year is the one nearest to it. */
    public LocalDate middleDay(ZoneId zone) {
        Window whole = in(zone);
        return LocalDate.ofInstant(whole.start().plus(whole.length().dividedBy(2)), zone);
    }
}
