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
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A workload that may not get done, or not on time, if nothing is bought beyond the plan and its fallbacks. For a recurring
 * job the chances are for any one occurrence.
 *
 * @param notDone the chance that some of it gets no GPUs; 1 if it is unplaced
 * @param late the chance that it gets its GPUs but is not on time
 * @param gpuHours those that it still needs
 * @param gpuHoursMissed the mean of those that are not done by its deadline; all of them where {@code why} is given
 * @param why "" unless it is unplaced or has an error, in which case it is never on time
 */
public record WorkAtRisk(
        Workload workload, double notDone, double late, double gpuHours, double gpuHoursMissed, String why) {

    /** The most GPU-hours missed come first. */
    static List<WorkAtRisk> allOf(SimulationResult risk) {
        Evaluation evaluation = risk.evaluation();
        return Stream.concat(
                        risk.workloads().stream()
                                .filter(outcome -> outcome.onTime() < 1)
                                .map(outcome -> of(outcome, evaluation)),
                        risk.unplaced().stream().map(workload -> {
                            double all = gpuHoursAhead(evaluation.schedule().workload(workload.id()), evaluation);
                            return new WorkAtRisk(workload, 1, 0, all, all, "It is unplaced.");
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
                outcome.error().isEmpty() ? Math.min(ahead, outcome.gpuHoursMissed()) : ahead,
                outcome.error());
    }

    private static double gpuHoursAhead(ResolvedWorkload workload, Evaluation evaluation) {
        return workload.gpuHoursLeft().doubleValue()
                + workload.runs().stream()
                        .mapToDouble(run -> Load.hoursOf(RunShare.askedFrom(run, evaluation.now()))
                                        .doubleValue()
                                * run.speedOrSame().factor().doubleValue())
                        .sum();
    }

    /** Such as "1,200 of 19,200", the GPU-hours missed on average and those still needed. */
    public String gpuHoursText() {
        return (why.isEmpty() ? whole(gpuHoursMissed) + " of " : "") + whole(gpuHours);
    }

    /** Such as "20% not done, 3% late; on average 1,200 of 19,200 GPU-hours miss the deadline." */
    public String text() {
        if (!why.isEmpty()) {
            return gpuHoursText() + " GPU-hours. " + why;
        }
        String chances = Stream.of(
                        notDone > 0 ? SimulationResult.percent(notDone) + " not done" : "",
                        late > 0 ? SimulationResult.percent(late) + " late" : "")
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", "));
        return chances + "; on average " + gpuHoursText() + " GPU-hours miss the deadline.";
    }

    static String whole(double amount) {
        return Words.number(BigDecimal.valueOf(amount), 0);
    }
}
