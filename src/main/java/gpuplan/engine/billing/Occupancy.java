package gpuplan.engine.billing;

import gpuplan.engine.pricing.CancellationRules;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.basics.Item;
import gpuplan.model.supply.Reservation;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;

/** Who has a reservation's GPUs, over the time that is paid for. */
final class Occupancy {
    private final Schedule schedule;
    private final ResolvedReservation resolved;
    private final long capacity;

    /** The GPUs that one payer has in a window. */
    record Share(LedgerKey key, Window window, Flow gpus) {}

    Occupancy(Schedule schedule, ResolvedReservation reservation) {
        this.schedule = schedule;
        this.resolved = reservation;
        // For an unknown machine, the most that is asked of it stands in for its size.
        this.capacity = reservation.machine() != null
                ? reservation.gpus()
                : schedule.demandOn(reservation).stream()
                        .mapToLong(Load.Step::count)
                        .reduce(1, Math::max);
    }

    long capacity() {
        return capacity;
    }

    /** The runs' shares, and then the idle rest. If runs ask for 32 GPUs of 16, each run gets half of what it asks. */
    List<Share> shares() {
        List<Window> paid = CancellationRules.paid(schedule.inputs(), resolved);
        List<Load.Step> demand = schedule.demandOn(resolved);
        boolean overfull = demand.stream().anyMatch(step -> step.count() > capacity);
        Flow kept = Flow.of(
                overfull ? demand : List.of(),
                asked -> asked <= capacity
                        ? BigDecimal.ONE
                        : BigDecimal.valueOf(capacity).divide(BigDecimal.valueOf(asked), MathContext.DECIMAL128));
        List<Share> shares = new ArrayList<>();
        for (ResolvedRun run : schedule.runsOn(resolved)) {
            LedgerKey key = key(run.workload(), Charge.USED);
            Flow asked = Flow.of(run.demand(), BigDecimal::valueOf);
            // One share spans a whole series, so that its cost is spread once and not for each occurrence.
            for (Window counted : run.repeats() ? List.of(run.window()) : run.counted()) {
                for (Window window : counted.intersect(paid)) {
                    shares.add(new Share(
                            key, window, overfull ? asked.within(window).times(kept) : asked.within(window)));
                }
            }
        }
        Flow taken = Flow.of(demand, asked -> BigDecimal.valueOf(-Math.min(capacity, asked)));
        for (Window window : paid) {
            Flow idle = Flow.of(window, BigDecimal.valueOf(capacity)).plus(taken.within(window));
            shares.add(new Share(key(resolved.stated(), Charge.IDLE), window, idle));
        }
        return shares;
    }

    /** The payer is a workload, or the reservation itself. */
    LedgerKey key(Item payer, Charge charge) {
        Reservation reservation = resolved.stated();
        boolean namedProvider =
                !resolved.purchaseModel().isBought() && !reservation.provider().isBlank();
        String cloud = namedProvider
                ? reservation.provider()
                : resolved.option().provider().id();
        return LedgerKey.of(
                payer,
                reservation,
                cloud,
                reservation.offering(),
                resolved.status().id(),
                charge);
    }
}
