package gpuplan.exchange;

import gpuplan.model.plan.Plan;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What an import would do.
 *
 * @param kind what the file was recognised as, for scripts; and {@code title}, for people
 * @param note anything else to know, or ""
 * @param result the plan with it applied
 */
public record Preview(String kind, String title, List<Entry> read, List<Skipped> skipped, String note, Plan result) {
    /** {@code LISTED} is for what was read and waits to be chosen. */
    public enum Effect implements Keyword {
        ADDED,
        UPDATED,
        REMOVED,
        UNCHANGED,
        LISTED
    }

    public record Entry(String id, Effect effect, String title, String details) {}

    /** {@code fault} is false for what was never meant to be read, such as a title or a total. */
    public record Skipped(String place, String reason, boolean fault) {}

    /** Such as "3 added, 1 unchanged, 2 skipped". */
    public String tally() {
        Stream<String> effects = read.stream()
                .collect(Collectors.groupingBy(Entry::effect, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(count ->
                        Words.number(count.getValue()) + " " + count.getKey().id());
        return Stream.concat(
                        read.isEmpty() ? Stream.of("Nothing read") : effects,
                        skipped.isEmpty() ? Stream.empty() : Stream.of(Words.number(skipped.size()) + " skipped"))
                .collect(Collectors.joining(", "));
    }
}
