package gpuplan.providers.gcp;

import static gpuplan.providers.tools.Command.ask;
import static gpuplan.providers.tools.Command.bills;
import static gpuplan.providers.tools.JsonArgument.object;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.providers.tools.Command;
import gpuplan.providers.tools.JsonArgument;
import gpuplan.providers.tools.Quoting;
import java.util.List;

/** The {@code gcloud} command that starts a run as a Cloud Batch job, with one task on each node. */
final class CloudBatchLaunch {
    private CloudBatchLaunch() {}

    static Command of(Order order) {
        String costCenter = Quoting.label(order.costCenter());
        JsonArgument task = object("runnables", List.of(object("container", object("imageUri", ask("IMAGE")))))
                .andIf(order.isQueued(), "maxRunDuration", GcpLaunches.flexStartSeconds(order) + "s");
        JsonArgument tasks = object("taskSpec", task)
                .and("taskCount", order.nodes())
                .and("parallelism", order.nodes())
                .and("taskCountPerNode", 1);
        JsonArgument machines = object("machineType", order.machineName())
                .and("provisioningModel", provisioningModel(order))
                .and("bootDisk", object("type", GcpNames.bootDiskType(order)))
                .andIf(order.isReserved(), "reservation", GcpNames.consumed(order))
                .andIf(order.isQueued(), "reservation", "NO_RESERVATION");
        JsonArgument allocation = object(
                        "instances", List.of(object("installGpuDrivers", true).and("policy", machines)))
                .andIf(
                        order.isReserved(),
                        "location",
                        object(
                                "allowedLocations",
                                List.of(new JsonArgument.Joined(List.of("zones/", GcpNames.zone(order))))))
                .and("labels", object("cost-center", costCenter));
        // Google advises this label because Batch's quota check overlooks reservations, and can hold a job back.
        JsonArgument labels =
                object("cost-center", costCenter).andIf(order.isReserved(), "goog-batch-skip-quota-check", "true");
        return bills("Submits the Cloud Batch job, with one task on each node.")
                .plus("gcloud batch jobs submit %s --location=%s", Quoting.name(order.key()), order.region())
                .plus("--config=-")
                .reading(object("taskGroups", List.of(tasks))
                        .and("allocationPolicy", allocation)
                        .and("labels", labels)
                        .and("logsPolicy", object("destination", "CLOUD_LOGGING")));
    }

    private static String provisioningModel(Order order) {
        if (order.isQueued()) {
            return "FLEX_START";
        }
        return order.isSpot() ? "SPOT" : GcpNames.isCalendar(order) ? "RESERVATION_BOUND" : "STANDARD";
    }
}
