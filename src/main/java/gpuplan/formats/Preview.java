package gpuplan.formats;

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

    /**
     * Something that was not read.
     *
     * @param fault false for what is rightly left out, such as a cancelled request
     * @param passedOver true for what is no record at all, such as a title or a total, and so does not count as skipped
     */
    public record Skipped(String place, String reason, boolean fault, boolean passedOver) {
        public Skipped(String place, String reason, boolean fault) {
            this(place, reason, fault, false);
        }

        public String label() {
            return passedOver ? "Passed over" : "Skipped";
        }
    }

    /** Such as "3 added, 1 unchanged, 2 skipped". */
    public String tally() {
        Stream<String> effects = read.stream()
                .collect(Collectors.groupingBy(Entry::effect, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(effect ->
                        Words.number(effect.getValue()) + " " + effect.getKey().id());
        long count = skipped.stream().filter(each -> !each.passedOver()).count();
        return Stream.concat(
                        read.isEmpty() ? Stream.of("Nothing read") : effects,
                        count == 0 ? Stream.empty() : Stream.of(Words.number(count) + " skipped"))
                .collect(Collectors.joining(", "));
    }
}
