package gpuplan.model.text;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A value with a stable spelling for files and a label for people. Most are enum constants. */
public interface Keyword {
    /** The spelling in plan files, exports and JSON output. A constant {@code FINE_TUNING} is {@code fine-tuning}. */
    default String id() {
        return ((Enum<?>) this).name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    default String label() {
        return Words.capitalized(id());
    }

    static <K extends Enum<K> & Keyword> Optional<K> find(Class<K> type, String id) {
        return find(List.of(type.getEnumConstants()), id);
    }

    /** In any letter case. */
    static <K extends Keyword> Optional<K> find(List<K> keywords, String id) {
        return keywords.stream()
                .filter(keyword -> keyword.id().equalsIgnoreCase(id))
                .findFirst();
    }

    static <K extends Enum<K> & Keyword> String spellings(Class<K> type) {
        return spellings(List.of(type.getEnumConstants()));
    }

    /** Such as {@code must, should or could}. */
    static String spellings(List<? extends Keyword> keywords) {
        return Words.list(keywords.stream().map(Keyword::id).toList(), "or");
    }
}
