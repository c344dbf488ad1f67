package gpuplan.formats.planfile;

import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import gpuplan.formats.json.JsonDocument;
import gpuplan.formats.json.JsonText;
import gpuplan.model.catalog.CatalogExtract;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.validation.Limits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Works out how large a plan's file would be, without writing all of it. It remembers the size of each item of the last plan, so
 * after an edit it measures only what has changed. Use it from one thread at a time.
 */
public final class PlanFileSize {
    /** Such as "64 MB". */
    static final String LIMIT = Limits.PLAN_FILE_BYTES / (1024 * 1024) + " MB";

    private static final JsonFactory PARSERS = new JsonFactory();

    private static final int INDENT_BYTES = 2;

    private IdentityHashMap<Object, Size> lastParts = new IdentityHashMap<>();

    /**
     * What the reader's limits count.
     *
     * @param tokens the names, values and brackets, leaving out those of baselines, which are read one at a time
     * @param baselineTokens those of the largest baseline
     */
    public record Size(long bytes, long tokens, long baselineTokens, int longestList) {
        private static Size of(long bytes, long tokens) {
            return new Size(bytes, tokens, 0, 0);
        }

        private Size plus(Size other) {
            return new Size(
                    bytes + other.bytes,
                    tokens + other.tokens,
                    Math.max(baselineTokens, other.baselineTokens),
                    Math.max(longestList, other.longestList));
        }

        /** The limit that a file of this size passes, and the way to get under it. Empty if it can be read. */
        public Optional<String> excess() {
            if (bytes > Limits.PLAN_FILE_BYTES) {
                return Optional.of("The plan's file would be larger than the limit of " + LIMIT
                        + ". Delete a baseline, or split the plan.");
            }
            if (Math.max(tokens, baselineTokens) > JsonDocument.MOST_TOKENS) {
                return Optional.of("The plan's file would hold more than the limit of "
                        + Words.number(JsonDocument.MOST_TOKENS) + " names and values. Split the plan.");
            }
            return longestList > Limits.ITEMS_PER_LIST
                    ? Optional.of("The plan's file would hold a list longer than the limit of "
                            + Words.number(Limits.ITEMS_PER_LIST) + " items. Split the plan.")
                    : Optional.empty();
        }
    }

    public Size of(Plan plan) {
        IdentityHashMap<Object, Size> parts = new IdentityHashMap<>(lastParts.size());
        Size size = measure(
                plan.with(copy -> copy.reservations(List.of())
                        .workloads(List.of())
                        .baselines(List.of())
                        .catalog(CatalogExtract.NONE)),
                0);
        if (!plan.catalog().equals(CatalogExtract.NONE)) {
            size = size.plus(Size.of(",\n  \"catalog\": ".length(), 1)).plus(remembered(plan.catalog(), 1, parts));
        }
        Map<String, List<?>> lists = Map.of(
                "reservations",
                plan.reservations(),
                "workloads",
                plan.workloads(),
                PlanReader.BASELINES,
                plan.baselines());
        for (Map.Entry<String, List<?>> list : lists.entrySet()) {
            List<?> items = list.getValue();
            if (!items.isEmpty()) {
                long punctuation = (",\n  \"" + list.getKey() + "\": [\n  ]").length()
                        + items.size() * (long) "\n    ,".length()
                        - 1;
                size = size.plus(new Size(punctuation, 3, 0, items.size()));
            }
            for (Object item : items) {
                size = size.plus(remembered(item, 2, parts));
            }
        }
        lastParts = parts;
        // The file ends in a line feed.
        return size.plus(Size.of(1, 0));
    }

    private Size remembered(Object part, int depth, IdentityHashMap<Object, Size> parts) {
        return parts.computeIfAbsent(
                part, any -> requireNonNullElseGet(lastParts.get(part), () -> measure(part, depth)));
    }

    /** Writes one part alone and counts it. In the file, each of its lines after the first is indented by {@code depth} more steps. */
    private static Size measure(Object part, int depth) {
        String text = JsonText.of(PlanBinding.INDENTED, part);
        long bytes =
                text.getBytes(StandardCharsets.UTF_8).length + (text.lines().count() - 1) * INDENT_BYTES * depth;
        long tokens = 0;
        int longestList = 0;
        try (JsonParser parser = PARSERS.createParser(text)) {
            for (; parser.nextToken() != null; tokens++) {
                JsonStreamContext place = parser.getParsingContext();
                longestList = Math.max(longestList, place.inArray() ? place.getEntryCount() : 0);
            }
        } catch (IOException faultInALayout) {
            throw new UncheckedIOException(faultInALayout);
        }
        return part instanceof Baseline
                ? new Size(bytes, 0, tokens, longestList)
                : new Size(bytes, tokens, 0, longestList);
    }
}
