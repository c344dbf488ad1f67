package gpuplan.formats.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import gpuplan.formats.BadInputException;
import gpuplan.model.text.Words;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * Splits text into rows of cells, for every table that people save or paste. The separator is the comma, semicolon, tab
 * or bar under which the most headings are understood, or else that which gives the first row the most cells.
 */
public final class TableReader {
    /** Titles and notes may come before the headings, which are looked for in this many rows. */
    public static final int TOP_ROWS = 30;

    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');

    /** One row, with the line on which it starts. The cells are trimmed, and at least one cell is filled. */
    public record Line(long number, List<String> cells) {}

    private record Candidate(char separator, int understood, int width) {}

    private final String name;
    private final String text;
    private final char separator;

    private TableReader(String name, String text, char separator) {
        this.name = name;
        this.text = text;
        this.separator = separator;
    }

    /**
     * Chooses the separator.
     *
     * @param name stands for the file in messages
     * @param headingsUnderstood how many headings the caller can find among the first rows
     */
    public static TableReader of(String name, String text, ToIntFunction<List<Line>> headingsUnderstood) {
        if (text.indexOf(0) >= 0 && text.indexOf(0) < 2) {
            throw new BadInputException(
                    name, "This is not text, or it is UTF-16 with no byte-order mark. Save it as UTF-8.");
        }
        Candidate best = SEPARATORS.stream()
                .map(separator -> new TableReader(name, text, separator).judged(headingsUnderstood))
                .max(Comparator.comparingInt(Candidate::understood).thenComparingInt(Candidate::width))
                .orElseThrow();
        return new TableReader(name, text, best.separator());
    }

    public char separator() {
        return separator;
    }

    /** Hands over each row as it is read, so that the caller can refuse a table that grows too large. */
    public void forEach(Consumer<Line> reader) {
        long lastLine = 0;
        try (Stream<Line> lines = lines()) {
            for (Iterator<Line> rest = lines.iterator(); rest.hasNext(); ) {
                Line line = rest.next();
                lastLine = line.number();
                reader.accept(line);
            }
        } catch (CsvParseException broken) {
            boolean tooLarge = Stream.<Throwable>iterate(broken, Objects::nonNull, Throwable::getCause)
                    .anyMatch(cause -> String.valueOf(cause.getMessage())
                            .toLowerCase(Locale.ROOT)
                            .matches("(?s).*(maximum|exceeds).*"));
            throw new BadInputException(
                    name,
                    lastLine == 0 ? "line 1" : "after line " + lastLine,
                    tooLarge ? "A row has too many cells, or a cell is too long." : "A cell's quotes do not match.");
        }
    }

    /** Judges the separator by as many of the first rows as parse. With the wrong one, quoted cells do not. */
    private Candidate judged(ToIntFunction<List<Line>> headingsUnderstood) {
        List<Line> top = new ArrayList<>();
        int width;
        try (Stream<Line> lines = lines()) {
            lines.limit(TOP_ROWS).forEach(top::add);
            width = top.isEmpty() ? 0 : top.get(0).cells().size();
        } catch (CsvParseException broken) {
            // If no separator shows any headings, this one is taken, so that the user is told what is broken.
            width = Integer.MAX_VALUE;
        }
        int understood = headingsUnderstood.applyAsInt(top);
        return new Candidate(separator, understood, understood > 0 ? 0 : width);
    }

    private Stream<Line> lines() {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .ofCsvRecord(text)
                .stream()
                .map(TableReader::lineOf)
                .filter(line -> line.cells().stream().anyMatch(cell -> !cell.isEmpty()));
    }

    /** Joins accents to their letters. Some Mac programs save them apart, and the name would match no typed name. */
    private static Line lineOf(CsvRecord row) {
        return new Line(
                row.getStartingLineNumber(),
                row.getFields().stream()
                        .map(cell -> Normalizer.normalize(Words.trimmed(cell), Normalizer.Form.NFC))
                        .toList());
    }
}
