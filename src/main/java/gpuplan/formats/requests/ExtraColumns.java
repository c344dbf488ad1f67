package gpuplan.formats.requests;

import gpuplan.formats.sheets.Grid;
import gpuplan.model.util.Lists;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The further columns that bear on a request's size, or on whether the request is wanted. Columns count from 0.
 *
 * @param sizes every column whose heading speaks of GPUs, nodes, quantity or replicas
 * @param perType the further columns that count GPUs of one type, as "A100" does beside "H100"
 * @param rates the columns of hours for each day, week or month
 * @param months the columns that are headed by a month or a week, as in a ramp
 * @param replicas the column that multiplies "GPUs per replica", or -1
 * @param memory the column of each GPU's memory, or -1
 * @param approved the column of yes and no under "Approved?", or -1
 */
record ExtraColumns(
        List<Integer> sizes,
        List<Integer> perType,
        List<Integer> rates,
        List<Integer> months,
        int replicas,
        int memory,
        int approved) {
    private static final Pattern SIZE = Pattern.compile(
            "(?i)\\b(gpus?|accelerators?|nodes?|instances|machines|servers|qty|quantity|replicas?|vram)\\b|^count$|^how many\\W*$");
    private static final Pattern MONEY = Pattern.compile("(?i)\\b(costs?|prices?|rates?|usd|spend)\\b|[$€£]");

    /** A column that the user has set to no field is left alone. */
    static ExtraColumns of(
            Grid.Row headingRow, List<String> headings, Map<RequestField, Integer> mapping, Set<Integer> chosen) {
        List<Integer> free = IntStream.range(0, headings.size())
                .filter(column -> !mapping.containsValue(column) && !chosen.contains(column))
                .boxed()
                .toList();
        List<Integer> rates = IntStream.range(0, headings.size())
                .filter(column -> RowRepeats.isRate(headings.get(column))
                        && (!chosen.contains(column) || mapping.getOrDefault(RequestField.FREQUENCY, -1) == column))
                .boxed()
                .toList();
        List<Integer> months = Headings.hasMonths(headingRow.cells())
                ? Lists.without(free, column -> !Headings.isMonthOrWeek(headingRow.cell(column)))
                : List.of();
        List<Integer> sizes = free.stream()
                .filter(column -> !rates.contains(column) && !months.contains(column))
                .filter(column ->
                        SIZE.matcher(Headings.plain(headings.get(column))).find()
                                && !MONEY.matcher(headings.get(column)).find())
                .toList();
        int gpusColumn = mapping.getOrDefault(RequestField.GPUS, -1);
        String gpus = gpusColumn >= 0 && gpusColumn < headings.size() ? headings.get(gpusColumn) : "";
        return new ExtraColumns(
                sizes,
                Lists.without(sizes, column -> !countsOneType(gpus) || !countsOneType(headings.get(column))),
                rates,
                months,
                RequestField.letters(gpus).endsWith("replica")
                        ? first(headings, sizes, "(num|numberof|noof)?replicas|replicacount")
                        : -1,
                first(headings, sizes, "(gpumem(ory)?|vram|memorypergpu)(gi?b)?"),
                first(headings, free, "(is)?approved(yn|yesno)?"));
    }

    private static boolean countsOneType(String heading) {
        return GpuNames.inHeading(heading).isPresent() && Headings.isUsual(Headings.plain(heading), RequestField.GPUS);
    }

    private static int first(List<String> headings, List<Integer> columns, String letters) {
        return columns.stream()
                .filter(column -> RequestField.letters(headings.get(column)).matches(letters))
                .findFirst()
                .orElse(-1);
    }

    /** Whether each filled cell of the column is either read or remarked on in its own row. */
    boolean reads(int column) {
        return perType.contains(column)
                || rates.contains(column)
                || months.contains(column)
                || column == replicas
                || column == memory;
    }
}
