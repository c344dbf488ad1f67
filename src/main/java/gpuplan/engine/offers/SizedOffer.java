package gpuplan.engine.offers;

import gpuplan.engine.billing.Metering;
import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.pricing.Prices;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Price;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An offer's size and timing and the objections to those, which are the same in every region, ready to be priced. */
record SizedOffer(Market market, Offer anywhere) {

    /** The work in one stretch, and then split into parts if that is worth a row of its own. */
    static List<SizedOffer> of(Market market, Demand demand, BuyingOption option, Machine machine) {
        PlanningInputs inputs = market.inputs();
        Workload workload = demand.workload();
        List<Objection> toMachine = Eligibility.toMachine(inputs, workload, option, machine);
        Speed speed =
                Speed.of(workload, machine.accelerator(), inputs.catalog()).orElse(null);
        Offer unsized = Offer.blank(demand, new Offering(option.id(), machine.name(), ""), option, machine)
                .with(copy -> copy.speed(speed).objections(toMachine));
        if (speed == null) {
            return List.of(new SizedOffer(market, unsized));
        }
        Sizer sizer = new Sizer(inputs, demand, option, machine, speed);
        List<Leg> split = sizer.split();
        return (split.isEmpty() ? Stream.of(sizer.unbroken()) : Stream.of(sizer.unbroken(), split))
                .map(legs -> unsized.with(copy -> copy.legs(legs)).against(sizer.objectionsTo(legs)))
                .map(sized -> new SizedOffer(market, sized))
                .toList();
    }

    Offer in(Offering offering) {
        Optional<Objection> unsold = market.offerings().whyNotSold(offering);
        if (unsold.isPresent()) {
            return anywhere.with(copy -> copy.offering(offering).legs(List.of()).objections(List.of(unsold.get())));
        }
        BuyingOption option = anywhere.option();
        String region = offering.region();
        List<Objection> objections = new ArrayList<>();
        Eligibility.toRegion(market.inputs().plan(), anywhere.workload(), option, region)
                .ifPresent(objections::add);
        Window paid = anywhere.paid().orElse(null);
        if (paid != null) {
            objections.addAll(market.quotaUsage().toMore(option, anywhere.machine(), region, anywhere.nodes(), paid));
        }
        Instant start = paid == null ? market.inputs().now() : paid.start();
        Price rate = market.prices().rateFrom(offering, start).orElse(null);
        List<Leg> legs = rate == null || !market.prices().changesLater()
                ? anywhere.legs()
                : anywhere.legs().stream()
                        .map(leg -> atLaterPrices(leg, offering, rate))
                        .toList();
        Formula transfer = market.transfer(anywhere.demand(), offering).orElse(null);
        if (rate == null) {
            objections.add(new Objection(
                    FindingCode.NO_PRICE,
                    option.title() + " has no price for " + offering.machine() + " in " + region + "."));
        } else {
            toTransfer(transfer, offering).ifPresent(objections::add);
            market.offerings().staleSpot().objectionTo(offering).ifPresent(objections::add);
        }
        Offer offer = anywhere.with(
                copy -> copy.offering(offering).legs(legs).rate(rate).transfer(transfer));
        return market.unusedCommitments()
                .costed(offer.against(objections), rate)
                .expecting(market.odds());
    }

    /**
     * Applies prices that take effect later. A reservation keeps the price at its start; other runs pay each hour's.
     */
    private Leg atLaterPrices(Leg leg, Offering offering, Price rate) {
        Prices prices = market.prices();
        Window paid = leg.paid();
        if (anywhere.purchaseModel().reserves()) {
            Price atStart = prices.rateFrom(offering, paid.start()).orElse(null);
            return leg.repriced(
                    rate, Flow.of(paid, BigDecimal.valueOf(leg.nodes())), List.of(new Prices.Stretch(paid, atStart)));
        }
        ZoneId zone = market.inputs().zone();
        Flow nodes = Metering.nodesOf(
                anywhere.workload().requirement().demandIn(paid, zone), anywhere.option(), anywhere.machine());
        return leg.repriced(rate, nodes, prices.ratesOver(offering, paid));
    }

    static Optional<Objection> toTransfer(@Nullable Formula transfer, Offering offering) {
        return transfer == null || transfer.price() != null
                ? Optional.empty()
                : Optional.of(new Objection(
                        FindingCode.NO_PRICE, "There is no price for moving the data to " + offering.region() + "."));
    }
}
