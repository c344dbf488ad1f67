package gpuplan.engine.risk;

import gpuplan.engine.fallback.GpuMarket;
import gpuplan.engine.risk.SimulationModel.Booking;
import gpuplan.engine.risk.SimulationModel.Fallback;
import gpuplan.engine.risk.SimulationModel.Forerunners;
import gpuplan.engine.risk.SimulationModel.HourSpan;
import gpuplan.engine.risk.SimulationModel.QuotaClaim;
import gpuplan.engine.risk.SimulationModel.Run;
import gpuplan.engine.risk.SimulationModel.Transfer;
import gpuplan.model.catalog.Location;
import gpuplan.model.rules.Terms;
import gpuplan.model.supply.Quota;
import gpuplan.model.time.CapacityProfile;
import gpuplan.model.time.EpochSpan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One way in which the period might go: which reservations are obtained, and then each workload in turn. */
final class Trial {
    /** In hours. A smaller difference is only the rounding of what people type. */
    static final double NEGLIGIBLE = 0.011;

    final SimulationModel model;
    final TrialRandom random;

    /** What this trial's luck changes in the charges that credits pay and spend commitments count. */
    final ChargeChanges bill;

    /** The planned charges of the occurrences that got no GPUs. */
    final ChargeChanges missed;

    final Completion completion;

    /** Whether work waits for forerunners that got no GPUs to finish on their next ways, in place of failing with them. */
    final boolean finishesAll;

    private final boolean paysForNextWays;
    private boolean heldWorkBack;
    private final boolean[] obtained;
    private final Fate[] fates;

    /** The GPUs left of each quota in this trial, before {@link #released} is added back. */
    private final Map<Quota, CapacityProfile> quotaLeft = new HashMap<>();

    private final List<QuotaClaim> released = new ArrayList<>();

    private final ChargeChanges.Settled settled;

    /** The ledger's expense with what luck changes in the charges, but with credits and shortfalls as planned. */
    private double cost;

    /** How far a trial goes to get all the work done. */
    enum Reach {
        /** Only the chances are wanted. */
        AS_PLANNED,
        /** Work that is left undone is paid for, but its followers fail. */
        PAYS,
        /** Followers go on too, so only the full cost has its usual meaning. */
        FINISHES_ALL
    }

    Trial(SimulationModel model, long seed, int number, Reach reach) {
        this.model = model;
        finishesAll = reach == Reach.FINISHES_ALL;
        paysForNextWays = reach != Reach.AS_PLANNED;
        completion = new Completion(model);
        random = new TrialRandom(seed, number, model.correlation());
        obtained = new boolean[model.bookings().size()];
        fates = new Fate[model.workloads().size()];
        cost = model.cost();
        bill = ChargeChanges.empty(model.accounts());
        missed = ChargeChanges.empty(model.accounts());
        for (int index = 0; index < obtained.length; index++) {
            Booking booking = model.bookings().get(index);
            obtained[index] = (booking.extended() < 0 || obtained[booking.extended()])
                    && grants(booking.request(), booking.start());
            if (!obtained[index]) {
                cost -= booking.refund();
                bill.add(booking.billed(), -1);
                release(booking.claims());
                completion.keepElapsed(booking);
            }
        }
        for (int index = 0; index < fates.length; index++) {
            completion.turnTo(index);
            fates[index] = model.workloads().get(index).playIn(this);
            cost += fates[index].extraCost();
        }
        settled = bill.settle();
    }

    /** After credits, and with shortfalls. */
    double cost() {
        return cost + changeBy(settled);
    }

    ChargeChanges.Settled settled() {
        return settled;
    }

    private double changeBy(ChargeChanges.Settled again) {
        return (again.shortfall() - model.accounts().shortfall())
                - (again.credits() - model.accounts().credits());
    }

    /** Bills dollars of the period's expense for some hours at a place, and returns them. */
    double charge(Location place, double from, double to, double dollars) {
        return bill.charge(place.provider(), from, to, dollars);
    }

    /** Bills a share of a move of data, which is -1 for a planned move that is not made. Returns the dollars. */
    double move(Transfer transfer, double at, double share) {
        return bill.charge(transfer.from(), at, at, transfer.dollars() * share);
    }

    /** Bills a fallback that is ordered at a moment and paid for over some hours. Returns the period's part of it. */
    double buy(Fallback step, double orderedAt, double from, double to, double dollars) {
        double share = model.period().shareOf(from, to);
        if (!step.prepaid()) {
            return charge(step.location(), from, to, dollars * share);
        }
        bill.chargeFee(step.location().provider(), boughtAt(step.terms(), orderedAt, from), dollars, share);
        return dollars * share;
    }

    /** When a prepaid reservation is bought: once it is ordered, and on sale. */
    static double boughtAt(Terms terms, double orderedAt, double start) {
        Duration lead = terms.longestLead();
        return lead == null ? orderedAt : Math.max(orderedAt, start - ModelUnits.hours(lead));
    }

    /** A trial that held work back is played again to finish it all, so it need price nothing more. */
    boolean paysForNextWays() {
        return paysForNextWays && !heldWorkBack;
    }

    /** Whether some work could not start for want of its forerunners. */
    boolean heldWorkBack() {
        return heldWorkBack;
    }

    /** The cost of getting all the placed work done, after credits, and what those credits come to. */
    record Full(double cost, double credits) {}

    Full full() {
        ChargeChanges.Settled again = settledWith(completion.bill);
        return new Full(cost + completion.dollars() + changeBy(again), again.credits());
    }

    private ChargeChanges.Settled settledWith(ChargeChanges more) {
        ChargeChanges both = ChargeChanges.empty(model.accounts());
        both.add(bill, 1);
        both.add(more, 1);
        return both.settle();
    }

    /** The cost with the occurrences that got no GPUs at their planned price, so that they do not look like a saving. */
    double costWithMissedOccurrences() {
        double whole = cost;
        for (Fate fate : fates) {
            whole += fate.savedOnMissedOccurrences();
        }
        return whole == cost ? cost() : whole + changeBy(settledWith(missed));
    }

    Fate fateOf(int workload) {
        return fates[workload];
    }

    boolean canStart(Forerunners after) {
        boolean possible = !after.someUnplaced();
        for (int before : after.positions()) {
            possible &= fates[before].letsFollowersStart();
        }
        heldWorkBack |= !possible && !finishesAll;
        return possible || finishesAll;
    }

    /** When the last of the forerunners ended, or now. */
    double readyAt(Forerunners after) {
        double ready = 0;
        for (int before : after.positions()) {
            ready = Math.max(ready, fates[before].end());
        }
        return ready;
    }

    /** The time in which every reservation of a stage is usable, until the work must give way to other work. */
    List<HourSpan> usable(List<Run> stage) {
        List<HourSpan> spans =
                List.of(new HourSpan(Double.NEGATIVE_INFINITY, stage.get(0).givesWayAt()));
        for (Run part : stage) {
            spans = part.request() == null ? HourSpan.common(spans, granted(part.bookings())) : spans;
        }
        return spans;
    }

    /** The usable time of a reservation and of its extensions, as far as they were granted. */
    private List<HourSpan> granted(List<Integer> pieces) {
        List<HourSpan> spans = new ArrayList<>(pieces.size());
        for (int index = 0; index < pieces.size() && obtained[pieces.get(index)]; index++) {
            Booking booking = model.bookings().get(pieces.get(index));
            boolean extended = index + 1 < pieces.size() && obtained[pieces.get(index + 1)];
            spans.addAll(extended ? booking.usable() : booking.usableIfLast());
        }
        return spans;
    }

    boolean isObtained(int booking) {
        return obtained[booking];
    }

    boolean grants(TrialRandom.Request request, double start) {
        return random.grants(request, GpuMarket.weekOf(model.nowEpochSecond() + seconds(start)));
    }

    /** Whether a fallback fits in its quotas, beside what the plan still has and what other fallbacks have taken. */
    boolean hasQuota(Fallback step, double start, double end) {
        addBackReleased();
        for (Quota quota : step.quotas()) {
            if (leftOf(quota).leastIn(seconds(start), seconds(end)) < step.gpus()) {
                return false;
            }
        }
        return true;
    }

    void takeQuota(Fallback step, double start, double end) {
        step.quotas().forEach(quota -> leftOf(quota).add(seconds(start), seconds(end), -step.gpus()));
    }

    /** Takes some claims in place of others, if they fit in their quotas. Returns whether they do. */
    boolean exchangeQuota(List<QuotaClaim> held, List<QuotaClaim> wanted) {
        addBackReleased();
        add(held, 1);
        add(wanted, -1);
        boolean fit = wanted.stream()
                .allMatch(claim -> leftOf(claim.quota()).leastIn(seconds(claim.start()), seconds(claim.end())) >= 0);
        if (!fit) {
            add(wanted, 1);
            add(held, -1);
        }
        return fit;
    }

    private void addBackReleased() {
        add(released, 1);
        released.clear();
    }

    private void add(List<QuotaClaim> claims, int sign) {
        claims.forEach(
                claim -> leftOf(claim.quota()).add(seconds(claim.start()), seconds(claim.end()), sign * claim.gpus()));
    }

    /** Gives back the quota of a refused reservation, or of a workload that has left the plan. */
    void release(List<QuotaClaim> claims) {
        released.addAll(claims);
    }

    private CapacityProfile leftOf(Quota quota) {
        return quotaLeft.computeIfAbsent(quota, any -> {
            CapacityProfile planned = model.quotaLeft().get(quota);
            return planned == null ? new CapacityProfile(quota.gpus()) : planned.copy();
        });
    }

    static long seconds(double hours) {
        return Math.round(hours * EpochSpan.HOUR);
    }
}
