package gpuplan.engine.scenario;

import gpuplan.engine.fallback.GpuMarket;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.demand.WorkKind;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.AddedProvider;
import gpuplan.model.supply.Reservation;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Sizes all work that has not started for one accelerator, and takes it off its GPUs. A job, a pool and a recurring job keep
 * their GPUs and change length, serving changes size, and development stays as it is: people need as many GPUs as before.
 */
final class AcceleratorChange {
    private static final int MOST_NAMED = 3;

    private final PlanningInputs inputs;
    private final String accelerator;
    private final List<Workload> changing = new ArrayList<>();
    private final List<Workload> staying = new ArrayList<>();

    AcceleratorChange(PlanningInputs inputs, String accelerator) {
        this.inputs = inputs;
        this.accelerator = accelerator;
        Instant now = inputs.now();
        for (ResolvedWorkload workload : new Schedule(inputs).workloads()) {
            boolean over = workload.isPlaced()
                    ? workload.runs().stream().allMatch(run -> run.endsBy(now))
                    : !inputs.plan().deadlineOf(workload.stated()).isAfter(now);
            if (!over && !isOnIt(workload)) {
                boolean mayHaveBegun = workload.runs().stream()
                        .anyMatch(run -> run.hasStarted(now)
                                || (run.reservation() != null && Unconfirmed.is(run.reservation(), now)));
                (mayHaveBegun || workload.stated().pinned() ? staying : changing).add(workload.stated());
            }
        }
    }

    static boolean isKnown(PlanningInputs inputs, String accelerator) {
        return inputs.catalog().accelerator(accelerator).isPresent()
                || Stream.concat(
                                inputs.plan().reservations().stream().map(Reservation::accelerator),
                                inputs.plan().providers().stream()
                                        .flatMap(added -> added.machines().stream())
                                        .map(AddedProvider.Node::accelerator))
                        .anyMatch(accelerator::equals);
    }

    private boolean isOnIt(ResolvedWorkload workload) {
        return workload.isPlaced()
                ? workload.runs().stream()
                        .allMatch(run -> run.machine() != null
                                && run.machine().accelerator().equals(accelerator))
                : workload.stated().accelerator().equals(accelerator);
    }

    /** The ids of the workloads that lose their runs. */
    Set<String> displaced() {
        return changing.stream()
                .filter(workload -> !workload.runs().isEmpty())
                .map(Workload::id)
                .collect(Collectors.toSet());
    }

    /** The drafts and quotes that held only the changed work go. What is booked stays. */
    Plan plan() {
        Plan plan = inputs.plan();
        for (Workload workload : changing) {
            plan = workload.runs().isEmpty() ? plan : Dropping.unplaced(inputs.with(plan), workload.id());
        }
        Map<String, Workload> sized = changing.stream().collect(Collectors.toMap(Workload::id, this::sized));
        return plan.withEachWorkload(workload -> sized.getOrDefault(workload.id(), workload));
    }

    /** Asked as for a job, since a service has no speed of its own. */
    private Optional<Speed> speedOf(Workload workload) {
        Workload asAJob = Workload.builder(workload.id(), workload.accelerator(), 1, BigDecimal.ONE)
                .speeds(workload.speeds())
                .build();
        return Speed.of(asAJob, accelerator, inputs.catalog());
    }

    private static boolean followsSpeed(Workload workload) {
        return workload.requirement().isAmountOfWork() || workload.kind() == WorkKind.SERVING;
    }

    private Workload sized(Workload workload) {
        BigDecimal speed = speedOf(workload).orElse(Speed.SAME).factor();
        // Rounded down, because hours and GPUs are then rounded up, and 212 h at a speed of 2.12 must be 100 h.
        BigDecimal factor = BigDecimal.ONE.divide(speed, 12, RoundingMode.DOWN);
        Map<String, BigDecimal> speeds = new LinkedHashMap<>(workload.speeds());
        speeds.remove(accelerator);
        speeds.replaceAll((any, own) -> own.divide(speed, 4, RoundingMode.HALF_UP));
        Workload moved = workload.with(copy -> copy.accelerator(accelerator)
                .alsoRunsOn(List.of())
                .speeds(speeds)
                .runs(List.of())
                .fallbacks(workload.fallbacks().stream()
                        .filter(step -> GpuMarket.of(inputs, step.offering())
                                .accelerator()
                                .equals(accelerator))
                        .toList()));
        if (!followsSpeed(workload)) {
            return moved;
        }
        return workload.requirement().isAmountOfWork() ? moved.stretchedBy(factor) : moved.widenedBy(factor);
    }

    /** What the change assumes, and what it leaves alone, as sentences. */
    List<String> notes() {
        Map<String, List<Workload>> bySentence = new LinkedHashMap<>();
        BiConsumer<String, Workload> add = (sentence, workload) ->
                bySentence.computeIfAbsent(sentence, any -> new ArrayList<>()).add(workload);
        for (Workload workload :
                Lists.without(changing, each -> each.accelerator().equals(accelerator))) {
            Speed speed = speedOf(workload).orElse(null);
            if (!followsSpeed(workload)) {
                add.accept("Development is assumed to need as many GPUs as before:", workload);
            } else if (speed == null) {
                add.accept(
                        "No speed is known for " + accelerator + " against " + workload.accelerator()
                                + ", so the same GPUs and hours are assumed for",
                        workload);
            } else {
                String times = Words.number(speed.factor(), 2) + " times as fast as " + workload.accelerator() + " ("
                        + speed.basis() + ")";
                add.accept(
                        workload.requirement().isAmountOfWork()
                                ? accelerator + " is taken to be " + times + ", which changes the hours of"
                                : accelerator + " is assumed to serve as it trains, " + times
                                        + ", which changes the GPUs of",
                        workload);
            }
        }
        staying.forEach(workload -> add.accept("Work that has started or is pinned keeps its accelerator:", workload));
        return bySentence.entrySet().stream()
                .map(each -> each.getKey() + " "
                        + Words.someOf(
                                each.getValue().stream().map(Workload::title).toList(), MOST_NAMED) + ".")
                .toList();
    }
}
