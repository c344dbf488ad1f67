package gpuplan.engine.offers;

import gpuplan.engine.billing.Formula;
import gpuplan.engine.billing.Metering;
import gpuplan.engine.billing.Prices;
import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Price;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of an offer that is the same in every region: its size, its timing, and the objections to those. */
record SizedOffer(
        Market market,
        Demand demand,
        BuyingOption option,
        Machine machine,
        @Nullable Speed speed,
        List<Leg> legs,
        List<Objection> objections) {

    /** The work in one stretch, and then split into parts if that is worth a row of its own. */
    static List<SizedOffer> of(Market market, Demand demand, BuyingOption option, Machine machine) {
        PlanningInputs inputs = market.inputs();
        List<Objection> toMachine = Eligibility.toMachine(
                inputs,
                demand.workload(),
                option,
                machine,
                option.purchaseModel().assurance());
        Speed speed = Speed.of(demand.workload(), machine.accelerator(), inputs.catalog())
                .orElse(null);
        if (speed == null) {
            return List.of(new SizedOffer(market, demand, option, machine, null, List.of(), toMachine));
        }
        Sizer sizer = new Sizer(inputs, demand, option, machine, speed);
        List<Leg> split = sizer.split();
        return (split.isEmpty() ? Stream.of(sizer.unbroken()) : Stream.of(sizer.unbroken(), split))
                .map(legs -> {
                    List<Objection> objections = new ArrayList<>(toMachine);
                    objections.addAll(toTiming(inputs.plan(), demand, option, legs, sizer.running()));
                    return new SizedOffer(market, demand, option, machine, speed, legs, objections);
                })
                .toList();
    }

    private static List<Objection> toTiming(
            Plan plan, Demand demand, BuyingOption option, List<Leg> legs, Window unbroken) {
        Workload workload = demand.workload();
        if (unbroken.isEmpty()) {
            String reason =
                    workload.runs().isEmpty() ? " has no time left between its dates." : " has already finished.";
            return List.of(new Objection(FindingCode.MISSES_DEADLINE, workload.title() + reason));
        }
        List<Objection> objections = new ArrayList<>();
        if (legs.isEmpty()) {
            objections.add(new Objection(
                    FindingCode.ILLEGAL_DURATION,
                    workload.title() + " needs " + Hours.inDays(unbroken.length()) + ", which is more than one "
                            + option.noun() + " holds."));
        }
        if (demand.spansItsDates() && unbroken.length().compareTo(demand.work()) < 0) {
            objections.add(new Objection(
                    FindingCode.WORK_LEFT,
                    workload.title() + " would have no GPUs for "
                            + Hours.inDays(demand.work().minus(unbroken.length())) + " of its dates."));
        }
        legs.stream()
                .findFirst()
                .flatMap(first -> Eligibility.toRunLength(
                        workload, option, first.running().length()))
                .ifPresent(objections::add);
        Instant finish = Leg.span(legs, Leg::running).orElse(unbroken).end();
        Eligibility.toFinish(plan, workload, finish).ifPresent(objections::add);
        return objections;
    }

    Offer in(Offering offering) {
        Offer blank = Offer.blank(demand, offering, option, machine);
        Optional<Objection> unsold = market.offerings().whyNotSold(offering);
        if (unsold.isPresent()) {
            return blank.with(copy -> copy.speed(speed).objections(List.of(unsold.get())));
        }
        List<Objection> all = new ArrayList<>(objections);
        Eligibility.toRegion(market.inputs().plan(), demand.workload(), option, offering.region())
                .ifPresent(all::add);
        Leg.span(legs, Leg::paid)
                .ifPresent(paid -> all.addAll(
                        market.quotaUsage().toMore(option, machine, offering.region(), Leg.nodesAtOnce(legs), paid)));
        Instant start =
                legs.isEmpty() ? market.inputs().now() : legs.get(0).paid().start();
        Price rate = market.prices().rateFrom(offering, start).orElse(null);
        List<Leg> priced = rate == null || !market.prices().changesLater()
                ? legs
                : legs.stream().map(leg -> atLaterPrices(leg, offering, rate)).toList();
        Formula transfer = market.transfer(demand, offering).orElse(null);
        if (rate == null) {
            all.add(new Objection(
                    FindingCode.NO_PRICE,
                    option.title() + " has no price for " + machine.name() + " in " + offering.region() + "."));
        } else {
            toTransfer(transfer, offering).ifPresent(all::add);
            market.offerings().staleSpot().objectionTo(offering).ifPresent(all::add);
        }
        Offer offer = blank.with(copy ->
                copy.speed(speed).legs(priced).rate(rate).transfer(transfer).objections(List.copyOf(all)));
        return market.unusedCommitments().costed(offer, rate).expecting(market.odds());
    }

    /**
     * Applies prices that take effect later. A reservation keeps the price at its start; other runs pay each hour's.
     */
    private Leg atLaterPrices(Leg leg, Offering offering, Price rate) {
        Prices prices = market.prices();
        Window paid = leg.paid();
        if (option.purchaseModel().reserves()) {
            Price atStart = prices.rateFrom(offering, paid.start()).orElse(null);
            return leg.repriced(
                    rate, Flow.of(paid, BigDecimal.valueOf(leg.nodes())), List.of(new Prices.Stretch(paid, atStart)));
        }
        ZoneId zone = market.inputs().zone();
        Flow nodes = Metering.nodesOf(demand.workload(), leg.gpus(), option, machine, paid, zone);
        return leg.repriced(rate, nodes, prices.ratesOver(offering, paid));
    }

    static Optional<Objection> toTransfer(@Nullable Formula transfer, Offering offering) {
        return transfer == null || transfer.price() != null
                ? Optional.empty()
                : Optional.of(new Objection(
                        FindingCode.NO_PRICE, "There is no price for moving the data to " + offering.region() + "."));
    }
}
