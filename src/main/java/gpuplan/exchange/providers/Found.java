package gpuplan.exchange.providers;

import gpuplan.exchange.Preview;
import gpuplan.model.text.Words;
import java.util.ArrayList;
import java.util.List;

/** What was read from a provider's document, and what was passed over. */
public record Found<T>(List<T> items, List<Preview.Skipped> skipped) {
    Found() {
        this(new ArrayList<>(), new ArrayList<>());
    }

    /** Guessing what it means could drop a booking's whole cost from the plan. */
    void unknownState(String place, String state) {
        skipped.add(new Preview.Skipped(
                place,
                "Its state, " + Words.quoted(state) + ", does not tell what it holds or costs. Check it by hand.",
                true));
    }

    void skip(String place, String reason) {
        skipped.add(new Preview.Skipped(place, reason, false));
    }
}
