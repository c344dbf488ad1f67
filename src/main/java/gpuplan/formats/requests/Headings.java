package gpuplan.formats.requests;

import static java.util.Objects.requireNonNull;

import gpuplan.formats.TextFiles;
import gpuplan.formats.csv.CsvTable;
import gpuplan.formats.sheets.Grid;
import gpuplan.formats.sheets.Unit;
import gpuplan.model.validation.Limits;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells which column holds each field, from a row of headings and the cells under it. */
final class Headings {
    private static final String USUAL_FILE = "assets/imports/request-headings.csv";

    /** The likeliest heading of each field comes first. */
    private static final Map<RequestField, List<String>> USUAL = usualHeadings();

    private static final Pattern BRACKETS = Pattern.compile("[(\\[].*");
    private static final Pattern FILLER = Pattern.compile(
            "(?i)\\b(est|estimated?|expected|approx|approximate|requested|required|needed|planned|preferred|desired|total|in|of)\\b");
    private static final String MONTH =
            "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?";
    private static final Pattern MONTH_OR_WEEK =
            Pattern.compile("(?i)((week of |w/c )?(\\d{1,2}[ -])?" + MONTH + "\\.?([ '’-]*\\d{1,4})?(, \\d{4})?"
                    + "|\\d{4}-\\d\\d(-\\d\\d(T00:00)?)?|\\d{1,2}/20\\d\\d|\\d{1,2}[/.]\\d{1,2}[/.](20)?\\d\\d"
                    + "|(w|wk|week|m|month|q) ?\\d{1,2}( \\d{4})?)( \\(?gpu(s|[ -]?h(ou)?rs)\\)?)?");

    /** What may stand beside a unit of time in the heading of a length, as in "Compute (GPU-hours)". */
    private static final Pattern LENGTH_WORDS =
            Pattern.compile("|num|number|no|compute|budget|usage|amount|calendar|elapsed|training|run");

    private static final int ROWS_SAMPLED = 50;

    private Headings() {}

    private static Map<RequestField, List<String>> usualHeadings() {
        Map<RequestField, List<String>> usual = new EnumMap<>(RequestField.class);
        for (CsvTable.Row row :
                CsvTable.read(USUAL_FILE, TextFiles.bundled(USUAL_FILE), List.of("field", "headings"))) {
            Stream<String> headings = Stream.of(row.text("headings").split(";"));
            usual.put(
                    row.keyword("field", RequestField.class),
                    headings.map(RequestField::letters).toList());
        }
        return usual;
    }

    /** By the headings alone. An exact heading wins over a heading with a remark, a unit or "estimated" added. */
    static Map<RequestField, Integer> mappingOf(List<String> headings) {
        List<String> plain = headings.stream().map(Headings::plain).toList();
        Map<RequestField, Integer> mapping = new EnumMap<>(RequestField.class);
        // A plain heading has lost its "Min", which tells the low end of a range from its high end.
        IntStream.range(0, headings.size())
                .filter(column -> requireNonNull(USUAL.get(RequestField.MIN_GPUS))
                        .contains(RequestField.letters(GpuNames.asGpus(headings.get(column)))))
                .findFirst()
                .ifPresent(column -> mapping.put(RequestField.MIN_GPUS, column));
        match(plain.stream().map(RequestField::letters).toList(), mapping);
        for (int column = 0; column < plain.size(); column++) {
            Optional<RequestField> field = mapping.containsValue(column) ? Optional.empty() : byUnit(plain.get(column));
            if (field.isPresent()) {
                mapping.putIfAbsent(field.get(), column);
            }
        }
        match(
                plain.stream()
                        .map(heading -> byUnit(heading).isPresent() ? "" : stem(heading))
                        .toList(),
                mapping);
        if (!mapping.containsKey(RequestField.GPUS) && mapping.containsKey(RequestField.MIN_GPUS)) {
            mapping.put(RequestField.GPUS, mapping.remove(RequestField.MIN_GPUS));
        }
        return mapping;
    }

    /** By the headings, and then by the cells where no heading gives the GPU type or the name. */
    static Map<RequestField, Integer> mappingOf(List<String> headings, List<Grid.Row> below) {
        Map<RequestField, Integer> mapping = mappingOf(headings);
        if (!givesASize(mapping, headings)) {
            return mapping;
        }
        List<Grid.Row> sample = below.subList(0, Math.min(below.size(), ROWS_SAMPLED));
        for (int column = 0; column < headings.size() && !mapping.containsKey(RequestField.ACCELERATOR); column++) {
            // "Type" and "Model" are as often the GPU's as the workload's.
            if ((!mapping.containsValue(column)
                            || RequestField.letters(headings.get(column)).matches("type|model"))
                    && mostly(sample, column, GpuNames::isUsualName)) {
                mapping.values().remove(column);
                mapping.put(RequestField.ACCELERATOR, column);
            }
        }
        if (!givesAName(mapping)) {
            IntStream.range(0, headings.size())
                    .filter(column ->
                            (!mapping.containsValue(column) || mapping.getOrDefault(RequestField.RUNS, -1) == column)
                                    && mostly(sample, column, cell -> Character.isLetter(cell.charAt(0))))
                    .findFirst()
                    .ifPresent(column -> {
                        // "Jobs" and "Runs" may head names as well as counts.
                        mapping.values().remove(column);
                        mapping.put(RequestField.NAME, column);
                    });
        }
        return mapping;
    }

    /** How many cells of a row are known headings. Beside numbers, "H100" is a request's GPU type and no heading. */
    static long understoodIn(Grid.Row row) {
        Map<RequestField, Integer> mapping = mappingOf(row.cells());
        long known = mapping.values().stream()
                .filter(column -> Table.hasOnlyWords(row) || !GpuNames.isUsualName(row.cell(column)))
                .count();
        return known + (givesAName(mapping) && Table.hasOnlyWords(row) && hasMonths(row.cells()) ? 1 : 0);
    }

    static boolean givesAName(Map<RequestField, Integer> mapping) {
        return mapping.containsKey(RequestField.NAME) || mapping.containsKey(RequestField.ID);
    }

    static boolean givesASize(Map<RequestField, Integer> mapping, List<String> headings) {
        return RequestField.SIZES.stream().anyMatch(mapping::containsKey) || hasMonths(headings);
    }

    /** Whether months or weeks stand across the columns. */
    static boolean hasMonths(List<String> headings) {
        return headings.stream().filter(Headings::isMonthOrWeek).count() > 1;
    }

    /** Such as "Jan", "Feb 2027" or "Week 6". */
    static boolean isMonthOrWeek(String heading) {
        return MONTH_OR_WEEK.matcher(heading).matches();
    }

    static boolean isUsual(String heading, RequestField field) {
        return requireNonNull(USUAL.get(field)).contains(stem(heading));
    }

    /** With "#" spelt out, and "H100s" or "H100 hours" as "GPUs" and "GPU hours". */
    static String plain(String heading) {
        return heading.length() > Limits.NAME_LENGTH
                ? ""
                : Unit.withoutMinimum(GpuNames.asGpus(heading.replace('_', ' ').replaceAll("\\s+", " ")))
                        .replaceAll("(?i)^#\\s*(of\\s+)?(?=\\p{L})", "num ")
                        .replaceAll("(?i)^gpu ?#$", "num gpus");
    }

    private static boolean mostly(List<Grid.Row> rows, int column, Predicate<String> test) {
        List<String> filled = rows.stream()
                .map(row -> row.cell(column))
                .filter(cell -> !cell.isEmpty())
                .toList();
        return 2 * filled.stream().filter(test).count() > filled.size();
    }

    private static String stem(String heading) {
        return RequestField.letters(
                FILLER.matcher(BRACKETS.matcher(heading).replaceFirst("")).replaceAll(""));
    }

    private static void match(List<String> headings, Map<RequestField, Integer> mapping) {
        for (RequestField field : RequestField.values()) {
            requireNonNull(USUAL.get(field)).stream()
                    .mapToInt(headings::indexOf)
                    .filter(column -> column >= 0 && !mapping.containsValue(column))
                    .findFirst()
                    .ifPresent(column -> mapping.putIfAbsent(field, column));
        }
    }

    /** The field of a heading whose unit decides it, such as "Runtime in days" or "Quantity (nodes)". */
    private static Optional<RequestField> byUnit(String heading) {
        return Unit.in(heading).flatMap(unit -> {
            String rest = unit.removedFrom(Unit.withoutScale(heading));
            if (!unit.isTime()) {
                return unit == Unit.GPUS || !isUsual(rest, RequestField.GPUS)
                        ? Optional.empty()
                        : Optional.of(unit == Unit.NODES ? RequestField.NODES : RequestField.GPUS_PER_NODE);
            }
            boolean isLength = isUsual(rest, RequestField.HOURS)
                    || LENGTH_WORDS.matcher(stem(rest)).matches()
                    || isUsual(rest, RequestField.GPUS);
            return !isLength
                    ? Optional.empty()
                    : Optional.of(
                            unit.isWork()
                                    ? RequestField.GPU_HOURS
                                    : unit == Unit.DAYS
                                            ? RequestField.DAYS
                                            : unit == Unit.WEEKS ? RequestField.WEEKS : RequestField.HOURS);
        });
    }
}
