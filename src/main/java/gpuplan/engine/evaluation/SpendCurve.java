package gpuplan.engine.evaluation;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.model.basics.PlanPeriod;
import gpuplan.model.money.Total;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;

/**
 * Cumulative spend at the end of each day of the period, in dollars, for drawing only. Its last points are the period's totals.
 */
public record SpendCurve(LocalDate firstDay, List<Double> expensed, List<Double> billed) {
    private static final double SECONDS_PER_DAY = 86_400;

    public static SpendCurve of(Evaluation evaluation) {
        PlanPeriod period = evaluation.plan().period();
        LocalDate first = period.from().date(evaluation.plan().timeZone());
        int days = (int) Math.max(
                1,
                ChronoUnit.DAYS.between(
                                first, period.to().date(evaluation.plan().timeZone()))
                        + 1);
        double[] expensed = new double[days];
        double[] billed = new double[days];
        Ledger ledger = evaluation.ledger();
        for (LedgerRow row : ledger.rows()) {
            Window providerPeriod = row.period();
            Window during = row.during().intersect(providerPeriod);
            double from =
                    Duration.between(providerPeriod.start(), during.start()).toSeconds() / SECONDS_PER_DAY;
            double to = from + during.length().toSeconds() / SECONDS_PER_DAY;
            spread(expensed, from, to, ledger.expensedInPeriod(row));
            spread(billed, from, to, ledger.billedInPeriod(row));
        }
        return new SpendCurve(first, cumulative(expensed), cumulative(billed));
    }

    private static void spread(double[] perDay, double from, double to, Total amount) {
        double dollars = amount.known().dollars().doubleValue();
        int last = perDay.length - 1;
        if (to <= from) {
            perDay[Math.min(last, (int) from)] += dollars;
            return;
        }
        for (int day = (int) from; day < to; day++) {
            perDay[Math.min(last, day)] += dollars * (Math.min(to, day + 1) - Math.max(from, day)) / (to - from);
        }
    }

    private static List<Double> cumulative(double[] perDay) {
        Arrays.parallelPrefix(perDay, Double::sum);
        return Arrays.stream(perDay).boxed().toList();
    }
}
