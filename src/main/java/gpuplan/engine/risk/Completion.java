package gpuplan.engine.risk;

import gpuplan.engine.risk.Rescue.Way;
import gpuplan.engine.risk.SimulationModel.Booking;
import gpuplan.engine.risk.SimulationModel.Fallback;
import gpuplan.engine.risk.SimulationModel.HourSpan;
import gpuplan.engine.risk.SimulationModel.Transfer;
import gpuplan.model.catalog.Location;
import gpuplan.model.rules.Terms;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one trial must pay, beyond its own cost, to get all the work done: the next ways, and the hours that its luck
 * pushed past the period's end. Times are hours from now, and money is dollars before credits.
 */
final class Completion {

    /** A way that the workload at some position needed. */
    record Use(int workload, Way way) {}

    final ChargeChanges bill;
    final List<Use> uses = new ArrayList<>();

    private final SimulationModel model;
    private double dollars;
    private int workload;

    Completion(SimulationModel model) {
        this.model = model;
        this.bill = ChargeChanges.empty(model.accounts());
    }

    double dollars() {
        return dollars;
    }

    /** Whatever is finished from now on belongs to the workload at this position. */
    void turnTo(int position) {
        workload = position;
    }

    void add(Location place, double from, double to, double amount) {
        dollars += bill.charge(place.provider(), from, to, amount);
    }

    /** Work on a refused draft's past hours counts as done, so those hours are no saving. */
    void keepElapsed(Booking refused) {
        dollars += refused.refund() * refused.elapsed();
        bill.add(refused.billed(), refused.elapsed());
    }

    void move(Transfer transfer, double at, double share) {
        dollars += bill.charge(transfer.from(), at, at, transfer.dollars() * share);
    }

    /** Adds a share of a fallback's price; a negative share takes it off. */
    void add(Fallback step, double orderedAt, double from, double to, double price, double share) {
        add(step.location(), step.prepaid() ? step.terms() : null, orderedAt, from, to, price * share);
    }

    private void add(
            Location place, @Nullable Terms prepaidOn, double orderedAt, double from, double to, double amount) {
        if (prepaidOn == null) {
            add(place, from, to, amount);
        } else {
            double boughtAt = Math.min(
                    Trial.boughtAt(prepaidOn, orderedAt, from), model.period().end() - Trial.NEGLIGIBLE);
            bill.chargeFee(place.provider(), boughtAt, amount, 1);
            dollars += amount;
        }
    }

    /**
     * Pays a way for some work, and returns when that ends.
     *
     * @param share how much of the work belongs to the period
     * @param withData where the workload's data is already; the way's place is added
     */
    double finish(
            Way way, double gpuHours, double orderedAt, double ready, double share, Collection<Location> withData) {
        double start = Math.max(Math.max(ready, way.notBefore()), orderedAt + way.lead());
        double end = start + gpuHours * way.hoursEach();
        pay(way, gpuHours, orderedAt, new HourSpan(start, end), share, withData);
        return end;
    }

    /** Pays a way for work of the period that is scattered between two moments. */
    void finishBetween(Way way, double gpuHours, double from, double to, Collection<Location> withData) {
        pay(way, gpuHours, 0, new HourSpan(from, to), 1, withData);
    }

    private void pay(
            Way way, double gpuHours, double orderedAt, HourSpan time, double share, Collection<Location> withData) {
        add(
                way.location(),
                way.prepaidOn(),
                orderedAt,
                time.start(),
                time.end(),
                share * way.price().applyAsDouble(gpuHours));
        if (!withData.contains(way.location())) {
            withData.add(way.location());
            move(way.transfer(), time.start(), share);
        }
        if (share > 0) {
            uses.add(new Use(workload, way));
        }
    }
}
