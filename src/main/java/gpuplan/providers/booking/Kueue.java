package gpuplan.providers.booking;

import gpuplan.engine.actions.Orders;
import gpuplan.engine.actions.Subject.Order;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.rules.Platform;
import gpuplan.model.time.Dates;
import gpuplan.providers.Providers;
import gpuplan.providers.tools.Quoting;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The file of Kueue objects for the plan's queued runs and fallbacks. */
public final class Kueue {
    private Kueue() {}

    public static String write(Evaluation evaluation) {
        PlanningInputs inputs = evaluation.inputs();
        List<Order> runs = evaluation.schedule().workloads().stream()
                .filter(workload -> Set.of(Platform.VM, Platform.KUBERNETES)
                        .contains(workload.stated().platform()))
                .flatMap(workload -> ordersOf(evaluation, workload))
                .toList();
        String objects =
                Providers.all().map(tools -> tools.kueueObjects(runs, inputs)).collect(Collectors.joining());
        String head = Quoting.comment(
                "Flex-start on GKE for " + inputs.plan().name() + ", as of " + Dates.full(inputs.today()) + ".");
        String advice = objects.isEmpty()
                ? "The plan has no Flex-start run or fallback on GPUs ahead of it, so there is nothing to queue."
                : "Every queue is on hold, so applying this file starts no machine. It needs Kueue's v1beta2 API.";
        return head + Quoting.comment(advice) + objects;
    }

    private static Stream<Order> ordersOf(Evaluation evaluation, ResolvedWorkload workload) {
        Instant now = evaluation.now();
        return Stream.concat(
                workload.runs().stream().flatMap(run -> Orders.requestsFor(run, now, evaluation.zone()).stream()),
                workload.stated().fallbacks().isEmpty()
                        ? Stream.empty()
                        : FallbackChain.of(evaluation.market(), workload).stream()
                                .filter(chain -> !chain.isFinished())
                                .flatMap(chain -> chain.steps().stream())
                                .filter(step -> step.canBeTaken())
                                .flatMap(step -> Orders.of(step).stream()));
    }
}
