package gpuplan.formats.bills;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import gpuplan.formats.BadInputException;
import gpuplan.formats.bills.BillFormat.RowReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The records of a JSON file: one object, a list of them, or one on each line. The first gives the columns. */
final class JsonRows implements RowSource {
    private static final int MOST_REMEMBERED_FIELDS = 1_000;

    /** How many objects deep a field may lie, and still be a column of its own. */
    private static final int DEEPEST_COLUMN = 3;

    /** A field of the records, by its plain name with those of the objects around it. */
    private final class Field {
        final String name;

        /** The columns that it may fill. */
        final int[] numbers;

        /** For each of those, where its name stands among the column's spellings. */
        final int[] ranks;

        final boolean holdsColumns;
        final Map<String, Field> fields = new HashMap<>();

        Field(String name) {
            this.name = name;
            numbers = IntStream.range(0, asked.size())
                    .filter(number -> asked.get(number).contains(name))
                    .toArray();
            ranks = IntStream.of(numbers)
                    .map(number -> asked.get(number).indexOf(name))
                    .toArray();
            holdsColumns = asked.stream()
                    .flatMap(List::stream)
                    .anyMatch(column -> column.startsWith(name) && !column.equals(name));
        }

        void fill(JsonNode value, String[] cells) {
            for (int index = 0; index < numbers.length && !value.isNull(); index++) {
                int number = numbers[index];
                // A later spelling, such as "sku" after "sku.description", is a flattened column and never an object.
                if (ranks[index] < filledRanks[number] && (ranks[index] == 0 || !value.isObject())) {
                    filledRanks[number] = ranks[index];
                    cells[number] = value.isContainerNode() ? value.toString() : value.asText("");
                }
            }
            if (holdsColumns) {
                if (fields.size() > MOST_REMEMBERED_FIELDS) {
                    fields.clear();
                }
                for (Map.Entry<String, JsonNode> inner : value.properties()) {
                    fields.computeIfAbsent(inner.getKey(), key -> new Field(name + Columns.plain(key)))
                            .fill(inner.getValue(), cells);
                }
            }
        }
    }

    private final String file;
    private final CountedStream bytes;
    private final JsonParser parser;
    private List<List<String>> asked = List.of();

    /** For each column, the rank of the field that has filled it in this record. */
    private int[] filledRanks = {};

    private Field root = new Field("");
    private @Nullable RowReader reader;
    private @Nullable JsonNode record;
    private long bytesBeforeRecord;
    private long line = 1;

    JsonRows(String file, InputStream stream) throws IOException {
        this.file = file;
        bytes = new CountedStream(stream, (count, ended) -> requireShortRecord(count));
        parser = Row.JSON.createParser(bytes);
    }

    private void requireShortRecord(long bytesRead) {
        if (bytesRead - bytesBeforeRecord > (long) BillLimits.JSON_RECORD_MEGABYTES << 20) {
            throw new BadInputException(
                    file,
                    "line " + line,
                    "The record is larger than the limit of " + BillLimits.JSON_RECORD_MEGABYTES + " MB.");
        }
    }

    @Override
    public Optional<Columns> nextHeader() throws IOException {
        if (record != null) {
            return Optional.empty();
        }
        record = nextRecord();
        if (record == null) {
            return Optional.empty();
        }
        List<String> names = new ArrayList<>();
        addNames(record, "", 1, names);
        return Optional.of(new Columns(file, names, List.of(), true));
    }

    private static void addNames(JsonNode object, String prefix, int depth, List<String> names) {
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            if (names.size() < BillLimits.COLUMNS) {
                String name = BillSum.shortened(prefix + field.getKey());
                names.add(name);
                if (depth < DEEPEST_COLUMN) {
                    addNames(field.getValue(), name + ".", depth + 1, names);
                }
            }
        }
    }

    @Override
    public Row start(Columns columns, RowReader rowReader) {
        reader = rowReader;
        asked = columns.plainSpellings();
        filledRanks = new int[asked.size()];
        root = new Field("");
        return new Row(columns, "line");
    }

    @Override
    public boolean next(Row row) throws IOException {
        do {
            JsonNode current = record == null ? nextRecord() : record;
            record = null;
            if (current == null) {
                return false;
            }
            row.moveTo(line);
            Arrays.fill(row.cells, "");
            Arrays.fill(filledRanks, Integer.MAX_VALUE);
            root.fill(current, row.cells);
        } while (requireNonNull(reader).isFooter(row));
        return true;
    }

    private @Nullable JsonNode nextRecord() throws IOException {
        bytesBeforeRecord = bytes.count();
        try {
            JsonToken token = parser.nextToken();
            while (token == JsonToken.START_ARRAY || token == JsonToken.END_ARRAY) {
                token = parser.nextToken();
            }
            if (token == null) {
                return null;
            }
            line = parser.currentTokenLocation().getLineNr();
            if (token != JsonToken.START_OBJECT) {
                throw new BadInputException(file, "line " + line, "A record must be a JSON object.");
            }
            return Row.JSON.readTree(parser);
        } catch (JsonProcessingException | NumberFormatException broken) {
            throw new BadInputException(
                    file, "line " + parser.currentLocation().getLineNr(), "The JSON is damaged or cut short.");
        }
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
