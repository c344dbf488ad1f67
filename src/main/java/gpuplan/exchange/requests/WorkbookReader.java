package gpuplan.exchange.requests;

import static java.util.Objects.requireNonNullElse;

import gpuplan.exchange.BadInputException;
import gpuplan.model.text.Words;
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
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** Reads the sheets of an XLSX file. A formula gives its last result, and a date its ISO spelling. */
public final class WorkbookReader {
    private static final long MOST_BYTES_UNPACKED = 32L * 1024 * 1024;
    private static final int MOST_SHEETS = 100;
    private static final int MOST_PARTS = 5_000;
    private static final long MOST_CELLS_SPANNED = 50_000_000;

    /** A spreadsheet keeps no more, and what lies beyond is binary noise. */
    private static final MathContext DIGITS = new MathContext(15);

    private static final Set<Integer> BUILT_IN_DATE_FORMATS = Set.of(14, 15, 16, 17, 22);
    /** A spreadsheet holds 12:30 as a share of a day. */
    private static final Set<Integer> BUILT_IN_TIME_FORMATS = Set.of(20, 21, 46);

    private static final Pattern UNIT_IN_A_FORMAT =
            Pattern.compile("[^\";]*\" ?(days?|d|weeks?|wks?|months?|min|gpu[ -]?h\\w*)\"");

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
                Grid.Collecting read = new Grid.Collecting(name);
                AtomicLong spanned = new AtomicLong();
                for (org.dhatim.fastexcel.reader.Sheet sheet : workbook.getSheets()
                        .filter(each -> each.getVisibility() == SheetVisibility.VISIBLE)
                        .toList()) {
                    if (grids.size() == MOST_SHEETS) {
                        throw new BadInputException(
                                name, "", "The workbook has more than the limit of " + MOST_SHEETS + " sheets.");
                    }
                    try (Stream<org.dhatim.fastexcel.reader.Row> rows = sheet.openStream()) {
                        rows.forEach(row -> {
                            // An empty cell far to the right costs the parser a whole row of them.
                            if (spanned.addAndGet(row.getCellCount()) > MOST_CELLS_SPANNED) {
                                throw new BadInputException(
                                        name,
                                        "sheet " + sheet.getName(),
                                        "Its rows span more than the limit of " + Words.number(MOST_CELLS_SPANNED)
                                                + " cells, empty ones included. Copy the table to a new workbook.");
                            }
                            add(row, read);
                        });
                        grids.put(sheet.getName(), read.take(name + ", sheet " + sheet.getName(), Grid.NO_SEPARATOR));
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
            if (zip.size() > MOST_PARTS) {
                throw new BadInputException(
                        file.toString(),
                        "",
                        "The workbook has more than the limit of " + Words.number(MOST_PARTS) + " parts.");
            }
            for (ZipEntry entry : Collections.list(zip.entries())) {
                try (InputStream in = zip.getInputStream(entry)) {
                    unpacked += in.skip(MOST_BYTES_UNPACKED + 1 - unpacked);
                }
                if (unpacked > MOST_BYTES_UNPACKED) {
                    throw new BadInputException(
                            file.toString(), "", "Unpacked, the workbook is larger than the limit of 32 MB.");
                }
            }
        }
    }

    private static void add(org.dhatim.fastexcel.reader.Row row, Grid.Collecting read) {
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
        read.add(row.getRowNum(), cells, numeric);
    }

    private static String text(Cell cell, BigDecimal number) {
        String format = requireNonNullElse(cell.getDataFormatString(), "").toLowerCase(Locale.ROOT);
        int id = requireNonNullElse(cell.getDataFormatId(), 0);
        if (BUILT_IN_TIME_FORMATS.contains(id) || format.contains("[h") || format.matches("h+:mm(:ss)?(;@)?")) {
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
        // A format such as 0 "days" shows a unit that the value lacks.
        Matcher unit = UNIT_IN_A_FORMAT.matcher(format);
        return number.round(DIGITS).stripTrailingZeros().toPlainString() + (unit.matches() ? " " + unit.group(1) : "");
    }
}
