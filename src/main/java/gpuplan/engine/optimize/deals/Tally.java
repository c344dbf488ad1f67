package gpuplan.engine.optimize.deals;

import gpuplan.engine.optimize.deals.CloudDeals.Outcome;
import gpuplan.model.time.EpochSpan;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Counts what a solution's placements are billed, and says what the pots make of that. Amounts are dollars. */
public final class Tally {
    /** With fewer dollars than this left, a pot is not worth moving work for. */
    private static final double CRUMBS = 1;

    private final List<CloudDeals> clouds;

    /** By cloud, as in {@link CloudDeals}. */
    private final long[][][][] charges;

    private final Outcome[] outcomes;
    private final boolean[] unsettled;

    /**
     * A time in which the pots take so many more dollars.
     *
     * @param worth the largest share of a dollar that this saves
     */
    public record Opening(EpochSpan span, double dollars, double worth) {}

    public Tally(Deals deals) {
        clouds = deals.clouds();
        charges = clouds.stream().map(CloudDeals::fixedCharges).toArray(long[][][][]::new);
        outcomes = clouds.stream().map(cloud -> cloud.ofFixed).toArray(Outcome[]::new);
        unsettled = new boolean[clouds.size()];
    }

    /** Counts bills in, or out with a sign of -1. */
    public void count(DealCharges bills, int sign) {
        for (DealCharges.Line line : bills.lines) {
            long[][][] its = charges[line.cloud()];
            int kind = line.upfront() ? CloudDeals.FEES : CloudDeals.HOURLY;
            its[0][kind][line.slice()] += sign * line.cents();
            if (line.budget() > 0) {
                its[line.budget()][kind][line.slice()] += sign * line.cents();
            }
            unsettled[line.cloud()] = true;
        }
    }

    /** The same deals, with all that has been counted as a part of what is fixed. */
    public Deals asFixed() {
        return new Deals(IntStream.range(0, clouds.size())
                .mapToObj(cloud -> clouds.get(cloud).withFixed(charges[cloud]))
                .toList());
    }

    private Outcome outcomeOn(int cloud) {
        if (unsettled[cloud]) {
            outcomes[cloud] = clouds.get(cloud).settle(charges[cloud]);
            unsettled[cloud] = false;
        }
        return outcomes[cloud];
    }

    /** What the pots take of all that has been counted, at some worth. */
    public double saved(Worth worth) {
        double cents = 0;
        for (int cloud = 0; cloud < outcomes.length; cloud++) {
            CloudDeals its = clouds.get(cloud);
            long[] left = outcomeOn(cloud).left();
            for (int pot = 0; pot < left.length; pot++) {
                cents += worth.of(its.pots().get(pot)) * (its.ofFixed.left()[pot] - left[pot]);
            }
        }
        return cents / 100;
    }

    /** What credits and lesser shortfalls take off a budget. It is negative if other work takes the credit it had. */
    public double offBudget(int budget) {
        long cents = 0;
        for (int cloud = 0; cloud < outcomes.length; cloud++) {
            cents += outcomeOn(cloud).offBudget()[budget]
                    - clouds.get(cloud).ofFixed.offBudget()[budget];
        }
        return cents / 100.0;
    }

    /** The most that could be saved of so many further dollars, for work in a window. */
    public double mostSaved(Billing billing, EpochSpan window, double dollars, Worth worth) {
        List<Pot> pots = clouds.get(billing.cloud()).pots();
        long[] left = outcomeOn(billing.cloud()).left();
        EpochSpan when = billing.whenFor(window);
        double room = 0;
        double share = 0;
        for (int index = 0; index < left.length; index++) {
            Pot pot = pots.get(index);
            // A pot that is spent still counts, since a charge that it takes pushes later ones on to the next pot.
            share = pot.takes(billing.upfront(), when) ? Math.max(share, worth.of(pot)) : share;
            room += worth.of(pot) * left[index] / 100;
        }
        return Math.min(share * dollars, room);
    }

    /** Whether some of the charges for work in a window would not reach the plan's budget. */
    public boolean hasRoom(Billing billing, EpochSpan window) {
        return billing.hasDeals() && mostSaved(billing, window, 2 * CRUMBS, Worth.TO_A_BUDGET) >= CRUMBS;
    }

    /** For each pot that has room and is worth something, the part of a window in which it takes work's charges. */
    public List<Opening> openings(Billing billing, EpochSpan window, Worth worth) {
        List<Pot> pots = clouds.get(billing.cloud()).pots();
        long[] left = outcomeOn(billing.cloud()).left();
        EpochSpan when = billing.whenFor(window);
        List<Opening> openings = new ArrayList<>(0);
        for (int index = 0; index < left.length; index++) {
            Pot pot = pots.get(index);
            if (worth.of(pot) > 0 && left[index] >= 100 * CRUMBS && pot.takes(billing.upfront(), when)) {
                EpochSpan span = billing.upfront()
                        ? window
                        : new EpochSpan(
                                Math.max(window.start(), pot.span().start()),
                                Math.min(window.end(), pot.span().end()));
                // A shortfall is reached only once the credits beside it are spent.
                long cents = 0;
                for (int other = 0; other < left.length; other++) {
                    boolean first = other <= index || worth.of(pots.get(other)) > 0;
                    cents += first && pots.get(other).takes(billing.upfront(), billing.whenFor(span)) ? left[other] : 0;
                }
                openings.add(new Opening(span, cents / 100.0, worth.of(pot)));
            }
        }
        return openings;
    }
}
