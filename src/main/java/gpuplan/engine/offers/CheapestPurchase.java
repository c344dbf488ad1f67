package gpuplan.engine.offers;

import gpuplan.engine.billing.Meter;
import gpuplan.engine.eligibility.OfferingsByMachine.MachineOnSale;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.money.Price;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Finds the cheapest purchase for a need without sizing most of what is on sale, because every edit asks this for all
 * unplaced work. No purchase costs less than its bare GPU-hours at its machine's lowest rate, so the machines are tried in
 * that order until one's bare cost passes the best offer so far.
 */
record CheapestPurchase(Market market, Need need) {

    /** The bare cost is in doubles, and offers are rounded to seconds and cents. */
    private static final double MARGIN = 0.999;

    /** {@code position} keeps the order of the market between offers that tie. */
    private record Candidate(int position, MachineOnSale onSale, double bareDollars) {}

    Optional<Offer> among(List<MachineOnSale> machines) {
        double gpuHours = need.gpuHours().doubleValue();
        List<Candidate> candidates = IntStream.range(0, machines.size())
                .mapToObj(position ->
                        new Candidate(position, machines.get(position), bareDollars(machines.get(position), gpuHours)))
                .sorted(Comparator.comparingDouble(Candidate::bareDollars))
                .toList();
        SortedMap<Integer, List<Offer>> sized = new TreeMap<>();
        double least = Double.POSITIVE_INFINITY;
        for (Candidate candidate : candidates) {
            if (candidate.bareDollars() * MARGIN - 1 > least) {
                break;
            }
            List<Offer> offers = market.bestOffersAt(candidate.onSale(), need).toList();
            sized.put(candidate.position(), offers);
            for (Offer offer : offers) {
                least = offer.cost() == null
                        ? least
                        : Math.min(least, offer.cost().dollars().doubleValue());
            }
        }
        return sized.values().stream().flatMap(List::stream).min(Offer.CHEAPEST);
    }

    /** 0 where something other than the listed rate may pay for some hours: a commitment, a later price, or overflow. */
    private double bareDollars(MachineOnSale onSale, double gpuHours) {
        Offering cheapest = onSale.offerings().get(0);
        Machine machine = onSale.machine();
        boolean varies = !need.workload().requirement().isFlat()
                || (need instanceof ServiceNeed service && service.unmet().size() > 1);
        if ((varies
                        && (need instanceof JobNeed
                                || onSale.option().purchaseModel().reserves()))
                || market.prices().changesLater()
                || market.unusedCommitments().mayCoverSomewhere(Meter.of(cheapest, machine, null))) {
            return 0;
        }
        Optional<Speed> speed =
                Speed.of(need.workload(), machine.accelerator(), market.inputs().catalog());
        Optional<Price> rate = market.prices().rate(cheapest);
        return speed.isEmpty() || rate.isEmpty()
                ? 0
                : gpuHours
                        / speed.get().factor().doubleValue()
                        / machine.gpus()
                        * rate.get().dollars().doubleValue();
    }
}
