package gpuplan.providers.gcp;

import static gpuplan.providers.gcp.GcpNames.acceleratorType;
import static gpuplan.providers.gcp.GcpNames.bootDiskType;
import static gpuplan.providers.gcp.GcpNames.consumed;
import static gpuplan.providers.gcp.GcpNames.gpusPerNode;
import static gpuplan.providers.gcp.GcpNames.isCalendar;
import static gpuplan.providers.gcp.GcpNames.isTpu;
import static gpuplan.providers.gcp.GcpNames.zone;
import static gpuplan.providers.tools.Command.bills;
import static gpuplan.providers.tools.Command.changes;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.rules.Platform;
import gpuplan.model.time.Hours;
import gpuplan.providers.tools.Command;
import gpuplan.providers.tools.Quoting;
import java.time.Duration;
import java.util.List;

/** The {@code gcloud} commands that start a run. VMs and GKE node pools are here; Vertex AI and Cloud Batch have their own classes. */
final class GcpLaunches {
    private static final Duration SHORTEST_FLEX_START = Duration.ofMinutes(10);

    private GcpLaunches() {}

    static List<Command> of(Order order) {
        if (isTpu(order)) {
            return List.of();
        }
        if (order.runsOn(Platform.VERTEX)) {
            return VertexLaunches.of(order);
        }
        if (order.runsOn(Platform.CLOUD_BATCH)) {
            return List.of(CloudBatchLaunch.of(order));
        }
        boolean queued = order.isQueued();
        if (order.runsOn(Platform.KUBERNETES)) {
            return List.of(queued ? flexStartPool(order) : nodePool(order));
        }
        return queued ? resizeRequest(order) : instances(order);
    }

    /** Flex-start stops the machines when the time asked for is up, and bills only until they are deleted, so ask for the worst case. */
    static long flexStartSeconds(Order order) {
        Duration wanted = order.worstCaseLength();
        return Math.max(
                SHORTEST_FLEX_START.toSeconds(),
                Math.min(
                        wanted.toSeconds(),
                        requireNonNullElse(order.option().longestRun(), wanted).toSeconds()));
    }

    private static List<Command> instances(Order order) {
        return List.of(withImage(
                        bills(
                                        order.isReserved()
                                                ? "Starts the VMs in the reservation. Disks are billed on top."
                                                : "Starts the VMs, which are billed until you stop them.")
                                .plus("gcloud compute instances create $(seq")
                                .plus(
                                        "-f %s %s) --zone=%s",
                                        Quoting.name(order.key()) + "-%g", order.nodes(), zone(order)),
                        order)
                .plusIf(
                        isCalendar(order),
                        "--provisioning-model=RESERVATION_BOUND --instance-termination-action=DELETE")
                .plusIf(order.isSpot(), "--provisioning-model=SPOT --instance-termination-action=DELETE")
                .plusIf(order.isReserved(), "--reservation-affinity=specific --reservation=%s", consumed(order)));
    }

    private static Command withImage(Command command, Order order) {
        return command.plus("--machine-type=%s --image-project=<IMAGE_PROJECT>", order.machineName())
                .plus("--image-family=<IMAGE_FAMILY> --boot-disk-type=%s", bootDiskType(order))
                .plus("--maintenance-policy=TERMINATE --labels=cost-center=%s", Quoting.label(order.costCenter()));
    }

    private static List<Command> resizeRequest(Order order) {
        String name = Quoting.name(order.key());
        long seconds = flexStartSeconds(order);
        return List.of(
                withImage(
                                changes("Describes the VMs.").plus("gcloud compute instance-templates create %s", name),
                                order)
                        .plus("--provisioning-model=FLEX_START --max-run-duration=%ss", seconds)
                        .plus("--instance-termination-action=DELETE --reservation-affinity=none"),
                changes("Makes an empty group for them.")
                        .plus("gcloud compute instance-groups managed create %s --template=%s --size=0", name, name)
                        .plus("--zone=%s --default-action-on-vm-failure=do-nothing", zone(order)),
                bills("Queues for all the VMs at once. They are billed once they start, and deleted after "
                                + Hours.text(Duration.ofSeconds(seconds)) + ".")
                        .plus("gcloud compute instance-groups managed resize-requests create %s", name)
                        .plus("--resize-request=%s --resize-by=%s", name, order.nodes())
                        .plus("--requested-run-duration=%ss --zone=%s", seconds, zone(order)));
    }

    private static Command pool(Command command, Order order) {
        return command.plus("gcloud container node-pools create %s --cluster=<CLUSTER>", poolName(order))
                .plus("--location=<CLUSTER_LOCATION> --node-locations=%s", zone(order))
                .plus("--machine-type=%s", order.machineName())
                .plus("--accelerator=type=%s,count=%s", acceleratorType(order.machineName()), gpusPerNode(order))
                .plus("--disk-type=%s", bootDiskType(order))
                .plus("--labels=cost-center=%s", Quoting.label(order.costCenter()));
    }

    private static Command nodePool(Order order) {
        return pool(
                        bills(
                                order.isReserved()
                                        ? "Adds the reserved nodes to your GKE cluster. Disks are billed on top."
                                        : "Adds the nodes to your GKE cluster. They are billed until you delete the node pool."),
                        order)
                .plus("--num-nodes=%s", order.nodes())
                .plusIf(order.isSpot(), "--spot")
                .plusIf(order.isReserved(), "--reservation-affinity=specific --reservation=%s", consumed(order));
    }

    /** The pool that the Kueue export's flavor selects. */
    static Command flexStartPool(Order order) {
        return pool(changes("Makes an empty Flex-start node pool. The job in the Kueue export fills it."), order)
                .plus("--flex-start --enable-queued-provisioning --enable-autoscaling --num-nodes=0")
                .plus("--total-max-nodes=%s --location-policy=ANY --reservation-affinity=none", order.nodes())
                .plus("--no-enable-autorepair");
    }

    /** GKE allows a pool 40 characters, fewer than other names have. */
    static String poolName(Order order) {
        return Quoting.PREFIX + Quoting.digest(order.key()).substring(0, 8);
    }
}
