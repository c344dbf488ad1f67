package gpuplan.formats.json;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gpuplan.formats.BadInputException;
import gpuplan.formats.TextFiles;
import gpuplan.model.text.Words;
import gpuplan.model.validation.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** A JSON text that can say on which line any of its values stands. */
public final class JsonDocument {
    public static final int DEEPEST_NESTING = 16;
    /** Enough for 50,000 workloads with every field set, and few enough to parse within a 512 MB heap. */
    public static final int MOST_TOKENS = 4_000_000;

    private static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(DEEPEST_NESTING)
                            .maxNumberLength(100)
                            .maxStringLength(Limits.PLAN_FILE_BYTES)
                            .build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    // People edit these files by hand.
                    .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
                    .build())
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private final String name;
    private final Source source;

    /** Opens the text from its start. It is read again to find the line of an error. */
    private interface Source {
        JsonParser open() throws IOException;
    }

    /** One reading of the text, by a parser that has not yet read a token. */
    private interface Pass<T> {
        T read(JsonParser parser) throws IOException;
    }

    private JsonDocument(String name, Source source) {
        this.name = name;
        this.source = source;
    }

    /** The name stands for the file in messages. */
    public static JsonDocument of(String name, String text) {
        return new JsonDocument(name, () -> MAPPER.createParser(text));
    }

    /** A file in UTF-8 or UTF-16, which is read from the disk and never held in memory as text. */
    public static JsonDocument streaming(Path file) {
        return new JsonDocument(file.toString(), () -> MAPPER.createParser(Files.newInputStream(file)));
    }

    /** The top value of a text. The name stands for the file in messages. */
    public static JsonValue parse(String name, String text) {
        JsonDocument document = of(name, text);
        return document.top(parser -> MAPPER.readTree(new CountingParser(parser)));
    }

    /** The top value without one of its lists, which {@link #itemsOf} reads one item at a time. */
    public JsonValue without(String list) {
        return top(parser -> {
            CountingParser counted = new CountingParser(parser);
            if (!parser.isExpectedStartObjectToken()) {
                return MAPPER.readTree(counted);
            }
            ObjectNode root = JsonText.object();
            for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
                if (counted.nextToken() == JsonToken.START_ARRAY && field.equals(list)) {
                    while (parser.nextToken() != JsonToken.END_ARRAY) {
                        new CountingParser(parser).skipChildren();
                    }
                } else {
                    root.set(field, MAPPER.readTree(counted));
                }
            }
            return root;
        });
    }

    /** Reads a list of the top object. Only one item's JSON is in memory at a time, so {@link #MOST_TOKENS} is for each. */
    public <T> List<T> itemsOf(String list, int most, Function<JsonValue, T> reader) {
        return read(parser -> {
            List<T> items = new ArrayList<>();
            parser.nextToken();
            for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
                if (parser.nextToken() != JsonToken.START_ARRAY || !field.equals(list)) {
                    parser.skipChildren();
                    continue;
                }
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    if (items.size() == most) {
                        throw problem(list, "The list is longer than the limit of " + Words.number(most) + " items.");
                    }
                    JsonNode item = MAPPER.readTree(new CountingParser(parser));
                    items.add(reader.apply(new JsonValue(this, list + "[" + items.size() + "]", item)));
                }
            }
            return items;
        });
    }

    /** Builds something from the document, and reports a value that the model refuses at its place in the file. */
    public <T> T checked(Supplier<T> construction) {
        return new JsonValue(this, "", JsonText.object()).checked(construction);
    }

    /** {@code tree} is given a parser that stands on the first token. */
    private JsonValue top(Pass<JsonNode> tree) {
        return read(parser -> {
            if (parser.nextToken() == null) {
                throw new BadInputException(name, "The file is empty.");
            }
            JsonNode root = tree.read(parser);
            if (parser.nextToken() != null) {
                throw new BadInputException(
                        name, placeOf(parser.currentTokenLocation()), "There is more text after the closing brace.");
            }
            return new JsonValue(this, "", root);
        });
    }

    private <T> T read(Pass<T> pass) {
        try (JsonParser parser = source.open()) {
            try {
                return pass.read(parser);
            } catch (JsonProcessingException | NumberFormatException problem) {
                throw new BadInputException(name, placeOf(parser.currentLocation()), explain(problem));
            }
        } catch (IOException problem) {
            throw new BadInputException(name, TextFiles.explain(problem));
        }
    }

    private static String placeOf(JsonLocation location) {
        return "line " + location.getLineNr() + ", column " + location.getColumnNr();
    }

    private static String explain(Exception problem) {
        if (!(problem instanceof JsonProcessingException json)) {
            return "This number is too large to read.";
        }
        String message = json.getOriginalMessage();
        if (problem instanceof StreamConstraintsException) {
            return message.contains("nesting")
                    ? "The nesting is deeper than the limit of " + DEEPEST_NESTING + " levels."
                    : message.contains("Token count")
                            ? "The file holds more than the limit of " + Words.number(MOST_TOKENS)
                                    + " names and values."
                            : "This name or value is too long.";
        }
        if (message.startsWith("Unexpected end-of-input")) {
            return "The file ends before its JSON is complete.";
        }
        // The parser's advice after these marks is for programmers.
        return "This is not valid JSON. "
                + message.split(": enable | \\(for | \\(start marker|\n", 2)[0].replaceAll(" \\(code \\d+[^)]*\\)", "")
                + ".";
    }

    BadInputException problem(String path, String cause) {
        int line = lineOf(path);
        return new BadInputException(name, "line " + line + (path.isEmpty() ? "" : ", " + path), cause);
    }

    /** The line of the value at a path, or of its nearest parent if it is missing. Found by a second pass: errors are rare. */
    private int lineOf(String path) {
        int line = 1;
        int matched = -1;
        try (JsonParser parser = source.open()) {
            for (JsonToken token = parser.nextToken();
                    token != null && matched < path.length();
                    token = parser.nextToken()) {
                String here = pathOf(
                        token.isStructStart() ? parser.getParsingContext().getParent() : parser.getParsingContext());
                boolean onTheWay = path.startsWith(here)
                        && (here.isEmpty()
                                || here.length() == path.length()
                                || ".[".indexOf(path.charAt(here.length())) >= 0);
                if (onTheWay && here.length() > matched) {
                    matched = here.length();
                    line = parser.currentTokenLocation().getLineNr();
                } else if (!onTheWay) {
                    parser.skipChildren();
                }
            }
        } catch (IOException changedMeanwhile) {
            throw new BadInputException(name, TextFiles.explain(changedMeanwhile));
        }
        return line;
    }

    private static String pathOf(JsonStreamContext context) {
        if (context.inRoot()) {
            return "";
        }
        String parent = pathOf(context.getParent());
        return context.inArray()
                ? parent + "[" + context.getCurrentIndex() + "]"
                : join(parent, requireNonNullElse(context.getCurrentName(), ""));
    }

    static String join(String path, String field) {
        return path.isEmpty() || field.isEmpty() ? path + field : path + "." + field;
    }
}
