package gpuplan.engine.billing;

import gpuplan.model.time.Hours;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongFunction;

/** The integral over time of a figure that changes in steps, summed ahead so that any window of it costs one look-up. */
final class RunningSum {
    private final NavigableMap<Instant, Point> points = new TreeMap<>();

    private record Point(BigDecimal sumSoFar, BigDecimal perSecond) {}

    /** The figure is zero outside the steps, which must be in order and without gaps. */
    RunningSum(List<Load.Step> steps, LongFunction<BigDecimal> perSecondAtCount) {
        BigDecimal sum = BigDecimal.ZERO;
        for (Load.Step step : steps) {
            BigDecimal perSecond = perSecondAtCount.apply(step.count());
            points.put(step.window().start(), new Point(sum, perSecond));
            sum = sum.add(perSecond.multiply(Hours.seconds(step.window().length())));
            points.put(step.window().end(), new Point(sum, BigDecimal.ZERO));
        }
    }

    BigDecimal over(Window window) {
        return upTo(window.end()).subtract(upTo(window.start()));
    }

    private BigDecimal upTo(Instant instant) {
        Map.Entry<Instant, Point> last = points.floorEntry(instant);
        return last == null
                ? BigDecimal.ZERO
                : last.getValue()
                        .sumSoFar()
                        .add(last.getValue()
                                .perSecond()
                                .multiply(Hours.seconds(Duration.between(last.getKey(), instant))));
    }
}
