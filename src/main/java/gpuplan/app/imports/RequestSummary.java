package gpuplan.app.imports;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.evaluation.WorkloadLine;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.formats.requests.RequestField;
import gpuplan.formats.requests.RequestSheet;
import gpuplan.model.demand.DailyShape;
import gpuplan.model.demand.Recurrence;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Assurance;
import gpuplan.model.rules.Provider;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes a request for the preview: what it is, and what an update changes. */
final class RequestSummary {
    private static final int MOST_REGIONS_LISTED = 4;

    /** The fields that {@link #need} words. */
    private static final Set<String> NEED =
            Set.of("GPU type", "Also runs on", "GPUs", "Ramp", "Hours", "GPU-hours", "Standing", "Frequency");

    private final Plan plan;
    private final Instant now;
    private final Map<String, Workload> workloads;

    /** {@code workloads} are those of the plan after the import, by id. */
    RequestSummary(PlanningInputs inputs, Map<String, Workload> workloads) {
        this.plan = inputs.plan();
        this.now = inputs.now();
        this.workloads = workloads;
    }

    String describe(Workload workload) {
        Window dates = plan.datesOf(workload);
        return Stream.of(
                        need(workload) + prefixed(", at worst ", hours(workload.worstCaseHours())),
                        work(workload),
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

    /** Such as "64 × H100 or H200 for 240 h", with the times of a series and the dates of a ramp. */
    private String need(Workload workload) {
        String types = workload.accelerator() + prefixed(" or ", String.join(" or ", workload.alsoRunsOn()));
        return WorkloadLine.needOf(workload, types, ramp(workload));
    }

    /** Such as "90 runs, 2,880 GPU-hours". A pool's are in its need already. */
    private String work(Workload workload) {
        if (workload.gpuHours() != null) {
            return "";
        }
        Window dates = plan.datesOf(workload);
        Recurrence repeats = workload.repeats();
        BigDecimal all = gpuHours(workload);
        BigDecimal ahead = workload.requirement().gpuHoursIn(dates, now, plan.timeZone());
        return (repeats == null
                        ? ""
                        : Words.count(
                                        repeats.occurrencesIn(dates, plan.timeZone())
                                                .size(),
                                        "run") + ", ") + Words.number(all, 1) + " GPU-hours"
                + (ahead.compareTo(all) < 0 ? ", of which " + Words.number(ahead, 1) + " are still ahead" : "");
    }

    /** Between its dates, whether or not they have passed. */
    private BigDecimal gpuHours(Workload workload) {
        Window dates = plan.datesOf(workload);
        return workload.requirement().gpuHoursIn(dates, dates.start(), plan.timeZone());
    }

    /** A sentence with the GPU-hours of several requests for each GPU type, the largest first; "" for a single one. */
    String total(Collection<Workload> requests) {
        Map<String, BigDecimal> byType = new TreeMap<>();
        requests.forEach(request -> byType.merge(request.accelerator(), gpuHours(request), BigDecimal::add));
        List<String> parts = byType.entrySet().stream()
                .sorted(Map.Entry.<String, BigDecimal>comparingByValue().reversed())
                .map(type -> Words.number(type.getValue(), 1) + " on " + type.getKey())
                .toList();
        return requests.size() < 2 ? "" : "GPU-hours asked for: " + Words.list(parts, "and") + ".";
    }

    private static String frequency(Workload workload) {
        Recurrence repeats = workload.repeats();
        return repeats == null ? "" : repeats.text();
    }

    private String ramp(Workload workload) {
        return Words.list(
                workload.ramp().stream()
                        .map(step -> Words.number(step.gpus()) + " from " + date(step.from()))
                        .toList(),
                "and");
    }

    /** A range for a pool, and for serving with a daily floor. */
    private static String width(Workload workload) {
        DailyShape shape = workload.shape();
        int fewest = shape != null
                ? shape.floorGpus()
                : workload.gpuHours() != null ? workload.requirement().floorGpus() : workload.gpus();
        return (fewest == workload.gpus() ? "" : Words.number(fewest) + " to ") + Words.number(workload.gpus());
    }

    /** Such as "GPUs 64 → 128 · Deadline 14 Feb 2027 → 28 Feb 2027". */
    String changes(Workload before, Workload after) {
        Map<String, String> old = fields(before);
        // Field by field, a job that becomes a pool would read "Hours 1,250 h → none".
        boolean sameSort =
                before.requirement().getClass() == after.requirement().getClass();
        Stream<String> sort = sameSort
                ? Stream.empty()
                : Stream.of(need(before) + " → " + need(after) + prefixed(" · ", work(after)));
        Stream<String> others = fields(after).entrySet().stream()
                .filter(field -> sameSort || !NEED.contains(field.getKey()))
                .filter(field -> !field.getValue().equals(old.get(field.getKey())))
                .map(field -> field.getKey() + " " + shown(old.getOrDefault(field.getKey(), "")) + " → "
                        + shown(field.getValue()));
        return Stream.concat(sort, others).collect(Collectors.joining(" · "));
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
                width(workload) + " × " + workload.accelerator());
        values.put(
                RequestField.MIN_GPUS.label(),
                workload.gpuHours() == null
                        ? ""
                        : Words.number(workload.requirement().floorGpus()));
        values.put(
                RequestField.GPUS.label(), values.get(RequestField.GPUS.label()) + prefixed(", then ", ramp(workload)));
        BigDecimal hours = workload.hours();
        values.put(RequestField.GPU_HOURS.label(), Words.number(gpuHours(workload), 0));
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
        fields.put("GPUs", width(workload));
        fields.put("Ramp", ramp(workload));
        fields.put("Hours", hours(workload.hours()));
        BigDecimal gpuHours = workload.gpuHours();
        fields.put("GPU-hours", gpuHours == null ? "" : Words.number(gpuHours));
        fields.put("Standing", workload.standing() ? "yes" : "no");
        fields.put("Frequency", workload.repeats() == null ? "once" : frequency(workload));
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
                : value.length() > 120 || value.contains("\n") ? Words.quoted(value.replace("\n", "; ")) : value;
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
