package gpuplan.model.util;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Changed copies of immutable lists. */
public final class Lists {
    private Lists() {}

    /** Replaces the item that matches, or appends if none does. */
    public static <T> List<T> put(List<T> items, Predicate<T> same, T item) {
        return items.stream().anyMatch(same)
                ? items.stream().map(old -> same.test(old) ? item : old).toList()
                : plus(items, item);
    }

    public static <T> List<T> plus(List<T> items, T item) {
        return Stream.concat(items.stream(), Stream.of(item)).toList();
    }

    public static <T> List<T> without(List<T> items, Predicate<T> unwanted) {
        return items.stream().filter(unwanted.negate()).toList();
    }

    /** Puts any number of items in the place of the one at {@code index}. */
    public static <T> List<T> splice(List<T> items, int index, List<T> replacements) {
        List<T> changed = new ArrayList<>(items.subList(0, index));
        changed.addAll(replacements);
        changed.addAll(items.subList(index + 1, items.size()));
        return List.copyOf(changed);
    }

    public static <T> List<T> concat(Collection<? extends T> first, Collection<? extends T> second) {
        return Stream.<T>concat(first.stream(), second.stream()).toList();
    }

    public static <T> T last(List<T> items) {
        return items.get(items.size() - 1);
    }
}
