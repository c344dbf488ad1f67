package gpuplan.providers.booking;

import static gpuplan.providers.booking.Command.Effect.BILLS;
import static gpuplan.providers.booking.Command.Effect.CHANGES;
import static gpuplan.providers.booking.Command.ask;
import static gpuplan.providers.booking.GcpNames.acceleratorType;
import static gpuplan.providers.booking.GcpNames.bootDiskType;
import static gpuplan.providers.booking.GcpNames.consumed;
import static gpuplan.providers.booking.GcpNames.gpusPerNode;
import static gpuplan.providers.booking.GcpNames.isCalendar;
import static gpuplan.providers.booking.GcpNames.isTpu;
import static gpuplan.providers.booking.GcpNames.zone;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.formats.ProviderNames;
import gpuplan.model.rules.Platform;
import gpuplan.model.time.Hours;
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
        boolean queued = order.option().purchaseModel().waitsInQueue();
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
        boolean reserved = order.option().purchaseModel().reserves();
        return List.of(withImage(
                        Command.of(
                                BILLS,
                                reserved
                                        ? "Starts the VMs in the reservation. Disks are billed on top."
                                        : "Starts the VMs, which are billed until you stop them.",
                                "gcloud compute instances create $(seq -f %s %s) --zone=%s",
                                Quoting.name(order.key()) + "-%g",
                                order.nodes(),
                                zone(order)),
                        order)
                .plusIf(
                        isCalendar(order),
                        "--provisioning-model=RESERVATION_BOUND --instance-termination-action=DELETE")
                .plusIf(
                        order.option().purchaseModel().canBeReclaimed(),
                        "--provisioning-model=SPOT --instance-termination-action=DELETE")
                .plusIf(reserved, "--reservation-affinity=specific --reservation=%s", consumed(order)));
    }

    private static Command withImage(Command command, Order order) {
        return command.plus(
                "--machine-type=%s --image-project=%s --image-family=%s --boot-disk-type=%s --maintenance-policy=TERMINATE --labels=cost-center=%s",
                order.offering().machine(),
                ask("IMAGE_PROJECT"),
                ask("IMAGE_FAMILY"),
                bootDiskType(order),
                Quoting.label(order.costCenter()));
    }

    private static List<Command> resizeRequest(Order order) {
        String name = Quoting.name(order.key());
        long seconds = flexStartSeconds(order);
        return List.of(
                withImage(
                                Command.of(
                                        CHANGES,
                                        "Describes the VMs.",
                                        "gcloud compute instance-templates create %s",
                                        name),
                                order)
                        .plus(
                                "--provisioning-model=FLEX_START --max-run-duration=%ss --instance-termination-action=DELETE --reservation-affinity=none",
                                seconds),
                Command.of(
                        CHANGES,
                        "Makes an empty group for them.",
                        "gcloud compute instance-groups managed create %s --template=%s --size=0 --zone=%s --default-action-on-vm-failure=do-nothing",
                        name,
                        name,
                        zone(order)),
                Command.of(
                        BILLS,
                        "Queues for all the VMs at once. They are billed once they start, and deleted after "
                                + Hours.text(Duration.ofSeconds(seconds)) + ".",
                        "gcloud compute instance-groups managed resize-requests create %s --resize-request=%s --resize-by=%s --requested-run-duration=%ss --zone=%s",
                        name,
                        name,
                        order.nodes(),
                        seconds,
                        zone(order)));
    }

    private static Command pool(Command.Effect effect, String purpose, Order order) {
        return Command.of(
                effect,
                purpose,
                "gcloud container node-pools create %s --cluster=%s --location=%s --node-locations=%s --machine-type=%s --accelerator=type=%s,count=%s --disk-type=%s --labels=cost-center=%s",
                poolName(order),
                ask("CLUSTER"),
                ask("CLUSTER_LOCATION"),
                zone(order),
                order.offering().machine(),
                acceleratorType(order.offering().machine()),
                gpusPerNode(order),
                bootDiskType(order),
                Quoting.label(order.costCenter()));
    }

    private static Command nodePool(Order order) {
        boolean reserved = order.option().purchaseModel().reserves();
        return pool(
                        BILLS,
                        reserved
                                ? "Adds the reserved nodes to your GKE cluster. Disks are billed on top."
                                : "Adds the nodes to your GKE cluster. They are billed until you delete the node pool.",
                        order)
                .plus("--num-nodes=%s", order.nodes())
                .plusIf(order.option().purchaseModel().canBeReclaimed(), "--spot")
                .plusIf(reserved, "--reservation-affinity=specific --reservation=%s", consumed(order));
    }

    /** The pool that the Kueue export's flavor selects. */
    static Command flexStartPool(Order order) {
        return pool(CHANGES, "Makes an empty Flex-start node pool. The job in the Kueue export fills it.", order)
                .plus(
                        "--flex-start --enable-queued-provisioning --enable-autoscaling --num-nodes=0 --total-max-nodes=%s --location-policy=ANY --reservation-affinity=none --no-enable-autorepair",
                        order.nodes());
    }

    /** GKE allows a pool 40 characters, fewer than other names have. */
    static String poolName(Order order) {
        return ProviderNames.PREFIX + Quoting.digest(order.key()).substring(0, 8);
    }
}
