package gpuplan.formats.csv;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import gpuplan.model.money.Money;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Builds RFC 4180 text that Excel opens as it was meant: marked as UTF-8, and with no cell that runs as a formula.
 *
 * @param <T> what each row is about
 */
public final class CsvSheet<T> {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final String FORMULA_STARTS = "=+-@";

    private final Collection<T> rows;
    private final Map<String, Function<T, @Nullable Object>> columns = new LinkedHashMap<>();

    public CsvSheet(Collection<T> rows) {
        this.rows = rows;
    }

    /** Adds a column. A string is users' text, and is guarded. A null or an empty Optional is an empty cell. */
    public CsvSheet<T> column(String heading, Function<T, @Nullable Object> value) {
        columns.put(heading, value);
        return this;
    }

    private static String cell(@Nullable Object value, CsvStyle style) {
        if (value instanceof Optional<?> optional) {
            return cell(optional.orElse(null), style);
        }
        if (value == null) {
            return "";
        }
        if (value instanceof Money money) {
            return style.number(money.plain());
        }
        if (value instanceof BigDecimal number) {
            return style.number(number.stripTrailingZeros().toPlainString());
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

    public String text(CsvStyle style) {
        return BYTE_ORDER_MARK + separatedBy(style.separator(), style);
    }

    /** For the clipboard, from which spreadsheets split cells at tabs. */
    public String tabbed() {
        return separatedBy('\t', CsvStyle.COMMA);
    }

    private String separatedBy(char separator, CsvStyle style) {
        StringWriter text = new StringWriter();
        try (CsvWriter writer = CsvWriter.builder()
                .fieldSeparator(separator)
                .lineDelimiter(LineDelimiter.CRLF)
                .build(text)) {
            writer.writeRecord(columns.keySet());
            for (T row : rows) {
                writer.writeRecord(columns.values().stream()
                        .map(value -> cell(value.apply(row), style))
                        .toList());
            }
        } catch (IOException impossibleForAString) {
            throw new UncheckedIOException(impossibleForAString);
        }
        return text.toString();
    }
}
