package gpuplan.engine.billing;

import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Status;
import gpuplan.model.rules.Cloud;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Costs one reservation, and shares that among its workloads and its idle time by GPU-hours. */
final class ReservationBill {
    private final Schedule schedule;
    private final Situation situation;
    private final Prices prices;
    private final Holding holding;

    ReservationBill(Schedule schedule, Prices prices, Holding holding) {
        this.schedule = schedule;
        this.situation = schedule.situation();
        this.prices = prices;
        this.holding = holding;
    }

    /** At one price throughout. */
    ItemCost cost() {
        Duration length = Window.totalLength(Obligation.paid(situation, holding));
        if (length.isZero()) {
            return new ItemCost(holding.id(), List.of(), Total.ZERO, Total.ZERO, List.of());
        }
        Formula formula = prices.formula(holding, length);
        Total total = Total.of(formula.amount());
        Cloud cloud = holding.option().cloud();
        Occupancy occupancy = new Occupancy(schedule, holding);
        Apportionment.Source source = new Apportionment.Source(
                formula,
                prices.perNodeHour(holding).map(Price::dollars).orElse(null),
                cloud.billingZone(),
                situation.billingPeriod(cloud),
                gpuSeconds(occupancy.capacity(), length));
        boolean prepaid = holding.option().prepaid();
        List<LedgerRow> rows = new ArrayList<>();
        if (prepaid) {
            Apportionment purchase = new Apportionment();
            purchase.charge(
                    source, occupancy.account(null, Charge.PURCHASE), Obligation.purchasedAt(situation, holding));
            rows.addAll(purchase.rows(total.known(), true, false));
        }
        Apportionment shares = new Apportionment();
        occupancy
                .shares()
                .forEach(share -> shares.spread(
                        source,
                        share.account(),
                        share.window(),
                        share.gpus()::over,
                        BigDecimal.ONE,
                        holding.machine() != null));
        rows.addAll(shares.rows(total.known(), !prepaid, true));
        Duration owed = Window.totalLength(owed());
        return new ItemCost(
                holding.id(),
                List.of(new ItemCost.Line(holding.option().title(), formula)),
                total,
                owed.isZero()
                        ? Total.ZERO
                        : Total.of(prices.formula(holding, owed).amount()),
                List.copyOf(rows));
    }

    /** Under commitments. Hours that a booked one covers count as committed there, and not again here. */
    ItemCost cost(List<Usage> usages, Cover cover) {
        MeteredBill bill = new MeteredBill(situation, new Apportionment());
        BigDecimal nodeSecondsOwed = BigDecimal.ZERO;
        for (Usage usage : usages) {
            bill.add(holding.option().title(), holding.option().cloud(), usage, cover);
            for (Cover.Portion portion : cover.portionsOf(usage)) {
                if (portion.by() == null || !portion.by().isBinding()) {

                    nodeSecondsOwed = owed().stream()
                            .map(window -> usage.units().over(window, portion.share()))
                            .reduce(nodeSecondsOwed, BigDecimal::add);
                }
            }
        }
        return bill.cost(
                holding.id(),
                nodeSecondsOwed.signum() == 0
                        ? Total.ZERO
                        : Total.of(new Formula.Metered(
                                        nodeSecondsOwed,
                                        "node-hours",
                                        usages.get(0).meter().price())
                                .amount()));
    }

    private List<Window> owed() {
        return holding.status() == Status.BOOKED ? Obligation.owedIfCancelled(holding, situation.now()) : List.of();
    }

    private static BigDecimal gpuSeconds(long gpus, Duration length) {
        return Hours.seconds(length).multiply(BigDecimal.valueOf(gpus));
    }
}
