package gpuplan.model.text;

import java.util.Arrays;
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
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> constant.id().equalsIgnoreCase(id))
                .findFirst();
    }

    /** Such as {@code must, should or could}. */
    static <K extends Enum<K> & Keyword> String spellings(Class<K> type) {
        return Words.list(
                Arrays.stream(type.getEnumConstants())
                        .map(constant -> constant.id())
                        .toList(),
                "or");
    }
}
