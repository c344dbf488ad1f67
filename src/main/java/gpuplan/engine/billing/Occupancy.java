package gpuplan.engine.billing;

import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.Way;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Who has a reservation's GPUs, over the time that is paid for. */
final class Occupancy {
    private final Schedule schedule;
    private final Holding holding;
    private final long capacity;

    /** The GPUs that one account has in a window. */
    record Share(Account account, Window window, Flow gpus) {}

    Occupancy(Schedule schedule, Holding holding) {
        this.schedule = schedule;
        this.holding = holding;
        // For an unknown machine, the most that is asked of it stands in for its size.
        this.capacity = holding.machine() != null
                ? holding.gpus()
                : Math.max(
                        1,
                        schedule.demandOn(holding).stream()
                                .mapToLong(Load.Step::count)
                                .max()
                                .orElse(1));
    }

    long capacity() {
        return capacity;
    }

    /** The runs' shares, and then the idle rest. While the reservation is overfull, every run keeps the same part of its GPUs. */
    List<Share> shares() {
        List<Window> paid = Obligation.paid(schedule.situation(), holding);
        List<Load.Step> demand = schedule.demandOn(holding);
        Flow kept = Flow.of(
                demand,
                asked -> asked <= capacity
                        ? BigDecimal.ONE
                        : BigDecimal.valueOf(capacity).divide(BigDecimal.valueOf(asked), MathContext.DECIMAL128));
        List<Share> shares = new ArrayList<>();
        for (Stay stay : schedule.staysOn(holding)) {
            Account account = account(stay.workload(), Charge.USED);
            for (Window counted : stay.counted()) {
                for (Window window : counted.intersect(paid)) {
                    shares.add(new Share(
                            account,
                            window,
                            Flow.of(
                                            stay.workload()
                                                    .demandIn(
                                                            window,
                                                            stay.gpus(),
                                                            schedule.situation().zone()),
                                            BigDecimal::valueOf)
                                    .times(kept)));
                }
            }
        }
        Flow taken = Flow.of(demand, asked -> BigDecimal.valueOf(-Math.min(capacity, asked)));
        paid.forEach(window -> shares.add(new Share(
                account(null, Charge.IDLE),
                window,
                new Flow.Builder()
                        .add(window, BigDecimal.valueOf(capacity))
                        .add(taken.within(window))
                        .build())));
        return shares;
    }

    Account account(@Nullable Workload workload, Charge charge) {
        Reservation reservation = holding.reservation();
        boolean namedProvider =
                holding.option().way() == Way.OWN && !reservation.provider().isBlank();
        String cloud = namedProvider
                ? reservation.provider()
                : holding.option().cloud().id();
        String status = reservation.status().id();
        return workload == null
                ? new Account(
                        reservation.costCenter(),
                        "",
                        "",
                        reservation.id(),
                        cloud,
                        reservation.offering(),
                        status,
                        charge)
                : new Account(
                        workload.costCenter(),
                        workload.team(),
                        workload.id(),
                        reservation.id(),
                        cloud,
                        reservation.offering(),
                        status,
                        charge);
    }
}
