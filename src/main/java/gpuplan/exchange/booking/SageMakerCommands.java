package gpuplan.exchange.booking;

import static gpuplan.exchange.booking.Command.Effect.BILLS;
import static gpuplan.exchange.booking.Command.Effect.CHANGES;
import static gpuplan.exchange.booking.Command.Effect.READS;
import static gpuplan.exchange.booking.Command.ask;
import static gpuplan.exchange.booking.Command.idOr;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.plan.Status;
import gpuplan.model.plan.WorkKind;
import gpuplan.model.rules.Platform;
import gpuplan.model.rules.Way;
import gpuplan.model.time.Hours;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** The {@code aws} commands for training plans, training jobs and endpoints. */
final class SageMakerCommands extends AwsCommands {
    private static final Duration LONGEST_JOB = Duration.ofDays(28);

    static boolean sells(Order order) {
        return order.option().platforms().equals(Set.of(Platform.SAGEMAKER));
    }

    private static Command sagemaker(Command.Effect effect, String purpose, String verb, Order order) {
        return Command.of(
                effect,
                purpose,
                "aws sagemaker " + verb + " --region %s",
                region(order.offering().region()));
    }

    private static Object planArn(Order order) {
        return idOr(order.providerIdIf(Status.BOOKED), "TRAINING_PLAN_ARN");
    }

    private static String type(Order order) {
        return "ml." + order.offering().machine();
    }

    @Override
    public List<Command> search(Order order) {
        return List.of(sagemaker(
                        READS,
                        "Lists the plans on offer for training jobs, up to two days later than planned. A plan for HyperPod needs the target hyperpod-cluster.",
                        "search-training-plan-offerings",
                        order)
                .plus(
                        order.offering().machine().startsWith("u-")
                                ? "--ultra-server-type %s --ultra-server-count %s"
                                : "--instance-type %s --instance-count %s",
                        type(order),
                        order.nodes())
                .plus(
                        "--duration-hours %s --start-time-after %s --end-time-before %s --target-resources training-job",
                        hoursInWholeDays(order.window().length()),
                        order.window().start(),
                        order.window().end().plus(SEARCHED_BEYOND)));
    }

    @Override
    public List<Command> book(Order order) {
        return List.of(sagemaker(
                        BILLS,
                        "Buys the plan, which cannot be cancelled. It has no dry run.",
                        "create-training-plan",
                        order)
                .plus(
                        "--training-plan-name %s --training-plan-offering-id %s --tags %s",
                        Quoting.name(order.key()),
                        idOr(order.providerIdIf(Status.QUOTED), "OFFERING_ID"),
                        tags(order.costCenter())));
    }

    @Override
    public List<Command> show(Order order) {
        return List.of(sagemaker(READS, "Lists your plans and their states.", "list-training-plans", order));
    }

    @Override
    public List<Command> launch(Order order) {
        String name = Quoting.name(order.key());
        if (order.workload() != null
                && order.workload().kind() == WorkKind.SERVING
                && order.option().way() == Way.ON_DEMAND) {
            return List.of(
                    sagemaker(CHANGES, "Describes the endpoint.", "create-endpoint-config", order)
                            .plus(
                                    "--endpoint-config-name %s --production-variants VariantName=main,ModelName=%s,InstanceType=%s,InitialInstanceCount=%s",
                                    name, ask("MODEL_NAME"), type(order), order.nodes()),
                    sagemaker(
                                    BILLS,
                                    "Starts the endpoint, which is billed until you delete it.",
                                    "create-endpoint",
                                    order)
                            .plus(
                                    "--endpoint-name %s --endpoint-config-name %s --tags %s",
                                    name, name, tags(order.costCenter())));
        }
        Duration longest = requireNonNullElse(order.option().longestJob(), LONGEST_JOB);
        boolean spot = order.option().way() == Way.SPOT;
        String resources = "--resource-config InstanceType=%s,InstanceCount=%s,VolumeSizeInGB=%s";
        return List.of(sagemaker(
                        BILLS,
                        "Starts the training job. It runs until it finishes, or for " + Hours.inDays(longest) + ".",
                        "create-training-job",
                        order)
                .plus(
                        "--training-job-name %s --role-arn %s --algorithm-specification TrainingImage=%s,TrainingInputMode=File --output-data-config S3OutputPath=%s",
                        name, ask("ROLE_ARN"), ask("IMAGE"), ask("OUTPUT_URI"))
                .plus(
                        resources + (order.option().way().reserves() ? ",TrainingPlanArn=%s" : ""),
                        type(order),
                        order.nodes(),
                        ask("VOLUME_GB"),
                        planArn(order))
                .plus(
                        "--stopping-condition MaxRuntimeInSeconds=%s"
                                + (spot ? ",MaxWaitTimeInSeconds=%s --enable-managed-spot-training" : ""),
                        longest.toSeconds(),
                        longest.toSeconds() + 1)
                .plus("--tags %s", tags(order.costCenter())));
    }

    @Override
    public List<Command> extend(Order order, Duration by, Object offer) {
        return List.of(
                sagemaker(READS, "Lists the extensions on offer.", "search-training-plan-offerings", order)
                        .plus("--training-plan-arn %s --duration-hours %s", planArn(order), hoursInWholeDays(by)),
                sagemaker(BILLS, "Buys the extension, which cannot be cancelled.", "extend-training-plan", order)
                        .plus("--training-plan-extension-offering-id %s", offer));
    }
}
