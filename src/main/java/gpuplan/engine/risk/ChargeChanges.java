package gpuplan.engine.risk;

import gpuplan.engine.accounts.Charges;
import gpuplan.engine.accounts.Settlement;
import gpuplan.engine.risk.Accounts.Account;
import gpuplan.engine.risk.SimulationModel.HourSpan;
import gpuplan.model.rules.Provider;
import org.jspecify.annotations.Nullable;

/**
 * Changes to what the {@link Accounts} are charged, in dollars by slice of time. A saving is negative. Charges at a
 * cloud with no credit or spend commitment are not kept.
 */
final class ChargeChanges {

    private final Accounts accounts;
    private final double[] hourly;
    private final double[] fees;

    /** What credits take off the period's expense, and the shortfalls that are billed in it, in dollars. */
    record Settled(double credits, double shortfall) {}

    private ChargeChanges(Accounts accounts) {
        this.accounts = accounts;
        this.hourly = new double[accounts.slices()];
        this.fees = new double[hourly.length];
    }

    static ChargeChanges empty(Accounts accounts) {
        return new ChargeChanges(accounts);
    }

    private @Nullable Account at(Provider cloud) {
        for (int index = 0; index < accounts.each().size(); index++) {
            if (accounts.each().get(index).cloud().equals(cloud)) {
                return accounts.each().get(index);
            }
        }
        return null;
    }

    /**
     * Spreads dollars of the period's expense evenly over the part of some hours that lies in the period, and returns
     * them. Work that is delayed past the period's end still counts in it, and so is billed at its last moment.
     */
    double charge(Provider cloud, double from, double to, double dollars) {
        Account account = dollars == 0 || hourly.length == 0 ? null : at(cloud);
        if (account != null) {
            HourSpan period = account.period();
            double start = Math.min(Math.max(from, period.start()), period.end() - Trial.NEGLIGIBLE);
            double end = Math.min(to, period.end());
            for (int slice = 0; slice < account.slices().size(); slice++) {
                hourly[account.first() + slice] +=
                        dollars * account.slices().get(slice).shareOf(start, end);
            }
        }
        return dollars;
    }

    /**
     * An upfront fee, of which a share is expensed in the period. All of it counts toward a spend commitment. A credit
     * that pays it lowers the period's expense only by that share, so where one can, the rest is left out.
     */
    void chargeFee(Provider cloud, double at, double dollars, double shareInPeriod) {
        Account account = at(cloud);
        for (int slice = 0; account != null && slice < account.slices().size(); slice++) {
            fees[account.first() + slice] += dollars
                    * (account.paysFees() ? shareInPeriod : 1)
                    * account.slices().get(slice).shareOf(at, at);
        }
    }

    /** Adds a cloud's charges from the ledger, or with a {@code sign} of -1 takes them off. */
    void add(Provider cloud, Charges charges, int sign) {
        Account account = at(cloud);
        if (account != null) {
            long[] hourlyCents = account.settler().hourlyOf(charges);
            long[] feeCents = account.settler().feesOf(charges);
            for (int slice = 0; slice < account.slices().size(); slice++) {
                hourly[account.first() + slice] += sign * hourlyCents[slice] / 100.0;
                fees[account.first() + slice] += sign * feeCents[slice] / 100.0;
            }
        }
    }

    /** Adds other changes, or a share of them. A {@code share} of -1 takes them off. */
    void add(ChargeChanges other, double share) {
        for (int slice = 0; slice < hourly.length; slice++) {
            hourly[slice] += share * other.hourly[slice];
            fees[slice] += share * other.fees[slice];
        }
    }

    /** The ledger's figures, moved by as much as these changes move each account's settlement. */
    Settled settle() {

        double credits = accounts.credits();
        double shortfall = accounts.shortfall();
        for (Account account : accounts.each()) {
            int count = account.slices().size();
            Settlement settlement = account.settler()
                    .settle(
                            account.hourly().plus(hourly, account.first(), count),
                            account.fees().plus(fees, account.first(), count));
            credits += account.moreCreditIn(settlement);
            shortfall += (settlement.shortfallBilled() - account.planned().shortfallBilled()) / 100.0;
        }
        // Only a bill that takes credit back leaves less than none.
        return new Settled(Math.max(Math.min(0, accounts.credits()), credits), Math.max(0, shortfall));
    }
}
