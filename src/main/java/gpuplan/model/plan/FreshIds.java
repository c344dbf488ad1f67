package gpuplan.model.plan;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Hands out readable ids that a plan does not use yet. */
public final class FreshIds {
    private static final int LONGEST_STEM = 40;

    private final Set<String> taken = new HashSet<>();

    public FreshIds(Plan plan) {
        plan.items().forEach(item -> taken.add(item.id()));
    }

    /** Such as {@code pretrain-7b} for "Pretrain 7B", and {@code pretrain-7b-2} the next time. */
    public String from(String name) {
        String first = slug(name);
        String id = first;
        for (int number = 2; !taken.add(id); number++) {
            id = first + "-" + number;
        }
        return id;
    }

    /** A name as lower-case words joined by hyphens, fit for an id or a file name. */
    public static String slug(String name) {
        String words = name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", "-");
        String stem = words.substring(0, Math.min(LONGEST_STEM, words.length())).replaceAll("^-|-$", "");
        return stem.isEmpty() ? "item" : stem;
    }
}
