package gpuplan.formats.csv;

/** How a CSV file separates its cells and writes its decimals. Spreadsheets expect the style of their own locale. */
public enum CsvStyle {
    COMMA(',', '.'),
    SEMICOLON(';', ',');

    private final char separator;
    private final char decimalMark;

    CsvStyle(char separator, char decimalMark) {
        this.separator = separator;
        this.decimalMark = decimalMark;
    }

    char separator() {
        return separator;
    }

    /** From a number with a decimal point and no grouping. */
    String number(String plain) {
        return plain.replace('.', decimalMark);
    }
}
