package gpuplan.engine.actions;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.Chain;
import gpuplan.engine.fallback.Step;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.Way;
import gpuplan.model.time.Dates;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Starting each run, and deciding on its fallbacks while there is time. */
final class RunActions {
    private RunActions() {}

    static List<Action> of(Evaluation evaluation) {
        List<Action> actions = new ArrayList<>();
        Situation situation = evaluation.situation();
        for (Progress progress : evaluation.schedule().workloads()) {
            Stay before = null;
            for (Stay stay : progress.stays()) {
                if (stay.window().end().isAfter(situation.now())
                        && !stay.hasStarted(situation.now())
                        && (before == null || !stay.onlyReprices(before))) {
                    actions.add(launch(evaluation.schedule(), stay));
                }
                before = stay;
            }
            if (!progress.workload().fallbacks().isEmpty()) {
                Chain.of(evaluation.market(), progress)
                        .flatMap(chain -> decision(situation, chain))
                        .ifPresent(actions::add);
            }
        }
        return actions;
    }

    private static Action launch(Schedule schedule, Stay stay) {
        Order order = Order.of(stay);
        Holding holding = stay.holding();
        Workload workload = stay.workload();
        String needs = stay.option().platformNeeds().get(workload.platform());
        return Action.of(
                ActionKind.LAUNCH,
                workload.id() + "/" + stay.index(),
                stay.window().start(),
                holding == null
                        ? "Start " + workload.title() + " on " + stay.option().title()
                        : "Launch " + workload.title() + " into its "
                                + stay.option().noun(),
                order.describe() + ", "
                        + Dates.range(stay.window(), schedule.situation().zone()) + ". "
                        + (holding == null
                                        ? "Nothing is held for it. "
                                                + stay.option().caveat()
                                        : stay.option().way() == Way.OWN
                                                ? "It runs on " + schedule.titleOf(holding) + "."
                                                : "The launch must name " + schedule.titleOf(holding)
                                                        + ". Otherwise it is billed on top, while the reservation stands idle.")
                                .strip()
                        + (order.isInterruptible() ? " Its owner can take the machines back at short notice." : "")
                        + (needs == null ? "" : " It needs " + needs + "."),
                workload.id(),
                order);
    }

    /** The step whose time runs out first; if all are too late, the one whose time ran out last. */
    private static Optional<Action> decision(Situation situation, Chain chain) {
        if (chain.isFinished() || chain.chance().isSettled()) {
            return Optional.empty();
        }
        Comparator<Step> soonest = Comparator.comparing(RunActions::decideBy);
        List<Step> steps = chain.steps().stream()
                .filter(step -> step.canBeTaken() && step.decideBy() != null)
                .toList();
        Workload workload = chain.workload();
        return steps.stream()
                .filter(step -> !decideBy(step).isBefore(situation.now()))
                .min(soonest)
                .or(() -> steps.stream().max(soonest))
                .map(step -> Action.of(
                        ActionKind.DECIDE_FALLBACK,
                        workload.id(),
                        decideBy(step),
                        "Decide on a fallback for " + workload.title(),
                        "If its " + chain.planned().option().title()
                                + " has not come through, this is the last moment at which fallback " + step.number()
                                + " still meets the deadline: "
                                + step.sized().option().title() + ", "
                                + step.sized().nodes() + " × "
                                + step.sized().offering().machine()
                                + " in " + step.sized().offering().region() + ", "
                                + (step.cost().isUnknown()
                                        ? "at an unknown cost"
                                        : "estimated at " + step.cost().exact())
                                + ".",
                        workload.id(),
                        new Subject.Choice(chain, step)));
    }

    private static Instant decideBy(Step step) {
        return requireNonNull(step.decideBy());
    }
}
