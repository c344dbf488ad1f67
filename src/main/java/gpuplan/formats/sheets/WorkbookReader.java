package gpuplan.formats.sheets;

import gpuplan.formats.BadInputException;
import gpuplan.model.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLStreamException;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** Reads an XLSX file. A formula gives its last result, a date its ISO spelling, and a number what its format shows. */
public final class WorkbookReader {
    private static final long MOST_BYTES_UNPACKED = 32L * 1024 * 1024;
    private static final int MOST_SHEETS = 100;
    private static final int MOST_PARTS = 5_000;
    private static final long MOST_CELLS_SPANNED = 50_000_000;

    private WorkbookReader() {}

    public static boolean isZip(byte[] bytes) {
        return bytes.length > 3 && bytes[0] == 'P' && bytes[1] == 'K' && bytes[2] == 3;
    }

    /** The visible sheets, by name. */
    public static Map<String, Grid> read(Path file) {
        String name = file.toString();
        try (ZipFile zip = new ZipFile(file.toFile())) {
            requireModestSize(name, zip);
            try (ReadableWorkbook workbook = new ReadableWorkbook(file.toFile(), new ReadingOptions(true, true))) {
                WorkbookMarkup markup = new WorkbookMarkup(zip);
                Map<String, Grid> grids = new LinkedHashMap<>();
                Grid.Collecting read = new Grid.Collecting(name);
                AtomicLong spanned = new AtomicLong();
                for (Sheet sheet : workbook.getSheets()
                        .filter(each -> each.getVisibility() == SheetVisibility.VISIBLE)
                        .toList()) {
                    if (grids.size() == MOST_SHEETS) {
                        throw new BadInputException(
                                name, "The workbook has more than the limit of " + MOST_SHEETS + " sheets.");
                    }
                    SheetRows filled = new SheetRows(markup.of(sheet.getId()), read);
                    try (Stream<Row> rows = sheet.openStream()) {
                        rows.forEach(row -> {
                            // An empty cell far to the right costs the parser a whole row of them.
                            if (spanned.addAndGet(row.getCellCount()) > MOST_CELLS_SPANNED) {
                                throw new BadInputException(
                                        name,
                                        "sheet " + sheet.getName(),
                                        "Its rows span more than the limit of " + Words.number(MOST_CELLS_SPANNED)
                                                + " cells, empty ones included. Copy the table to a new workbook.");
                            }
                            filled.add(row);
                        });
                        grids.put(sheet.getName(), read.take(name + ", sheet " + sheet.getName(), Grid.NO_SEPARATOR));
                    }
                }
                return grids;
            }
        } catch (BadInputException refused) {
            throw refused;
        } catch (IOException | XMLStreamException | RuntimeException damaged) {
            throw new BadInputException(
                    name, "This is not an XLSX workbook, or it is damaged. Save it again as XLSX or CSV.");
        }
    }

    /** Measures the workbook by unpacking it, because the sizes that a zip states can be wrong. */
    private static void requireModestSize(String name, ZipFile zip) throws IOException {
        if (zip.size() > MOST_PARTS) {
            throw new BadInputException(
                    name, "The workbook has more than the limit of " + Words.number(MOST_PARTS) + " parts.");
        }
        long unpacked = 0;
        for (ZipEntry entry : Collections.list(zip.entries())) {
            try (InputStream in = zip.getInputStream(entry)) {
                unpacked += in.skip(MOST_BYTES_UNPACKED + 1 - unpacked);
            }
            if (unpacked > MOST_BYTES_UNPACKED) {
                throw new BadInputException(name, "Unpacked, the workbook is larger than the limit of 32 MB.");
            }
        }
    }

    /** One sheet's rows as they arrive, with each merged cell repeated in the rows that it covers. */
    private static final class SheetRows {
        private final WorkbookMarkup.Marks marks;
        private final Grid.Collecting read;
        private final Map<Integer, Merged> mergedByColumn = new HashMap<>();

        private record Merged(Cell cell, int lastRow) {}

        SheetRows(WorkbookMarkup.Marks marks, Grid.Collecting read) {
            this.marks = marks;
            this.read = read;
        }

        void add(Row row) {
            int index = row.getRowNum() - 1;
            Map<Integer, Cell> own = new HashMap<>();
            row.stream()
                    .limit(Grid.MOST_COLUMNS)
                    .filter(cell -> cell != null && !cell.getText().isEmpty())
                    .forEach(cell -> own.put(cell.getColumnIndex(), cell));
            // A row that holds nothing of its own only gives the merged cells their height.
            if (own.isEmpty()) {
                return;
            }
            marks.mergesByRow()
                    .getOrDefault(index, List.of())
                    .forEach(range -> Optional.ofNullable(own.get(range.getFirstColumn()))
                            .ifPresent(cell ->
                                    mergedByColumn.put(range.getFirstColumn(), new Merged(cell, range.getLastRow()))));
            mergedByColumn.values().removeIf(merged -> merged.lastRow() < index);
            mergedByColumn.forEach((column, merged) -> own.put(column, merged.cell()));
            List<String> cells = new ArrayList<>(Collections.nCopies(Collections.max(own.keySet()) + 1, ""));
            Set<Integer> numeric = new HashSet<>();
            Set<Integer> struck = new HashSet<>();
            own.forEach((column, cell) -> {
                if (cell.getValue() instanceof BigDecimal number && Math.abs(number.scale()) < 50) {
                    numeric.add(column);
                    cells.set(column, ShownNumber.of(cell, number));
                } else {
                    cells.set(column, marks.edited().getOrDefault(cell.getAddress(), cell.getText()));
                }
                if (marks.struck().contains(cell.getAddress())) {
                    struck.add(column);
                }
            });
            Set<Integer> fromAbove = mergedByColumn.entrySet().stream()
                    .filter(merged -> merged.getValue().cell().getAddress().getRow() < index)
                    .map(Map.Entry::getKey)
                    .collect(Collectors.toUnmodifiableSet());
            read.add(new Grid.Row(row.getRowNum(), cells, numeric, struck, fromAbove));
        }
    }
}
