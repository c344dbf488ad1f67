package gpuplan.formats.bills;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A file's header. Names are compared without case or punctuation, so {@code lineItem/UnblendedCost} is {@code
 * line_item_unblended_cost}, and the field {@code id} of a nested {@code sku} is {@code sku.id}. Only the columns that
 * are asked for before the first row are read.
 */
public final class Columns {
    /** A column that the file does not have. Its cells are empty. */
    public static final int NONE = -1;

    private static final int MOST_REMEMBERED = 20_000;
    private static final int MOST_REMEMBERED_CHARACTERS = 4_000_000;

    /** Some of a row's cells, as a key. Hashing and comparing them as plain objects, as a list does, is much slower. */
    private static final class Cells {
        private final String[] texts;

        Cells(String[] texts) {
            this.texts = texts;
        }

        @Override
        public int hashCode() {
            int hash = 0;
            for (String text : texts) {
                hash = hash * 65_599 + text.hashCode();
            }
            return hash;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            if (!(other instanceof Cells cells) || cells.texts.length != texts.length) {
                return false;
            }
            for (int index = 0; index < texts.length; index++) {
                if (!texts[index].equals(cells.texts[index])) {
                    return false;
                }
            }
            return true;
        }
    }

    private final String file;
    private final List<String> names;
    private final List<List<String>> preamble;
    private final boolean mayGrow;
    private final Map<String, Integer> positions = new HashMap<>();

    /** By its number, the names of each column that was asked for: the header's own, or where that may grow, all. */
    private final List<List<String>> asked = new ArrayList<>();

    /** @param mayGrow whether later rows may have other columns, as JSON records do that leave out their nulls */
    Columns(String file, List<String> names, List<List<String>> preamble, boolean mayGrow) {
        this.file = file;
        this.names = List.copyOf(names);
        this.preamble = List.copyOf(preamble);
        this.mayGrow = mayGrow;
        for (int position = 0; position < names.size(); position++) {
            positions.putIfAbsent(names.get(position), position);
        }
        for (int position = 0; position < names.size(); position++) {
            positions.putIfAbsent(plain(names.get(position)), position);
        }
    }

    /** In lower case, with only its letters and digits. */
    public static String plain(String name) {
        StringBuilder plain = new StringBuilder();
        name.codePoints()
                .filter(Character::isLetterOrDigit)
                .map(Character::toLowerCase)
                .forEach(plain::appendCodePoint);
        return plain.toString();
    }

    /** The file's path. */
    public String file() {
        return file;
    }

    /** As the file spells them. */
    public List<String> names() {
        return names;
    }

    /** The rows above a CSV's header. */
    public List<List<String>> preamble() {
        return preamble;
    }

    /** Whether the file has every one of these. */
    public boolean has(String... all) {
        return Arrays.stream(all).allMatch(name -> positionOf(name) != NONE);
    }

    /**
     * The number by which a {@link Row} knows the first of these that the file has; or {@link #NONE}. In JSON it is never
     * that, and each record gives the first of them that it has.
     */
    public int find(String... spellings) {
        if (mayGrow) {
            return ask(List.of(spellings));
        }
        for (String spelling : spellings) {
            int position = positionOf(spelling);
            if (position != NONE) {
                return ask(List.of(names.get(position)));
            }
        }
        return NONE;
    }

    /**
     * A function of a row that is worked out once for rows that agree in these columns, which must be all that it reads.
     * A bill repeats a few charges millions of times, so this is where patterns and JSON belong.
     */
    public <T> Function<Row, T> remembered(Function<Row, T> function, int... columns) {
        int[] present = Arrays.stream(columns).filter(column -> column != NONE).toArray();
        return new Function<>() {
            private final Map<Cells, T> answers = new HashMap<>();

            /** One string for each text in the keys, so that most comparisons end at the reference. */
            private final Map<String, String> texts = new HashMap<>();

            private long characters;

            /** The cells of the row before, whose answer often serves again. */
            private final Cells last = new Cells(new String[present.length]);

            private @Nullable T lastAnswer;

            @Override
            public T apply(Row row) {
                boolean isSame = true;
                for (int index = 0; index < present.length; index++) {
                    String cell = row.cells[present[index]];
                    if (!cell.equals(last.texts[index])) {
                        last.texts[index] = cell;
                        isSame = false;
                    }
                }
                if (!isSame || lastAnswer == null) {
                    T known = answers.get(last);
                    lastAnswer = known == null ? workOut(row) : known;
                }
                return lastAnswer;
            }

            private T workOut(Row row) {
                if (answers.size() == MOST_REMEMBERED || characters > MOST_REMEMBERED_CHARACTERS) {
                    answers.clear();
                    texts.clear();
                    characters = 0;
                }
                T answer = function.apply(row);
                for (int index = 0; index < present.length; index++) {
                    last.texts[index] = texts.computeIfAbsent(last.texts[index], this::counted);
                    row.cells[present[index]] = last.texts[index];
                }
                answers.put(new Cells(last.texts.clone()), answer);
                return answer;
            }

            private String counted(String text) {
                characters += text.length();
                return text;
            }
        };
    }

    /** The names of the columns that were asked for, by their numbers. */
    List<String> asked() {
        return asked.stream()
                .map(spellings ->
                        spellings.stream().filter(this::has).findFirst().orElse(spellings.get(0)))
                .toList();
    }

    /** The same, with each one's spellings in plain form and in order of preference. */
    List<List<String>> plainSpellings() {
        return asked.stream()
                .map(spellings -> spellings.stream().map(Columns::plain).toList())
                .toList();
    }

    /** Where a column stands in the header; or {@link #NONE}. */
    int positionOf(String name) {
        return positions.getOrDefault(name, positions.getOrDefault(plain(name), NONE));
    }

    private int ask(List<String> spellings) {
        if (!asked.contains(spellings)) {
            asked.add(spellings);
        }
        return asked.indexOf(spellings);
    }
}
