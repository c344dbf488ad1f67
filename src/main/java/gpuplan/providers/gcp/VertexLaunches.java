package gpuplan.providers.gcp;

import static gpuplan.providers.tools.Command.ask;
import static gpuplan.providers.tools.Command.bills;
import static gpuplan.providers.tools.Command.changes;
import static gpuplan.providers.tools.JsonArgument.object;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.time.Hours;
import gpuplan.providers.tools.Command;
import gpuplan.providers.tools.JsonArgument;
import gpuplan.providers.tools.Quoting;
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
        if (order.isReserved()) {
            commands.add(changes(
                            "Lets Vertex AI use the reservation, which must have started. Vertex AI's service account also needs the Compute Viewer role.")
                    .plus(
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
        if (order.isQueued()) {
            return List.of();
        }
        String name = Quoting.name(order.key());
        String region = order.region();
        return List.of(
                changes("Makes an empty endpoint.")
                        .plus("gcloud ai endpoints create --region=%s --endpoint-id=%s", region, name)
                        .plus("--display-name=%s --labels=cost-center=%s", name, Quoting.label(order.costCenter())),
                bills("Deploys the model, which is billed until you undeploy it.")
                        .plus("gcloud ai endpoints deploy-model %s --region=%s --model=<MODEL_ID>", name, region)
                        .plus("--display-name=%s --machine-type=%s", name, order.machineName())
                        .plus(
                                "--accelerator=type=%s,count=%s",
                                GcpNames.acceleratorType(order.machineName()), GcpNames.gpusPerNode(order))
                        .plus("--min-replica-count=%s --max-replica-count=%s", order.nodes(), order.nodes())
                        .plus("--traffic-split=0=100")
                        .plusIf(order.isSpot(), "--spot")
                        .plusIf(
                                order.isReserved(),
                                "--reservation-affinity=reservation-affinity-type=specific-reservation,key=%s,values=%s",
                                RESERVATION_KEY,
                                reservationPath(order)));
    }

    private static Command job(Order order) {
        // Twice the worst case is assumed to be enough for a job that is late but healthy.
        long seconds = order.isQueued()
                ? GcpLaunches.flexStartSeconds(order)
                : Math.max(
                        DEFAULT_TIMEOUT.toSeconds(), 2 * order.worstCaseLength().toSeconds());
        JsonArgument scheduling = object(
                        "strategy", order.isQueued() ? "FLEX_START" : order.isSpot() ? "SPOT" : "STANDARD")
                .and("timeout", seconds + "s")
                // Zero waits for as long as it takes. By default the job would fail after a day in the queue.
                .andIf(order.isQueued(), "maxWaitDuration", "0s");
        // The first pool must hold exactly one machine, the primary.
        List<JsonArgument> pools =
                order.nodes() == 1 ? List.of(pool(order, 1)) : List.of(pool(order, 1), pool(order, order.nodes() - 1));
        return bills((order.isQueued() ? "Queues" : "Starts")
                        + " the Vertex AI job. It runs until it finishes, or for "
                        + Hours.text(Duration.ofSeconds(seconds)) + ".")
                .plus("gcloud ai custom-jobs create --region=%s", order.region())
                .plus("--display-name=%s", Quoting.name(order.key()))
                .plus("--labels=cost-center=%s --config=-", Quoting.label(order.costCenter()))
                .reading(object("workerPoolSpecs", pools).and("scheduling", scheduling));
    }

    private static JsonArgument pool(Order order, int replicas) {
        Object accelerator = GcpNames.acceleratorType(order.machineName());
        JsonArgument machine = object("machineType", order.machineName())
                .and(
                        "acceleratorType",
                        accelerator instanceof String type
                                ? type.toUpperCase(Locale.ROOT).replace('-', '_')
                                : accelerator)
                .and("acceleratorCount", GcpNames.gpusPerNode(order))
                .andIf(
                        order.isReserved(),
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
