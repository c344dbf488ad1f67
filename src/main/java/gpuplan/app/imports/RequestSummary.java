package gpuplan.app.imports;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.formats.requests.RequestField;
import gpuplan.formats.requests.RequestSheet;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Assurance;
import gpuplan.model.rules.Provider;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes a request for the preview: what it is, and what an update changes. */
final class RequestSummary {
    private static final int MOST_REGIONS_LISTED = 4;

    private final Plan plan;
    private final Map<String, Workload> workloads;

    /** {@code workloads} are those of the plan after the import, by id. */
    RequestSummary(Plan plan, Map<String, Workload> workloads) {
        this.plan = plan;
        this.workloads = workloads;
    }

    String describe(Workload workload) {
        Window dates = plan.datesOf(workload);
        return Stream.of(
                        workload.gpus() + " × " + workload.accelerator()
                                + prefixed(" or ", String.join(" or ", workload.alsoRunsOn()))
                                + prefixed(" for ", hours(workload.hours()))
                                + prefixed(", at worst ", hours(workload.worstCaseHours())),
                        Dates.full(LocalDate.ofInstant(dates.start(), plan.timeZone())) + " to "
                                + Dates.full(LocalDate.ofInstant(dates.end().minusNanos(1), plan.timeZone())),
                        workload.kind().id(),
                        workload.priority().id(),
                        workload.checkpoints() ? "checkpoints" : "",
                        workload.assurance() == Assurance.ANY ? "spot allowed" : "",
                        clouds(workload),
                        regions(workload),
                        prefixed("after ", after(workload)),
                        workload.team(),
                        workload.costCenter())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" · "));
    }

    /** Such as "GPUs 64 → 128 · Deadline 14 Feb 2027 → 28 Feb 2027". */
    String changes(Workload before, Workload after) {
        Map<String, String> old = fields(before);
        return fields(after).entrySet().stream()
                .filter(field -> !field.getValue().equals(old.get(field.getKey())))
                .map(field -> field.getKey() + " " + shown(old.getOrDefault(field.getKey(), "")) + " → "
                        + shown(field.getValue()))
                .collect(Collectors.joining(" · "));
    }

    /** The old value for each column of the sheet whose value an update changes. Columns count from 0. */
    Map<Integer, String> oldValues(RequestSheet sheet, Workload before, Workload after) {
        Map<String, String> old = byColumnLabel(before, sheet);
        Map<String, String> updated = byColumnLabel(after, sheet);
        Map<Integer, String> values = new HashMap<>();
        sheet.mapping().forEach((field, column) -> {
            String value = old.getOrDefault(field.label(), "");
            if (!value.equals(updated.getOrDefault(field.label(), ""))) {
                values.put(column, value.isEmpty() ? "none" : value);
            }
        });
        return values;
    }

    /** A workload's fields, and what they come to under the columns that give them in other terms. */
    private Map<String, String> byColumnLabel(Workload workload, RequestSheet sheet) {
        Map<String, String> values = fields(workload);
        List<RequestField> hardware = Stream.of(RequestField.ACCELERATOR, RequestField.GPUS, RequestField.NODES)
                .filter(sheet.mapping()::containsKey)
                .toList();
        values.put(
                (hardware.size() == 1 ? hardware.get(0) : RequestField.NODES).label(),
                workload.gpus() + " × " + workload.accelerator());
        BigDecimal hours = workload.hours();
        BigDecimal gpus = BigDecimal.valueOf(workload.gpus());
        values.put(RequestField.GPU_HOURS.label(), hours == null ? "" : Words.number(hours.multiply(gpus), 0));
        values.put(RequestField.DAYS.label(), hours(hours));
        values.put(RequestField.WEEKS.label(), hours(hours));
        values.put(RequestField.WORST_CASE.label(), hours(workload.worstCaseHours()));
        values.put(RequestField.TARGET_DATE.label(), date(workload.deadline()));
        values.put(
                RequestField.DATES.label(),
                (date(workload.earliestStart()) + " – " + date(workload.deadline())).strip());
        values.put(RequestField.SPOT.label(), workload.assurance().id());
        return values;
    }

    /** By the label that the preview shows, which is also that of the field's column. */
    private Map<String, String> fields(Workload workload) {
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put("Name", workload.title());
        fields.put("GPU type", workload.accelerator());
        fields.put("Also runs on", Words.list(workload.alsoRunsOn(), "or"));
        fields.put("GPUs", Words.number(workload.gpus()));
        fields.put("Hours", hours(workload.hours()));
        fields.put("Worst case", hours(workload.worstCaseHours()));
        fields.put("Earliest start", date(workload.earliestStart()));
        fields.put("Deadline", date(workload.deadline()));
        fields.put("Kind", workload.kind().id());
        fields.put("Priority", workload.priority().id());
        fields.put("Checkpoints", workload.checkpoints() ? "yes" : "no");
        fields.put("Assurance", workload.assurance().id());
        fields.put("Cloud", clouds(workload));
        fields.put("Region", regions(workload));
        fields.put("After", after(workload));
        fields.put("Team", workload.team());
        fields.put("Cost center", workload.costCenter());
        fields.put("Notes", workload.notes());
        return fields;
    }

    private static String shown(String value) {
        return value.isEmpty()
                ? "none"
                : value.length() > 60 || value.contains("\n") ? Words.quoted(value.replace("\n", "; ")) : value;
    }

    private static String prefixed(String prefix, String text) {
        return text.isEmpty() ? "" : prefix + text;
    }

    private static String hours(@Nullable BigDecimal hours) {
        return hours == null ? "" : Words.number(hours) + " h";
    }

    private String date(@Nullable Moment moment) {
        return moment == null
                ? ""
                : Dates.full(moment.date(plan.timeZone()))
                        + (moment instanceof Moment.Exact exact
                                ? " " + Dates.clock(exact.instant(), plan.timeZone())
                                : "");
    }

    private static String clouds(Workload workload) {
        List<Provider> providers = requireNonNullElse(workload.clouds(), List.of());
        return Words.list(providers.stream().map(Provider::label).toList(), "or");
    }

    private static String regions(Workload workload) {
        List<String> regions = requireNonNullElse(workload.regions(), List.of());
        return regions.size() > MOST_REGIONS_LISTED
                ? regions.get(0) + " and " + (regions.size() - 1) + " other regions"
                : Words.list(regions, "or");
    }

    private String after(Workload workload) {
        return Words.list(
                workload.after().stream()
                        .map(id -> workloads.containsKey(id)
                                ? requireNonNull(workloads.get(id)).title()
                                : id)
                        .toList(),
                "and");
    }
}
