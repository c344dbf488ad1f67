package gpuplan.formats.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Applies the limit on tokens to one part of a text. Jackson's own limit is for a whole text. */
final class CountingParser extends JsonParserDelegate {
    private int tokens;

    CountingParser(JsonParser parser) {
        super(parser);
    }

    @Override
    public @Nullable JsonToken nextToken() throws IOException {
        if (++tokens > JsonDocument.MOST_TOKENS) {
            throw new StreamConstraintsException("Token count");
        }
        return delegate.nextToken();
    }

    /** Counts what it skips, because the parser remembers the names in an object to find one that is repeated. */
    @Override
    public JsonParser skipChildren() throws IOException {
        if (currentToken().isStructStart()) {
            int depth = getParsingContext().getNestingDepth();
            while (getParsingContext().getNestingDepth() >= depth) {
                nextToken();
            }
        }
        return this;
    }
}
