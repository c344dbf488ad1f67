package gpuplan.formats.requests;

import gpuplan.formats.Spelling;
import gpuplan.formats.sheets.RampWords;
import gpuplan.model.demand.Workload;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How many GPUs a row asks for: one number, a range, or the levels of a ramp.
 *
 * @param levels none for {@link Form#UNSAID}; the low and the high end for a range
 * @param field the field whose cell gives them
 */
record RowWidth(Form form, List<Level> levels, RequestField field, RowHardware hardware) {
    private static final String NUMBER = "\\d[\\d.,]*k?";
    private static final List<Pattern> RANGES = Stream.of(
                    "(?:anywhere )?(?:from |between )?(" + NUMBER
                            + ")(?: ?[-–—~] ?| to | or | and |\\.{2,3})(\\d(?!\\d*-).*)",
                    "(?:from )?(\\d.*?)(?: - | ?[–—] ?|,? (?:up )?to )(\\d(?!\\d* ?gb?\\b).*)",
                    "(?:min\\.?:?|at least) ?(\\d.*?) ?[,;/]? (?:max\\.?:?|at most|up to) ?(\\d.*)",
                    "(\\d.*?) min\\.? ?[,;/]? ?(\\d.*?) max\\.?")
            .map(form -> Pattern.compile(form, Pattern.CASE_INSENSITIVE))
            .toList();
    private static final Pattern RANGE_IN_NOTES = Pattern.compile(
            "(?i)\\b(?:from |between )?(\\d{1,6})(?: ?[-–] ?| to | and )(\\d{1,6}) (?:gpus|at a time|at once)\\b");
    private static final Pattern AT_MOST = Pattern.compile("(?i)(up to|at most|max|[<≤]).*|.*\\(max[\\p{L}.]*\\)");

    private static final Pattern AT_LEAST = Pattern.compile("(?i)(at least|min\\b|[>≥]).*|.*\\d\\+( \\p{L}.*)?");
    private static final Pattern ANY_WIDTH = Pattern.compile(
            "(?i)flexible|elastic|varies|variable|whatever\\b.*|as (many as )?(are )?(available|possible)");
    private static final Pattern REMARK = Pattern.compile("(?i) (at (a time|once)|\\((elastic|flexible)\\))$");
    private static final Pattern FOR_EACH_RUN = Pattern.compile("(?i)( per | ?/ ?)(run|job|trial)$| each$");

    enum Form {
        UNSAID,
        ONE,
        /** Such as "up to 128". */
        AT_MOST,
        /** Such as "32+" beside GPU-hours. */
        AT_LEAST,
        RANGE,
        /** Such as "16 -> 64". */
        STEPS
    }

    /** {@code date} is the text that dates a step, such as "mid March", or "". */
    record Level(int gpus, String date, boolean gradual) {
        Level(int gpus) {
            this(gpus, "", false);
        }
    }

    static RowWidth of(RowReading stated) {
        RowReading row = withOnlyItsCount(stated);
        for (RequestField field : List.of(RequestField.GPUS, RequestField.NODES, RequestField.ACCELERATOR)) {
            String text = row.cells().text(field);
            if (text.length() > Limits.NAME_LENGTH || !row.cells().isTyped(field)) {
                continue;
            }
            String plain = REMARK.matcher(text.replaceFirst("^[~≈]\\s*", "")).replaceFirst("");
            Optional<RowWidth> several = range(row, field, plain).or(() -> steps(row, field, plain));
            if (several.isPresent()) {
                return several.get();
            }
        }
        return single(row);
    }

    /** "4 per run" is 4 if the row counts its runs, and "flexible" beside GPU-hours leaves the number open. */
    private static RowReading withOnlyItsCount(RowReading row) {
        String text = row.cells().text(RequestField.GPUS);
        Matcher each = FOR_EACH_RUN.matcher(text);
        if (each.find() && !row.cells().isBlank(RequestField.RUNS)) {
            return row.with(RequestField.GPUS, each.replaceFirst(""));
        }
        return ANY_WIDTH.matcher(text).matches() && row.givesOnlyGpuHours() ? row.with(RequestField.GPUS, "") : row;
    }

    private static Optional<RowWidth> range(RowReading row, RequestField field, String text) {
        return RANGES.stream()
                .map(form -> form.matcher(text))
                .filter(found -> found.matches() && !text.matches("(?i).*(>|→|\\b(ramp|grow|scal|then)).*"))
                .findFirst()
                .map(found -> {
                    // In "1-2k" the k belongs to both numbers.
                    boolean thousands =
                            found.group(1).matches("\\d") && found.group(2).matches("(?i)\\dk\\b.*");
                    List<RampWords.Step> ends = Stream.of(found.group(1) + (thousands ? "k" : ""), found.group(2))
                            .map(end -> new RampWords.Step(end, "", false))
                            .toList();
                    return counted(Form.RANGE, row, field, ends).checkedRange(text);
                });
    }

    private static Optional<RowWidth> steps(RowReading row, RequestField field, String text) {
        List<RampWords.Step> steps = RampWords.inCell(text);
        // A comma alone makes no ramp: "16, 32" may as well be a choice, and "8xA100, 80GB" is one size.
        boolean isARamp = steps.size() > 1
                && steps.stream().allMatch(step -> step.size().matches("[~≈]?\\d.*"))
                && (!text.matches("[^>→]*[,;][^>→]*")
                        || text.matches("(?i).*\\b(then|to|now|today|first|initially)\\b.*")
                        || !Lists.last(steps).date().isEmpty());
        return isARamp ? Optional.of(counted(Form.STEPS, row, field, steps)) : Optional.empty();
    }

    /** Reads each size as if it stood alone in the cell. In "2-8 nodes", the words belong to both numbers. */
    private static RowWidth counted(Form form, RowReading row, RequestField field, List<RampWords.Step> steps) {
        String words = steps.stream()
                .map(step -> step.size().replaceFirst("(?i)^[~≈]?" + NUMBER, ""))
                .filter(rest -> !rest.isEmpty())
                .findFirst()
                .orElse("");
        List<Level> levels = new ArrayList<>();
        List<RowHardware> hardware = new ArrayList<>();
        for (RampWords.Step step : steps) {
            String size = step.size() + (step.size().matches("(?i)[~≈]?" + NUMBER) ? words : "");
            boolean none = size.matches("0(?![\\d.,]).*");
            RowHardware each = row.with(field, size).hardware();
            if (!hardware.isEmpty() && !hardware.get(0).accelerator().equals(each.accelerator())) {
                throw new Refusal(field, "It changes from one GPU type to another. Give each type a row.");
            }
            hardware.add(each);
            levels.add(
                    new Level(none ? 0 : each.gpus().orElseThrow(() -> noNumber(field)), step.date(), step.gradual()));
        }
        return new RowWidth(form, levels, field, hardware.get(0));
    }

    private RowWidth checkedRange(String text) {
        if (first() > last() || last() == 0) {
            throw new Refusal(
                    field,
                    Spelling.expected("a range with the smaller number first", text) + " Write a ramp as " + first()
                            + " -> " + last() + ".");
        }
        return first() == 0 || first() == last()
                ? new RowWidth(first() == 0 ? Form.AT_MOST : Form.ONE, List.of(new Level(last())), field, hardware)
                : this;
    }

    private static RowWidth single(RowReading row) {
        RowCells cells = row.cells();
        RequestField field = Stream.of(RequestField.GPUS, RequestField.NODES, RequestField.ACCELERATOR)
                .filter(each -> !cells.isBlank(each))
                .findFirst()
                .orElse(RequestField.GPUS);
        boolean atMost = AT_MOST.matcher(cells.text(field)).matches();
        boolean atLeast = AT_LEAST.matcher(cells.text(field)).matches() && row.givesOnlyGpuHours();
        // A pool's limit is no guess, so it is read without the words that would have it remarked on as one.
        RowHardware hardware = (atLeast || (atMost && row.givesOnlyGpuHours())
                        ? row.with(field, SheetWords.withoutHedges(cells.text(field)))
                        : row)
                .hardware();
        Optional<Integer> gpus = hardware.gpus()
                .or(() -> Optional.ofNullable(row.known())
                        .filter(any -> !cells.has(RequestField.GPUS) && !cells.has(RequestField.NODES))
                        .map(Workload::gpus));
        if (gpus.isEmpty()) {
            return inNotes(row, hardware);
        }
        if (row.givesAFigure(RequestField.MIN_GPUS)) {
            int fewest = row.with(cells.restating(
                            field, cells.columnOf(RequestField.MIN_GPUS), cells.text(RequestField.MIN_GPUS)))
                    .hardware()
                    .gpus()
                    .orElseThrow(() -> noNumber(RequestField.MIN_GPUS));
            if (fewest > gpus.get()) {
                throw new Refusal(
                        RequestField.MIN_GPUS,
                        "Its fewest GPUs, " + fewest + ", are more than its most, " + gpus.get() + ".");
            }
            if (fewest < gpus.get() || row.givesOnlyGpuHours()) {
                return new RowWidth(Form.RANGE, List.of(new Level(fewest), new Level(gpus.get())), field, hardware);
            }
        }
        boolean isALimit = atMost || cells.heading(field).matches("(?i).*\\bmax(imum)?\\b.*");
        return new RowWidth(
                isALimit ? Form.AT_MOST : atLeast ? Form.AT_LEAST : Form.ONE,
                List.of(new Level(gpus.get())),
                field,
                hardware);
    }

    /** For a row with no number of GPUs, whose notes may say "anywhere from 16 to 128 at a time". */
    private static RowWidth inNotes(RowReading row, RowHardware hardware) {
        Matcher range = RANGE_IN_NOTES.matcher(row.cells().text(RequestField.NOTES));
        if (!range.find() || !row.givesOnlyGpuHours()) {
            return new RowWidth(Form.UNSAID, List.of(), RequestField.GPUS, hardware);
        }
        row.cells().assume(RequestField.NOTES, "Its GPUs are taken from its notes.");
        List<Level> ends = Stream.of(range.group(1), range.group(2))
                .map(end -> new Level(Integer.parseInt(end)))
                .toList();
        return new RowWidth(Form.RANGE, ends, RequestField.NOTES, hardware).checkedRange(range.group());
    }

    static Refusal noNumber(RequestField field) {
        return new Refusal(field, "It gives no number of GPUs.");
    }

    /** The GPUs of a range's low end, or of a ramp's start. */
    int first() {
        if (levels.isEmpty()) {
            throw noNumber(field);
        }
        return levels.get(0).gpus();
    }

    /** The GPUs of a range's high end, or of a ramp's last step. */
    int last() {
        return levels.isEmpty() ? first() : Lists.last(levels).gpus();
    }
}
