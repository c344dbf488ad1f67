package gpuplan.ui.imports;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.Preview;
import gpuplan.formats.requests.RequestField;
import gpuplan.formats.requests.RequestSheet;
import gpuplan.formats.requests.SheetRow;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Provider;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Moment;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One row of a sheet, as the preview shows it.
 *
 * @param oldValues by column, what the plan has now where the row changes it; empty unless it is an update
 */
record RequestLine(SheetRow row, Map<Integer, String> oldValues) {
    /** Reads every row under the headings. A long sheet takes seconds, so this is for a background thread. */
    static List<RequestLine> of(RequestSheet sheet, PlanningInputs inputs, Plan result) {
        Map<String, Workload> before = byId(inputs.plan());
        Map<String, Workload> after = byId(result);
        return sheet.rows(inputs).stream()
                .map(row -> {
                    Preview.Entry entry = row.entry();
                    Workload old = entry == null ? null : before.get(entry.id());
                    return new RequestLine(
                            row,
                            old == null
                                    ? Map.of()
                                    : oldValues(sheet, old, requireNonNull(after.get(old.id())), inputs.plan()));
                })
                .toList();
    }

    private static Map<String, Workload> byId(Plan plan) {
        return plan.workloads().stream().collect(Collectors.toMap(Workload::id, workload -> workload));
    }

    private static Map<Integer, String> oldValues(RequestSheet sheet, Workload old, Workload updated, Plan plan) {
        Map<Integer, String> values = new HashMap<>();
        sheet.mapping().forEach((field, column) -> {
            String before = valueOf(old, field, sheet, plan);
            if (!before.equals(valueOf(updated, field, sheet, plan))) {
                values.put(column, before.isEmpty() ? "none" : before);
            }
        });
        return values;
    }

    /** What a workload has for a column, in words; "" for nothing. */
    private static String valueOf(Workload workload, RequestField field, RequestSheet sheet, Plan plan) {
        boolean oneHardwareColumn = Stream.of(RequestField.ACCELERATOR, RequestField.GPUS, RequestField.NODES)
                        .filter(sheet.mapping()::containsKey)
                        .count()
                == 1;
        String hardware = workload.gpus() + " × " + workload.accelerator();
        BigDecimal hours = workload.hours();
        return switch (field) {
            case NAME -> workload.name();
            case TEAM -> workload.team();
            case COST_CENTER -> workload.costCenter();
            case KIND -> workload.kind().id();
            case ACCELERATOR -> oneHardwareColumn ? hardware : workload.accelerator();
            case GPUS -> oneHardwareColumn ? hardware : Words.number(workload.gpus());
            case NODES -> hardware;
            case HOURS, DAYS, WEEKS -> inHours(hours);
            case GPU_HOURS -> hours == null ? "" : Words.number(hours.multiply(BigDecimal.valueOf(workload.gpus())), 0);
            case WORST_CASE -> inHours(workload.worstCaseHours());
            case EARLIEST_START -> day(workload.earliestStart(), plan);
            case DEADLINE, TARGET_DATE -> day(workload.deadline(), plan);
            case DATES -> (day(workload.earliestStart(), plan) + " – " + day(workload.deadline(), plan)).strip();
            case CLOUD ->
                requireNonNullElse(workload.clouds(), List.<Provider>of()).stream()
                        .map(Provider::label)
                        .collect(Collectors.joining(", "));
            case REGION -> String.join(", ", requireNonNullElse(workload.regions(), List.<String>of()));
            case PRIORITY -> workload.priority().id();
            case CHECKPOINTS -> workload.checkpoints() ? "yes" : "no";
            case AFTER -> String.join(", ", workload.after());
            case ASSURANCE, SPOT -> workload.assurance().id();
            case NOTES -> workload.notes();
            default -> "";
        };
    }

    private static String inHours(@Nullable BigDecimal hours) {
        return hours == null ? "" : Words.number(hours) + "\u00A0h";
    }

    private static String day(@Nullable Moment moment, Plan plan) {
        return moment == null ? "" : Dates.full(moment.date(plan.timeZone()));
    }

    /** With text typed into a cell, to show until the sheet has been read again. */
    RequestLine typed(int column, String text) {
        List<String> cells = IntStream.range(0, Math.max(column + 1, row.cells().size()))
                .mapToObj(each -> each == column ? text : row.cell(each))
                .toList();
        return new RequestLine(
                new SheetRow(row.number(), cells, row.outcome(), row.summary(), row.entry(), row.remarks()), oldValues);
    }

    /** Whether it was skipped, or read with a doubt. */
    boolean needsALook() {
        return row.outcome() == SheetRow.Outcome.SKIPPED || !row.remarks().isEmpty();
    }

    List<SheetRow.Remark> remarksOn(int column) {
        return row.remarks().stream()
                .filter(remark -> remark.column() == column)
                .toList();
    }

    /** What becomes of it, in a word or two. */
    String verdict() {
        return switch (row.outcome()) {
            case READ -> requireNonNull(row.entry()).effect().label();
            case SKIPPED -> "Skipped";
            case LEFT_OUT -> "Left out";
            case PASSED_OVER -> "No request";
        };
    }

    String verdictStyle() {
        return switch (row.outcome()) {
            case READ -> requireNonNull(row.entry()).effect().id();
            case SKIPPED -> "fault";
            case LEFT_OUT, PASSED_OVER -> "unchanged";
        };
    }

    /** Why its cells were refused, or else its summary, in which the result comes before any doubt. */
    String outcome() {
        String refusals = row.remarks().stream()
                .filter(SheetRow.Remark::refused)
                .map(SheetRow.Remark::text)
                .collect(Collectors.joining(" "));
        return refusals.isEmpty() ? row.summary() : refusals;
    }
}
