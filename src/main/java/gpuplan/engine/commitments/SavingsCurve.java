package gpuplan.engine.commitments;

import gpuplan.engine.billing.CommitmentAllocation;
import gpuplan.engine.billing.Precedence;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;

/**
 * How much of some use a commitment takes, at each of its sizes. In any hour each further dollar or node avoids a known amount, until that hour's use
 * runs out, so this is a broken line.
 */
final class SavingsCurve {
    private static final MathContext PRECISE = MathContext.DECIMAL128;

    private final NavigableMap<BigDecimal, Corner> corners = new TreeMap<>();

    /** In dollar-seconds an hour at ordinary rates, and in seconds of the commitment's own size. */
    record Take(BigDecimal avoided, BigDecimal used) {
        static final Take NONE = new Take(BigDecimal.ZERO, BigDecimal.ZERO);

        Take plus(Take other) {
            return new Take(avoided.add(other.avoided), used.add(other.used));
        }

        Take times(BigDecimal factor) {
            return new Take(avoided.multiply(factor, PRECISE), used.multiply(factor, PRECISE));
        }
    }

    private record Corner(Take soFar, Take slope) {}

    /** Some use, with how much of the commitment a unit of it takes and what that unit costs without. */
    record Claim(Flow units, BigDecimal each, BigDecimal ordinary, Precedence precedence) {}

    /** The claims must be in order of precedence. */
    SavingsCurve(List<Claim> claims) {
        NavigableMap<BigDecimal, Take> bends = new TreeMap<>(Map.of(BigDecimal.ZERO, Take.NONE));
        for (Window stretch :
                CommitmentAllocation.stretches(claims.stream().map(Claim::units).toList())) {
            BigDecimal seconds = Hours.seconds(stretch.length());
            BigDecimal from = BigDecimal.ZERO;
            for (Claim claim : claims) {
                BigDecimal to = from.add(
                        claim.units().over(stretch).divide(seconds, PRECISE).multiply(claim.each()));
                Take slope = new Take(claim.ordinary().multiply(seconds).divide(claim.each(), PRECISE), seconds);
                bends.merge(from, slope, Take::plus);
                bends.merge(to, new Take(slope.avoided().negate(), seconds.negate()), Take::plus);
                from = to;
            }
        }
        Take slope = Take.NONE;
        for (Map.Entry<BigDecimal, Take> bend : bends.entrySet()) {
            slope = slope.plus(bend.getValue());
            corners.put(bend.getKey(), new Corner(at(bend.getKey()), slope));
        }
    }

    Take at(BigDecimal size) {
        Map.Entry<BigDecimal, Corner> last = corners.floorEntry(size);
        return last == null
                ? Take.NONE
                : last.getValue().soFar().plus(last.getValue().slope().times(size.subtract(last.getKey())));
    }

    NavigableSet<BigDecimal> corners() {
        return Collections.unmodifiableNavigableSet(corners.navigableKeySet());
    }

    /** What all of the use costs at ordinary rates. */
    BigDecimal whole() {
        return at(corners.lastKey()).avoided();
    }
}
