package gpuplan.providers.booking;

import static gpuplan.providers.booking.Command.Effect.BILLS;
import static gpuplan.providers.booking.Command.Effect.CHANGES;
import static gpuplan.providers.booking.Command.ask;
import static gpuplan.providers.booking.JsonArgument.object;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.time.Hours;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The {@code gcloud} commands that start a run on Vertex AI: an endpoint for serving, and a custom job for anything else. */
final class VertexLaunches {
    /** Vertex AI runs in Google's own projects, so it can use only a reservation that is shared with Google's services. */
    static final String SHARING_FLAG = "--reservation-sharing-policy=ALLOW_ALL";

    private static final String RESERVATION_KEY = "compute.googleapis.com/reservation-name";

    /** Vertex AI stops a job after this long unless the job says otherwise. */
    private static final Duration DEFAULT_TIMEOUT = Duration.ofDays(7);

    /** Vertex AI's own default, stated because the disk's type is. */
    private static final int BOOT_DISK_GB = 100;

    private VertexLaunches() {}

    static List<Command> of(Order order) {
        List<Command> commands = new ArrayList<>();
        if (order.option().purchaseModel().reserves()) {
            commands.add(Command.of(
                    CHANGES,
                    "Lets Vertex AI use the reservation, which must have started. Vertex AI's service account also needs the Compute Viewer role.",
                    "gcloud compute reservations update %s --zone=%s " + SHARING_FLAG,
                    GcpNames.consumed(order),
                    GcpNames.zone(order)));
        }
        commands.addAll(order.isServing() ? endpoint(order) : List.of(job(order)));
        return commands;
    }

    private static JsonArgument.Joined reservationPath(Order order) {
        return new JsonArgument.Joined(List.of(
                "projects/",
                ask("PROJECT"),
                "/zones/",
                GcpNames.zone(order),
                "/reservations/",
                GcpNames.consumed(order)));
    }

    /** Empty on Flex-start, for which {@code deploy-model} has no flag. Without one the model would be deployed on demand. */
    private static List<Command> endpoint(Order order) {
        PurchaseModel purchaseModel = order.option().purchaseModel();
        if (purchaseModel.waitsInQueue()) {
            return List.of();
        }
        String name = Quoting.name(order.key());
        String region = order.offering().region();
        return List.of(
                Command.of(
                        CHANGES,
                        "Makes an empty endpoint.",
                        "gcloud ai endpoints create --region=%s --endpoint-id=%s --display-name=%s --labels=cost-center=%s",
                        region,
                        name,
                        name,
                        Quoting.label(order.costCenter())),
                Command.of(
                                BILLS,
                                "Deploys the model, which is billed until you undeploy it.",
                                "gcloud ai endpoints deploy-model %s --region=%s --model=%s --display-name=%s --machine-type=%s --accelerator=type=%s,count=%s --min-replica-count=%s --max-replica-count=%s --traffic-split=0=100",
                                name,
                                region,
                                ask("MODEL_ID"),
                                name,
                                order.offering().machine(),
                                GcpNames.acceleratorType(order.offering().machine()),
                                GcpNames.gpusPerNode(order),
                                order.nodes(),
                                order.nodes())
                        .plusIf(purchaseModel.canBeReclaimed(), "--spot")
                        .plusIf(
                                purchaseModel.reserves(),
                                "--reservation-affinity=reservation-affinity-type=specific-reservation,key=%s,values=%s",
                                RESERVATION_KEY,
                                reservationPath(order)));
    }

    private static Command job(Order order) {
        PurchaseModel purchaseModel = order.option().purchaseModel();
        // Twice the worst case is assumed to be enough for a job that is late but healthy.
        long seconds = purchaseModel.waitsInQueue()
                ? GcpLaunches.flexStartSeconds(order)
                : Math.max(
                        DEFAULT_TIMEOUT.toSeconds(), 2 * order.worstCaseLength().toSeconds());
        JsonArgument scheduling = object(
                        "strategy",
                        purchaseModel.waitsInQueue()
                                ? "FLEX_START"
                                : purchaseModel.canBeReclaimed() ? "SPOT" : "STANDARD")
                .and("timeout", seconds + "s")
                // Zero waits for as long as it takes. By default the job would fail after a day in the queue.
                .andIf(purchaseModel.waitsInQueue(), "maxWaitDuration", "0s");
        // The first pool must hold exactly one machine, the primary.
        List<JsonArgument> pools =
                order.nodes() == 1 ? List.of(pool(order, 1)) : List.of(pool(order, 1), pool(order, order.nodes() - 1));
        return Command.of(
                        BILLS,
                        (purchaseModel.waitsInQueue() ? "Queues" : "Starts")
                                + " the Vertex AI job. It runs until it finishes, or for "
                                + Hours.text(Duration.ofSeconds(seconds)) + ".",
                        "gcloud ai custom-jobs create --region=%s --display-name=%s --labels=cost-center=%s --config=-",
                        order.offering().region(),
                        Quoting.name(order.key()),
                        Quoting.label(order.costCenter()))
                .reading(object("workerPoolSpecs", pools).and("scheduling", scheduling));
    }

    private static JsonArgument pool(Order order, int replicas) {
        Object accelerator = GcpNames.acceleratorType(order.offering().machine());
        JsonArgument machine = object("machineType", order.offering().machine())
                .and(
                        "acceleratorType",
                        accelerator instanceof String type
                                ? type.toUpperCase(Locale.ROOT).replace('-', '_')
                                : accelerator)
                .and("acceleratorCount", GcpNames.gpusPerNode(order))
                .andIf(
                        order.option().purchaseModel().reserves(),
                        "reservationAffinity",
                        object("reservationAffinityType", "SPECIFIC_RESERVATION")
                                .and("key", RESERVATION_KEY)
                                .and("values", List.of(reservationPath(order))));
        return object("machineSpec", machine)
                .and("replicaCount", replicas)
                .and(
                        "diskSpec",
                        object("bootDiskType", GcpNames.bootDiskType(order)).and("bootDiskSizeGb", BOOT_DISK_GB))
                .and("containerSpec", object("imageUri", ask("IMAGE")));
    }
}
