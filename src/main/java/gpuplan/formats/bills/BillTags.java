package gpuplan.formats.bills;

import com.fasterxml.jackson.databind.JsonNode;
import gpuplan.model.bills.BillCharge;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds {@link BillCharge#TAG} among a row's tags or labels. */
public final class BillTags {
    /** The key, alone or in a namespace such as {@code user:} or {@code acme/}. AWS may rewrite its punctuation. */
    private static final Pattern KEY = Pattern.compile("(?i)(.*[:/.]|(resource_?tags_)?(user_)?)gpuplan[-_]?item");

    private BillTags() {}

    /** A quick test that spares most rows the parsing of their tags. AWS rewrites what follows this word. */
    public static boolean mayHoldItem(String tags) {
        return tags.contains("gpuplan");
    }

    /** The tag's value in a map, or in a list of keys and values; "" if it is not there. */
    public static String item(JsonNode tags) {
        for (Map.Entry<String, JsonNode> tag : tags.properties()) {
            if (isItemKey(tag.getKey())) {
                return tag.getValue().asText("");
            }
        }
        for (JsonNode tag : tags) {
            if (isItemKey(tag.path("key").asText(""))) {
                return tag.path("value").asText("");
            }
        }
        return "";
    }

    private static boolean isItemKey(String key) {
        return KEY.matcher(key).matches();
    }

    /** Another key's value, in the same two shapes. */
    public static String value(JsonNode tags, String key) {
        for (JsonNode tag : tags) {
            if (tag.path("key").asText("").equals(key)) {
                return tag.path("value").asText("");
            }
        }
        return tags.path(key).asText("");
    }
}
