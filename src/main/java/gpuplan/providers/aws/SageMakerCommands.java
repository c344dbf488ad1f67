package gpuplan.providers.aws;

import static gpuplan.providers.tools.Command.ask;
import static gpuplan.providers.tools.Command.idOr;
import static gpuplan.providers.tools.JsonArgument.object;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.actions.Subject;
import gpuplan.engine.actions.Subject.Order;
import gpuplan.model.demand.Workload;
import gpuplan.model.rules.Platform;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Hours;
import gpuplan.providers.tools.Command;
import gpuplan.providers.tools.JsonArgument;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Chooses and fills the {@code aws} commands for training plans, and for launches on SageMaker. */
final class SageMakerCommands extends AwsCommands {
    private static final Duration LONGEST_JOB = Duration.ofDays(28);

    /** What a plan is sold for. It can be used for nothing else. */
    private enum Target {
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

    private static Object planArn(Order order) {
        return idOr(order.providerIdIf(Status.BOOKED), "TRAINING_PLAN_ARN");
    }

    @Override
    public List<Command> search(Order order) {
        Target target = Target.of(order.users());
        List<Command> commands = new ArrayList<>(search(order, target, false));
        if (target != Target.HYPERPOD) {
            commands.addAll(search(order, Target.HYPERPOD, true));
        }
        return commands;
    }

    private static List<Command> search(Order order, Target target, boolean alternative) {
        return about(order)
                .with("target", target.flag)
                .with("targetNoun", target.noun)
                .with("alternative", alternative)
                .write("plan-offers");
    }

    @Override
    public List<Command> book(Order order) {
        return about(order).write("buy-plan");
    }

    @Override
    public List<Command> show(Order order) {
        return about(order).write("list-plans");
    }

    @Override
    public List<Command> extend(Order order, Duration by, Object offer) {
        return about(order)
                .with("planArn", planArn(order))
                .with("hours", hoursInWholeDays(by))
                .with("offer", offer)
                .write("plan-extension-offers", "extend-plan");
    }

    /**
     * The plan file does not say whether a training plan was bought for HyperPod, so that launch is given too. AWS
     * refuses the one that does not fit. It sells spot only for training, so serving on spot has no command.
     */
    @Override
    public List<Command> launch(Order order) {
        Target target = Target.of(order.users());
        List<Command> commands = new ArrayList<>();
        if (target == Target.ENDPOINT) {
            commands.addAll(order.isSpot() ? List.of() : endpoint(order));
        } else if (target == Target.TRAINING_JOB || !order.isReserved()) {
            commands.addAll(trainingJob(order));
        }
        if (order.isReserved()) {
            commands.addAll(cluster(order, !commands.isEmpty()));
        }
        return commands;
    }

    @Override
    public List<Command> resize(Subject.Resize resize) {
        Order order = resize.order();
        Target target = Target.of(order.users());
        if (target == Target.HYPERPOD && order.isReserved()) {
            return about(order).with("group", instanceGroup(order)).write("resize-hyperpod-cluster");
        }
        if (target != Target.ENDPOINT || order.isSpot()) {
            return launchAdded(resize);
        }
        // An endpoint that was deleted has left its configuration behind, under the name that a launch would take.
        return resize.nodesBefore() == 0
                ? about(order).write("endpoint", "resize-endpoint")
                : about(order).write(order.nodes() == 0 ? "delete-endpoint" : "resize-endpoint");
    }

    private static List<Command> endpoint(Order order) {
        JsonArgument onPlan = object("CapacityReservationPreference", "capacity-reservations-only")
                .and("MlReservationArn", planArn(order));
        JsonArgument variant = object("VariantName", "main")
                .and("ModelName", ask("MODEL_NAME"))
                .and("InstanceType", "ml." + AwsNames.instanceType(order))
                .and("InitialInstanceCount", AwsNames.instances(order))
                .andIf(order.isReserved(), "CapacityReservationConfig", onPlan);
        return about(order).with("variant", variant).write("endpoint-config", "endpoint");
    }

    private static List<Command> trainingJob(Order order) {
        Duration longest = requireNonNullElse(order.option().longestJob(), LONGEST_JOB);
        return about(order)
                .with("planArn", planArn(order))
                .with("longest", Hours.inDays(longest))
                .with("seconds", longest.toSeconds())
                .with("waitSeconds", longest.toSeconds() + 1)
                .write("training-job");
    }

    private static List<Command> cluster(Order order, boolean alternative) {
        return about(order)
                .with("group", instanceGroup(order))
                .with("alternative", alternative)
                .write("hyperpod-cluster");
    }

    private static JsonArgument instanceGroup(Order order) {
        JsonArgument lifeCycle = object("SourceS3Uri", ask("LIFECYCLE_URI")).and("OnCreate", ask("LIFECYCLE_SCRIPT"));
        return object("InstanceGroupName", "workers")
                .and("InstanceType", "ml." + AwsNames.instanceType(order))
                .and("InstanceCount", AwsNames.instances(order))
                .and("ExecutionRole", ask("ROLE_ARN"))
                .and("LifeCycleConfig", lifeCycle)
                .and("TrainingPlanArn", planArn(order));
    }
}
