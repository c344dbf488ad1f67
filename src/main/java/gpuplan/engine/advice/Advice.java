package gpuplan.engine.advice;

import gpuplan.engine.compare.Comparison;
import gpuplan.engine.offers.Offer;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The decision matrix for one workload.
 *
 * @param scored every offer that passes the hard limits
 * @param ranking the best offer of each option, the recommendation first
 * @param ruledOut for each option with no such offer, the one that came nearest
 */
public record Advice(
        Comparison comparison, Weights weights, List<Scored> scored, List<Scored> ranking, List<Offer> ruledOut) {

    public static Advice of(Comparison comparison, Weights weights) {
        List<Scored> scored = Scoring.of(
                comparison.inputs(),
                comparison.rows().stream().filter(Offer::isEligible).toList());
        Set<String> options = new HashSet<>();
        List<Scored> ranking = scored.stream()
                .sorted(Scored.bestFirst(weights))
                .filter(offer -> options.add(offer.optionKey()))
                .toList();

        return new Advice(comparison, weights, scored, ranking, comparison.nearestMisses());
    }

    public Optional<Scored> best() {
        return ranking.stream().findFirst();
    }

    public Optional<Recommendation> recommendation() {
        Wording wording = new Wording(this);
        return best().map(best -> new Recommendation(
                wording.headline(best.offer()),
                wording.why(best),
                Wording.arithmetic(best.offer()),
                Cautions.about(comparison, best.offer())));
    }
}
