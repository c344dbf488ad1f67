package gpuplan.providers.booking;

import static gpuplan.providers.booking.Command.Effect.BILLS;
import static gpuplan.providers.booking.Command.Effect.CHANGES;
import static gpuplan.providers.booking.Command.ask;
import static gpuplan.providers.booking.JsonArgument.object;
import static gpuplan.providers.booking.SageMakerCommands.planArn;
import static gpuplan.providers.booking.SageMakerCommands.sagemaker;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.time.Hours;
import gpuplan.providers.booking.SageMakerCommands.Target;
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
        boolean onPlan = order.option().purchaseModel().reserves();
        if (onPlan && target == Target.HYPERPOD) {
            return List.of(cluster(order, "Starts a HyperPod cluster on the training plan."));
        }
        List<Command> commands =
                new ArrayList<>(target == Target.ENDPOINT ? endpoint(order) : List.of(trainingJob(order)));
        if (onPlan) {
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
        if (order.option().purchaseModel().canBeReclaimed()) {
            return List.of();
        }
        String name = Quoting.name(order.key());
        boolean onPlan = order.option().purchaseModel().reserves();
        JsonArgument variant = object("VariantName", "main")
                .and("ModelName", ask("MODEL_NAME"))
                .and("InstanceType", instanceType(order))
                .and("InitialInstanceCount", AwsNames.instances(order))
                .andIf(
                        onPlan,
                        "CapacityReservationConfig",
                        object("CapacityReservationPreference", "capacity-reservations-only")
                                .and("MlReservationArn", planArn(order)));
        return List.of(
                sagemaker(CHANGES, "Describes the endpoint.", "create-endpoint-config", order)
                        .plus("--endpoint-config-name %s --production-variants %s", name, variant),
                tagged(
                        sagemaker(
                                        BILLS,
                                        onPlan
                                                ? "Starts the endpoint on the training plan. It stops serving when the plan ends."
                                                : "Starts the endpoint, which is billed until you delete it.",
                                        "create-endpoint",
                                        order)
                                .plus("--endpoint-name %s --endpoint-config-name %s", name, name),
                        order));
    }

    private static Command trainingJob(Order order) {
        Duration longest = requireNonNullElse(order.option().longestJob(), LONGEST_JOB);
        boolean spot = order.option().purchaseModel().canBeReclaimed();
        return tagged(
                sagemaker(
                                BILLS,
                                "Starts the training job. It runs until it finishes, or for " + Hours.inDays(longest)
                                        + ".",
                                "create-training-job",
                                order)
                        .plus(
                                "--training-job-name %s --role-arn %s --algorithm-specification TrainingImage=%s,TrainingInputMode=File --output-data-config S3OutputPath=%s",
                                Quoting.name(order.key()), ask("ROLE_ARN"), ask("IMAGE"), ask("OUTPUT_URI"))
                        .plus(
                                "--resource-config InstanceType=%s,InstanceCount=%s,VolumeSizeInGB=%s"
                                        + (order.option().purchaseModel().reserves() ? ",TrainingPlanArn=%s" : ""),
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
                sagemaker(BILLS, purpose + " The subnet must be in the plan's zone.", "create-cluster", order)
                        .plus(
                                "--cluster-name %s --instance-groups %s --vpc-config SecurityGroupIds=%s,Subnets=%s",
                                Quoting.name(order.key()), group, ask("SECURITY_GROUP_ID"), ask("SUBNET_ID")),
                order);
    }
}
