package gpuplan.model.time;

import gpuplan.model.util.Ratios;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A decimal figure that changes in steps, and is zero outside them. It is summed ahead when first asked, so that any window
 * of it costs two look-ups.
 */
public final class Flow {
    public static final Flow NONE = new Builder().build();

    /** {@code levels[i]} holds from {@code times[i]} until the next time. Neighbours differ, and the last level is zero. */
    private final Instant[] times;

    private final BigDecimal[] levels;

    /** The integral up to each of the times. */
    private volatile @Nullable List<BigDecimal> sums;

    /** A stretch of time over which the figure stays the same. */
    public record Step(Window window, BigDecimal level) {}

    /** Adds up windows, which may overlap. */
    public static final class Builder {
        private final List<Step> steps = new ArrayList<>();

        /** Whether each step has begun no sooner than the one before it ended, so that nothing needs adding up. */
        private boolean inOrder = true;

        private record Change(Instant at, BigDecimal by) {}

        public Builder add(Window window, BigDecimal level) {
            if (!window.isEmpty() && level.signum() != 0) {
                inOrder &= steps.isEmpty()
                        || !window.start()
                                .isBefore(steps.get(steps.size() - 1).window().end());
                steps.add(new Step(window, level));
            }
            return this;
        }

        public Builder add(Flow flow) {
            flow.steps().forEach(step -> add(step.window(), step.level()));
            return this;
        }

        public Flow build() {
            Points points = new Points(2 * steps.size());
            if (inOrder) {
                for (Step step : steps) {
                    points.set(step.window().start(), step.level());
                    points.set(step.window().end(), BigDecimal.ZERO);
                }
                return new Flow(points);
            }
            List<Change> changes = new ArrayList<>(2 * steps.size());
            for (Step step : steps) {
                changes.add(new Change(step.window().start(), step.level()));
                changes.add(new Change(step.window().end(), step.level().negate()));
            }
            changes.sort(Comparator.comparing(Change::at));
            BigDecimal level = BigDecimal.ZERO;
            for (Change change : changes) {
                level = level.add(change.by());
                points.set(change.at(), level);
            }
            return new Flow(points);
        }
    }

    /** The times and levels of a flow that is being built, in order of time. */
    private static final class Points {
        final Instant[] times;
        final BigDecimal[] levels;
        int size;

        Points(int most) {
            times = new Instant[most];
            levels = new BigDecimal[most];
        }

        /** A later level for the same time replaces the earlier one. */
        void set(Instant time, BigDecimal level) {
            if (size > 0 && times[size - 1].equals(time)) {
                size--;
            }
            if (level.compareTo(size == 0 ? BigDecimal.ZERO : levels[size - 1]) != 0) {
                times[size] = time;
                levels[size++] = level;
            }
        }
    }

    private Flow(Points points) {
        times = Arrays.copyOf(points.times, points.size);
        levels = Arrays.copyOf(points.levels, points.size);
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
        int first = pointAt(window.start());
        if (first + 1 == times.length || !times[first + 1].isBefore(window.end())) {
            return integral(first, window);
        }
        return upTo(window.end()).subtract(upTo(window.start()));
    }

    public BigDecimal total() {
        return isEmpty() ? BigDecimal.ZERO : sums().get(times.length - 1);
    }

    private BigDecimal upTo(Instant instant) {
        int point = pointAt(instant);
        return point < 0 ? BigDecimal.ZERO : sums().get(point).add(integral(point, new Window(times[point], instant)));
    }

    /** The integral over a window in which one point's level holds. */
    private BigDecimal integral(int point, Window window) {
        return point < 0 || levels[point].signum() == 0
                ? BigDecimal.ZERO
                : levels[point].multiply(Hours.seconds(window.length()));
    }

    private List<BigDecimal> sums() {
        List<BigDecimal> known = sums;
        if (known == null) {
            known = new ArrayList<>(List.of(BigDecimal.ZERO));
            for (int point = 0; point + 1 < times.length; point++) {
                known.add(known.get(point).add(integral(point, new Window(times[point], times[point + 1]))));
            }
            sums = known;
        }
        return known;
    }

    /** The position of the last change at or before a moment; -1 before the first. */
    private int pointAt(Instant instant) {
        int found = Arrays.binarySearch(times, instant);
        return found >= 0 ? found : -found - 2;
    }

    public BigDecimal at(Instant instant) {
        int point = pointAt(instant);
        return point < 0 ? BigDecimal.ZERO : levels[point];
    }

    public boolean isEmpty() {
        return times.length == 0;
    }

    /** From its first change to its last; empty if it is always zero. */
    public Optional<Window> span() {
        return isEmpty() ? Optional.empty() : Optional.of(new Window(times[0], times[times.length - 1]));
    }

    /** The moments at which it changes, in order. */
    public List<Instant> changes() {
        return List.of(times);
    }

    /** Those that are not zero, in order. */
    public List<Step> steps() {
        return span().map(this::stepsIn).orElse(List.of());
    }

    public List<Step> stepsIn(Window window) {
        List<Step> steps = new ArrayList<>();
        for (int point = Math.max(0, pointAt(window.start()));
                point + 1 < times.length && times[point].isBefore(window.end());
                point++) {
            if (levels[point].signum() != 0 && !window.isEmpty()) {
                Instant from = Instants.later(times[point], window.start());
                steps.add(new Step(new Window(from, Instants.earlier(times[point + 1], window.end())), levels[point]));
            }
        }
        return steps;
    }

    public Flow within(Window window) {
        if (isEmpty() || (!times[0].isBefore(window.start()) && !times[times.length - 1].isAfter(window.end()))) {
            return this;
        }
        Builder part = new Builder();
        stepsIn(window).forEach(step -> part.add(step.window(), step.level()));
        return part.build();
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

    /** A nightly job has hundreds of steps at one level, which is changed once. */
    private Flow withEachLevel(UnaryOperator<BigDecimal> change) {
        Map<BigDecimal, BigDecimal> changed = new HashMap<>();
        Points points = new Points(times.length);
        for (int point = 0; point < times.length; point++) {
            BigDecimal level = levels[point];
            points.set(times[point], level.signum() == 0 ? level : changed.computeIfAbsent(level, change));
        }
        return new Flow(points);
    }
}
