package gpuplan.formats.planfile;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializable;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.node.POJONode;
import gpuplan.formats.json.JsonText;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A JSON list whose items are turned into fields only as they are written, so that they are never all in memory. */
record LongList<T>(List<T> items, Function<T, Fields> writer, boolean oneLineItems) implements JsonSerializable {
    static Optional<LongList<?>> in(JsonNode node) {
        return node instanceof POJONode holder && holder.getPojo() instanceof LongList<?> list
                ? Optional.of(list)
                : Optional.empty();
    }

    LongList<T> withOneLineItems() {
        return new LongList<>(items, writer, true);
    }

    JsonNode json(T item) {
        return writer.apply(item).node;
    }

    @Override
    public void serialize(JsonGenerator out, SerializerProvider provider) throws IOException {
        out.writeStartArray();
        for (T item : items) {
            if (oneLineItems) {
                out.writeRawValue(JsonText.onOneLine(json(item)));
            } else {
                json(item).serialize(out, provider);
            }
        }
        out.writeEndArray();
    }

    @Override
    public void serializeWithType(JsonGenerator out, SerializerProvider provider, TypeSerializer types)
            throws IOException {
        serialize(out, provider);
    }
}
