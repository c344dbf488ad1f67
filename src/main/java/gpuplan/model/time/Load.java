package gpuplan.model.time;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A count that changes over time, such as the GPUs in use: the sum of the windows added to it. */
public final class Load {
    private final NavigableMap<Instant, Long> changes = new TreeMap<>();
    private volatile @Nullable List<Step> steps;

    /** A stretch of time over which the count stays the same. */
    public record Step(Window window, long count) {}

    public void add(Window window, long count) {
        if (!window.isEmpty()) {
            changes.merge(window.start(), count, Long::sum);
            changes.merge(window.end(), -count, Long::sum);
            steps = null;
        }
    }

    /** Adds each of some steps. Returns this load. */
    public Load add(List<Step> more) {
        more.forEach(step -> add(step.window(), step.count()));
        return this;
    }

    /** The steps that are above 0, from a list in order of time, with neighbours of one count joined. */
    public static List<Step> positive(List<Step> steps) {
        List<Step> joined = new ArrayList<>();
        for (Step step : steps) {
            if (step.count() <= 0 || step.window().isEmpty()) {
                continue;
            }
            Step last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
            if (last != null
                    && last.count() == step.count()
                    && last.window().end().equals(step.window().start())) {
                joined.set(joined.size() - 1, new Step(last.window().span(step.window()), step.count()));
            } else {
                joined.add(step);
            }
        }
        return List.copyOf(joined);
    }

    /** The sum of each step's count times its hours, such as GPU-hours, to nine decimals. */
    public static BigDecimal hoursOf(List<Step> steps) {
        BigDecimal seconds = BigDecimal.ZERO;
        for (Step step : steps) {
            seconds = seconds.add(Hours.seconds(step.window().length()).multiply(BigDecimal.valueOf(step.count())));
        }
        return seconds.divide(Hours.SECONDS_PER_HOUR, 9, RoundingMode.HALF_UP);
    }

    /** From the first change to the last, in order and without gaps. */
    public List<Step> steps() {
        List<Step> known = steps;
        if (known == null) {
            known = sweep();
            steps = known;
        }
        return known;
    }

    private List<Step> sweep() {
        List<Step> swept = new ArrayList<>();
        Instant since = null;
        long count = 0;
        for (Map.Entry<Instant, Long> change : changes.entrySet()) {
            if (since != null) {
                swept.add(new Step(new Window(since, change.getKey()), count));
            }
            since = change.getKey();
            count += change.getValue();
        }
        return List.copyOf(swept);
    }

    /** The earliest of the highest steps. */
    public Optional<Step> peak() {
        return steps().stream().reduce((highest, step) -> step.count() > highest.count() ? step : highest);
    }

    /** The highest count at any time in {@code window}. */
    public long peakIn(Window window) {
        return stepsIn(window).stream().mapToLong(Step::count).max().orElse(0);
    }

    /** The steps that overlap {@code window}, whole. */
    public List<Step> stepsIn(Window window) {
        List<Step> all = steps();
        int first = firstThat(all, step -> step.window().end().isAfter(window.start()));
        return all.subList(
                first,
                Math.max(first, firstThat(all, step -> !step.window().start().isBefore(window.end()))));
    }

    /** By bisection, for a test that holds from some step on. */
    private static int firstThat(List<Step> steps, Predicate<Step> holds) {
        int low = 0;
        int high = steps.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (holds.test(steps.get(middle))) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
