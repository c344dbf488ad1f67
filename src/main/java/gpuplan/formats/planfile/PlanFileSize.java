package gpuplan.formats.planfile;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.JsonNode;
import gpuplan.formats.json.JsonDocument;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.validation.Limits;
import java.nio.charset.StandardCharsets;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Works out how large a plan's file would be, without writing it. It remembers the size of each item of the last plan, so
 * after an edit it measures only what has changed. Use it from one thread at a time.
 */
public final class PlanFileSize {
    /** Such as "64 MB". */
    static final String LIMIT = Limits.PLAN_FILE_BYTES / (1024 * 1024) + " MB";

    /** The depth of a value that is written with no line breaks. */
    private static final int ONE_LINE = -1;

    private static final int INDENT_BYTES = 2;

    private IdentityHashMap<Object, Size> lastItems = new IdentityHashMap<>();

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
        Measurement measurement = new Measurement(lastItems);
        Size size = measurement.of(PlanWriter.fields(plan).node, 0, false);
        lastItems = measurement.items;
        // The file ends in a line feed.
        return size.plus(Size.of(1, 0));
    }

    /** One walk through a plan's fields, which follows the layout of {@code JsonText}. */
    private static final class Measurement {
        private final IdentityHashMap<Object, Size> lastItems;
        private final IdentityHashMap<Object, Size> items;

        /** Baselines share most of their items with each other. */
        private final IdentityHashMap<Object, Size> oneLineItems = new IdentityHashMap<>();

        Measurement(IdentityHashMap<Object, Size> lastItems) {
            this.lastItems = lastItems;
            this.items = new IdentityHashMap<>(lastItems.size());
        }

        Size of(JsonNode node, int depth, boolean insideAnItem) {
            Optional<LongList<?>> list = LongList.in(node);
            if (list.isPresent()) {
                return ofList(list.get(), depth, insideAnItem);
            }
            if (!node.isContainerNode()) {
                return Size.of(
                        node.isTextual()
                                ? quotedBytes(node.textValue())
                                : (node.isNumber() ? node.decimalValue().toPlainString() : node.asText()).length(),
                        1);
            }
            Size size = punctuation(node.size(), depth, node.isArray());
            for (JsonNode child : node) {
                size = size.plus(of(child, deeper(depth), insideAnItem));
            }
            for (Map.Entry<String, JsonNode> field : node.properties()) {
                size = size.plus(Size.of(quotedBytes(field.getKey()) + (depth == ONE_LINE ? ":" : ": ").length(), 1));
            }
            return size;
        }

        private <T> Size ofList(LongList<T> list, int depth, boolean insideAnItem) {
            Size size = punctuation(list.items().size(), depth, true);
            for (T item : list.items()) {
                size = size.plus(ofItem(list, item, deeper(depth), insideAnItem));
            }
            return size;
        }

        private <T> Size ofItem(LongList<T> list, T item, int depth, boolean insideAnItem) {
            if (list.oneLineItems()) {
                return oneLineItems.computeIfAbsent(item, unmeasured -> of(list.json(item), ONE_LINE, true));
            }
            if (insideAnItem) {
                return of(list.json(item), depth, true);
            }
            Size size = lastItems.get(item);
            if (size == null) {
                size = of(list.json(item), depth, true);
                if (item instanceof Baseline) {
                    size = new Size(size.bytes(), 0, size.tokens(), size.longestList());
                }
            }
            items.put(item, size);
            return size;
        }

        private static int deeper(int depth) {
            return depth == ONE_LINE ? ONE_LINE : depth + 1;
        }

        /** The brackets, commas, line feeds and indents of a list or an object with so many entries. */
        private static Size punctuation(int entries, int depth, boolean isList) {
            long bytes = 2L + Math.max(0, entries - 1);
            if (depth != ONE_LINE && (entries > 0 || !isList)) {
                // An empty object is written as "{ }".
                bytes += entries == 0
                        ? 1
                        : entries * (1L + INDENT_BYTES * (depth + 1L)) + 1L + (long) INDENT_BYTES * depth;
            }
            return new Size(bytes, 2, 0, isList ? entries : 0);
        }

        private static long quotedBytes(String text) {
            StringBuilder escaped = new StringBuilder(text.length());
            JsonStringEncoder.getInstance().quoteAsString(text, escaped);
            return escaped.toString().getBytes(StandardCharsets.UTF_8).length + 2L;
        }
    }
}
