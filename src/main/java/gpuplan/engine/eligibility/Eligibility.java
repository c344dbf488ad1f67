package gpuplan.engine.eligibility;

import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.catalog.Machine;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.Assurance;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Provider;
import gpuplan.model.supply.Reservation;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whether a workload may run on an offering, whenever that would be. */
public final class Eligibility {
    private Eligibility() {}

    /** The objections that hold in every region. */
    public static List<Objection> toMachine(
            PlanningInputs inputs,
            Workload workload,
            BuyingOption option,
            @Nullable Machine machine,
            Assurance assurance) {
        return toMachine(inputs, workload, option, machine, assurance, false);
    }

    /** {@code interruptible} is for a reservation that its owner may take back, which is as weak as spot. */
    private static List<Objection> toMachine(
            PlanningInputs inputs,
            Workload workload,
            BuyingOption option,
            @Nullable Machine machine,
            Assurance assurance,
            boolean interruptible) {
        String noun = interruptible ? "an interruptible reservation" : option.noun();
        boolean reclaimable = interruptible || option.purchaseModel().canBeReclaimed();
        List<Objection> objections = new ArrayList<>();
        String name = workload.title();

        if (!allowsCloud(inputs.plan(), workload, option.provider())) {
            objections.add(new Objection(
                    FindingCode.NOT_ALLOWED,
                    name + " may not run on " + option.provider().label() + ", which is not among "
                            + whose(workload.clouds()) + " clouds."));
        }
        if (!option.platforms().contains(workload.platform())) {
            objections.add(new Objection(
                    FindingCode.NOT_ALLOWED,
                    name + " runs through " + workload.platform().label() + ", and " + option.title()
                            + " does not serve that."));
        }
        if (workload.kind() == WorkKind.SERVING
                && (reclaimable || option.purchaseModel().waitsInQueue())) {
            objections.add(new Objection(
                    FindingCode.SERVING_INTERRUPTIBLE,
                    name + " serves traffic, and " + noun + " can leave it without GPUs."));
        }
        if (reclaimable && !workload.checkpoints()) {
            objections.add(new Objection(
                    FindingCode.NEEDS_CHECKPOINTS,
                    name + " keeps no checkpoints, so it would lose its work whenever " + noun + " is reclaimed."));
        }
        if (assurance.isBelow(workload.assurance())) {
            objections.add(new Objection(
                    FindingCode.BELOW_ASSURANCE,
                    name + " needs " + workload.assurance().id() + " capacity, but "
                            + (reclaimable ? noun + " can be reclaimed" : weakness(option)) + "."));
        }
        if (machine != null) {
            addHardwareObjections(objections, inputs, workload, machine);
        }
        return objections;
    }

    private static void addHardwareObjections(
            List<Objection> objections, PlanningInputs inputs, Workload workload, Machine machine) {
        String name = workload.title();
        if (!workload.runsOn(machine.accelerator())) {
            objections.add(wrongAccelerator(workload, machine));
        }
        if (Speed.of(workload, machine.accelerator(), inputs.catalog()).isEmpty()) {
            objections.add(new Objection(
                    FindingCode.NO_SPEED,
                    name + " has no known speed on " + machine.accelerator()
                            + ", so its hours there are unknown. Enter one under Speeds."));
        }
        if (workload.kind().trains() && workload.gpus() > machine.gpus() && !machine.hasFastNetwork()) {
            objections.add(new Objection(
                    FindingCode.NO_FAST_NETWORK,
                    name + " would train across " + machine.nodesFor(workload.gpus()) + " " + machine.name()
                            + " nodes, which have no fast network between them."));
        }
    }

    public static Objection wrongAccelerator(Workload workload, Machine machine) {
        String wanted = Words.list(
                Stream.concat(Stream.of(workload.accelerator()), workload.alsoRunsOn().stream())
                        .distinct()
                        .toList(),
                "or");
        return new Objection(
                FindingCode.WRONG_ACCELERATOR,
                workload.title() + " runs on " + wanted + ", but " + machine.name() + " has " + machine.accelerator()
                        + ".");
    }

    private static String weakness(BuyingOption option) {
        return option.purchaseModel().isHeldUntilReleased()
                ? "a draft " + option.noun() + " guarantees nothing until it is created"
                : option.noun() + " does not guarantee a start";
    }

    public static Optional<Objection> toRegion(Plan plan, Workload workload, BuyingOption option, String region) {
        return allowsRegion(plan, workload, option, region)
                ? Optional.empty()
                : Optional.of(new Objection(
                        FindingCode.NOT_ALLOWED,
                        workload.title() + " may not run in " + region + ", which is not among "
                                + whose(workload.regions()) + " regions."));
    }

    /** False only where {@link #toMachine} would object to every machine of an option, which then need not be sized. */
    public static boolean allowsOption(Plan plan, Workload workload, BuyingOption option) {
        return allowsCloud(plan, workload, option.provider())
                && option.platforms().contains(workload.platform())
                && !option.purchaseModel().assurance().isBelow(workload.assurance());
    }

    /** Own capacity is no cloud, so only a workload's own list can rule it out. */
    public static boolean allowsCloud(Plan plan, Workload workload, Provider provider) {
        List<Provider> allowed =
                workload.clouds() != null ? workload.clouds() : provider.isOwn() ? List.of() : plan.clouds();
        return allowed.isEmpty() || allowed.contains(provider);
    }

    public static boolean allowsRegion(Plan plan, Workload workload, BuyingOption option, String region) {
        List<String> allowed = workload.regions() != null
                ? workload.regions()
                : !option.purchaseModel().isBought() ? List.of() : plan.regions();
        return allowed.isEmpty() || allowed.contains(region);
    }

    /** Everything against running on a reservation, but for its time and room. */
    public static List<Objection> toReservation(
            PlanningInputs inputs, Workload workload, ResolvedReservation resolved) {
        List<Objection> objections = toMachine(
                inputs,
                workload,
                resolved.option(),
                resolved.machine(),
                resolved.assurance(inputs.now()),
                resolved.stated().interruptible());
        toRegion(inputs.plan(), workload, resolved.option(), resolved.offering().region())
                .ifPresent(objections::add);
        Reservation reservation = resolved.stated();
        boolean foreign = !workload.account().isEmpty()
                && !reservation.account().isEmpty()
                && !workload.account().equals(reservation.account());
        boolean shareable = resolved.terms().shareable();
        if (foreign && !(shareable && reservation.sharedWith().contains(workload.account()))) {
            objections.add(new Objection(
                    FindingCode.NOT_ALLOWED,
                    workload.title() + " runs in the account " + workload.account()
                            + ", but its reservation belongs to " + reservation.account()
                            + (shareable
                                    ? " and is not shared with it."
                                    : " and is of a kind that cannot be shared.")));
        }
        return objections;
    }

    public static Optional<Objection> toRunLength(Workload workload, BuyingOption option, Duration length) {
        Duration longest = option.longestRun();
        return longest == null || length.compareTo(longest) <= 0
                ? Optional.empty()
                : Optional.of(new Objection(
                        FindingCode.RUN_TOO_LONG,
                        workload.title() + " needs " + Hours.inDays(length) + ", but " + option.noun()
                                + " stops a run after " + Hours.inDays(longest) + "."));
    }

    public static Optional<Objection> toFinish(Plan plan, Workload workload, Instant finish) {
        Instant deadline = plan.deadlineOf(workload);
        if (!finish.isAfter(deadline)) {
            return Optional.empty();
        }
        String limit = workload.deadline() == null ? "the plan's last day, " : "its deadline of ";
        return Optional.of(new Objection(
                FindingCode.MISSES_DEADLINE,
                workload.title() + " finishes on " + Dates.day(finish, plan.timeZone()) + ", "
                        + Hours.inDays(Duration.between(deadline, finish)) + " after " + limit
                        + Dates.lastDay(deadline, plan.timeZone()) + "."));
    }

    private static String whose(@Nullable List<?> ownList) {
        return ownList == null ? "the plan's" : "its";
    }
}
