package gpuplan.providers.booking;

import static gpuplan.providers.booking.Command.Effect.BILLS;
import static gpuplan.providers.booking.Command.ask;
import static gpuplan.providers.booking.JsonArgument.object;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.rules.PurchaseModel;
import java.util.List;

/** The {@code gcloud} command that starts a run as a Cloud Batch job, with one task on each node. */
final class CloudBatchLaunch {
    private CloudBatchLaunch() {}

    static Command of(Order order) {
        PurchaseModel purchaseModel = order.option().purchaseModel();
        String costCenter = Quoting.label(order.costCenter());
        JsonArgument task = object("runnables", List.of(object("container", object("imageUri", ask("IMAGE")))))
                .andIf(purchaseModel.waitsInQueue(), "maxRunDuration", GcpLaunches.flexStartSeconds(order) + "s");
        JsonArgument tasks = object("taskSpec", task)
                .and("taskCount", order.nodes())
                .and("parallelism", order.nodes())
                .and("taskCountPerNode", 1);
        JsonArgument machines = object("machineType", order.offering().machine())
                .and("provisioningModel", provisioningModel(order))
                .and("bootDisk", object("type", GcpNames.bootDiskType(order)))
                .andIf(purchaseModel.reserves(), "reservation", GcpNames.consumed(order))
                .andIf(purchaseModel.waitsInQueue(), "reservation", "NO_RESERVATION");
        JsonArgument allocation = object(
                        "instances", List.of(object("installGpuDrivers", true).and("policy", machines)))
                .andIf(
                        purchaseModel.reserves(),
                        "location",
                        object(
                                "allowedLocations",
                                List.of(new JsonArgument.Joined(List.of("zones/", GcpNames.zone(order))))))
                .and("labels", object("cost-center", costCenter));
        // Google advises this label because Batch's quota check overlooks reservations, and can hold a job back.
        JsonArgument labels = object("cost-center", costCenter)
                .andIf(purchaseModel.reserves(), "goog-batch-skip-quota-check", "true");
        return Command.of(
                        BILLS,
                        "Submits the Cloud Batch job, with one task on each node.",
                        "gcloud batch jobs submit %s --location=%s --config=-",
                        Quoting.name(order.key()),
                        order.offering().region())
                .reading(object("taskGroups", List.of(tasks))
                        .and("allocationPolicy", allocation)
                        .and("labels", labels)
                        .and("logsPolicy", object("destination", "CLOUD_LOGGING")));
    }

    private static String provisioningModel(Order order) {
        PurchaseModel model = order.option().purchaseModel();
        if (model.waitsInQueue()) {
            return "FLEX_START";
        }
        return model.canBeReclaimed() ? "SPOT" : GcpNames.isCalendar(order) ? "RESERVATION_BOUND" : "STANDARD";
    }
}
