package gpuplan.providers.listings;

import gpuplan.formats.Preview;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import java.util.ArrayList;
import java.util.List;

/** What was read from a provider's document, and what was passed over. */
public record ParseResult<T>(List<T> items, List<Preview.Skipped> skipped) {
    public ParseResult() {
        this(new ArrayList<>(), new ArrayList<>());
    }

    public void add(T item) {
        items.add(item);
    }

    /** Guessing what a state means could drop a booking's whole cost from the plan. */
    public void unknownState(String place, String state) {
        fault(place, "Its state, " + Words.quoted(state) + ", does not tell what it holds or costs. Check it by hand.");
    }

    /** For a record that may cost money, and that the plan will lack. */
    public void fault(String place, String reason) {
        skipped.add(new Preview.Skipped(place, reason, true));
    }

    public boolean isEmpty() {
        return items.isEmpty() && skipped.isEmpty();
    }

    public ParseResult<T> plusSkipped(List<Preview.Skipped> more) {
        return new ParseResult<>(items, Lists.concat(skipped, more));
    }

    public void skip(String place, String reason) {
        skipped.add(new Preview.Skipped(place, reason, false));
    }
}
