package gpuplan.exchange.requests;

import static java.util.Objects.requireNonNullElse;

import gpuplan.exchange.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** Reads the sheets of an XLSX file. A formula gives its last result, and a date its ISO spelling. */
public final class WorkbookReader {
    private static final long MOST_BYTES_UNPACKED = 64L * 1024 * 1024;
    private static final int MOST_SHEETS = 20;

    /** A spreadsheet keeps no more, and what lies beyond is binary noise. */
    private static final MathContext DIGITS = new MathContext(15);

    private static final Set<Integer> BUILT_IN_DATE_FORMATS = Set.of(14, 15, 16, 17, 22);
    private static final int BUILT_IN_ELAPSED_TIME = 46;

    private WorkbookReader() {}

    public static boolean isZip(byte[] bytes) {
        return bytes.length > 3 && bytes[0] == 'P' && bytes[1] == 'K' && bytes[2] == 3;
    }

    /** The visible sheets, by name. */
    public static Map<String, Grid> read(Path file) {
        String name = file.toString();
        try {
            requireModestSize(file);
            try (ReadableWorkbook workbook = new ReadableWorkbook(file.toFile(), new ReadingOptions(true, true))) {
                Map<String, Grid> grids = new LinkedHashMap<>();
                for (org.dhatim.fastexcel.reader.Sheet sheet : workbook.getSheets()
                        .filter(each -> each.getVisibility() == SheetVisibility.VISIBLE)
                        .limit(MOST_SHEETS)
                        .toList()) {
                    try (Stream<org.dhatim.fastexcel.reader.Row> rows = sheet.openStream()) {
                        grids.put(
                                sheet.getName(),
                                Grid.of(
                                        name + ", sheet " + sheet.getName(),
                                        rows.filter(row -> row.getFirstNonEmptyCell()
                                                        .isPresent())
                                                .limit(Grid.MOST_ROWS + 1L)
                                                .map(WorkbookReader::row)
                                                .toList(),
                                        false));
                    }
                }
                return grids;
            }
        } catch (BadInputException refused) {
            throw refused;
        } catch (IOException | RuntimeException damaged) {
            throw new BadInputException(
                    name, "", "This is not an XLSX workbook, or it is damaged. Save it again as XLSX or CSV.");
        }
    }

    /** By unpacking it, because a zip's own figures can be wrong. */
    private static void requireModestSize(Path file) throws IOException {
        long unpacked = 0;
        try (ZipFile zip = new ZipFile(file.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                try (InputStream in = zip.getInputStream(entry)) {
                    unpacked += in.skip(MOST_BYTES_UNPACKED + 1 - unpacked);
                }
                if (unpacked > MOST_BYTES_UNPACKED) {
                    throw new BadInputException(
                            file.toString(), "", "Unpacked, the workbook is larger than the limit of 64 MB.");
                }
            }
        }
    }

    private static Grid.Row row(org.dhatim.fastexcel.reader.Row row) {
        List<String> cells = new ArrayList<>();
        Set<Integer> numeric = new HashSet<>();
        for (int column = 0; column < Math.min(row.getCellCount(), Grid.MOST_COLUMNS); column++) {
            Cell cell = row.getCell(column);
            if (cell != null && cell.getValue() instanceof BigDecimal number && Math.abs(number.scale()) < 50) {
                numeric.add(column);
                cells.add(text(cell, number));
            } else {
                cells.add(cell == null ? "" : cell.getText());
            }
        }
        return Grid.row(row.getRowNum(), cells, numeric);
    }

    private static String text(Cell cell, BigDecimal number) {
        String format = requireNonNullElse(cell.getDataFormatString(), "").toLowerCase(Locale.ROOT);
        int id = requireNonNullElse(cell.getDataFormatId(), 0);
        if (id == BUILT_IN_ELAPSED_TIME || format.contains("[h")) {
            return number.multiply(BigDecimal.valueOf(24))
                            .setScale(4, RoundingMode.HALF_UP)
                            .stripTrailingZeros()
                            .toPlainString()
                    + " h";
        }
        if (BUILT_IN_DATE_FORMATS.contains(id)
                || format.replaceAll("\"[^\"]*\"|\\[[^]]*]|\\\\.", "").matches(".*[dy].*")) {
            return cell.asDate().toString();
        }
        return number.round(DIGITS).stripTrailingZeros().toPlainString();
    }
}
