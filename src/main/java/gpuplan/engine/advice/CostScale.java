package gpuplan.engine.advice;

import gpuplan.engine.offers.Offer;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Turns a cost into a score. The cheapest purchase scores 100, and twice that cost scores 50. If idle time is cheaper
 * still, it scores 100 and all purchases are scaled down, by half at most. With free idle time, purchases of $1,000 and $2,000 score 50 and 25.
 *
 * <p>An offer that expiring credit or a shortfall makes cheaper than that counts as idle time does.
 *
 * @param purchase the lowest price of a purchase in dollars; infinite if there is none
 * @param least the least that any offer adds, idle time included
 */
record CostScale(double purchase, double least) {

    /** {@code price} gives an offer's dollars before any relief. */
    static CostScale of(List<Offer> offers, ToDoubleFunction<Offer> price) {
        return new CostScale(
                offers.stream()
                        .filter(offer -> offer.idleIn() == null)
                        .mapToDouble(price)
                        .min()
                        .orElse(Double.POSITIVE_INFINITY),
                offers.stream().mapToDouble(offer -> added(offer, price)).min().orElse(0));
    }

    static double added(Offer offer, ToDoubleFunction<Offer> price) {
        return Math.max(
                0,
                price.applyAsDouble(offer) - offer.relief().expected().dollars().doubleValue());
    }

    double score(double dollars) {
        if (purchase == 0) {
            return dollars > 0 ? 0 : Scoring.FULL;
        }
        return dollars <= purchase
                ? Scoring.FULL * (1 - (dollars - least) / purchase / 2)
                : score(purchase) * purchase / dollars;
    }
}
