package gpuplan.engine.offers;

import gpuplan.engine.billing.Formula;
import gpuplan.engine.eligibility.Code;
import gpuplan.engine.eligibility.Fitness;
import gpuplan.engine.eligibility.Objection;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Speed;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Price;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The part of an offer that is the same in every region: its size, its timing, and the objections to those. */
record Quote(
        Schedule schedule,
        Market market,
        Demand demand,
        BuyingOption option,
        Machine machine,
        @Nullable Speed speed,
        List<Leg> legs,
        List<Objection> objections) {

    static Quote of(Schedule schedule, Market market, Demand demand, BuyingOption option, Machine machine) {
        Situation situation = schedule.situation();
        Workload workload = demand.workload();
        List<Objection> objections = Fitness.toMachine(
                situation, workload, option, machine, option.way().assurance());
        Speed speed =
                Speed.of(workload, machine.accelerator(), situation.catalog()).orElse(null);
        List<Leg> legs = List.of();
        if (speed != null) {
            Sizer sizer = new Sizer(situation, demand, option, machine);
            Duration time = sizer.time(speed);
            legs = time.isZero() ? List.of() : sizer.unbroken(speed);
            if (legs.isEmpty() && !time.isZero()) {
                objections.add(new Objection(
                        Code.ILLEGAL_DURATION,
                        workload.title() + " needs " + Hours.inDays(time) + ", which is more than one " + option.noun()
                                + " holds."));
            }
            Fitness.toRunLength(workload, option, time).ifPresent(objections::add);
            Fitness.toFinish(situation.plan(), workload, sizer.start().plus(time))
                    .ifPresent(objections::add);
            if (time.isZero()) {
                objections.add(new Objection(Code.WORK_LEFT, workload.title() + " has no time between its dates."));
            }
        }
        return new Quote(schedule, market, demand, option, machine, speed, legs, objections);
    }

    Offer in(Offering offering) {
        Workload workload = demand.workload();
        List<Objection> all = new ArrayList<>(objections);
        Optional<Objection> unsold = market.sales().whyNotSold(offering);
        unsold.ifPresent(objection -> all.add(0, objection));
        Fitness.toRegion(schedule.plan(), workload, option, offering.region()).ifPresent(all::add);
        Price rate = unsold.isPresent() ? null : market.prices().rate(offering).orElse(null);
        Formula transfer = market.transfer(demand, offering).orElse(null);
        if (unsold.isEmpty() && rate == null) {
            all.add(new Objection(
                    Code.NO_PRICE,
                    option.title() + " has no price for " + machine.name() + " in " + offering.region() + "."));
        } else if (transfer != null && transfer.price() == null) {
            all.add(new Objection(
                    Code.NO_PRICE, "There is no price for moving the data to " + offering.region() + "."));
        }
        legs.stream()
                .map(Leg::paid)
                .reduce(Window::span)
                .ifPresent(paid ->
                        all.addAll(market.ceilings().toMore(option, machine, offering.region(), nodesAtOnce(), paid)));
        return new Offer(demand, offering, option, machine, speed, legs, rate, transfer, List.copyOf(all));
    }

    private int nodesAtOnce() {
        return legs.stream()
                .filter(leg -> leg.paid().equals(legs.get(0).paid()))
                .mapToInt(Leg::nodes)
                .sum();
    }
}
