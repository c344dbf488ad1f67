package gpuplan.engine.actions;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.time.Dates;
import java.time.ZoneId;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells apart the entries that would have one title, since a list or a calendar shows little else of them. */
final class DistinctTitles {
    private DistinctTitles() {}

    /** Such entries get their dates, or else their machines, or else a number. The order stays. */
    static List<Action> of(List<Action> actions, ZoneId zone) {
        Map<String, List<Action>> byTitle = actions.stream().collect(Collectors.groupingBy(Action::title));
        IdentityHashMap<Action, Action> retitled = new IdentityHashMap<>();
        for (List<Action> alike : byTitle.values()) {
            if (alike.size() > 1) {
                List<String> words = differences(alike, zone);
                for (int index = 0; index < alike.size(); index++) {
                    retitled.put(alike.get(index), alike.get(index).qualified(words.get(index)));
                }
            }
        }
        return actions.stream()
                .map(action -> retitled.getOrDefault(action, action))
                .toList();
    }

    private static List<String> differences(List<Action> alike, ZoneId zone) {
        List<Order> orders = alike.stream()
                .flatMap(action -> orderOf(action.subject()).stream())
                .toList();
        Function<Order, String> dates = order -> Dates.range(order.window(), zone);
        return Stream.of(
                        orders.stream().map(dates),
                        orders.stream().map(Order::describe),
                        orders.stream().map(order -> order.describe() + ", " + dates.apply(order)),
                        alike.stream().map(action -> Dates.day(action.due(), zone)))
                .map(Stream::toList)
                .filter(words -> Set.copyOf(words).size() == alike.size())
                .findFirst()
                .orElseGet(() -> IntStream.rangeClosed(1, alike.size())
                        .mapToObj(number -> number + " of " + alike.size())
                        .toList());
    }

    private static Optional<Order> orderOf(Subject subject) {
        if (subject instanceof Subject.Resize resize) {
            return Optional.of(resize.order());
        }
        if (subject instanceof Subject.Spanning job) {
            return Optional.of(job.parts().get(0));
        }
        return subject instanceof Order order ? Optional.of(order) : Optional.empty();
    }
}
