package gpuplan.engine.advice;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.offers.Offer;
import java.util.Comparator;
import java.util.Map;

/** An eligible offer with its score on each criterion, from 0 to 100. */
public record Scored(Offer offer, Map<Criterion, Double> scores) {
    public double score(Criterion criterion) {
        return requireNonNull(scores.get(criterion));
    }

    public double total(Weights weights) {
        double total = 0;
        for (Criterion criterion : Criterion.values()) {
            total += weights.of(criterion) * score(criterion);
        }
        return total;
    }

    /**
     * Names the offer's line in the decision matrix: its option, or the reservations whose idle time it is. An option with
     * overflow has a line of its own.
     */
    public String optionKey() {
        String own = offer.idleIn() == null
                ? offer.bought().id()
                : "idle " + offer.kind().reservation();
        return offer.rest() == null ? own : own + " and the rest";
    }

    /** The highest total first. Idle time wins a tie, and then the cheaper. */
    static Comparator<Scored> bestFirst(Weights weights) {
        return Comparator.comparingDouble((Scored scored) -> -scored.total(weights))
                .thenComparing(scored -> scored.offer().idleIn() == null)
                .thenComparing(Scored::offer, Offer.BEST_VALUE);
    }
}
