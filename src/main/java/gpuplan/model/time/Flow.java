package gpuplan.model.time;

import static java.util.Objects.requireNonNullElse;

import gpuplan.model.util.Ratios;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;

/** A decimal figure that changes in steps, and is zero outside them. It is summed ahead, so that any window of it costs two look-ups. */
public final class Flow {
    public static final Flow NONE = new Builder().build();

    private final NavigableMap<Instant, Point> points = new TreeMap<>();

    private record Point(BigDecimal sumSoFar, BigDecimal level) {}

    /** A stretch of time over which the figure stays the same. */
    public record Step(Window window, BigDecimal level) {}

    /** Adds up windows, which may overlap. */
    public static final class Builder {
        private final NavigableMap<Instant, BigDecimal> changes = new TreeMap<>();

        public Builder add(Window window, BigDecimal level) {
            if (!window.isEmpty() && level.signum() != 0) {
                changes.merge(window.start(), level, BigDecimal::add);
                changes.merge(window.end(), level.negate(), BigDecimal::add);
            }
            return this;
        }

        public Builder add(Flow flow) {
            flow.steps().forEach(step -> add(step.window(), step.level()));
            return this;
        }

        public Flow build() {
            return new Flow(changes);
        }
    }

    private Flow(NavigableMap<Instant, BigDecimal> changes) {
        BigDecimal level = BigDecimal.ZERO;
        for (Map.Entry<Instant, BigDecimal> change : changes.entrySet()) {
            if (change.getValue().signum() != 0) {
                level = level.add(change.getValue());
                points.put(change.getKey(), new Point(upTo(change.getKey()), level));
            }
        }
    }

    public static Flow of(Window window, BigDecimal level) {
        return new Builder().add(window, level).build();
    }

    public static Flow of(List<Load.Step> steps, LongFunction<BigDecimal> levelAtCount) {
        Builder flow = new Builder();
        steps.forEach(step -> flow.add(step.window(), levelAtCount.apply(step.count())));
        return flow.build();
    }

    /** The integral over a window, in units of the figure times seconds. */
    public BigDecimal over(Window window) {
        return upTo(window.end()).subtract(upTo(window.start()));
    }

    public BigDecimal total() {
        return isEmpty() ? BigDecimal.ZERO : points.lastEntry().getValue().sumSoFar();
    }

    private BigDecimal upTo(Instant instant) {
        Map.Entry<Instant, Point> last = points.floorEntry(instant);
        return last == null
                ? BigDecimal.ZERO
                : last.getValue()
                        .sumSoFar()
                        .add(last.getValue().level().multiply(Hours.seconds(Duration.between(last.getKey(), instant))));
    }

    public BigDecimal at(Instant instant) {
        Map.Entry<Instant, Point> last = points.floorEntry(instant);
        return last == null ? BigDecimal.ZERO : last.getValue().level();
    }

    public boolean isEmpty() {
        return points.isEmpty();
    }

    /** From its first change to its last; empty if it is always zero. */
    public Optional<Window> span() {
        return isEmpty() ? Optional.empty() : Optional.of(new Window(points.firstKey(), points.lastKey()));
    }

    /** The moments at which it changes. */
    public Set<Instant> changes() {
        return Collections.unmodifiableSet(points.keySet());
    }

    /** Those that are not zero, in order. */
    public List<Step> steps() {
        return span().map(this::stepsIn).orElse(List.of());
    }

    public List<Step> stepsIn(Window window) {
        List<Step> steps = new ArrayList<>();
        Instant from = window.start();
        while (from.isBefore(window.end())) {
            Instant to = Instants.earlier(requireNonNullElse(points.higherKey(from), window.end()), window.end());
            BigDecimal level = at(from);
            if (level.signum() != 0) {
                steps.add(new Step(new Window(from, to), level));
            }
            from = to;
        }
        return steps;
    }

    public Flow within(Window window) {
        return Flow.of(window, BigDecimal.ONE).times(this);
    }

    /** Takes time in proportion to this flow's span, however long the other is. */
    public Flow times(Flow other) {
        Builder product = new Builder();
        for (Step own : steps()) {
            other.stepsIn(own.window())
                    .forEach(step -> product.add(step.window(), own.level().multiply(step.level())));
        }
        return product.build();
    }

    public Flow cappedAt(BigDecimal most) {
        return withEachLevel(level -> level.min(most));
    }

    public Flow dividedBy(BigDecimal divisor) {
        return withEachLevel(level -> Ratios.of(level, divisor));
    }

    public Flow plus(Flow other) {
        return new Builder().add(this).add(other).build();
    }

    private Flow withEachLevel(UnaryOperator<BigDecimal> change) {
        Builder changed = new Builder();
        steps().forEach(step -> changed.add(step.window(), change.apply(step.level())));
        return changed.build();
    }
}
