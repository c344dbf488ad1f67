package gpuplan.exchange.csv;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import gpuplan.model.money.Money;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds RFC 4180 text that Excel opens as it was meant: marked as UTF-8, and with no cell that runs as a formula. */
public final class CsvSheet {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final String FORMULA_STARTS = "=+-@";

    private final List<List<String>> records = new ArrayList<>();

    public CsvSheet(List<String> header) {
        records.add(header);
    }

    /** Strings are users' text, and are guarded. Numbers are plain, and a null is an empty cell. */
    public void row(@Nullable Object... cells) {
        records.add(Arrays.stream(cells).map(CsvSheet::cell).toList());
    }

    private static String cell(@Nullable Object value) {
        if (value == null) {
            return "";
        }
        if (value instanceof Money money) {
            return money.plain();
        }
        if (value instanceof BigDecimal number) {
            return number.stripTrailingZeros().toPlainString();
        }
        return value instanceof String text ? guarded(text) : value.toString();
    }

    /** A leading apostrophe makes a spreadsheet show the rest as text. */
    private static String guarded(String text) {
        String visible = text.stripLeading();
        boolean wouldRun = text.startsWith("\t")
                || text.startsWith("\r")
                || (!visible.isEmpty() && FORMULA_STARTS.indexOf(visible.charAt(0)) >= 0);
        return wouldRun ? "'" + text : text;
    }

    public String text() {
        return BYTE_ORDER_MARK + separatedBy(',');
    }

    /** For the clipboard, from which spreadsheets split cells at tabs. */
    public String tabbed() {
        return separatedBy('\t');
    }

    private String separatedBy(char separator) {
        StringWriter text = new StringWriter();
        try (CsvWriter writer = CsvWriter.builder()
                .fieldSeparator(separator)
                .lineDelimiter(LineDelimiter.CRLF)
                .build(text)) {
            records.forEach(writer::writeRecord);
        } catch (IOException impossibleForAString) {
            throw new UncheckedIOException(impossibleForAString);
        }
        return text.toString();
    }
}
