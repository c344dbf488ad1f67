package gpuplan.engine.advice;

import gpuplan.engine.offers.Offer;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Turns a cost into a score. The cheapest purchase scores 100, and twice that cost scores 50. If idle time is cheaper
 * still, it scores 100 and all purchases are scaled down, by half at most. With free idle time, purchases of $1,000 and
 * $2,000 score 50 and 25.
 *
 * @param purchase the cheapest purchase in dollars; infinite if there is none
 * @param least the least of all costs, idle time included
 */
record CostScale(double purchase, double least) {

    static CostScale of(List<Offer> offers, ToDoubleFunction<Offer> dollars) {
        return new CostScale(
                offers.stream()
                        .filter(offer -> offer.idleIn() == null)
                        .mapToDouble(dollars)
                        .min()
                        .orElse(Double.POSITIVE_INFINITY),
                offers.stream().mapToDouble(dollars).min().orElse(0));
    }

    double score(double dollars) {
        if (dollars <= least) {
            return Scoring.FULL;
        }
        return dollars <= purchase
                ? Scoring.FULL * (1 - (dollars - least) / purchase / 2)
                : score(purchase) * purchase / dollars;
    }
}
