package gpuplan.engine.evaluation;

import gpuplan.engine.accounts.CloudAccount;
import gpuplan.engine.accounts.CreditPayment;
import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.model.basics.PlanPeriod;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Provider;
import gpuplan.model.time.Window;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;

/**
 * Cumulative dollars at the end of each day of the period, for drawing only. The last points are the totals.
 *
 * @param beforeCredits {@code expensed}, with nothing paid by credits
 */
public record SpendCurve(LocalDate firstDay, List<Double> expensed, List<Double> billed, List<Double> beforeCredits) {

    public static SpendCurve of(Evaluation evaluation) {
        return of(evaluation.plan(), evaluation.ledger());
    }

    public static SpendCurve of(Plan plan, Ledger ledger) {
        PlanPeriod period = plan.period();
        LocalDate first = period.from().date(plan.timeZone());
        int days = (int) Math.max(1, ChronoUnit.DAYS.between(first, period.to().date(plan.timeZone())) + 1);
        double[] expensed = new double[days];
        double[] billed = new double[days];
        double[] beforeCredits = new double[days];
        // Bills do not say on which day a credit paid, so with bills each credit row is drawn evenly over its time.
        boolean byRows = !ledger.actuals().bills().isEmpty();
        for (LedgerRow row : ledger.rows()) {
            boolean isCredit = row.key().charge() == Charge.CREDIT;
            if ((!isCredit || byRows)
                    && row.during().start().isBefore(row.period().end())) {
                ZoneId zone = ledger.providerOf(row).map(Provider::billingZone).orElse(plan.timeZone());
                double[] shares = new Days(first, days, zone).sharesOf(row);
                Money expense = ledger.expensedInPeriod(row).known();
                add(beforeCredits, shares, isCredit ? Money.ZERO : expense);
                add(expensed, shares, byRows ? expense : expense.minus(ledger.feeCreditIn(row)));
                add(billed, shares, ledger.billedInPeriod(row).known());
            }
        }
        for (CloudAccount account : ledger.accounts()) {
            Days itsDays = new Days(first, days, account.cloud().billingZone());
            for (CreditPayment payment : account.payments()) {
                if (!byRows && account.period().contains(payment.slice().start())) {
                    itsDays.takeOff(billed, payment);
                    if (!payment.ofFees()) {
                        itsDays.takeOff(expensed, payment);
                    }
                }
            }
        }
        return new SpendCurve(first, cumulative(expensed), cumulative(billed), cumulative(beforeCredits));
    }

    /** The first day by whose end more than a sum is expensed; the period's last day if there is none. */
    public LocalDate dayOfPassing(Money sum) {
        long days = expensed.stream()
                .takeWhile(spent -> spent <= sum.dollars().doubleValue())
                .count();
        return firstDay.plusDays(Math.min(days, expensed.size() - 1L));
    }

    /** The period's days, by one cloud's clock. The first and the last also take any hours that lie beyond them. */
    private record Days(LocalDate first, int count, ZoneId zone) {
        int indexOf(Instant moment) {
            long day = ChronoUnit.DAYS.between(first, LocalDate.ofInstant(moment, zone));
            return (int) Math.max(0, Math.min(count - 1L, day));
        }

        /** The part of a window that falls on a day. */
        Window on(int day, Window window) {
            return window.intersect(new Window(
                    day == 0 ? Instant.MIN : startOf(day), day == count - 1 ? Instant.MAX : startOf(day + 1)));
        }

        private Instant startOf(int day) {
            return first.plusDays(day).atStartOfDay(zone).toInstant();
        }

        /** By day, the share from 0 to 1 of the money that a row has in the period. */
        double[] sharesOf(LedgerRow row) {
            double[] shares = new double[count];
            int firstDay = indexOf(row.during().start());
            for (int day = firstDay; day <= indexOf(row.during().end()); day++) {
                shares[day] = row.accrual().in(on(day, row.period())).doubleValue();
            }
            double whole = Arrays.stream(shares).sum();
            Arrays.setAll(shares, day -> whole != 0 ? shares[day] / whole : day == firstDay ? 1 : 0);
            return shares;
        }

        void takeOff(double[] perDay, CreditPayment payment) {
            Window slice = payment.slice();
            for (int day = indexOf(slice.start()); day <= indexOf(slice.end()); day++) {
                Window part = on(day, slice);
                perDay[day] -= dollarsOf(payment.before(part.end()).minus(payment.before(part.start())));
            }
        }
    }

    private static void add(double[] perDay, double[] shares, Money amount) {
        double dollars = dollarsOf(amount);
        Arrays.setAll(perDay, day -> perDay[day] + dollars * shares[day]);
    }

    private static double dollarsOf(Money amount) {
        return amount.dollars().doubleValue();
    }

    private static List<Double> cumulative(double[] perDay) {
        Arrays.parallelPrefix(perDay, Double::sum);
        return Arrays.stream(perDay).boxed().toList();
    }
}
