package gpuplan.engine.optimize;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.FallbackStep;
import gpuplan.engine.fallback.FallbackSuggestions;
import gpuplan.engine.optimize.problem.MovablePart;
import gpuplan.engine.optimize.problem.SafetyMargin;
import gpuplan.engine.optimize.problem.TimeLimit;
import gpuplan.engine.risk.Simulation;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Raises {@code must} work to the goal's on-time chance: first with fallbacks, and then with a larger safety margin for
 * that work and its forerunners.
 */
final class Safeguards {
    private static final int TRIALS = 2000;
    private static final int MOST_ROUNDS = 3;

    private final Goal goal;
    private final Map<String, SafetyMargin> margins = new HashMap<>();
    private final Set<String> movable;

    /** The last plan that was simulated. {@link #fellShort} holds its must work that missed the goal. */
    private @Nullable Plan simulated;

    private List<SimulationResult.WorkloadOutcome> fellShort = List.of();

    Safeguards(Goal goal, MovablePart movable) {
        this.goal = goal;
        this.movable = movable.workloads().stream().map(Workload::id).collect(Collectors.toSet());
    }

    SafetyMargin marginOf(Workload workload) {
        return margins.getOrDefault(workload.id(), goal.worstCaseRoom() ? SafetyMargin.WORST_CASE : SafetyMargin.USUAL);
    }

    /** Adds fallbacks to the movable work that falls short of the goal. */
    Evaluation withFallbacks(Evaluation bare, TimeLimit time) {
        Evaluation evaluation = bare;
        for (int round = 0; round < MOST_ROUNDS && !time.isStopped(); round++) {
            Evaluation known = evaluation;
            Set<String> wanting = wanting(known);
            List<Workload> workloads = known.plan().workloads().stream()
                    .map(workload -> wanting.contains(workload.id()) && !time.isStopped()
                            ? withNextSteps(known, workload)
                            : workload)
                    .toList();
            if (workloads.equals(known.plan().workloads())) {
                break;
            }
            evaluation = Evaluation.of(known.inputs().with(known.plan().with(copy -> copy.workloads(workloads))));
        }
        return evaluation;
    }

    private static Workload withNextSteps(Evaluation evaluation, Workload workload) {
        return FallbackChain.of(evaluation.market(), evaluation.schedule().workload(workload.id()))
                .filter(chain -> !chain.chance().isSettled() || workload.worstCaseHours() != null)
                .map(chain -> workload.with(copy -> copy.fallbacks(Stream.concat(
                                workload.fallbacks().stream(),
                                FallbackSuggestions.after(evaluation.market(), chain).stream()
                                        .map(FallbackStep::fallback))
                        .toList())))
                .orElse(workload);
    }

    /** The sum, over the {@code must} workloads that fall short, of the goal's chance less their own. */
    double shortfall(Evaluation evaluation) {
        return shortOf(evaluation)
                .mapToDouble(outcome -> goal.leastOnTime() - outcome.onTime())
                .sum();
    }

    private Stream<SimulationResult.WorkloadOutcome> shortOf(Evaluation evaluation) {
        if (goal.leastOnTime() > 0 && !evaluation.plan().equals(simulated)) {
            simulated = evaluation.plan();
            fellShort = Proposal.mustWork(new Simulation(evaluation).run(TRIALS, Simulation.USUAL_SEED))
                    .filter(outcome -> outcome.onTime() < goal.leastOnTime() + samplingError())
                    .toList();
        }
        return fellShort.stream();
    }

    /** Two standard errors, so that the full simulation bears the result out. */
    private double samplingError() {
        return 2 * Math.sqrt(goal.leastOnTime() * (1 - goal.leastOnTime()) / TRIALS);
    }

    private Set<String> wanting(Evaluation evaluation) {
        return withForerunners(
                shortOf(evaluation).map(outcome -> outcome.chain().workload()), evaluation.schedule());
    }

    private Set<String> withForerunners(Stream<Workload> workloads, Schedule schedule) {
        Set<String> ids = new HashSet<>();
        Deque<Workload> open = workloads.collect(Collectors.toCollection(ArrayDeque::new));
        while (!open.isEmpty()) {
            Workload workload = open.removeFirst();
            if (ids.add(workload.id())) {
                workload.after().forEach(id -> open.add(schedule.workload(id).stated()));
            }
        }
        ids.retainAll(movable);
        return ids;
    }

    /**
     * Widens the margin of work that still falls short, and drops that of {@code leftOut}. Returns whether any changed.
     */
    boolean adjustTo(Evaluation evaluation, Collection<Workload> leftOut) {
        Map<String, SafetyMargin> before = new HashMap<>(margins);
        for (String id : wanting(evaluation)) {
            Workload workload = evaluation.schedule().workload(id).stated();
            SafetyMargin present = marginOf(workload);
            if (present != SafetyMargin.NONE) {
                boolean roomFirst = present == SafetyMargin.USUAL && workload.worstCaseHours() != null;
                margins.put(id, roomFirst ? SafetyMargin.WORST_CASE : SafetyMargin.RESERVED);
            }
        }
        withForerunners(leftOut.stream(), evaluation.schedule()).forEach(id -> margins.put(id, SafetyMargin.NONE));
        return !margins.equals(before);
    }
}
