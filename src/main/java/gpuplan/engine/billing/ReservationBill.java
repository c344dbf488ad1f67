package gpuplan.engine.billing;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Schedule;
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
    private final PlanningInputs inputs;
    private final Prices prices;
    private final ResolvedReservation reservation;

    ReservationBill(Schedule schedule, Prices prices, ResolvedReservation reservation) {
        this.schedule = schedule;
        this.inputs = schedule.inputs();
        this.prices = prices;
        this.reservation = reservation;
    }

    ItemCost cost(Metering metering, CommitmentAllocation allocation) {
        return metering.of(reservation)
                .map(usages -> underCommitments(usages, allocation))
                .orElseGet(this::atOnePrice);
    }

    private ItemCost atOnePrice() {
        Duration length = Window.totalLength(CancellationRules.paid(inputs, reservation));
        if (length.isZero()) {
            return ItemCost.nothing(reservation.id());
        }
        Formula formula = prices.formula(reservation, length);
        Occupancy occupancy = new Occupancy(schedule, reservation);
        Apportionment.Source source = Apportionment.Source.of(
                inputs,
                reservation.id(),
                reservation.option().provider(),
                formula,
                prices.perNodeHour(reservation).map(Price::dollars).orElse(null),
                CancellationRules.unavoidableUntil(inputs, reservation));
        Apportionment shares = new Apportionment();
        BigDecimal paidFor = Hours.seconds(length).multiply(BigDecimal.valueOf(occupancy.capacity()));
        occupancy
                .shares()
                .forEach(share -> shares.spread(
                        source,
                        share.key(),
                        share.window(),
                        share.gpus()::over,
                        paidFor,
                        reservation.machine() != null));

        boolean prepaid = reservation.option().prepaid();
        Apportionment purchase = new Apportionment();
        if (prepaid) {
            purchase.charge(
                    source, occupancy.key(null, Charge.PURCHASE), CancellationRules.purchasedAt(inputs, reservation));
        }
        return ItemCost.of(
                        reservation.id(),
                        List.of(new ItemCost.Line(reservation.option().title(), formula)),
                        shares.rows(!prepaid, true))
                .after(purchase.rows(true, false));
    }

    private ItemCost underCommitments(List<Usage> usages, CommitmentAllocation allocation) {
        MeteredBill bill = new MeteredBill(inputs, new Apportionment());
        Instant unavoidableUntil = CancellationRules.unavoidableUntil(inputs, reservation);
        usages.forEach(usage -> bill.add(
                reservation.option().title(), reservation.option().provider(), usage, allocation, unavoidableUntil));
        return bill.cost(reservation.id());
    }
}
