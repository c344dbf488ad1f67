package gpuplan.engine.billing;

import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Status;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.Cloud;
import gpuplan.model.rules.Way;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Costs one reservation, and shares that among its workloads and its idle time by GPU-hours. */
final class ReservationBill {
    private static final int DECIMALS_OF_A_WORKED_OUT_RATE = 6;

    private final Schedule schedule;
    private final Prices prices;
    private final Holding holding;
    private final long capacity;
    private final RunningSum gpusInUse;
    /** While the reservation is overfull, every run gives up this same share of its GPUs. */
    private final RunningSum shareGivenUp;

    ReservationBill(Schedule schedule, Prices prices, Holding holding) {
        this.schedule = schedule;
        this.prices = prices;
        this.holding = holding;
        List<Load.Step> demand = schedule.demandOn(holding);
        // For an unknown machine, the most that is asked of it stands in for its size.
        this.capacity = holding.machine() != null
                ? holding.gpus()
                : Math.max(1, demand.stream().mapToLong(Load.Step::count).max().orElse(1));
        this.gpusInUse = new RunningSum(demand, asked -> BigDecimal.valueOf(Math.min(capacity, asked)));
        this.shareGivenUp = new RunningSum(
                demand,
                asked -> asked <= capacity
                        ? BigDecimal.ZERO
                        : BigDecimal.valueOf(asked - capacity)
                                .divide(BigDecimal.valueOf(asked), MathContext.DECIMAL128));
    }

    ItemCost cost() {
        Situation situation = schedule.situation();
        List<Window> paid = Obligation.paid(situation, holding);
        Duration length = Window.totalLength(paid);
        if (length.isZero()) {
            return new ItemCost(holding.id(), List.of(), Total.ZERO, Total.ZERO, List.of());
        }
        Formula formula = prices.formula(holding, length);
        Total total = Total.of(formula.amount());
        Cloud cloud = holding.option().cloud();
        Apportionment.Source source = new Apportionment.Source(
                formula,
                rate(formula),
                cloud.billingZone(),
                situation.billingPeriod(cloud),
                gpuSeconds(capacity, length));
        boolean prepaid = holding.option().prepaid();
        List<LedgerRow> rows = new ArrayList<>();
        if (prepaid) {
            Apportionment purchase = new Apportionment();
            purchase.charge(source, account(null, Charge.PURCHASE), Obligation.purchasedAt(situation, holding));
            rows.addAll(purchase.rows(total.known(), true, false));
        }
        rows.addAll(byUse(source, paid).rows(total.known(), !prepaid, true));
        return new ItemCost(
                holding.id(),
                List.of(new ItemCost.Line(holding.option().title(), formula)),
                total,
                committed(),
                List.copyOf(rows));
    }

    private Apportionment byUse(Apportionment.Source source, List<Window> paid) {
        Apportionment shares = new Apportionment();
        boolean gpusKnown = holding.machine() != null;
        for (Stay stay : schedule.staysOn(holding)) {
            Account account = account(stay.workload(), Charge.USED);
            for (Window counted : stay.counted()) {
                for (Window window : counted.intersect(paid)) {
                    shares.spread(source, account, window, part -> used(stay.gpus(), part), BigDecimal.ONE, gpusKnown);
                }
            }
        }
        paid.forEach(window ->
                shares.spread(source, account(null, Charge.IDLE), window, this::idle, BigDecimal.ONE, gpusKnown));
        return shares;
    }

    private BigDecimal used(int gpus, Window window) {
        return Hours.seconds(window.length())
                .subtract(shareGivenUp.over(window))
                .multiply(BigDecimal.valueOf(gpus));
    }

    private BigDecimal idle(Window window) {
        return gpuSeconds(capacity, window.length()).subtract(gpusInUse.over(window));
    }

    private static BigDecimal gpuSeconds(long gpus, Duration length) {
        return Hours.seconds(length).multiply(BigDecimal.valueOf(gpus));
    }

    private Total committed() {
        if (holding.status() != Status.BOOKED) {
            return Total.ZERO;
        }
        Duration owed = Window.totalLength(
                Obligation.owedIfCancelled(holding, schedule.situation().now()));
        return owed.isZero()
                ? Total.ZERO
                : Total.of(prices.formula(holding, owed).amount());
    }

    private @Nullable BigDecimal rate(Formula formula) {
        if (formula instanceof Formula.Fee fee) {
            BigDecimal nodeSeconds = gpuSeconds(holding.reservation().nodes(), fee.whole());
            return fee.price()
                    .dollars()
                    .multiply(Hours.SECONDS_PER_HOUR)
                    .divide(nodeSeconds, DECIMALS_OF_A_WORKED_OUT_RATE, RoundingMode.HALF_UP);
        }
        Price price = formula.price();
        return price == null ? null : price.dollars();
    }

    private Account account(@Nullable Workload workload, Charge charge) {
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
