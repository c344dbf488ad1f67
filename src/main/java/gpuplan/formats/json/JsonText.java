package gpuplan.formats.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.ser.std.StdSerializer;
import gpuplan.model.money.Money;
import gpuplan.model.text.Keyword;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.temporal.Temporal;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes a record or a tree as JSON, the same way on every platform: two-space indents, line feeds and plain decimals. A keyword is written
 * as its id, money as dollars, a date or an instant in ISO 8601, and an empty {@code Optional} as null.
 */
public final class JsonText {
    private static final DefaultIndenter INDENT = new DefaultIndenter("  ", "\n");
    private static final ObjectWriter RESULTS = indented(mapper().build().writer());

    private JsonText() {}

    /** For a format to add its own records to. */
    public static JsonMapper.Builder mapper() {
        return JsonMapper.builder()
                .addModule(new SimpleModule("values")
                        .addSerializer(writing(Keyword.class, Keyword::id))
                        .addSerializer(writing(Money.class, Money::dollars))
                        .addSerializer(writing(Temporal.class, Temporal::toString))
                        .addSerializer(writing(Optional.class, value -> ((Optional<?>) value).orElse(null))))
                .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET);
    }

    public static ObjectWriter indented(ObjectWriter oneLine) {
        return oneLine.with(new DefaultPrettyPrinter(Separators.createDefaultInstance()
                        .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                        .withArrayEmptySeparator(""))
                .withObjectIndenter(INDENT)
                .withArrayIndenter(INDENT));
    }

    /** Writes values of a type as what {@code form} makes of them. */
    public static <T> JsonSerializer<T> writing(Class<T> type, Function<T, @Nullable Object> form) {
        return new StdSerializer<>(type) {
            @Override
            public void serialize(T value, JsonGenerator json, SerializerProvider provider) throws IOException {
                provider.defaultSerializeValue(form.apply(value), json);
            }
        };
    }

    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    /** A file in UTF-8, for a long one whose size is known. It is never held as characters. */
    public static byte[] bytesOf(ObjectWriter writer, Object value, int bytes) {
        ByteArrayOutputStream text = new ByteArrayOutputStream(bytes);
        try (Writer out = new OutputStreamWriter(text, StandardCharsets.UTF_8)) {
            writer.writeValue(out, value);
            out.write('\n');
        } catch (IOException faultInAValue) {
            throw new UncheckedIOException(faultInAValue);
        }
        return text.toByteArray();
    }

    /** A command's result, with its closing line feed. */
    public static String of(Object result) {
        return of(RESULTS, result) + "\n";
    }

    public static String of(ObjectWriter writer, Object value) {
        try {
            return writer.writeValueAsString(value);
        } catch (JsonProcessingException faultInAValue) {
            throw new UncheckedIOException(faultInAValue);
        }
    }
}
