package gpuplan.engine.optimize.deals;

import gpuplan.model.time.EpochSpan;
import java.util.ArrayList;
import java.util.List;

/** What one placement is billed by the clouds that have deals, by slice of time and by budget. */
public final class DealCharges {

    private final Deals deals;
    final List<Line> lines = new ArrayList<>(2);

    /** The running total is what is rounded, so that the lines add up to the placement's cost. */
    private double centsSoFar;

    /** {@code budget} is the position of a cost center's budget, or less than 1 for none. */
    record Line(int cloud, int budget, boolean upfront, int slice, long cents) {}

    public DealCharges(Deals deals) {
        this.deals = deals;
    }

    /**
     * Adds dollars that accrue evenly over a span.
     *
     * @param reservationStart the start of the reservation that they are for, which dates an upfront fee
     */
    public void add(Billing billing, int budget, long reservationStart, EpochSpan span, double dollars) {
        if (billing.upfront()) {
            long purchase = billing.purchaseFor(reservationStart);
            add(billing.cloud(), budget, true, new EpochSpan(purchase, purchase + 1), dollars);
        } else {
            add(billing.cloud(), budget, false, span, dollars);
        }
    }

    /** Adds dollars that are billed evenly over a span. */
    public void add(int cloud, int budget, boolean upfront, EpochSpan span, double dollars) {
        if (cloud == Deals.NONE || dollars == 0 || span.length() <= 0) {
            return;
        }
        CloudDeals its = deals.clouds().get(cloud);
        for (int slice = its.firstSliceFrom(span.start());
                slice < its.slices() && its.slice(slice).start() < span.end();
                slice++) {
            long before = Math.round(centsSoFar);
            centsSoFar += 100 * dollars * its.slice(slice).overlap(span.start(), span.end()) / span.length();
            add(new Line(cloud, budget, upfront, slice, Math.round(centsSoFar) - before));
        }
    }

    /** A daily shape has hundreds of stretches, most of which fall in the slice of the one before. */
    private void add(Line line) {
        Line last = lines.isEmpty() ? null : lines.get(lines.size() - 1);
        if (last != null
                && last.cloud == line.cloud
                && last.budget == line.budget
                && last.upfront == line.upfront
                && last.slice == line.slice) {
            lines.set(
                    lines.size() - 1,
                    new Line(line.cloud, line.budget, line.upfront, line.slice, last.cents + line.cents));
        } else {
            lines.add(line);
        }
    }
}
