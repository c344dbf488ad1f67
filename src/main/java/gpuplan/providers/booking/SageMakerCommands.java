package gpuplan.providers.booking;

import static gpuplan.providers.booking.Command.Effect.BILLS;
import static gpuplan.providers.booking.Command.Effect.READS;
import static gpuplan.providers.booking.Command.idOr;

import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.demand.Workload;
import gpuplan.model.rules.Platform;
import gpuplan.model.supply.Status;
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

    static Command sagemaker(Command.Effect effect, String purpose, String verb, Order order) {
        return Command.of(effect, purpose, "aws sagemaker " + verb + " --region %s", AwsNames.region(order));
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
        return sagemaker(READS, purpose, "search-training-plan-offerings", order)
                .plus(
                        AwsNames.isUltraServer(order)
                                ? "--ultra-server-type %s --ultra-server-count %s"
                                : "--instance-type %s --instance-count %s",
                        "ml." + order.offering().machine(),
                        order.nodes())
                .plus(
                        "--duration-hours %s --start-time-after %s --end-time-before %s --target-resources %s",
                        hoursInWholeDays(order.window().length()),
                        order.window().start(),
                        order.window().end().plus(SEARCHED_BEYOND),
                        target.flag)
                .printingJson();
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
        return List.of(sagemaker(READS, "Lists your plans and their states.", "list-training-plans", order)
                .printingJson());
    }

    @Override
    public List<Command> launch(Order order) {
        return SageMakerLaunches.of(order);
    }

    @Override
    public List<Command> extend(Order order, Duration by, Object offer) {
        return List.of(
                sagemaker(READS, "Lists the extensions on offer.", "search-training-plan-offerings", order)
                        .plus("--training-plan-arn %s --duration-hours %s", planArn(order), hoursInWholeDays(by))
                        .printingJson(),
                sagemaker(BILLS, "Buys the extension, which cannot be cancelled.", "extend-training-plan", order)
                        .plus("--training-plan-extension-offering-id %s", offer));
    }
}
