package gpuplan.exchange.providers;

import gpuplan.exchange.Preview;
import java.util.ArrayList;
import java.util.List;

/** What was read from a provider's document, and what was passed over. */
public record Found<T>(List<T> items, List<Preview.Skipped> skipped) {
    Found() {
        this(new ArrayList<>(), new ArrayList<>());
    }

    void skip(String place, String reason) {
        skipped.add(new Preview.Skipped(place, reason, false));
    }
}
