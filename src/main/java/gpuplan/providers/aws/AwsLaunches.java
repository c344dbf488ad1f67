package gpuplan.providers.aws;

import static gpuplan.providers.tools.Command.bills;
import static gpuplan.providers.tools.Command.changes;
import static gpuplan.providers.tools.JsonArgument.object;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.rules.Platform;
import gpuplan.providers.tools.Command;
import gpuplan.providers.tools.JsonArgument;
import gpuplan.providers.tools.Quoting;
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
        String market = order.isSpot() ? "spot" : reservedMarket(order);
        return bills(
                        order.isReserved()
                                ? "Starts the instances in the reservation. Disks and licences are billed on top."
                                : "Starts the instances, which are billed until you stop them.")
                .plus("aws ec2 run-instances --region %s --image-id <IMAGE_ID>", AwsNames.region(order))
                .plus("--subnet-id <SUBNET_ID> --instance-type %s", AwsNames.instanceType(order))
                .plus("--count %s", AwsNames.instances(order))
                .plusIf(!market.isEmpty(), "--instance-market-options MarketType=%s", market)
                .plusIf(
                        order.isReserved(),
                        "--capacity-reservation-specification CapacityReservationTarget={CapacityReservationId=%s}",
                        AwsCommands.reservationId(order))
                .plus("--tag-specifications %s", AwsCommands.tagsOn("instance", order));
    }

    /** Only a launch template can name a reservation or tag the instances. Spot is set on the group, because EKS refuses it in a template. */
    private static List<Command> nodeGroup(Order order) {
        String name = Quoting.name(order.key());
        String market = reservedMarket(order);
        String costCenter = Quoting.tag(order.costCenter());
        JsonArgument template = object("InstanceType", AwsNames.instanceType(order))
                .andIf(!market.isEmpty(), "InstanceMarketOptions", object("MarketType", market))
                .andIf(
                        order.isReserved(),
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
                changes("Describes the nodes.")
                        .plus("aws ec2 create-launch-template --region %s", AwsNames.region(order))
                        .plus("--launch-template-name %s --launch-template-data %s", name, template),
                bills(
                                order.isReserved()
                                        ? "Adds the reserved nodes to your EKS cluster. The subnet must be in the reservation's zone."
                                        : "Adds the nodes to your EKS cluster. They are billed until you delete the node group.")
                        .plus("aws eks create-nodegroup --region %s --cluster-name <CLUSTER>", AwsNames.region(order))
                        .plus("--nodegroup-name %s --node-role <NODE_ROLE_ARN> --subnets <SUBNET_ID>", name)
                        .plus("--launch-template name=%s --ami-type %s", name, imageType(order))
                        .plus(
                                "--capacity-type %s",
                                order.option().prepaid() ? "CAPACITY_BLOCK" : order.isSpot() ? "SPOT" : "ON_DEMAND")
                        .plus("--scaling-config minSize=0,maxSize=%s,desiredSize=%s", instances, instances)
                        .plus("--tags %s", object("cost-center", costCenter)));
    }

    /** The EKS image that has the accelerator's drivers. UltraServers have Arm processors. */
    private static String imageType(Order order) {
        String machine = order.machineName();
        if (machine.startsWith("trn") || machine.startsWith("inf")) {
            return "AL2023_x86_64_NEURON";
        }
        return AwsNames.isUltraServer(order) ? "AL2023_ARM_64_NVIDIA" : "AL2023_x86_64_NVIDIA";
    }
}
