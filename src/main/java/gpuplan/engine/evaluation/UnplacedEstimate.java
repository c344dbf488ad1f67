package gpuplan.engine.evaluation;

import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.IdleTime;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.progress.Interruption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the work that has no GPUs would add to the plan. It takes the idle time that the plan already pays for, each
 * hour once, and buys the rest at its cheapest offer.
 */
final class UnplacedEstimate {
    private final Market market;
    private final Map<String, Demand> demands = new LinkedHashMap<>();
    private final Map<String, Offer> purchases = new HashMap<>();
    private final Map<String, Offer> offers = new HashMap<>();

    UnplacedEstimate(Market market) {
        this.market = market;
        for (ResolvedWorkload workload : market.schedule().workloads()) {
            Interruption.check();
            if (workload.hasWorkLeft()) {
                Demand demand = Demand.leftBy(market.schedule(), workload);
                demands.put(workload.id(), demand);
                cheapestPurchase(demand).ifPresent(offer -> purchases.put(workload.id(), offer));
            }
        }
        offers.putAll(purchases);
        if (!demands.isEmpty()) {
            useIdleTime(new IdleTime(market, demands.size()));
        }
    }

    /** By workload, the cheapest purchase for all of its work that is left, if there is one. */
    Map<String, Offer> purchases() {
        return Map.copyOf(purchases);
    }

    /** By workload, the offer whose cost is the estimate: idle time, or the purchase for what idle time leaves. */
    Map<String, Offer> offers() {
        return Map.copyOf(offers);
    }

    Total total() {
        return Total.sum(demands.keySet(), id -> {
            Offer offer = offers.get(id);
            return offer == null ? Total.UNKNOWN : Total.of(offer.cost());
        });
    }

    private Optional<Offer> cheapestPurchase(Demand demand) {
        return market.bestOffers(demand).stream().findFirst();
    }

    /** Work that cannot be bought chooses first, and then the dearest. Work that can be split gets what is left. */
    private void useIdleTime(IdleTime idle) {
        List<Demand> dearestFirst = demands.values().stream()
                .sorted(Comparator.comparing(this::purchaseCost, Comparator.nullsFirst(Comparator.reverseOrder())))
                .toList();
        List<Demand> divisible = new ArrayList<>();
        for (Demand demand : dearestFirst) {
            Interruption.check();
            Offer whole = idle.forAllOf(demand).filter(this::beatsBuying).orElse(null);
            if (whole != null) {
                idle.take(whole);
                offers.put(demand.workload().id(), whole);
            } else if (demand.workload().checkpoints()) {
                divisible.add(demand);
            }
        }
        divisible.forEach(demand -> useParts(idle, demand));
    }

    private void useParts(IdleTime idle, Demand demand) {
        Interruption.check();
        IdleTime.Parts parts = idle.forPartsOf(demand);
        if (parts.offers().isEmpty()) {
            return;
        }
        Duration rest = demand.work().minus(parts.work());
        // Without a purchase for all of it, nothing shows that the parts and the rest can all run before the deadline.
        Optional<Offer> offer = rest.isZero()
                ? Optional.of(parts.offers().get(0))
                : purchaseCost(demand) == null
                        ? Optional.empty()
                        : cheapestPurchase(new Demand(demand.workload(), rest, demand.notBefore()));
        offer.filter(this::beatsBuying).ifPresent(cheaper -> {
            parts.offers().forEach(idle::take);
            offers.put(demand.workload().id(), cheaper);
        });
    }

    private @Nullable Money purchaseCost(Demand demand) {
        Offer purchase = purchases.get(demand.workload().id());
        return purchase == null ? null : purchase.cost();
    }

    private boolean beatsBuying(Offer offer) {
        Money bought = purchaseCost(offer.demand());
        Money cost = offer.cost();
        return cost != null && (bought == null || bought.exceeds(cost));
    }
}
