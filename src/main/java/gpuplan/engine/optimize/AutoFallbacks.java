package gpuplan.engine.optimize;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.FallbackSuggestions;
import gpuplan.engine.fallback.WeakestChain;
import gpuplan.engine.optimize.problem.TimeLimit;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Fallback;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.util.Lists;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Gives one placement of the work the fallbacks that a goal needs, in rounds of simulating and adding. */
final class AutoFallbacks {
    private static final int MOST_ROUNDS = 6;

    /** Lateness has other causes than refusals, so fewer rounds are spent on it. */
    private static final int ROUNDS_FOR_LATE_MUSTS = 3;

    /** A further step is tried only when all the others have failed, so it cannot help where that is this rare. */
    private static final double NEGLIGIBLE_LOSS = 0.002;

    /** The share of refusals that a further step is taken to let through, until a simulation says. */
    private static final double LET_THROUGH = 0.25;

    /** The share of the failures that the goal allows which the steps are sized for. The rest is a margin. */
    private static final double AIM = 0.8;

    private final Goal goal;
    private final TimeLimit time;

    /** The workloads for which no further step can be found. */
    private final Set<String> exhausted = new HashSet<>();

    record Result(Evaluation evaluation, Safety safety) {}

    AutoFallbacks(Goal goal, TimeLimit time) {
        this.goal = goal;
        this.time = time;
    }

    /** The plan without the fallbacks that auto-plan made. Pinned and finished work stays as it is. */
    static Evaluation removedFrom(Evaluation plan) {
        return withEach(
                plan,
                workload -> mayChange(plan.schedule().workload(workload.id()))
                        ? workload.withFallbacks(Lists.without(workload.fallbacks(), Fallback::autoPlanned))
                        : workload);
    }

    /** Gives each workload that has not moved since an earlier plan the fallbacks that it had there. */
    static Evaluation keptFrom(Plan earlier, Evaluation plan) {
        return withEach(
                plan,
                workload -> earlier.workload(workload.id())
                        .filter(was -> was.runs().equals(workload.runs()))
                        .map(was -> workload.withFallbacks(was.fallbacks()))
                        .orElse(workload));
    }

    private static boolean mayChange(ResolvedWorkload workload) {
        return !workload.stated().pinned() && !workload.isFinished();
    }

    private static Evaluation withEach(Evaluation plan, UnaryOperator<Workload> change) {
        Plan changed = plan.plan().withEachWorkload(change);
        return changed.equals(plan.plan()) ? plan : Evaluation.of(plan.inputs().with(changed));
    }

    Result addTo(Evaluation bare) {
        Result result = new Result(bare, Safety.of(goal, bare));
        for (int round = 0; round < MOST_ROUNDS && !time.isStopped(); round++) {
            Evaluation known = result.evaluation();
            Map<String, Integer> wanted = stepsWanted(known, result.safety(), round < ROUNDS_FOR_LATE_MUSTS);
            int wereExhausted = exhausted.size();
            Evaluation safer = withEach(
                    known,
                    workload -> wanted.containsKey(workload.id()) && !time.isStopped()
                            ? withMoreSteps(known, workload, wanted.get(workload.id()))
                            : workload);
            if (!safer.plan().equals(known.plan())) {
                result = new Result(safer, Safety.of(goal, safer));
            } else if (exhausted.size() == wereExhausted) {
                break;
            }
        }
        return result;
    }

    /** How many more steps to look for, by workload id. */
    private Map<String, Integer> stepsWanted(Evaluation plan, Safety safety, boolean forLateMusts) {
        Map<String, Integer> wanted = new HashMap<>();
        if (forLateMusts) {
            for (String id : Safeguards.lateWork(safety, plan.schedule())) {
                int has = plan.schedule().workload(id).stated().fallbacks().size();
                if (has < FallbackSuggestions.USUAL_STEPS || safety.lossOf(id) > NEGLIGIBLE_LOSS) {
                    wanted.put(id, Math.max(1, FallbackSuggestions.USUAL_STEPS - has));
                }
            }
        }
        if (safety.missesAllRan()) {
            double each = lossAllowedEach(safety.losses());
            for (Safety.Loss loss : Lists.without(safety.losses(), loss -> loss.chance() <= each)) {
                int steps = (int) Math.ceil(Math.log(each / loss.chance()) / Math.log(LET_THROUGH));
                wanted.merge(loss.id(), steps, Math::max);
            }
        }
        wanted.keySet().removeAll(exhausted);
        return wanted;
    }

    /**
     * Shares the failures that the goal allows evenly, once those that no step can prevent are counted. If those alone
     * are too many, the goal is out of reach, and the other work is protected as if they were not there.
     */
    private double lossAllowedEach(List<Safety.Loss> losses) {
        double allowed = AIM * (1 - goal.leastAllRan());
        List<Safety.Loss> open = Lists.without(losses, loss -> exhausted.contains(loss.id()));
        double beyondHelp = losses.stream()
                .filter(loss -> exhausted.contains(loss.id()))
                .mapToDouble(Safety.Loss::chance)
                .sum();
        double left = beyondHelp >= 1 - goal.leastAllRan() ? allowed : Math.max(allowed - beyondHelp, allowed / 20);
        int count = open.size();
        while (count > 1 && open.get(count - 1).chance() <= left / count) {
            left -= open.get(--count).chance();
        }
        return left / Math.max(1, count);
    }

    private Workload withMoreSteps(Evaluation plan, Workload workload, int wanted) {
        ResolvedWorkload resolved = plan.schedule().workload(workload.id());
        List<Fallback> more = WeakestChain.of(plan.market(), resolved)
                .filter(chain -> mayChange(resolved) && couldUseAStep(chain, plan))
                .map(chain -> FallbackSuggestions.more(plan.market(), chain, wanted))
                .orElse(List.of())
                .stream()
                .map(step -> step.fallback().asAutoPlanned())
                .toList();
        if (more.isEmpty()) {
            exhausted.add(workload.id());
        }
        return workload.withFallbacks(Lists.concat(workload.fallbacks(), more));
    }

    private static boolean couldUseAStep(FallbackChain chain, Evaluation plan) {
        return !chain.cannotMove(plan.now())
                && (!chain.chance().isSettled() || chain.workload().worstCaseHours() != null);
    }
}
