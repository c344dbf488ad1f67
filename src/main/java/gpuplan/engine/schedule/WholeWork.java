package gpuplan.engine.schedule;

import gpuplan.model.demand.Occurrence;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * All of a workload's work, as screens and reports show it. The past of a series or a service counts as it ran, and the
 * rest at the size that is stated now: 40 nights of 4 h on 8 GPUs and then 50 of 6 h are 3,680 GPU-hours. What a job or a
 * pool has done is part of its stated size.
 *
 * @param workload one of the schedule's, a changed form of one, or a new one
 */
public record WholeWork(Schedule schedule, Workload workload) {
    /** On its own accelerator. A workload that has finished counts as it ran. */
    public BigDecimal gpuHours() {
        ResolvedWorkload inPlan = inPlan().orElse(null);
        Requirement requirement = workload.requirement();
        if (inPlan == null) {
            return Schedule.gpuHoursOf(schedule.inputs(), workload);
        }
        if (inPlan.isFinished()) {
            return inPlan.gpuHoursBy(Instant.MAX);
        }
        if (requirement instanceof Requirement.Recurring job) {
            Duration ahead = job.length().length().multipliedBy(occurrencesAhead(job));
            return gpuHoursBegun(inPlan).add(Hours.of(ahead).multiply(job.averageGpus()));
        }
        return requirement instanceof Requirement.Service service
                ? inPlan.gpuHoursBy(schedule.now()).add(gpuHoursAhead(service, inPlan))
                : Schedule.gpuHoursOf(schedule.inputs(), workload);
    }

    /** Those that have begun or can still run. One that was missed is not made up, and so is left out. */
    public long occurrences(Requirement.Recurring job) {
        return begun().size() + occurrencesAhead(job);
    }

    /** The past of another type of demand is no part of this one. */
    private Optional<ResolvedWorkload> inPlan() {
        return schedule.find(workload.id())
                .filter(found -> found.stated().requirement().getClass()
                        == workload.requirement().getClass());
    }

    private List<Occurrence> begun() {
        return inPlan().map(series -> series.occurrencesBegun(schedule.now())).orElse(List.of());
    }

    private long occurrencesAhead(Requirement.Recurring job) {
        Set<LocalDate> daysBegun = begun().stream().map(Occurrence::day).collect(Collectors.toSet());
        Set<Occurrence> taken = inPlan().map(ResolvedWorkload::occurrencesTaken).orElse(Set.of());
        return job
                .repeats()
                .occurrencesIn(
                        schedule.plan().datesOf(workload), schedule.inputs().zone())
                .stream()
                .filter(each -> !daysBegun.contains(each.day()))
                .filter(each -> taken.contains(each)
                        || each.isStillOpen(schedule.now(), job.length().length()))
                .count();
    }

    /** An occurrence that has begun counts whole. */
    private BigDecimal gpuHoursBegun(ResolvedWorkload series) {
        return series.runs().stream()
                .map(run -> {
                    int begun = ElapsedUse.begun(run, schedule.now()).size();
                    Duration time = Window.totalLength(run.stretches().subList(0, begun));
                    return Hours.of(run.speedOrSame().workIn(time)).multiply(BigDecimal.valueOf(run.gpus()));
                })
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private BigDecimal gpuHoursAhead(Requirement.Service service, ResolvedWorkload inPlan) {
        if (service.spansItsDates()) {
            return Schedule.gpuHoursOf(schedule.inputs(), workload.withRuns(List.of()));
        }
        Duration left = Schedule.workOf(schedule.inputs(), workload);
        for (List<ResolvedRun> stage : inPlan.stages()) {
            ResolvedRun run = stage.get(0);
            Duration served = Window.totalLength(
                            Window.between(run.start(), schedule.now()).intersect(run.counted()))
                    .minus(run.stated().lost());
            left = served.isNegative() ? left : left.minus(served);
        }
        return Hours.of(left).max(BigDecimal.ZERO).multiply(service.averageGpus());
    }
}
