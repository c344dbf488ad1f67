package gpuplan.formats.bills;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import gpuplan.formats.BadInputException;
import gpuplan.formats.bills.BillFormat.RowReader;
import gpuplan.model.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A CSV file's rows. Only the cells that were asked for become strings, which is most of what makes it fast. */
final class CsvRows extends CsvCallbackHandler<Boolean> implements RowSource {
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    private final String file;
    private final char separator;
    private final CsvReader<Boolean> csv;
    private final Iterator<Boolean> records;
    private final List<List<String>> preamble = new ArrayList<>();
    private final List<String> header = new ArrayList<>();
    private @Nullable RowReader reader;

    /** For each of the header's columns, its number in the row; or {@link Columns#NONE}. */
    private int[] numbers = {};

    private String[] cells = {};
    private long line;
    private int cellCount;

    /** The number of cells up to the last that is not empty. */
    private int filledCount;

    CsvRows(String file, InputStream bytes, char separator) {
        this.file = file;
        this.separator = separator;
        csv = CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .maxBufferSize(BillLimits.CELL_CHARACTERS)
                .build(this, bytes);
        records = csv.iterator();
    }

    @Override
    public Optional<Columns> nextHeader() throws IOException {
        if (!header.isEmpty()) {
            preamble.add(List.copyOf(header));
        }
        try {
            return preamble.size() < BillLimits.HEADER_ROWS && nextRecord()
                    ? Optional.of(new Columns(file, header, preamble, false))
                    : Optional.empty();
        } catch (CsvParseException notCsv) {
            return Optional.empty();
        }
    }

    @Override
    public Row start(Columns columns, RowReader rowReader) {
        Row row = new Row(columns, "line");
        row.mayHaveDecimalComma = separator == ';';
        numbers = new int[header.size()];
        Arrays.fill(numbers, Columns.NONE);
        List<String> asked = columns.asked();
        for (int number = 0; number < asked.size(); number++) {
            numbers[columns.positionOf(asked.get(number))] = number;
        }
        cells = row.cells;
        reader = rowReader;
        return row;
    }

    @Override
    public boolean next(Row row) throws IOException {
        try {
            while (nextRecord()) {
                row.moveTo(line);
                for (int position = cellCount; position < numbers.length; position++) {
                    if (numbers[position] != Columns.NONE) {
                        cells[numbers[position]] = "";
                    }
                }
                if (requireNonNull(reader).isFooter(row)) {
                    continue;
                }
                if (cellCount < numbers.length || filledCount > numbers.length) {
                    throw row.problem("The row has " + Words.count(cellCount, "cell") + " and the header has "
                            + numbers.length + (cellCount < numbers.length ? ". The file may be cut short." : "."));
                }
                return true;
            }
            return false;
        } catch (CsvParseException broken) {
            throw new BadInputException(
                    file,
                    "line " + line,
                    "A quotation mark is out of place or never closed, or the row is past the limit of "
                            + Words.number(BillLimits.COLUMNS) + " cells or "
                            + Words.number(BillLimits.CELL_CHARACTERS) + " characters in a cell.");
        }
    }

    /** Skips rows in which every cell is empty. FastCSV wraps what the stream throws, so that is unwrapped. */
    private boolean nextRecord() throws IOException {
        try {
            while (records.hasNext()) {
                if (records.next()) {
                    return true;
                }
            }
            return false;
        } catch (UncheckedIOException problem) {
            throw requireNonNull(problem.getCause());
        } catch (CsvParseException problem) {
            if (problem.getCause() instanceof RuntimeException cause) {
                throw cause;
            }
            throw problem;
        }
    }

    @Override
    protected void beginRecord(long startingLine) {
        line = startingLine;
        cellCount = 0;
        filledCount = 0;
        if (reader == null) {
            header.clear();
        }
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean quoted) {
        int position = cellCount++;
        if (length > 0 && !(position == 0 && isBlank(buffer, offset, length))) {
            filledCount = cellCount;
        }
        if (position < numbers.length) {
            if (numbers[position] != Columns.NONE) {
                int number = numbers[position];
                // Most cells repeat the one above, whose string already knows its hash.
                if (!isSame(cells[number], buffer, offset, length)) {
                    cells[number] = text(buffer, offset, length, quoted);
                }
            }
        } else if (position == BillLimits.COLUMNS) {
            throw new CsvParseException("Too many cells");
        } else if (reader == null) {
            header.add(BillSum.shortened(text(buffer, offset, length, quoted)));
        }
    }

    private static boolean isBlank(char[] buffer, int offset, int length) {
        return buffer[offset] <= ' ' && new String(buffer, offset, length).isBlank();
    }

    private static boolean isSame(String text, char[] buffer, int offset, int length) {
        if (text.length() != length) {
            return false;
        }
        for (int index = length - 1; index >= 0; index--) {
            if (text.charAt(index) != buffer[offset + index]) {
                return false;
            }
        }
        return true;
    }

    private static String text(char[] buffer, int offset, int length, boolean quoted) {
        if (length == 0 || (!quoted && isSame("NULL", buffer, offset, length))) {
            return "";
        }
        // Azure writes a second byte-order mark before the first row, where it hides any opening quotation mark.
        return buffer[offset] == BYTE_ORDER_MARK
                ? new String(buffer, offset + 1, length - 1).replace("\"", "")
                : new String(buffer, offset, length).trim();
    }

    @Override
    protected Boolean buildRecord() {
        return filledCount > 0;
    }

    @Override
    protected RecordType getRecordType() {
        return cellCount == 0 ? RecordType.EMPTY : RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return cellCount;
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {}

    @Override
    protected void setEmpty() {}

    @Override
    public void close() throws IOException {
        csv.close();
    }
}
