package gpuplan.engine.evaluation;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.model.basics.PlanPeriod;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;

/** Cumulative dollars at the end of each day of the period, for drawing only. The last points are the totals. */
public record SpendCurve(LocalDate firstDay, List<Double> expensed, List<Double> billed) {
    private static final double SECONDS_PER_DAY = 86_400;

    public static SpendCurve of(Evaluation evaluation) {
        PlanPeriod period = evaluation.plan().period();
        LocalDate first = period.from().date(evaluation.plan().timeZone());
        LocalDate last = period.to().date(evaluation.plan().timeZone());
        int days = (int) Math.max(1, ChronoUnit.DAYS.between(first, last) + 1);
        double[] expensed = new double[days];
        double[] billed = new double[days];
        Ledger ledger = evaluation.ledger();
        for (LedgerRow row : ledger.rows()) {
            Window providerPeriod = row.period();
            List<Load.Step> parts = partsOf(evaluation, row);
            double whole = parts.stream().mapToDouble(SpendCurve::weightOf).sum();
            for (Load.Step part : parts) {
                double share = whole == 0 ? 1 : weightOf(part) / whole;
                double from =
                        Duration.between(providerPeriod.start(), part.window().start())
                                        .toSeconds()
                                / SECONDS_PER_DAY;
                double to = from + part.window().length().toSeconds() / SECONDS_PER_DAY;
                spread(expensed, from, to, share * dollarsOf(ledger.expensedInPeriod(row)));
                spread(billed, from, to, share * dollarsOf(ledger.billedInPeriod(row)));
            }
        }
        return new SpendCurve(first, cumulative(expensed), cumulative(billed));
    }

    /** The first day by whose end more than a sum is expensed; the period's last day if there is none. */
    public LocalDate dayOfPassing(Money sum) {
        long days = expensed.stream()
                .takeWhile(spent -> spent <= sum.dollars().doubleValue())
                .count();
        return firstDay.plusDays(Math.min(days, expensed.size() - 1L));
    }

    /**
     * When in the period a row's money accrues. Pay-as-you-go accrues as its nodes run. A reservation or a commitment
     * costs the same in every hour, however its rows share that out.
     */
    private static List<Load.Step> partsOf(Evaluation evaluation, LedgerRow row) {
        List<Load.Step> running =
                row.covered() != null || !row.key().item().equals(row.key().workload())
                        ? List.of()
                        : RowUse.of(evaluation.schedule(), row).nodes().stream()
                                .map(step -> new Load.Step(step.window().intersect(row.period()), step.count()))
                                .filter(step -> weightOf(step) > 0)
                                .toList();
        return running.isEmpty() ? List.of(new Load.Step(row.during().intersect(row.period()), 1)) : running;
    }

    private static double weightOf(Load.Step step) {
        return (double) step.count() * step.window().length().toSeconds();
    }

    private static double dollarsOf(Total amount) {
        return amount.known().dollars().doubleValue();
    }

    private static void spread(double[] perDay, double from, double to, double dollars) {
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
