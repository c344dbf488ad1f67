package gpuplan.engine.checks;

import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;

/** Finds the items that overlap a window, without looking at those that start too early or too late to. */
final class Overlaps<T> {
    private final List<T> items;
    private final Function<T, Window> windowOf;
    private final NavigableMap<Instant, List<Integer>> positionsByStart = new TreeMap<>();
    private final Duration longest;

    Overlaps(List<T> items, Function<T, Window> windowOf) {
        this.items = items;
        this.windowOf = windowOf;
        for (int position = 0; position < items.size(); position++) {
            positionsByStart
                    .computeIfAbsent(windowOf.apply(items.get(position)).start(), any -> new ArrayList<>())
                    .add(position);
        }
        longest = items.stream()
                .map(item -> windowOf.apply(item).length())
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO);
    }

    /** In the order in which the items were given. */
    List<T> with(Window window) {
        return positionsByStart.subMap(window.start().minus(longest), window.end()).values().stream()
                .flatMap(List::stream)
                .sorted()
                .map(items::get)
                .filter(item -> windowOf.apply(item).overlaps(window))
                .toList();
    }
}
