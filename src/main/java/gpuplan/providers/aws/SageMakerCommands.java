package gpuplan.providers.aws;

import static gpuplan.providers.tools.Command.bills;
import static gpuplan.providers.tools.Command.idOr;
import static gpuplan.providers.tools.Command.reads;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.demand.Workload;
import gpuplan.model.rules.Platform;
import gpuplan.model.supply.Status;
import gpuplan.providers.tools.Command;
import gpuplan.providers.tools.Quoting;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** The {@code aws} commands that find, buy and extend training plans. */
final class SageMakerCommands extends AwsCommands {
    /** What a plan is sold for. It can be used for nothing else. */
    enum Target {
        TRAINING_JOB("training-job", "training jobs"),
        ENDPOINT("endpoint", "endpoints"),
        HYPERPOD("hyperpod-cluster", "a HyperPod cluster");

        private final String flag;
        private final String noun;

        Target(String flag, String noun) {
            this.flag = flag;
            this.noun = noun;
        }

        /** Development needs machines to log in to, and only a cluster can take serving and training together. */
        static Target of(List<Workload> workloads) {
            List<Target> targets = workloads.stream()
                    .map(workload -> switch (workload.kind()) {
                        case SERVING -> ENDPOINT;
                        case DEVELOPMENT -> HYPERPOD;
                        case TRAINING, FINE_TUNING, BATCH -> TRAINING_JOB;
                    })
                    .distinct()
                    .toList();
            return targets.isEmpty() ? TRAINING_JOB : targets.size() == 1 ? targets.get(0) : HYPERPOD;
        }
    }

    static boolean sells(Order order) {
        return order.option().platforms().equals(Set.of(Platform.SAGEMAKER));
    }

    static Object planArn(Order order) {
        return idOr(order.providerIdIf(Status.BOOKED), "TRAINING_PLAN_ARN");
    }

    @Override
    public List<Command> search(Order order) {
        Target target = Target.of(order.users());
        Command search = search(
                order,
                target,
                "Lists the plans on offer for " + target.noun
                        + ", up to two days later than planned. A plan can be used for nothing else.");
        return target == Target.HYPERPOD
                ? List.of(search)
                : List.of(
                        search,
                        search(order, Target.HYPERPOD, "If the work runs on HyperPod, choose among these instead."));
    }

    private static Command search(Order order, Target target, String purpose) {
        return reads(purpose)
                .plus("aws sagemaker search-training-plan-offerings --region %s", AwsNames.region(order))
                .plus(
                        AwsNames.isUltraServer(order)
                                ? "--ultra-server-type %s --ultra-server-count %s"
                                : "--instance-type %s --instance-count %s",
                        "ml." + order.machineName(),
                        order.nodes())
                .plus("--duration-hours %s", hoursInWholeDays(order.window().length()))
                .plus("--start-time-after %s", order.window().start())
                .plus("--end-time-before %s", order.window().end().plus(SEARCHED_BEYOND))
                .plus("--target-resources %s --output json", target.flag);
    }

    @Override
    public List<Command> book(Order order) {
        return List.of(bills("Buys the plan, which cannot be cancelled. It has no dry run.")
                .plus("aws sagemaker create-training-plan --region %s", AwsNames.region(order))
                .plus("--training-plan-name %s", Quoting.name(order.key()))
                .plus("--training-plan-offering-id %s", idOr(order.providerIdIf(Status.QUOTED), "OFFERING_ID"))
                .plus("--tags %s", tags(order.costCenter())));
    }

    @Override
    public List<Command> show(Order order) {
        return List.of(reads("Lists your plans and their states.")
                .plus("aws sagemaker list-training-plans --region %s --output json", AwsNames.region(order)));
    }

    @Override
    public List<Command> launch(Order order) {
        return SageMakerLaunches.of(order);
    }

    @Override
    public List<Command> extend(Order order, Duration by, Object offer) {
        return List.of(
                reads("Lists the extensions on offer.")
                        .plus("aws sagemaker search-training-plan-offerings --region %s", AwsNames.region(order))
                        .plus("--training-plan-arn %s --duration-hours %s", planArn(order), hoursInWholeDays(by))
                        .plus("--output json"),
                bills("Buys the extension, which cannot be cancelled.")
                        .plus("aws sagemaker extend-training-plan --region %s", AwsNames.region(order))
                        .plus("--training-plan-extension-offering-id %s", offer));
    }
}
