package gpuplan.formats.planfile;

import static java.util.Objects.requireNonNull;

import gpuplan.formats.json.JsonValue;
import gpuplan.model.catalog.Offering;
import gpuplan.model.text.Keyword;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How one of the model's records stands in a plan file. Each component is a field of the same name, in the same order, unless the layout
 * says otherwise. A field that is left out is null, "", empty or false, or else has the default of the record's builder.
 */
final class Layout<T extends Record> {
    final Class<T> type;
    final List<String> required;
    private final Map<String, Field<T>> fieldsByComponent = new LinkedHashMap<>();
    private BiFunction<JsonValue, Reading, Reading> opening = (json, reading) -> reading;
    private BiConsumer<JsonValue, Reading> check = (json, reading) -> {};

    /**
     * The field of one component, or the fields that it is spread over, as an offering is over {@code option}, {@code machine} and
     * {@code region}.
     *
     * @param reader makes the component from the record's whole object. Jackson asks for it wherever it has no field to bind.
     * @param writer gives one value for each name; null if the component is written as it is
     */
    record Field<T>(
            List<String> names,
            BiFunction<JsonValue, Reading, @Nullable Object> reader,
            @Nullable Function<T, List<?>> writer,
            @Nullable Object whenLeftOut) {
        static <T> Field<T> plain(String name, @Nullable Object whenLeftOut) {
            return new Field<>(List.of(name), (json, reading) -> whenLeftOut, null, whenLeftOut);
        }

        boolean isSpread() {
            return writer != null;
        }
    }

    Layout(Class<T> type, String... required) {
        this.type = type;
        this.required = List.of(required);
        Map<Class<?>, Object> empty =
                Map.of(String.class, "", boolean.class, false, List.class, List.of(), Map.class, Map.of());
        for (RecordComponent component : type.getRecordComponents()) {
            boolean nullable = component.getAnnotatedType().isAnnotationPresent(Nullable.class);
            orElse(component.getName(), nullable ? null : empty.get(component.getType()));
        }
    }

    Layout<T> orElse(String component, @Nullable Object whenLeftOut) {
        fieldsByComponent.put(component, Field.plain(component, whenLeftOut));
        return this;
    }

    /** Takes every default from a builder that nothing has been set on. */
    Layout<T> defaults(Object builder) {
        for (String component : components()) {
            try {
                orElse(component, builder.getClass().getMethod(component).invoke(builder));
            } catch (ReflectiveOperationException notItsBuilder) {
                throw new IllegalArgumentException(notItsBuilder);
            }
        }
        return this;
    }

    Layout<T> named(String component, String name) {
        fieldsByComponent.put(component, Field.plain(name, field(component).whenLeftOut()));
        return this;
    }

    /** Writes these components after the others. */
    Layout<T> last(String... components) {
        for (String component : components) {
            fieldsByComponent.put(component, requireNonNull(fieldsByComponent.remove(component)));
        }
        return this;
    }

    /** {@code names} are separated by spaces. */
    Layout<T> spread(
            String component,
            String names,
            BiFunction<JsonValue, Reading, @Nullable Object> reader,
            Function<T, List<?>> writer) {
        fieldsByComponent.put(component, new Field<>(List.of(names.split(" ")), reader, writer, null));
        return this;
    }

    /** Spreads the component {@code offering} over its three fields. */
    Layout<T> offering(
            BiFunction<JsonValue, Reading, @Nullable Object> reader, Function<T, @Nullable Offering> getter) {
        return spread("offering", "option machine region", reader, record -> valuesOf(getter.apply(record)));
    }

    /** A map of numbers, under the ids of its keys. Any other name is refused. */
    <K extends Keyword> Layout<T> numbers(String name, Function<Reading, List<K>> keys, Function<T, Object> getter) {
        return spread(
                name, name, (json, reading) -> json.numbers(name, keys.apply(reading)), it -> values(getter.apply(it)));
    }

    /** Runs before anything else is read, and settles the time zone of all that the record holds. */
    Layout<T> opening(BiFunction<JsonValue, Reading, Reading> step) {
        opening = step;
        return this;
    }

    /** Refuses what the record cannot judge by itself, such as an option that the rules do not have. */
    Layout<T> check(BiConsumer<JsonValue, Reading> step) {
        check = step;
        return this;
    }

    /** In the order in which they are written. */
    List<String> components() {
        return List.copyOf(fieldsByComponent.keySet());
    }

    Field<T> field(String component) {
        return requireNonNull(fieldsByComponent.get(component));
    }

    /** Refuses an object with unknown or missing fields, or one that fails the check. Gives what its fields are read against. */
    Reading open(JsonValue json, Reading outer) {
        Reading reading = opening.apply(json, outer);
        json.object(fieldsByComponent.values().stream()
                .flatMap(field -> field.names().stream())
                .toList());
        required.forEach(json::get);
        check.accept(json, reading);
        return reading;
    }

    /** What the writer of a spread component gives. Any of the values may be null. */
    static List<?> values(@Nullable Object... values) {
        return Arrays.asList(values);
    }

    private static List<?> valuesOf(@Nullable Offering offering) {
        return offering == null ? List.of() : List.of(offering.option(), offering.machine(), offering.region());
    }
}
