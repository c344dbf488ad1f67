package gpuplan.providers.booking;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.FallbackStep;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.model.demand.Workload;
import gpuplan.model.rules.Platform;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.time.Dates;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A workload's planned run and its fallbacks, as a SkyPilot task that tries them in order. */
public final class SkyPilot {
    private SkyPilot() {}

    /** One YAML document for each workload that has fallbacks and work ahead. */
    public static String write(Evaluation evaluation) {
        PlanningInputs inputs = evaluation.inputs();
        List<String> tasks = evaluation.schedule().workloads().stream()
                .filter(workload -> !workload.stated().fallbacks().isEmpty())
                .flatMap(workload -> FallbackChain.of(evaluation.market(), workload).stream())
                .filter(chain -> !chain.isFinished())
                .map(SkyPilot::task)
                .toList();
        return Quoting.comment(
                        "SkyPilot tasks for " + inputs.plan().name() + ", as of " + Dates.full(inputs.today()) + ".")
                + Quoting.comment(
                        tasks.isEmpty()
                                ? "No workload with work ahead of it has fallbacks."
                                : "Copy each task into a file of its own: SkyPilot runs the tasks of one file one after another.")
                + String.join("---\n", tasks);
    }

    public static String task(FallbackChain chain) {
        Order planned = Order.of(chain.planned());
        Map<String, Order> orders = new LinkedHashMap<>(Map.of("Planned", planned));
        StringBuilder entries = new StringBuilder();
        StringBuilder unusable = new StringBuilder();
        for (FallbackStep step : chain.steps()) {
            List<Order> parts = step.canBeTaken() ? Order.of(step) : List.of();
            if (parts.size() == 1) {
                orders.put("Fallback " + step.number(), parts.get(0));
            } else {
                unusable.append("    ")
                        .append(Quoting.comment("Fallback " + step.number() + " is left out: "
                                + (parts.isEmpty()
                                        ? step.obstacles().stream()
                                                .map(Objection::sentence)
                                                .collect(Collectors.joining(" "))
                                        : "it is split into several requests.")));
            }
        }
        int nodes = AwsNames.instances(orders.values().stream()
                .filter(order -> whyNot(order, AwsNames.instances(order)).isEmpty())
                .findFirst()
                .orElse(planned));
        orders.forEach((role, order) -> {
            String what = role + ", " + order.option().title() + ", " + order.describe();
            entries.append(whyNot(order, nodes)
                    .map(reason -> Quoting.comment(what + ", is left out: " + reason))
                    .orElseGet(() -> Quoting.comment(what + ".") + entry(order))
                    .indent(4));
        });
        boolean any =
                orders.values().stream().anyMatch(order -> whyNot(order, nodes).isEmpty());
        Workload workload = chain.workload();
        return Quoting.comment(workload.title()) + "name: " + Quoting.name(workload.id()) + "\n"
                + Quoting.comment(
                        any
                                ? "STARTS A BILL. SkyPilot refuses 0 nodes: to turn it on, write " + nodes
                                        + ", and add your own run command."
                                : "SkyPilot can run no step of this chain.")
                + "num_nodes: 0\nresources:\n  labels:\n    cost-center: "
                + Quoting.json(Quoting.label(workload.costCenter())) + "\n  ordered:" + (any ? "" : " []") + "\n"
                + entries + unusable;
    }

    /** Whatever SkyPilot would quietly start on demand, at a higher price, is better left out. */
    private static Optional<String> whyNot(Order order, int nodes) {
        PurchaseModel purchaseModel = order.option().purchaseModel();
        if (!purchaseModel.isBought() || SageMakerCommands.sells(order) || GcpNames.isTpu(order)) {
            return Optional.of("it is not a cloud's GPU instance.");
        }
        if (!order.runsOn(Platform.VM)) {
            return Optional.of(
                    "it would start plain VMs, which this workload does not run on. Use its command in Actions.");
        }
        if (purchaseModel.waitsInQueue()) {
            return Optional.of("it would start on demand. Use the Kueue export.");
        }
        if (purchaseModel.reserves()
                && (order.reservation() == null || order.provider().is("azure") || order.isInterruptible())) {
            return Optional.of("it would start on demand, outside the reservation.");
        }
        return AwsNames.instances(order) == nodes ? Optional.empty() : Optional.of("a task has one number of nodes.");
    }

    private static String entry(Order order) {
        String zone = AwsNames.zone(order);
        return (order.option().purchaseModel().reserves()
                        ? Quoting.comment(
                                "Once it is booked, list it under specific_reservations in SkyPilot's config, or this starts on demand.")
                        : "")
                + (AwsNames.isUltraServer(order) || AwsNames.isInLocalZone(order)
                        ? Quoting.comment("Check that SkyPilot's catalog has this zone and instance type.")
                        : "")
                + "- infra: "
                + Quoting.json(
                        order.provider().id() + "/" + AwsNames.region(order) + (zone.isEmpty() ? "" : "/" + zone))
                + "\n  instance_type: " + Quoting.json(AwsNames.instanceType(order)) + "\n  use_spot: "
                + (order.option().purchaseModel().canBeReclaimed()) + "\n";
    }
}
