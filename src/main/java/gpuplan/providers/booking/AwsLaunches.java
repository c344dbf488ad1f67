package gpuplan.providers.booking;

import static gpuplan.providers.booking.Command.Effect.BILLS;
import static gpuplan.providers.booking.Command.Effect.CHANGES;
import static gpuplan.providers.booking.Command.ask;
import static gpuplan.providers.booking.JsonArgument.object;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.rules.Platform;
import java.util.List;

/** The {@code aws} commands that start a run as EC2 instances or as an EKS node group. */
final class AwsLaunches {
    private AwsLaunches() {}

    static List<Command> of(Order order) {
        return order.runsOn(Platform.KUBERNETES) ? nodeGroup(order) : List.of(instances(order));
    }

    /** A block and an interruptible reservation accept only launches that name their market. Any other reservation has none, and gives "". */
    private static String reservedMarket(Order order) {
        return order.option().prepaid()
                ? "capacity-block"
                : order.isInterruptible() ? "interruptible-capacity-reservation" : "";
    }

    private static Command instances(Order order) {
        boolean reserved = order.option().purchaseModel().reserves();
        String market = order.option().purchaseModel().canBeReclaimed() ? "spot" : reservedMarket(order);
        return AwsCommands.ec2(
                        BILLS,
                        reserved
                                ? "Starts the instances in the reservation. Disks and licences are billed on top."
                                : "Starts the instances, which are billed until you stop them.",
                        "run-instances",
                        order)
                .plus(
                        "--image-id %s --subnet-id %s --instance-type %s --count %s",
                        ask("IMAGE_ID"), ask("SUBNET_ID"), AwsNames.instanceType(order), AwsNames.instances(order))
                .plusIf(!market.isEmpty(), "--instance-market-options MarketType=%s", market)
                .plusIf(
                        reserved,
                        "--capacity-reservation-specification CapacityReservationTarget={CapacityReservationId=%s}",
                        AwsCommands.reservationId(order))
                .plus("--tag-specifications %s", AwsCommands.tagsOn("instance", order));
    }

    /** Only a launch template can name a reservation or tag the instances. Spot is set on the group, because EKS refuses it in a template. */
    private static List<Command> nodeGroup(Order order) {
        String name = Quoting.name(order.key());
        boolean reserved = order.option().purchaseModel().reserves();
        String market = reservedMarket(order);
        String costCenter = Quoting.tag(order.costCenter());
        JsonArgument template = object("InstanceType", AwsNames.instanceType(order))
                .andIf(!market.isEmpty(), "InstanceMarketOptions", object("MarketType", market))
                .andIf(
                        reserved,
                        "CapacityReservationSpecification",
                        object(
                                "CapacityReservationTarget",
                                object("CapacityReservationId", AwsCommands.reservationId(order))))
                .and(
                        "TagSpecifications",
                        List.of(object("ResourceType", "instance")
                                .and(
                                        "Tags",
                                        List.of(object("Key", "cost-center").and("Value", costCenter)))));
        int instances = AwsNames.instances(order);
        return List.of(
                AwsCommands.ec2(CHANGES, "Describes the nodes.", "create-launch-template", order)
                        .plus("--launch-template-name %s --launch-template-data %s", name, template),
                Command.of(
                                BILLS,
                                reserved
                                        ? "Adds the reserved nodes to your EKS cluster. The subnet must be in the reservation's zone."
                                        : "Adds the nodes to your EKS cluster. They are billed until you delete the node group.",
                                "aws eks create-nodegroup --region %s --cluster-name %s --nodegroup-name %s --node-role %s --subnets %s",
                                AwsNames.region(order),
                                ask("CLUSTER"),
                                name,
                                ask("NODE_ROLE_ARN"),
                                ask("SUBNET_ID"))
                        .plus(
                                "--launch-template name=%s --ami-type %s --capacity-type %s --scaling-config minSize=0,maxSize=%s,desiredSize=%s --tags %s",
                                name,
                                imageType(order),
                                order.option().prepaid()
                                        ? "CAPACITY_BLOCK"
                                        : order.option().purchaseModel().canBeReclaimed() ? "SPOT" : "ON_DEMAND",
                                instances,
                                instances,
                                object("cost-center", costCenter)));
    }

    /** The EKS image that has the accelerator's drivers. UltraServers have Arm processors. */
    private static String imageType(Order order) {
        String machine = order.offering().machine();
        if (machine.startsWith("trn") || machine.startsWith("inf")) {
            return "AL2023_x86_64_NEURON";
        }
        return AwsNames.isUltraServer(order) ? "AL2023_ARM_64_NVIDIA" : "AL2023_x86_64_NVIDIA";
    }
}
