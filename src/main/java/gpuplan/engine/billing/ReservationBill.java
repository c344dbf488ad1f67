package gpuplan.engine.billing;

import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.money.Price;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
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
            return ItemCost.nothing(holding.id());
        }
        Formula formula = prices.formula(holding, length);
        Occupancy occupancy = new Occupancy(schedule, holding);
        Apportionment.Source source = Apportionment.Source.of(
                situation,
                holding.id(),
                holding.option().cloud(),
                formula,
                prices.perNodeHour(holding).map(Price::dollars).orElse(null),
                Obligation.unavoidableUntil(situation, holding));
        Apportionment shares = new Apportionment();
        BigDecimal paidFor = gpuSeconds(occupancy.capacity(), length);
        occupancy
                .shares()
                .forEach(share -> shares.spread(
                        source,
                        share.account(),
                        share.window(),
                        share.gpus()::over,
                        paidFor,
                        holding.machine() != null));

        boolean prepaid = holding.option().prepaid();
        Apportionment purchase = new Apportionment();
        if (prepaid) {
            purchase.charge(
                    source, occupancy.account(null, Charge.PURCHASE), Obligation.purchasedAt(situation, holding));
        }
        return ItemCost.of(
                        holding.id(),
                        List.of(new ItemCost.Line(holding.option().title(), formula)),
                        shares.rows(!prepaid, true))
                .after(purchase.rows(true, false));
    }

    /** Under commitments. */
    ItemCost cost(List<Usage> usages, Cover cover) {
        MeteredBill bill = new MeteredBill(situation, new Apportionment());
        Instant unavoidableUntil = Obligation.unavoidableUntil(situation, holding);
        usages.forEach(
                usage -> bill.add(holding.option().title(), holding.option().cloud(), usage, cover, unavoidableUntil));
        return bill.cost(holding.id());
    }

    private static BigDecimal gpuSeconds(long gpus, Duration length) {
        return Hours.seconds(length).multiply(BigDecimal.valueOf(gpus));
    }
}
