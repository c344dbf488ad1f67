package gpuplan.app.edits;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Recurrence;
import gpuplan.model.demand.RepeatRule;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.demand.WorkloadBuilder;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Turns one type of demand into another. It keeps the GPU-hours where the new type has such an amount, except that a
 * job takes the hours of one occurrence or of a service of one size, and a recurring job those of a job. {@link ChangeWorkload} then fits the runs to the result.
 */
public record ConvertDemand(PlanningInputs inputs, Workload workload) {
    private static final BigDecimal HOURS_A_DAY = BigDecimal.valueOf(24);
    private static final BigDecimal SHORTEST = new BigDecimal("0.01");
    private static final int GPUS_A_NODE = 8;

    public Workload to(DemandType type) {
        if (type.includes(workload)) {
            return workload;
        }
        WorkloadBuilder copy = WorkloadBuilder.builder(workload)
                .gpus(widest())
                .hours(null)
                .worstCaseHours(null)
                .gpuHours(null)
                .minGpus(null)
                .standing(false)
                .repeats(null)
                .ramp(List.of())
                .shape(null)
                .runs(workload.runs().stream().map(run -> run.taking(null)).toList());
        copy.kind(kindFor(type)).lastsMonths(type == DemandType.JOB ? null : workload.lastsMonths());
        return (switch (type) {
                    case JOB -> asJob(copy);
                    case POOL -> asPool(copy);
                    case RECURRING_JOB -> asRecurringJob(copy);
                    case SERVICE -> asService(copy);
                })
                .build();
    }

    /** A pool or a recurring job stays one, whatever it does. Otherwise the kind decides between job and service. */
    public Workload toKind(WorkKind kind) {
        boolean becomesJob = kind.isAmountOfWork() && workload.requirement().spansItsDates();
        Workload converted = becomesJob ? to(DemandType.JOB) : workload;
        return converted.with(copy -> {
            copy.kind(kind);
            copy.shape(kind == WorkKind.SERVING ? converted.shape() : null);
            copy.lastsMonths(
                    kind.isAmountOfWork() && DemandType.SERVICE.includes(converted) ? null : converted.lastsMonths());
        });
    }

    private WorkKind kindFor(DemandType type) {
        WorkKind kind = workload.kind();
        if (type == DemandType.SERVICE) {
            return kind.isAmountOfWork() ? WorkKind.SERVING : kind;
        }
        return kind.isAmountOfWork() || (kind == WorkKind.DEVELOPMENT && type != DemandType.JOB)
                ? kind
                : WorkKind.BATCH;
    }

    private WorkloadBuilder asJob(WorkloadBuilder copy) {
        if (workload.hours() != null) {
            return copy.hours(workload.hours()).worstCaseHours(workload.worstCaseHours());
        }
        boolean hasOneSize = workload.gpuHours() == null && workload.ramp().isEmpty();
        BigDecimal hours =
                hasOneSize ? Hours.of(Schedule.workOf(inputs, converting())).max(SHORTEST) : hoursEach(1);
        return copy.hours(hours.min(Limits.HOURS));
    }

    /** A service never stops, so it becomes a standing pool. Other work may narrow to one node. */
    private WorkloadBuilder asPool(WorkloadBuilder copy) {
        int floor = workload.requirement().floorGpus();
        boolean standing = workload.requirement().spansItsDates() && floor > 0;
        return copy.gpuHours(gpuHours().setScale(2, RoundingMode.HALF_UP).max(SHORTEST))
                .minGpus(standing ? floor : Math.min(GPUS_A_NODE, widest()))
                .standing(standing);
    }

    /** A job repeats as often as its length allows. Other work is spread over every day. */
    private WorkloadBuilder asRecurringJob(WorkloadBuilder copy) {
        BigDecimal hours = workload.hours();
        if (hours == null) {
            Recurrence daily = Recurrence.of(RepeatRule.everyDays(1));
            int days = daily.occurrencesIn(dates(), inputs.zone()).size();
            return copy.repeats(daily).hours(hoursEach(Math.max(1, days)).min(HOURS_A_DAY));
        }
        int days = hours.divide(HOURS_A_DAY, 0, RoundingMode.UP).intValue();
        LocalDate first = LocalDate.ofInstant(inputs.plan().datesOf(workload).start(), inputs.zone());
        RepeatRule rule = days == 1 || days > 7
                ? RepeatRule.everyDays(days)
                : RepeatRule.everyWeeks(1, Set.of(first.getDayOfWeek()));
        return copy.repeats(Recurrence.of(rule)).hours(hours).worstCaseHours(workload.worstCaseHours());
    }

    /** A pool becomes the size that does its work between its dates. */
    private WorkloadBuilder asService(WorkloadBuilder copy) {
        if (!DemandType.POOL.includes(workload) || dates().length().toHours() == 0) {
            return copy;
        }
        BigDecimal mean = requireNonNull(workload.gpuHours()).divide(Hours.of(dates().length()), 0, RoundingMode.UP);
        return copy.gpus(Math.max(
                workload.requirement().floorGpus(),
                mean.min(BigDecimal.valueOf(widest())).intValue()));
    }

    private int widest() {
        return workload.requirement().gpus();
    }

    /** Its dates, less any days that passed before its first run. */
    private Window dates() {
        return inputs.plan().datesOf(workload).from(workload.firstChance(inputs.now()));
    }

    /** What a series, a ramp or a daily shape has run stays behind in a workload of its own, and so is left out. */
    private Workload converting() {
        boolean leavesItsPast =
                workload.repeats() != null || !workload.requirement().isFlat();
        return leavesItsPast ? workload.withRuns(List.of()) : workload;
    }

    private BigDecimal gpuHours() {
        return Schedule.gpuHoursOf(inputs, converting());
    }

    private BigDecimal hoursEach(int runs) {
        return gpuHours()
                .divide(BigDecimal.valueOf((long) widest() * runs), 2, RoundingMode.HALF_UP)
                .max(SHORTEST);
    }

    /** Such as "It no longer has its ramp or worst case."; "" if the other form lacks nothing that this one has. */
    public String lostBy(Workload converted) {
        return sentence(partsLostBy(converted));
    }

    /** The same for a form that is being filled in. What it would have had anyway, as {@code untouched} has, is no loss. */
    public String lostBy(Workload converted, Workload untouched) {
        return sentence(Lists.without(
                partsLostBy(converted), new ConvertDemand(inputs, untouched).partsLostBy(converted)::contains));
    }

    private static String sentence(List<String> lost) {
        return lost.isEmpty() ? "" : "It no longer has its " + Words.list(lost, "or") + ".";
    }

    private List<String> partsLostBy(Workload converted) {
        if (DemandType.of(converted).includes(workload) && converted.kind() == workload.kind()) {
            return List.of();
        }
        List<String> lost = new ArrayList<>();
        if (workload.repeats() != null && converted.repeats() == null) {
            lost.add("schedule (" + workload.repeats().text() + ")");
        }
        if (workload.minGpus() != null && converted.gpuHours() == null) {
            lost.add((workload.standing() ? "standing floor of " : "lower limit of ")
                    + Words.count(workload.minGpus(), "GPU"));
        }
        if (!workload.ramp().isEmpty() && converted.ramp().isEmpty()) {
            lost.add("ramp");
        }
        if (workload.shape() != null && converted.shape() == null) {
            lost.add("daily floor and peak");
        }
        if (workload.worstCaseHours() != null && converted.worstCaseHours() == null) {
            lost.add("worst case");
        }
        if (workload.lastsMonths() != null && converted.lastsMonths() == null) {
            lost.add("expected " + Words.count(workload.lastsMonths(), "month"));
        }
        if (workload.hours() != null && converted.requirement().spansItsDates()) {
            lost.add("length of " + Words.number(workload.hours()) + " h");
        }
        return lost;
    }
}
