package gpuplan.engine.actions;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.FallbackStep;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Workload;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Starting and resizing each workload, and deciding on its fallbacks while there is time. */
final class RunActions {
    private RunActions() {}

    static List<Action> of(Evaluation evaluation) {
        List<Action> actions = new ArrayList<>();
        PlanningInputs inputs = evaluation.inputs();
        for (ResolvedWorkload workload : evaluation.schedule().workloads()) {
            actions.addAll(ActionAmounts.onLaunches(
                    starting(new Launches(evaluation.schedule(), workload)),
                    evaluation.ledger().item(workload.id()).rows()));
            if (!workload.stated().fallbacks().isEmpty()) {
                FallbackChain.of(evaluation.market(), workload)
                        .flatMap(chain -> decision(inputs, chain))
                        .ifPresent(actions::add);
            }
        }
        return actions;
    }

    private static List<Action> starting(Launches launches) {
        Requirement requirement = launches.workload().stated().requirement();
        if (requirement instanceof Requirement.Pool) {
            return new PoolActions(launches).all();
        }
        if (requirement instanceof Requirement.Recurring recurring) {
            return new SeriesActions(launches, recurring.repeats()).all();
        }
        if (requirement instanceof Requirement.Service service) {
            return new ServiceActions(launches, service).all();
        }
        return new JobActions(launches).all();
    }

    /** The step whose time runs out first; if all are too late, the one whose time ran out last. */
    private static Optional<Action> decision(PlanningInputs inputs, FallbackChain chain) {
        if (chain.isFinished() || chain.chance().isSettled()) {
            return Optional.empty();
        }
        Comparator<FallbackStep> soonest = Comparator.comparing(RunActions::decideBy);
        List<FallbackStep> steps = chain.steps().stream()
                .filter(step -> step.canBeTaken() && step.decideBy() != null)
                .toList();
        Workload workload = chain.workload();
        return steps.stream()
                .filter(step -> !decideBy(step).isBefore(inputs.now()))
                .min(soonest)
                .or(() -> steps.stream().max(soonest))
                .map(step -> Action.of(
                                ActionKind.DECIDE_FALLBACK,
                                workload.id(),
                                decideBy(step),
                                "Decide on a fallback for " + workload.title(),
                                "If its " + chain.planned().option().title()
                                        + " has not come through, this is the last moment at which fallback "
                                        + step.number()
                                        + " still meets the deadline: "
                                        + (step.sized().rest() == null
                                                ? step.sized().option().title()
                                                : step.sized().title())
                                        + ", "
                                        + step.sized().nodes() + " × "
                                        + step.sized().offering().machineInRegion() + ", "
                                        + (step.cost().isUnknown()
                                                ? "at an unknown cost"
                                                : "estimated at " + step.cost().exact())
                                        + ".",
                                workload.id(),
                                new Subject.Choice(chain, step))
                        .worth(step.cost()));
    }

    private static Instant decideBy(FallbackStep step) {
        return requireNonNull(step.decideBy());
    }
}
