package gpuplan.engine.risk;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.odds.RunShare;
import gpuplan.engine.risk.SimulationResult.WorkloadOutcome;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import gpuplan.model.time.Load;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A workload that may not get done, or not on time, if nothing is bought beyond the plan and its fallbacks. For a recurring
 * job the chances are for any one occurrence.
 *
 * @param notDone the chance that some of it gets no GPUs; 1 if it is unplaced
 * @param late the chance that it gets its GPUs but is not on time
 * @param gpuHours those that it still needs
 * @param gpuHoursMissed the mean of those that are not done by its deadline; all of them if it is unplaced or cannot run as planned
 * @param why "" unless it is unplaced or has an error, in which case it is never on time
 * @param inDoubt whether it rests on a purchase that nobody has confirmed, so that its two chances mean nothing
 * @param nextWay such as "AWS On demand, us-west-2, in 12%"; "" if none is needed
 */
public record WorkAtRisk(
        Workload workload,
        double notDone,
        double late,
        double gpuHours,
        double gpuHoursMissed,
        String why,
        boolean inDoubt,
        String nextWay) {

    /** The most GPU-hours missed come first. */
    static List<WorkAtRisk> allOf(SimulationResult risk) {
        Evaluation evaluation = risk.evaluation();
        return Stream.concat(
                        risk.workloads().stream()
                                .filter(outcome -> outcome.onTime() < 1)
                                .map(outcome -> of(outcome, evaluation)),
                        risk.unplaced().stream().map(workload -> {
                            double all = gpuHoursAhead(evaluation.schedule().workload(workload.id()), evaluation);
                            return new WorkAtRisk(workload, 1, 0, all, all, "It is unplaced.", false, "");
                        }))
                .sorted(Comparator.comparingDouble(work -> -work.gpuHoursMissed()))
                .toList();
    }

    private static WorkAtRisk of(WorkloadOutcome outcome, Evaluation evaluation) {
        ResolvedWorkload workload = outcome.chain().resolvedWorkload();
        double ahead = gpuHoursAhead(workload, evaluation);
        return new WorkAtRisk(
                workload.stated(),
                1 - outcome.ran(),
                Math.max(0, outcome.ran() - outcome.onTime()),
                ahead,
                outcome.error().isEmpty() || outcome.inDoubt() ? Math.min(ahead, outcome.gpuHoursMissed()) : ahead,
                outcome.error(),
                outcome.inDoubt(),
                nextWayOf(outcome));
    }

    private static String nextWayOf(WorkloadOutcome outcome) {
        return outcome.nextWayShare() == 0
                ? ""
                : (outcome.nextWay().isEmpty()
                                ? "None with a price, needed"
                                : (outcome.startsAgain() > outcome.nextWayShare() / 2 ? "Starting again on " : "")
                                        + outcome.nextWay() + ",")
                        + " in " + SimulationResult.percent(outcome.nextWayShare());
    }

    private static double gpuHoursAhead(ResolvedWorkload workload, Evaluation evaluation) {
        return workload.gpuHoursLeft().doubleValue()
                + workload.runs().stream()
                        .mapToDouble(run -> Load.hoursOf(RunShare.askedFrom(run, evaluation.now()))
                                        .doubleValue()
                                * run.speedOrSame().factor().doubleValue())
                        .sum();
    }

    public String notDoneText() {
        return inDoubt ? "?" : SimulationResult.percent(notDone);
    }

    public String lateText() {
        return inDoubt ? "?" : SimulationResult.percent(late);
    }

    /** Such as "1,200 of 19,200", the GPU-hours missed on average and those still needed. */
    public String gpuHoursText() {
        return (inDoubt ? "? of " : why.isEmpty() ? whole(gpuHoursMissed) + " of " : "") + whole(gpuHours);
    }

    /** Why it is never on time, or else what would finish it; "" for work that is only ever delayed. */
    public String remark() {
        if (!why.isEmpty() || !nextWay.isEmpty()) {
            return why.isEmpty() ? nextWay : why;
        }
        return notDone > 0 && !workload.after().isEmpty() ? "It fails with the work that it follows." : "";
    }

    private static String whole(double amount) {
        return Words.number(BigDecimal.valueOf(amount), 0);
    }
}
