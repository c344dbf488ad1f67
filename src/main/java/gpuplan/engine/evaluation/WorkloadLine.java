package gpuplan.engine.evaluation;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.WholeWork;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One workload as a report lists it.
 *
 * @param need such as "8 × H100 for 4 h, every night from 02:00, within 6 h"
 * @param places such as "Main block and AWS Spot in us-east-2"; "" if it has no run
 * @param gpuHours all of its work, on its own accelerator
 * @param gpuHoursPaid those that the ledger charges to it inside the period, on whatever it runs on
 * @param expensed its own costs and its shares of reservations, inside the period
 */
public record WorkloadLine(
        ResolvedWorkload workload,
        String need,
        String places,
        BigDecimal gpuHours,
        BigDecimal gpuHoursPaid,
        Total expensed) {
    private static final int MOST_NAMED = 6;

    /** In the plan's order. */
    public static List<WorkloadLine> of(Evaluation evaluation) {
        Ledger ledger = evaluation.ledger();
        Map<String, List<LedgerRow>> rows = ledger.rows().stream()
                .collect(Collectors.groupingBy(row -> row.key().workload()));
        return evaluation.schedule().workloads().stream()
                .map(workload -> {
                    List<LedgerRow> own = rows.getOrDefault(workload.id(), List.of());
                    return new WorkloadLine(
                            workload,
                            needOf(workload.stated(), evaluation.zone()),
                            placesOf(evaluation.schedule(), workload),
                            new WholeWork(evaluation.schedule(), workload.stated()).gpuHours(),
                            own.stream().map(LedgerRow::gpuHoursInPeriod).reduce(BigDecimal.ZERO, BigDecimal::add),
                            Total.sum(own, ledger::expensedInPeriod));
                })
                .toList();
    }

    /** {@link Requirement#text}, with the times of a recurring job and the dates of a ramp. */
    public static String needOf(Workload workload, ZoneId zone) {
        List<String> steps = workload.ramp().stream()
                .map(step -> (step.gpus() == 0 ? "none" : Words.number(step.gpus())) + " from "
                        + Dates.day(step.from().start(zone), zone))
                .toList();
        return needOf(workload, workload.accelerator(), steps.isEmpty() ? "" : Words.someOf(steps, MOST_NAMED));
    }

    /** The same, with the caller's words for the GPU types and for the steps of any ramp. */
    public static String needOf(Workload workload, String accelerator, String steps) {
        Requirement requirement = workload.requirement();
        if (requirement instanceof Requirement.Recurring job) {
            return new Requirement.Job(job.gpus(), job.length()).text(accelerator) + ", "
                    + job.repeats().text();
        }
        if (requirement instanceof Requirement.Service service
                && !service.ramp().isEmpty()) {
            return service.sized(service.firstGpus()).text(accelerator) + ", then " + steps;
        }
        return requirement.text(accelerator);
    }

    /** Whether it is a pool, a recurring job or a ramp, whose need cannot be read from the arithmetic of its cost. */
    public static boolean varies(Workload workload) {
        return workload.gpuHours() != null
                || workload.repeats() != null
                || !workload.ramp().isEmpty();
    }

    /** Such as "Main block and AWS Spot in us-east-2". */
    public static String placesOf(Schedule schedule, ResolvedWorkload workload) {
        return Words.someOf(
                workload.runs().stream()
                        .sorted(Comparator.comparingInt(ResolvedRun::index))
                        .map(run -> run.reservation() == null
                                ? run.option().title()
                                        + (run.offering().region().equals(Offering.ANY_REGION)
                                                ? ""
                                                : " in " + run.offering().region())
                                : schedule.titleOf(run.reservation()))
                        .distinct()
                        .toList(),
                MOST_NAMED);
    }
}
