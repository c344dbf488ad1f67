package gpuplan.engine.optimize;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.risk.SimulationResult.WorkloadOutcome;
import gpuplan.model.demand.Priority;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How far a simulated plan is from a goal's chances.
 *
 * @param lateMusts the {@code must} work that is not surely on time as often as the goal asks
 * @param losses the work that fails for want of its own GPUs in some trials, the likeliest first
 * @param allRan the chance that all the placed work gets GPUs
 */
record Safety(Goal goal, int trials, List<WorkloadOutcome> lateMusts, List<Loss> losses, double allRan) {
    private static final int TRIALS = 2000;

    /** {@code chance} is that of getting no GPUs although the work that it follows got them. */
    record Loss(WorkloadOutcome outcome, double chance) {
        String id() {
            return outcome.chain().workload().id();
        }
    }

    /** Simulates nothing for a goal that asks for no chance. */
    static Safety of(Goal goal, Evaluation evaluation) {
        return goal.asksForAChance()
                ? of(goal, new Simulation(evaluation).forChancesOnly().run(TRIALS, Simulation.USUAL_SEED))
                : new Safety(goal, TRIALS, List.of(), List.of(), 1);
    }

    static Safety of(Goal goal, SimulationResult risk) {
        Map<String, Double> ran = new HashMap<>();
        risk.workloads().forEach(outcome -> ran.put(outcome.chain().workload().id(), outcome.ran()));
        List<Loss> losses = risk.workloads().stream()
                .map(outcome -> lossOf(outcome, ran))
                .filter(loss -> loss.chance() > 0)
                .sorted(Comparator.comparingDouble(loss -> -loss.chance()))
                .toList();
        // With a must left out the simulation says 0%, but the work that is placed still needs protecting.
        boolean mustLeftOut = risk.unplaced().stream().anyMatch(workload -> workload.priority() == Priority.MUST);
        double onTime = surely(goal.leastOnTime(), risk.trials());
        return new Safety(
                goal,
                risk.trials(),
                Proposal.mustWork(risk)
                        .filter(outcome -> outcome.onTime() < onTime)
                        .toList(),
                losses,
                mustLeftOut
                        ? losses.stream().mapToDouble(loss -> 1 - loss.chance()).reduce(1, (all, next) -> all * next)
                        : risk.allRan());
    }

    private static Loss lossOf(WorkloadOutcome outcome, Map<String, Double> ran) {
        double couldStart = outcome.chain().workload().after().stream()
                .mapToDouble(id -> ran.getOrDefault(id, 1.0))
                .min()
                .orElse(1);
        return new Loss(outcome, couldStart == 0 ? 0 : 1 - outcome.ran() / couldStart);
    }

    /** A chance and two standard errors, so that the full simulation bears the result out. */
    private static double surely(double chance, int trials) {
        return chance + 2 * Math.sqrt(chance * (1 - chance) / trials);
    }

    boolean missesAllRan() {
        return allRan < surely(goal.leastAllRan(), trials);
    }

    /** 2 if it surely meets the goal, 1 if it does so within the sampling error, and 0 if it does not. */
    private int standing() {
        return !missesAllRan() && lateMusts.isEmpty() ? 2 : shortfall() == 0 ? 1 : 0;
    }

    /** The sum of what each of the goal's chances lacks. */
    private double shortfall() {
        return Math.max(0, goal.leastAllRan() - allRan)
                + lateMusts.stream()
                        .mapToDouble(outcome -> Math.max(0, goal.leastOnTime() - outcome.onTime()))
                        .sum();
    }

    /** The sampling variance of {@link #shortfall}. */
    private double variance() {
        double ofMusts = lateMusts.stream()
                .mapToDouble(outcome -> outcome.onTime() * (1 - outcome.onTime()))
                .sum();
        return (ofMusts + (missesAllRan() ? allRan * (1 - allRan) : 0)) / trials;
    }

    /** Whether only this meets the goal, or it is nearer by more than two standard errors of the difference. */
    boolean isSurelyBetterThan(Safety other) {
        return standing() != other.standing()
                ? standing() > other.standing()
                : other.shortfall() - shortfall() > 2 * Math.sqrt(variance() + other.variance());
    }

    double lossOf(String workloadId) {
        return losses.stream()
                .filter(loss -> loss.id().equals(workloadId))
                .mapToDouble(Loss::chance)
                .sum();
    }

    /** The likeliest losses, without which the others would leave the goal's chance that everything gets GPUs. */
    List<Loss> inTheWay() {
        int count = losses.size();
        double rest = 1;
        while (count > 1 && (rest *= 1 - losses.get(count - 1).chance()) >= surely(goal.leastAllRan(), trials)) {
            count--;
        }
        return losses.subList(0, count);
    }
}
