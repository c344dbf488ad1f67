package gpuplan.providers.aws;

import static gpuplan.providers.aws.SageMakerCommands.planArn;
import static gpuplan.providers.tools.Command.ask;
import static gpuplan.providers.tools.Command.bills;
import static gpuplan.providers.tools.Command.changes;
import static gpuplan.providers.tools.JsonArgument.object;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.time.Hours;
import gpuplan.providers.aws.SageMakerCommands.Target;
import gpuplan.providers.tools.Command;
import gpuplan.providers.tools.JsonArgument;
import gpuplan.providers.tools.Quoting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The {@code aws} commands that start a run as a training job, an endpoint or a HyperPod cluster. */
final class SageMakerLaunches {
    private static final Duration LONGEST_JOB = Duration.ofDays(28);

    private SageMakerLaunches() {}

    /** The plan file does not say whether a training plan was bought for HyperPod, so that launch is given too. AWS refuses the one that does not fit. */
    static List<Command> of(Order order) {
        Target target = Target.of(order.users());
        if (order.isReserved() && target == Target.HYPERPOD) {
            return List.of(cluster(order, "Starts a HyperPod cluster on the training plan."));
        }
        List<Command> commands =
                new ArrayList<>(target == Target.ENDPOINT ? endpoint(order) : List.of(trainingJob(order)));
        if (order.isReserved()) {
            commands.add(
                    cluster(order, "If the training plan was bought for HyperPod, start a cluster on it instead."));
        }
        return commands;
    }

    private static String instanceType(Order order) {
        return "ml." + AwsNames.instanceType(order);
    }

    private static Command tagged(Command command, Order order) {
        return command.plus("--tags %s", AwsCommands.tags(order.costCenter()));
    }

    /** Empty on spot, which SageMaker sells only for training. */
    private static List<Command> endpoint(Order order) {
        if (order.isSpot()) {
            return List.of();
        }
        String name = Quoting.name(order.key());
        JsonArgument variant = object("VariantName", "main")
                .and("ModelName", ask("MODEL_NAME"))
                .and("InstanceType", instanceType(order))
                .and("InitialInstanceCount", AwsNames.instances(order))
                .andIf(
                        order.isReserved(),
                        "CapacityReservationConfig",
                        object("CapacityReservationPreference", "capacity-reservations-only")
                                .and("MlReservationArn", planArn(order)));
        return List.of(
                changes("Describes the endpoint.")
                        .plus("aws sagemaker create-endpoint-config --region %s", AwsNames.region(order))
                        .plus("--endpoint-config-name %s --production-variants %s", name, variant),
                tagged(
                        bills(
                                        order.isReserved()
                                                ? "Starts the endpoint on the training plan. It stops serving when the plan ends."
                                                : "Starts the endpoint, which is billed until you delete it.")
                                .plus(
                                        "aws sagemaker create-endpoint --region %s --endpoint-name %s",
                                        AwsNames.region(order), name)
                                .plus("--endpoint-config-name %s", name),
                        order));
    }

    private static Command trainingJob(Order order) {
        Duration longest = requireNonNullElse(order.option().longestJob(), LONGEST_JOB);
        boolean spot = order.isSpot();
        return tagged(
                bills("Starts the training job. It runs until it finishes, or for " + Hours.inDays(longest) + ".")
                        .plus("aws sagemaker create-training-job --region %s", AwsNames.region(order))
                        .plus("--training-job-name %s --role-arn <ROLE_ARN>", Quoting.name(order.key()))
                        .plus("--algorithm-specification TrainingImage=<IMAGE>,TrainingInputMode=File")
                        .plus("--output-data-config S3OutputPath=<OUTPUT_URI>")
                        .plus(
                                "--resource-config InstanceType=%s,InstanceCount=%s,VolumeSizeInGB=%s"
                                        + (order.isReserved() ? ",TrainingPlanArn=%s" : ""),
                                instanceType(order),
                                AwsNames.instances(order),
                                ask("VOLUME_GB"),
                                planArn(order))
                        .plus(
                                "--stopping-condition MaxRuntimeInSeconds=%s"
                                        + (spot ? ",MaxWaitTimeInSeconds=%s --enable-managed-spot-training" : ""),
                                longest.toSeconds(),
                                longest.toSeconds() + 1),
                order);
    }

    private static Command cluster(Order order, String purpose) {
        JsonArgument group = object("InstanceGroupName", "workers")
                .and("InstanceType", instanceType(order))
                .and("InstanceCount", AwsNames.instances(order))
                .and("ExecutionRole", ask("ROLE_ARN"))
                .and(
                        "LifeCycleConfig",
                        object("SourceS3Uri", ask("LIFECYCLE_URI")).and("OnCreate", ask("LIFECYCLE_SCRIPT")))
                .and("TrainingPlanArn", planArn(order));
        return tagged(
                bills(purpose + " The subnet must be in the plan's zone.")
                        .plus("aws sagemaker create-cluster --region %s", AwsNames.region(order))
                        .plus("--cluster-name %s --instance-groups %s", Quoting.name(order.key()), group)
                        .plus("--vpc-config SecurityGroupIds=<SECURITY_GROUP_ID>,Subnets=<SUBNET_ID>"),
                order);
    }
}
