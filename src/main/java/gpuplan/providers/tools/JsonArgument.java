package gpuplan.providers.tools;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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
        StringBuilder word = new StringBuilder("'");
        write(json, word);
        return word.append("'").toString();
    }

    private static void write(Object value, StringBuilder word) {
        String comma = "";
        if (value instanceof JsonArgument object) {
            word.append('{');
            for (Map.Entry<String, Object> field : object.fields.entrySet()) {
                write(field.getKey(), word.append(comma));
                write(field.getValue(), word.append(':'));
                comma = ",";
            }
            word.append('}');
        } else if (value instanceof List<?> items) {
            word.append('[');
            for (Object item : items) {
                write(item, word.append(comma));
                comma = ",";
            }
            word.append(']');
        } else if (value instanceof Number || value instanceof Boolean) {
            word.append(value);
        } else {
            word.append('"');
            for (Object part : value instanceof Joined joined ? joined.parts() : List.of(value)) {
                word.append(part instanceof Command.Variable ? "'" + part + "'" : escaped(part.toString()));
            }
            word.append('"');
        }
    }

    /** Text as it is written inside a JSON string that is itself inside single quotes. */
    private static String escaped(String text) {
        String json = Quoting.json(text);
        return json.substring(1, json.length() - 1).replace("'", "'\\''");
    }
}
