package gpuplan.formats.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;

/** Writes JSON the same way on every platform: two-space indents, line feeds and plain decimals. */
public final class JsonText {
    private static final DefaultIndenter INDENT = new DefaultIndenter("  ", "\n");
    private static final ObjectWriter ONE_LINE = JsonMapper.builder()
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build()
            .writer();
    private static final ObjectWriter WRITER = ONE_LINE.with(new DefaultPrettyPrinter(Separators.createDefaultInstance()
                    .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                    .withArrayEmptySeparator(""))
            .withObjectIndenter(INDENT)
            .withArrayIndenter(INDENT));

    private JsonText() {}

    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    /** With no spaces or line breaks. */
    public static String onOneLine(JsonNode tree) {
        try {
            return ONE_LINE.writeValueAsString(tree);
        } catch (JsonProcessingException faultInANode) {
            throw new UncheckedIOException(faultInANode);
        }
    }

    /** The same text as {@link #of}, in UTF-8, for a long one whose size is known. It is never held as characters. */
    public static byte[] bytesOf(JsonNode tree, int bytes) {
        ByteArrayOutputStream text = new ByteArrayOutputStream(bytes);
        try (Writer out = new OutputStreamWriter(text, StandardCharsets.UTF_8)) {
            WRITER.writeValue(out, tree);
            out.write('\n');
        } catch (IOException faultInANode) {
            throw new UncheckedIOException(faultInANode);
        }
        return text.toByteArray();
    }

    public static String of(JsonNode tree) {
        try {
            return WRITER.writeValueAsString(tree) + "\n";
        } catch (JsonProcessingException faultInANode) {
            throw new UncheckedIOException(faultInANode);
        }
    }
}
