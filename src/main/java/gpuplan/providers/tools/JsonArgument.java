package gpuplan.providers.tools;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A JSON object that is passed to a command as one shell word. Its values are text, numbers, flags, lists, other
 * objects and shell variables.
 */
public final class JsonArgument {
    /** Text with shell variables in it, such as a resource's path. */
    public record Joined(List<Object> parts) {}

    private final Map<String, Object> fields = new LinkedHashMap<>();

    private JsonArgument() {}

    public static JsonArgument object(String name, Object value) {
        return new JsonArgument().and(name, value);
    }

    public JsonArgument and(String name, Object value) {
        fields.put(name, value);
        return this;
    }

    public JsonArgument andIf(boolean wanted, String name, Object value) {
        return wanted ? and(name, value) : this;
    }

    /** An object or a list as JSON in single quotes, which are closed around each variable. */
    static String shellWord(Object json) {
        return "'" + text(json) + "'";
    }

    private static String text(Object value) {
        if (value instanceof JsonArgument object) {
            return object.fields.entrySet().stream()
                    .map(field -> text(field.getKey()) + ":" + text(field.getValue()))
                    .collect(Collectors.joining(",", "{", "}"));
        }
        if (value instanceof List<?> items) {
            return items.stream().map(JsonArgument::text).collect(Collectors.joining(",", "[", "]"));
        }
        if (value instanceof Number || value instanceof Boolean) {
            return value.toString();
        }
        List<Object> parts = value instanceof Joined joined ? joined.parts() : List.of(value);
        return parts.stream()
                .map(part -> part instanceof Command.Variable ? "'" + part + "'" : escaped(part.toString()))
                .collect(Collectors.joining("", "\"", "\""));
    }

    /** Text as it is written inside a JSON string that is itself inside single quotes. */
    private static String escaped(String text) {
        String json = Quoting.json(text);
        return json.substring(1, json.length() - 1).replace("'", "'\\''");
    }
}
