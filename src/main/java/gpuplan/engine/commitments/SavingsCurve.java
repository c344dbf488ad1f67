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
 * What a commitment saves on some use, at each size. In any hour, each further dollar or node avoids a known cost until
 * that hour's use runs out, so the curve is a broken line.
 */
final class SavingsCurve {
    private static final MathContext PRECISE = MathContext.DECIMAL128;

    private final NavigableMap<BigDecimal, Corner> corners = new TreeMap<>();

    /**
     * What a commitment of some size does over the sample. {@code avoided} is the cost at ordinary rates, in dollars an
     * hour × seconds, and {@code used} is in size × seconds. One node that covers a $40 rate for an hour avoids 144,000
     * and uses 3,600.
     */
    record Benefit(BigDecimal avoided, BigDecimal used) {
        static final Benefit NONE = new Benefit(BigDecimal.ZERO, BigDecimal.ZERO);

        Benefit plus(Benefit other) {
            return new Benefit(avoided.add(other.avoided), used.add(other.used));
        }

        Benefit times(BigDecimal factor) {
            return new Benefit(avoided.multiply(factor, PRECISE), used.multiply(factor, PRECISE));
        }
    }

    private record Corner(Benefit soFar, Benefit slope) {}

    /** Some use, with the nodes or dollars an hour of commitment that one unit takes, and its rate without one. */
    record CoverableUse(Flow units, BigDecimal sizePerUnit, BigDecimal ordinaryRate, Precedence precedence) {}

    /** The uses must be in order of precedence. */
    SavingsCurve(List<CoverableUse> uses) {
        NavigableMap<BigDecimal, Benefit> bends = new TreeMap<>(Map.of(BigDecimal.ZERO, Benefit.NONE));
        for (Window stretch : CommitmentAllocation.stretches(
                uses.stream().map(CoverableUse::units).toList())) {
            BigDecimal seconds = Hours.seconds(stretch.length());
            BigDecimal from = BigDecimal.ZERO;
            for (CoverableUse use : uses) {
                BigDecimal to = from.add(
                        use.units().over(stretch).divide(seconds, PRECISE).multiply(use.sizePerUnit()));
                Benefit slope =
                        new Benefit(use.ordinaryRate().multiply(seconds).divide(use.sizePerUnit(), PRECISE), seconds);
                bends.merge(from, slope, Benefit::plus);
                bends.merge(to, new Benefit(slope.avoided().negate(), seconds.negate()), Benefit::plus);
                from = to;
            }
        }
        Benefit slope = Benefit.NONE;
        for (Map.Entry<BigDecimal, Benefit> bend : bends.entrySet()) {
            slope = slope.plus(bend.getValue());
            corners.put(bend.getKey(), new Corner(at(bend.getKey()), slope));
        }
    }

    Benefit at(BigDecimal size) {
        Map.Entry<BigDecimal, Corner> last = corners.floorEntry(size);
        return last == null
                ? Benefit.NONE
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
