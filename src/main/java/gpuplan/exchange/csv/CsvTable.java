package gpuplan.exchange.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import gpuplan.exchange.BadInputException;
import gpuplan.model.plan.InvalidValueException;
import gpuplan.model.plan.Require;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import gpuplan.model.time.TypedDates;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads a table as spreadsheets save it: with commas, semicolons or tabs, columns in any order and letter case, and title or
 * empty rows around the data.
 */
public final class CsvTable {
    private static final int ROWS_SEARCHED_FOR_THE_HEADER = 20;
    private static final int MOST_ROWS = 500_000;
    private static final int MOST_CELLS = 4_000_000;
    private static final Pattern PLAIN_NUMBER = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,3})?");
    private static final Pattern GROUPED_BY_COMMAS = Pattern.compile("[1-9]\\d{0,2}(,\\d{3})+(\\.\\d+)?");
    private static final Pattern GROUPED_BY_POINTS = Pattern.compile("[1-9]\\d{0,2}(\\.\\d{3})+(,\\d+)?");
    private static final Pattern ONLY_A_DECIMAL_COMMA = Pattern.compile("\\d+,(\\d{1,2}|\\d{4,})|0,\\d+");

    private static final Pattern YEAR_LAST = Pattern.compile("(\\d{1,2})[-/.](\\d{1,2})[-/.](\\d{4})");

    /** How a total's row begins, and the fence around a table that was copied from a chat. */
    private static final Pattern NO_DATA = Pattern.compile("(?i)(grand )?totals?:?|```");

    private final String file;
    private final Map<String, Integer> columns = new HashMap<>();
    private boolean decimalCommas;
    private boolean dayFirst;
    private boolean monthFirst;

    private CsvTable(String file, List<String> header) {
        this.file = file;
        for (int index = 0; index < header.size(); index++) {
            columns.putIfAbsent(columnName(header.get(index)), index);
        }
    }

    /** The data rows. The name stands for the file in messages. */
    public static List<Row> read(String name, String text, List<String> required) {
        for (char separator : new char[] {',', ';', '\t'}) {
            List<CsvRecord> top = topRecords(text, separator);
            for (int index = 0; index < top.size(); index++) {
                CsvTable table = new CsvTable(name, top.get(index).getFields());
                if (table.columns.keySet().containsAll(required)) {
                    List<CsvRecord> all = allRecords(name, text, separator);
                    return table.rows(
                            all.subList(index + 1, all.size()), top.get(index).getFieldCount());
                }
            }
        }
        throw new BadInputException(name, "", "No header row has the columns " + Words.list(required, "and") + ".");
    }

    /** As many of the first rows as parse: with the wrong separator, quoted cells do not. */
    private static List<CsvRecord> topRecords(String text, char separator) {
        List<CsvRecord> top = new ArrayList<>();
        try (Stream<CsvRecord> records = records(text, separator)) {
            records.limit(ROWS_SEARCHED_FOR_THE_HEADER).forEach(top::add);
            return top;
        } catch (CsvParseException wrongSeparator) {
            return top;
        }
    }

    private static List<CsvRecord> allRecords(String name, String text, char separator) {
        List<CsvRecord> all = new ArrayList<>();
        long cells = 0;
        try (Stream<CsvRecord> records = records(text, separator)) {
            for (Iterator<CsvRecord> rest = records.iterator();
                    rest.hasNext() && all.size() <= MOST_ROWS + ROWS_SEARCHED_FOR_THE_HEADER; ) {
                all.add(rest.next());
                cells += all.get(all.size() - 1).getFieldCount();
                if (cells > MOST_CELLS) {
                    throw new BadInputException(
                            name, "", "The table has more than the limit of " + Words.number(MOST_CELLS) + " cells.");
                }
            }
            return all;
        } catch (CsvParseException broken) {
            throw unparsed(name, all.get(all.size() - 1).getStartingLineNumber(), broken);
        }
    }

    /** {@code lastLine} is that of the last row that was read, or 0. */
    public static BadInputException unparsed(String name, long lastLine, CsvParseException broken) {
        boolean tooLarge = Stream.<Throwable>iterate(broken, Objects::nonNull, Throwable::getCause)
                .anyMatch(cause -> String.valueOf(cause.getMessage())
                        .toLowerCase(Locale.ROOT)
                        .matches("(?s).*(maximum|exceeds).*"));
        return new BadInputException(
                name,
                lastLine == 0 ? "line 1" : "after line " + lastLine,
                tooLarge ? "A row has too many cells, or a cell is too long." : "A cell's quotes do not match.");
    }

    public static Stream<CsvRecord> records(String text, char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .ofCsvRecord(text)
                .stream();
    }

    private List<Row> rows(List<CsvRecord> records, int width) {
        if (records.size() >= MOST_ROWS) {
            throw new BadInputException(
                    file, "", "The table is longer than the limit of " + Words.number(MOST_ROWS) + " rows.");
        }
        List<Row> rows = new ArrayList<>();
        for (CsvRecord line : records) {
            List<String> cells =
                    line.getFields().stream().map(CsvTable::trimmed).toList();
            if (cells.stream().skip(width).anyMatch(cell -> !cell.isEmpty())) {
                throw new BadInputException(
                        file,
                        "line " + line.getStartingLineNumber(),
                        "This row has more cells than the header. A comma in a value needs quotes around it.");
            }
            if (cells.stream()
                    .filter(cell -> !cell.isEmpty())
                    .findFirst()
                    .filter(first -> !NO_DATA.matcher(first).matches())
                    .isPresent()) {
                rows.add(new Row(line.getStartingLineNumber(), cells));
                cells.forEach(this::learnFrom);
            }
        }
        return rows;
    }

    /** Notes what a cell gives away about how this table writes numbers and dates. */
    private void learnFrom(String cell) {
        decimalCommas |= cell.indexOf(',') > 0
                && ONLY_A_DECIMAL_COMMA.matcher(digitsOf(cell)).matches();
        Matcher date = YEAR_LAST.matcher(cell);
        if (date.matches()) {
            dayFirst |= Integer.parseInt(date.group(1)) > 12;
            monthFirst |= Integer.parseInt(date.group(2)) > 12;
        }
    }

    private static String columnName(String heading) {
        return trimmed(heading).toLowerCase(Locale.ROOT).replace(' ', '_').replace('-', '_');
    }

    /** A date that lost its format, and shows as a spreadsheet's count of days. Five digits from 30,000 are the years from 1982. */
    public static Optional<LocalDate> serialDate(String cell) {
        return cell.matches("[3-7]\\d{4}(\\.0+)?")
                ? Optional.of(LocalDate.of(1899, 12, 30).plusDays(Long.parseLong(cell.substring(0, 5))))
                : Optional.empty();
    }

    public static String trimmed(String cell) {
        return cell.replace('\u00A0', ' ').replace('\u202F', ' ').strip();
    }

    private static String digitsOf(String cell) {
        return cell.replace("$", "").replace("USD", "").replace(" ", "");
    }

    /** One row, read cell by cell. */
    public final class Row {
        private final long line;
        private final List<String> cells;

        private Row(long line, List<String> cells) {
            this.line = line;
            this.cells = cells;
        }

        public BadInputException problem(String column, String cause) {
            return new BadInputException(file, "line " + line + ", column " + column, cause);
        }

        /** "" for an empty cell, or a column that the table lacks. */
        public String text(String column) {
            Integer index = columns.get(column);
            return index == null || index >= cells.size() ? "" : cells.get(index);
        }

        public String required(String column) {
            if (text(column).isEmpty()) {
                throw problem(column, "This cannot be empty.");
            }
            return text(column);
        }

        public <K extends Enum<K> & Keyword> K keyword(String column, Class<K> type) {
            return Keyword.find(type, text(column))
                    .orElseThrow(() -> problem(
                            column,
                            "Expected " + Keyword.spellings(type) + ", but found " + Words.quoted(text(column)) + "."));
        }

        /** Empty for an empty cell. */
        public Optional<BigDecimal> number(String column, BigDecimal least, BigDecimal most) {
            String digits = digitsOf(text(column));
            if (text(column).isEmpty()) {
                return Optional.empty();
            }
            String plain = plainNumber(column, digits);
            if (plain.length() > 50 || !PLAIN_NUMBER.matcher(plain).matches()) {
                throw problem(column, "Expected a number, but found " + Words.quoted(text(column)) + ".");
            }
            try {
                return Optional.of(Require.between(column, new BigDecimal(plain), least, most));
            } catch (InvalidValueException invalid) {
                throw problem(column, invalid.reason());
            }
        }

        /** 47,757 and 47.757 differ by a thousand times, so one of them is taken only if the table shows which mark is decimal. */
        private String plainNumber(String column, String digits) {
            if (decimalCommas) {
                if (digits.contains(".")
                        && !(digits.contains(",")
                                && GROUPED_BY_POINTS.matcher(digits).matches())) {
                    throw problem(
                            column,
                            Words.quoted(digits)
                                    + " has a point, in a table with decimal commas. Write all numbers one way, with no thousands separators.");
                }
                return digits.replace(".", "").replace(',', '.');
            }
            if (GROUPED_BY_COMMAS.matcher(digits).matches()
                    && !digits.contains(".")
                    && digits.indexOf(',') == digits.lastIndexOf(',')) {
                throw problem(
                        column,
                        "The comma in " + Words.quoted(digits)
                                + " could mark thousands or decimals. Write it with a decimal point and no separators.");
            }
            return GROUPED_BY_COMMAS.matcher(digits).matches() ? digits.replace(",", "") : digits;
        }

        /** A date in any usual spelling. Day and month as bare numbers are read only if the table shows which comes first. */
        public LocalDate date(String column) {
            String text = required(column);
            Matcher numeric = YEAR_LAST.matcher(text);
            if (numeric.matches()) {
                if (dayFirst == monthFirst && !numeric.group(1).equals(numeric.group(2))) {
                    throw problem(
                            column,
                            "In " + Words.quoted(text)
                                    + ", either number could be the month. Write the date like 2026-10-30.");
                }
                text = numeric.group(3) + "-" + numeric.group(dayFirst ? 2 : 1) + "-" + numeric.group(dayFirst ? 1 : 2);
            }
            return TypedDates.parse(text)
                    .or(() -> serialDate(text(column)))
                    .orElseThrow(() -> problem(
                            column,
                            "Expected a date such as 2026-10-30, but found " + Words.quoted(text(column)) + "."));
        }
    }
}
