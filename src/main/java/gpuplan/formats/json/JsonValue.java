package gpuplan.formats.json;

import com.fasterxml.jackson.databind.JsonNode;
import gpuplan.formats.BadInputException;
import gpuplan.formats.Spelling;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import gpuplan.model.time.Moment;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One value of a document, read as the type that its place calls for. */
public final class JsonValue {
    private final JsonDocument document;
    private final String path;
    private final JsonNode node;

    JsonValue(JsonDocument document, String path, JsonNode node) {
        this.document = document;
        this.path = path;
        this.node = node;
    }

    public BadInputException problem(String cause) {
        return document.problem(path, cause);
    }

    /** Builds something from this value, and reports a value that the model refuses at its place in the file. */
    public <T> T checked(Supplier<T> construction) {
        try {
            return construction.get();
        } catch (InvalidValueException invalid) {
            throw problem(invalid);
        }
    }

    public BadInputException problem(InvalidValueException invalid) {
        return document.problem(JsonDocument.join(path, invalid.field()), invalid.reason());
    }

    public JsonNode node() {
        return node;
    }

    /** One item of this list. */
    public JsonValue item(int index) {
        return new JsonValue(document, path + "[" + index + "]", node.get(index));
    }

    /** This value, unless it is a null among the items of a list or a map. */
    public JsonValue present() {
        require(!node.isNull(), "a value");
        return this;
    }

    public boolean hasAny(String... fields) {
        return Stream.of(fields).anyMatch(node::hasNonNull);
    }

    public boolean isList() {
        return node.isArray();
    }

    /** A field of a field, and so on; empty if any is left out. */
    public Optional<JsonValue> findIn(String... fields) {
        Optional<JsonValue> value = Optional.of(this);
        for (String field : fields) {
            value = value.flatMap(outer -> outer.find(field));
        }
        return value;
    }

    /** A number between two limits. Providers put many of theirs in quotes. */
    public BigDecimal quotedDecimal(BigDecimal least, BigDecimal most) {
        require(node.isNumber() || node.asText().matches("\\d{1,30}(\\.\\d{1,30})?"), "a number");
        return checked(() -> Require.between(
                "", node.isNumber() ? node.decimalValue() : new BigDecimal(node.asText()), least, most));
    }

    /** To the second. Older AWS clients print seconds since 1970. */
    public Instant instant() {
        return node.isNumber()
                ? Instant.ofEpochSecond(
                        quotedDecimal(BigDecimal.valueOf(946_684_800), BigDecimal.valueOf(4_102_444_799L))
                                .longValue())
                : moment().start(ZoneOffset.UTC).truncatedTo(ChronoUnit.SECONDS);
    }

    public boolean isText() {
        return node.isTextual();
    }

    public boolean isObject() {
        return node.isObject();
    }

    /** This value as an object that may hold only the named fields. */
    public JsonValue object(List<String> knownFields) {
        require(node.isObject(), "an object in braces");
        node.fieldNames().forEachRemaining(field -> {
            if (!knownFields.contains(field)) {
                throw document.problem(
                        JsonDocument.join(path, field),
                        "Unknown field " + Words.quoted(field) + "." + Spelling.suggestion(field, knownFields));
            }
        });
        return this;
    }

    /** The fields of an object whose names are the user's. */
    public Map<String, JsonValue> entries() {
        require(node.isObject(), "an object in braces");
        Map<String, JsonValue> entries = new LinkedHashMap<>();
        node.properties()
                .forEach(field -> entries.put(
                        field.getKey(),
                        new JsonValue(document, JsonDocument.join(path, field.getKey()), field.getValue())));
        return entries;
    }

    /** A field of this object; a null counts as left out. */
    public Optional<JsonValue> find(String field) {
        JsonNode value = node.get(field);
        return value == null || value.isNull()
                ? Optional.empty()
                : Optional.of(new JsonValue(document, JsonDocument.join(path, field), value));
    }

    public JsonValue get(String field) {
        return find(field).orElseThrow(() -> problem("The required field \"" + field + "\" is missing."));
    }

    /** A field read by {@code reader}, or null if it is left out. */
    public <T> @Nullable T optional(String field, Function<JsonValue, T> reader) {
        return find(field).map(reader).orElse(null);
    }

    /** A text field, or "" if it is left out. */
    public String text(String field) {
        return find(field).map(JsonValue::text).orElse("");
    }

    /** A list field, or an empty list if it is left out. */
    public <T> List<T> list(String field, Function<JsonValue, T> reader) {
        return find(field).map(value -> value.list(reader)).orElse(List.of());
    }

    /** A true-or-false field, or false if it is left out. */
    public boolean flag(String field) {
        return find(field).map(JsonValue::flag).orElse(false);
    }

    public boolean flag() {
        require(node.isBoolean(), "true or false");
        return node.booleanValue();
    }

    /** An object field whose names are among {@code keys} and whose values are numbers, or an empty map if it is left out. */
    public <K extends Keyword> Map<K, BigDecimal> numbers(String field, List<K> keys) {
        List<String> ids = keys.stream().map(Keyword::id).toList();
        Map<K, BigDecimal> numbers = new LinkedHashMap<>();
        find(field)
                .ifPresent(object -> object.object(ids)
                        .entries()
                        .forEach((id, number) -> numbers.put(keys.get(ids.indexOf(id)), number.decimal())));
        return numbers;
    }

    public <T> List<T> list(Function<JsonValue, T> reader) {
        require(node.isArray(), "a list in square brackets");
        if (node.size() > Limits.ITEMS_PER_LIST) {
            throw problem("The list is longer than the limit of " + Words.number(Limits.ITEMS_PER_LIST) + " items.");
        }
        return IntStream.range(0, node.size())
                .mapToObj(index -> reader.apply(item(index)))
                .toList();
    }

    /** Whole numbers pass for text, as cost centers and account numbers often are. */
    public String text() {
        require(node.isTextual() || node.isIntegralNumber(), "text in double quotes");
        return node.asText();
    }

    public BigDecimal decimal() {
        require(node.isNumber(), "a number, without quotes or separators");
        return node.decimalValue();
    }

    public BigDecimal between(BigDecimal least, BigDecimal most) {
        return checked(() -> Require.between("", decimal(), least, most));
    }

    public LocalDate date() {
        return moment().date(ZoneOffset.UTC);
    }

    public int whole() {
        BigDecimal value = decimal();
        if (value.abs().compareTo(BigDecimal.valueOf(Integer.MAX_VALUE)) > 0) {
            throw problem("The number " + value + " is far too large.");
        }
        require(value.stripTrailingZeros().scale() <= 0, "a whole number");
        return value.intValue();
    }

    public Moment moment() {
        Moment moment = Moment.parse(node.asText())
                .orElseThrow(() -> expected(
                        "a date such as 2027-02-01, or an instant with its offset such as 2027-02-01T11:30:00Z"));
        return checked(() -> {
            Require.time("", moment);
            return moment;
        });
    }

    public <K extends Enum<K> & Keyword> K keyword(Class<K> type) {
        return keyword(List.of(type.getEnumConstants()));
    }

    public <K extends Keyword> K keyword(List<K> keywords) {
        return Keyword.find(keywords, text().strip()).orElseThrow(() -> expected(Keyword.spellings(keywords)));
    }

    private void require(boolean holds, String expectation) {
        if (!holds) {
            throw expected(expectation);
        }
    }

    private BadInputException expected(String expectation) {
        String found = node.isObject()
                ? "an object"
                : node.isArray() ? "a list" : node.isTextual() ? Words.quoted(node.asText()) : node.asText();
        return problem("Expected " + expectation + ", but found " + found + ".");
    }
}
