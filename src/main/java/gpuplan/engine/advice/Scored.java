package gpuplan.engine.advice;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.ResolvedReservation;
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

    /** Names the offer's line in the decision matrix: its option, or the reservation whose idle time it is. */
    public String optionKey() {
        ResolvedReservation idleIn = offer.idleIn();
        return idleIn == null ? offer.bought().id() : "idle " + idleIn.id();
    }

    /** The highest total first. Idle time wins a tie, and then the cheaper. */
    static Comparator<Scored> bestFirst(Weights weights) {
        return Comparator.comparingDouble((Scored scored) -> -scored.total(weights))
                .thenComparing(scored -> scored.offer().idleIn() == null)
                .thenComparing(Scored::offer, Offer.BEST_VALUE);
    }
}
