package gpuplan.providers.listings;

import gpuplan.formats.json.JsonValue;
import gpuplan.model.time.Window;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.time.Instant;

/** Reads the kinds of value that every provider's documents have. */
public final class ListedValues {
    private ListedValues() {}

    public static int count(JsonValue json) {
        BigDecimal count = json.quotedDecimal(BigDecimal.ZERO, BigDecimal.valueOf(Limits.NODES));
        if (count.stripTrailingZeros().scale() > 0) {
            throw json.problem("Expected a whole number, but found " + count.toPlainString() + ".");
        }
        return count.intValue();
    }

    public static Window window(JsonValue json, String startField, String endField) {
        Instant start = json.get(startField).instant();
        Instant end = json.get(endField).instant();
        if (!end.isAfter(start)) {
            throw json.get(endField).problem("It ends before it starts.");
        }
        return new Window(start, end);
    }

    /** What follows the last slash of a URL or a path. */
    public static String lastPart(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    public static void requireDollars(JsonValue json, String currencyField) {
        if (!json.text(currencyField).matches("|USD")) {
            throw json.get(currencyField).problem("Only amounts in US dollars can be read.");
        }
    }

    public static BigDecimal dollars(JsonValue json) {
        return json.quotedDecimal(BigDecimal.ZERO, Limits.AMOUNT);
    }
}
