package gpuplan.exchange.json;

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
import gpuplan.exchange.BadInputException;
import gpuplan.model.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;

/** A parsed JSON text that can say on which line any of its values stands. */
public final class JsonDocument {
    public static final int DEEPEST_NESTING = 16;
    /** Enough for 50,000 workloads with every field set, and few enough to parse within a 512 MB heap. */
    public static final int MOST_TOKENS = 4_000_000;

    private static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(DEEPEST_NESTING)
                            .maxNumberLength(100)
                            .maxTokenCount(MOST_TOKENS)
                            .build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    // People edit these files by hand.
                    .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
                    .build())
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private final String name;
    private final String text;

    private JsonDocument(String name, String text) {
        this.name = name;
        this.text = text;
    }

    /** The top value of a text. The name stands for the file in messages. */
    public static JsonValue parse(String name, String text) {
        try (JsonParser parser = MAPPER.createParser(text)) {
            try {
                JsonNode root = MAPPER.readTree(parser);
                if (root == null) {
                    throw new BadInputException(name, "", "The file is empty.");
                }
                if (parser.nextToken() != null) {
                    throw new BadInputException(
                            name,
                            placeOf(parser.currentTokenLocation()),
                            "There is more text after the closing brace.");
                }
                return new JsonValue(new JsonDocument(name, text), "", root);
            } catch (JsonProcessingException | NumberFormatException problem) {
                throw new BadInputException(name, placeOf(parser.currentLocation()), explain(problem));
            }
        } catch (IOException impossibleForAString) {
            throw new UncheckedIOException(impossibleForAString);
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
        try (JsonParser parser = MAPPER.createParser(text)) {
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
        } catch (IOException impossibleForParsedText) {
            throw new UncheckedIOException(impossibleForParsedText);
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
