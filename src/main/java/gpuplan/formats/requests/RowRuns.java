package gpuplan.formats.requests;

import gpuplan.formats.Spelling;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.model.typed.TypedNumbers;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How many runs a row stands for, from a Runs column, a length such as "6 x 3 h", or notes such as "12 runs, 3 h each".
 *
 * @param row with only the length in a cell that gave the runs too
 * @param field where the count stands
 * @param length what the row says of whether its length is for one run
 */
record RowRuns(RowReading row, int count, RequestField field, Covers length) {
    private static final String RUNS = "(?:run|job|trial|seed|config|experiment|time)s?";
    private static final String COUNT = "(?<count>[1-9]\\d{0,5})";
    private static final String EACH = "(?:each|(?:per |/ ?)(?:run|job|trial|seed|config|experiment))";
    private static final List<Pattern> IN_A_LENGTH = Stream.of(
                    COUNT + "(?: " + RUNS + "(?: of | at |, | ?[x×*] ?)| ?[x×*] ?)(?<length>~?\\d.*?)(?: ?" + EACH
                            + ")?",
                    "(?<length>~?\\d.*?)(?: ?" + EACH + ")?,? ?[x×*] ?" + COUNT + "(?: " + RUNS + ")?",
                    "(?<length>~?\\d.*?) ?" + EACH + ",? \\(?" + COUNT + " " + RUNS + "\\)?")
            .map(form -> Pattern.compile(form, Pattern.CASE_INSENSITIVE))
            .toList();
    private static final Pattern A_PERIOD = Pattern.compile("(?i)\\b(day|night|week|month)(s|ly)?\\b|daily");
    private static final Pattern IN_NOTES =
            Pattern.compile("(?i)(?<![\\d.,-])\\b([2-9]|[1-9]\\d{1,5}) ?(runs|jobs|trials|seeds|configs)\\b");
    private static final Pattern FOR_EACH = Pattern.compile("(?i)(\\b|(?=/))" + EACH + "\\b|(^| )[x×] ?\\d");
    private static final Pattern FOR_ALL = Pattern.compile("(?i)\\b(total|all|covers|includes|across)\\b");
    private static final Pattern ENDING = Pattern.compile("(?i),? ?\\(?(" + EACH + "|in all|(in )?total)\\)?$");

    /** Whether a figure is that of one run or of all. */
    enum Covers {
        ONE_RUN,
        ALL_RUNS,
        UNSAID;

        static Covers in(String text) {
            return FOR_ALL.matcher(text).find()
                    ? ALL_RUNS
                    : FOR_EACH.matcher(text).find() ? ONE_RUN : UNSAID;
        }
    }

    static RowRuns of(RowReading row, RowWidth width) {
        RowCells cells = row.cells();
        Optional<Integer> inItsColumn = cells.required(RequestField.RUNS, cell -> count(cell, row));
        RequestField field = row.lengthField().orElse(RequestField.HOURS);
        String text = row.givesAFigure(field) ? cells.text(field) : "";
        Optional<Matcher> both = IN_A_LENGTH.stream()
                .filter(any -> text.length() <= Limits.NAME_LENGTH)
                .map(form -> form.matcher(text))
                .filter(Matcher::matches)
                .findFirst();
        if (both.isPresent()) {
            int count = Integer.parseInt(both.get().group("count"));
            if (inItsColumn.filter(other -> other != count).isPresent()) {
                throw new Refusal(
                        RequestField.RUNS, "The row gives both " + inItsColumn.get() + " and " + count + " runs.");
            }
            if (inItsColumn.isEmpty() && count > 1 && count == width.last() && !text.matches("(?i).*" + RUNS + ".*")) {
                throw new Refusal(
                        field,
                        "In " + Words.quoted(text) + ", " + count + " could count its GPUs or its runs. Give only the"
                                + " length, or write \"" + count + " runs of "
                                + both.get().group("length") + "\".");
            }
            return new RowRuns(row.with(field, both.get().group("length")), count, field, Covers.ONE_RUN);
        }
        Covers said = Covers.in(text) == Covers.UNSAID ? Covers.in(cells.heading(field)) : Covers.in(text);
        RowReading plain = ENDING.matcher(text).find()
                ? row.with(field, ENDING.matcher(text).replaceFirst(""))
                : row;
        if (inItsColumn.isPresent()) {
            return new RowRuns(plain, inItsColumn.get(), RequestField.RUNS, said);
        }
        RowRuns noted = inNotes(plain, said);
        if (noted.count == 1 && Covers.in(text) == Covers.ONE_RUN && cells.isBlank(RequestField.FREQUENCY)) {
            cells.assume(
                    field,
                    "It does not say how many runs there are, and is taken as one. Write it like \"6 runs of 3 h\".");
        }
        return noted;
    }

    /** Such as "6", "6 runs" or "3 seeds x 4 rates". */
    private static int count(String cell, RowReading row) {
        if (RowRepeats.saysOnce(cell)) {
            return 1;
        }
        String expected = Spelling.expected("a number of runs, such as 6 or 3 x 4", cell);
        Require.that(
                cell.length() <= Limits.NAME_LENGTH && !A_PERIOD.matcher(cell).find(), "", expected);
        BigDecimal product = BigDecimal.ONE;
        for (String factor :
                SheetWords.withoutHedges(cell).replaceFirst("(?i)^[x×] ?", "").split("(?i) ?[x×*] ?(?=\\d)", -1)) {
            TypedNumbers.Quantity runs =
                    row.numbers().quantity(factor, row.cells().isTyped(RequestField.RUNS));
            Require.that(
                    runs.unit().matches("[\\p{L}× ]*")
                            && runs.number().signum() > 0
                            && runs.number().stripTrailingZeros().scale() <= 0,
                    "",
                    expected);
            product = product.multiply(runs.number());
        }
        return Require.between("", product, BigDecimal.ONE, BigDecimal.valueOf(Limits.GPUS))
                .intValue();
    }

    private static RowRuns inNotes(RowReading row, Covers said) {
        String notes = row.cells().text(RequestField.NOTES);
        Matcher runs = IN_NOTES.matcher(notes);
        Workload known = row.known();
        Covers length = said == Covers.UNSAID ? Covers.in(notes) : said;
        if (length != Covers.ALL_RUNS
                && runs.find()
                && (row.isNews(runs.group()) || (known != null && known.gpuHours() != null))) {
            row.cells().propose(RequestField.RUNS, length == Covers.ONE_RUN ? runs.group(1) : "1");
            if (length == Covers.ONE_RUN) {
                return new RowRuns(row, Integer.parseInt(runs.group(1)), RequestField.NOTES, length);
            }
            row.cells()
                    .assume(
                            RequestField.NOTES,
                            "Its notes mention several runs. Its length is taken to cover them all.");
        }
        return new RowRuns(row, 1, RequestField.RUNS, said);
    }

    RowRuns withALengthForEach() {
        return new RowRuns(row, count, field, Covers.ONE_RUN);
    }

    /** The refusal of GPU-hours beside several runs, which the row does not say are for each or for all. */
    static Refusal eachOrAll(RowReading row) {
        String figure = row.cells().text(RequestField.GPU_HOURS);
        return new Refusal(
                        RequestField.GPU_HOURS,
                        "These GPU-hours could be for each run or for all of them. Write "
                                + Words.quoted(figure + " each") + " or " + Words.quoted(figure + " in all") + ".")
                .in(row.cells().columnOf(RequestField.GPU_HOURS));
    }
}
