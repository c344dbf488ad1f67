package gpuplan.formats;

import gpuplan.model.text.Words;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Words the refusal of a value: what was expected, and what a misspelt name was meant to be. */
public final class Spelling {
    private static final int LONGEST_COMPARED = 64;

    private Spelling() {}

    /** Such as {@code Expected a number, but found "soon".} */
    public static String expected(String what, String found) {
        return "Expected " + what + ", but found " + Words.quoted(found) + ".";
    }

    /** A sentence that offers the nearest known name. */
    public static String suggestion(String typed, Collection<String> known) {
        String start =
                typed.substring(0, Math.min(typed.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
        return known.stream()
                .min(Comparator.comparing(name -> distance(start, name.toLowerCase(Locale.ROOT))))
                .map(nearest -> " The nearest known name is \"" + nearest + "\".")
                .orElse("");
    }

    private static int distance(String typed, String name) {
        return LevenshteinDistance.getDefaultInstance().apply(typed, name);
    }
}
