package gpuplan.formats.planfile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import gpuplan.formats.json.JsonText;
import gpuplan.model.catalog.Offering;
import gpuplan.model.text.Keyword;
import gpuplan.model.time.Moment;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A JSON object under construction, which leaves out what is empty. */
final class Fields {
    final ObjectNode node = JsonText.object();

    Fields put(String name, @Nullable Object value) {
        boolean empty = "".equals(value)
                || Objects.equals(value, false)
                || (value instanceof List<?> list && list.isEmpty())
                || (value instanceof Map<?, ?> map && map.isEmpty());
        return empty ? this : putEvenIfEmpty(name, value);
    }

    Fields put(@Nullable Offering offering) {
        return offering == null
                ? this
                : put("option", offering.option())
                        .put("machine", offering.machine())
                        .put("region", offering.region());
    }

    Fields putEvenIfEmpty(String name, @Nullable Object value) {
        if (value != null) {
            node.set(name, json(value));
        }
        return this;
    }

    <T> Fields each(String name, List<T> items, Function<T, Fields> writer) {
        return items.isEmpty() ? this : put(name, items.stream().map(writer).toList());
    }

    /** The same for a long list. Each item's fields are made as they are written, so that they are never all in memory. */
    <T> Fields eachInTurn(String name, List<T> items, Function<T, Fields> writer) {
        if (!items.isEmpty()) {
            node.putPOJO(name, new LongList<>(items, writer, false));
        }
        return this;
    }

    /** Puts each item of this object's long lists on one line, which takes a third less room. */
    Fields withOneLineItems() {
        node.properties()
                .forEach(field -> LongList.in(field.getValue())
                        .ifPresent(list -> field.setValue(node.pojoNode(list.withOneLineItems()))));
        return this;
    }

    private JsonNode json(Object value) {
        if (value instanceof Fields fields) {
            return fields.node;
        }
        if (value instanceof List<?> list) {
            ArrayNode array = node.arrayNode(list.size());
            list.forEach(item -> array.add(json(item)));
            return array;
        }
        if (value instanceof Map<?, ?> map) {
            ObjectNode object = JsonText.object();
            map.forEach((key, entry) -> object.set(text(key), json(entry)));
            return object;
        }
        if (value instanceof Number number) {
            return DecimalNode.valueOf(new BigDecimal(number.toString()));
        }
        return value instanceof Boolean flag ? BooleanNode.valueOf(flag) : TextNode.valueOf(text(value));
    }

    private static String text(Object value) {
        if (value instanceof Keyword keyword) {
            return keyword.id();
        }
        return value instanceof Moment moment ? moment.iso() : value.toString();
    }
}
