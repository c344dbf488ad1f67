package gpuplan.engine.actions;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.FallbackStep;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Workload;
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
        PlanningInputs inputs = evaluation.inputs();
        for (ResolvedWorkload workload : evaluation.schedule().workloads()) {
            ResolvedRun before = null;
            for (ResolvedRun run : workload.runs()) {
                if (run.end().isAfter(inputs.now())
                        && !run.hasStarted(inputs.now())
                        && (before == null || !run.onlyReprices(before))) {
                    actions.add(launch(evaluation.schedule(), run));
                }
                before = run;
            }
            if (!workload.stated().fallbacks().isEmpty()) {
                FallbackChain.of(evaluation.market(), workload)
                        .flatMap(chain -> decision(inputs, chain))
                        .ifPresent(actions::add);
            }
        }
        return actions;
    }

    private static Action launch(Schedule schedule, ResolvedRun run) {
        Order order = Order.of(run);
        ResolvedReservation reservation = run.reservation();
        Workload workload = run.workload();
        String needs = run.option().platformNeeds().get(workload.platform());
        return Action.of(
                ActionKind.LAUNCH,
                workload.id() + "/" + run.index(),
                run.start(),
                reservation == null
                        ? "Start " + workload.title() + " on " + run.option().title()
                        : "Launch " + workload.title() + " into its "
                                + run.option().noun(),
                order.describe() + ", "
                        + Dates.range(run.window(), schedule.inputs().zone()) + ". "
                        + (reservation == null
                                        ? "Nothing is held for it. "
                                                + run.option().caveat()
                                        : !run.purchaseModel().isBought()
                                                ? "It runs on " + schedule.titleOf(reservation) + "."
                                                : "The launch must name " + schedule.titleOf(reservation)
                                                        + ". Otherwise it is billed on top, while the reservation stands idle.")
                                .strip()
                        + (order.isInterruptible() ? " Its owner can take the machines back at short notice." : "")
                        + (needs == null ? "" : " It needs " + needs + "."),
                workload.id(),
                order);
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
                                + " has not come through, this is the last moment at which fallback " + step.number()
                                + " still meets the deadline: "
                                + step.sized().option().title() + ", "
                                + step.sized().nodes() + " × "
                                + step.sized().offering().machineInRegion() + ", "
                                + (step.cost().isUnknown()
                                        ? "at an unknown cost"
                                        : "estimated at " + step.cost().exact())
                                + ".",
                        workload.id(),
                        new Subject.Choice(chain, step)));
    }

    private static Instant decideBy(FallbackStep step) {
        return requireNonNull(step.decideBy());
    }
}
