package gpuplan.engine.frontier;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ElapsedUse;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Takes work out of a plan. No hour that has run is changed, and no run is moved. */
record Cuts(Purchases purchases, Evaluation plan) {
    /** A job that has not started keeps its paid time only if that does this share of its work. */
    private static final BigDecimal NEARLY_ALL = new BigDecimal("0.95");

    /** Whether a part of it is of use, as of a pool, a recurring job or a service that spans its dates. */
    static boolean isDivisible(Workload workload) {
        return workload.runsOverlapFreely() || workload.repeats() != null;
    }

    private Schedule schedule() {
        return plan.schedule();
    }

    /** The workloads that need money, in the plan's order. */
    List<ResolvedWorkload> buyers() {
        return schedule().workloads().stream()
                .filter(workload -> purchases.buys(schedule(), workload))
                .toList();
    }

    /** Pools go first and jobs under way last, and otherwise followers before forerunners and dear hours before cheap. */
    List<ResolvedWorkload> inOrderOfLoss(Priority level) {
        Map<String, Priority> priorities = priorities();
        Set<String> awaited = awaited();
        List<ResolvedWorkload> losers = Lists.without(
                buyers(), each -> priorities.getOrDefault(each.id(), level).compareTo(level) < 0);
        Map<String, Double> rates = losers.stream()
                .collect(Collectors.toMap(ResolvedWorkload::id, each -> dollarsPerGpuHour(plan, each.id())));
        return losers.stream()
                .sorted(Comparator.comparing((ResolvedWorkload each) -> priorities.get(each.id()) == level)
                        .thenComparing(each -> awaited.contains(each.id()))
                        .thenComparing(each -> each.stated().gpuHours() == null)
                        .thenComparing(this::isJobUnderWay)
                        .thenComparing(each -> -rates.getOrDefault(each.id(), 0.0)))
                .toList();
    }

    /** Only for putting workloads in order. */
    static double dollarsPerGpuHour(Evaluation plan, String id) {
        return plan.ledger().costOfWorkload(id).known().dollars().doubleValue()
                / Math.max(1, Bought.gpuHoursOf(plan.schedule(), id).doubleValue());
    }

    boolean isJobUnderWay(ResolvedWorkload workload) {
        return !isDivisible(workload.stated()) && workload.hasStarted(plan.now());
    }

    /** By id, each workload's priority, raised to that of any follower that has still to run. */
    Map<String, Priority> priorities() {
        Map<String, Priority> highest = new HashMap<>();
        List<Workload> inOrder = plan.plan().inOrderOfWork();
        for (int index = inOrder.size() - 1; index >= 0; index--) {
            Workload workload = inOrder.get(index);
            Priority own = highest.merge(workload.id(), workload.priority(), Cuts::higher);
            if (isAhead(schedule().workload(workload.id()))) {
                workload.after().forEach(id -> highest.merge(id, own, Cuts::higher));
            }
        }
        return highest;
    }

    private static Priority higher(Priority one, Priority other) {
        return one.compareTo(other) <= 0 ? one : other;
    }

    boolean isAhead(ResolvedWorkload workload) {
        return !workload.isFinished() && workload.runs().stream().anyMatch(run -> !run.endsBy(plan.now()));
    }

    /** The ids of the workloads that a follower is still waiting for. */
    Set<String> awaited() {
        return schedule().workloads().stream()
                .filter(this::isAhead)
                .flatMap(workload -> workload.stated().after().stream())
                .collect(Collectors.toSet());
    }

    /**
     * Nothing more is bought for some workloads, which keep the paid time that is of use to them. Lower priorities
     * leave the drafts that they shared with them, or they would keep those drafts in the plan.
     */
    Evaluation buyingNothingFor(Collection<ResolvedWorkload> losers) {
        Map<String, Priority> priorities = priorities();
        Map<String, Workload> changed = new HashMap<>();
        for (ResolvedWorkload loser : losers) {
            changed.put(loser.id(), onPaidTime(loser));
            Priority own = priorities.getOrDefault(loser.id(), Priority.MUST);
            loser.runs().stream()
                    .flatMap(run -> purchases.draftsUnder(schedule(), run))
                    .flatMap(draft -> schedule().runsOn(draft).stream())
                    .map(run -> schedule().workload(run.workload().id()))
                    .filter(guest -> priorities.getOrDefault(guest.id(), own).compareTo(own) > 0
                            && purchases.buys(schedule(), guest))
                    .forEach(guest -> changed.put(guest.id(), onPaidTime(guest)));
        }
        return withoutFollowers(changed);
    }

    Evaluation buyingNothing() {
        return buyingNothingFor(buyers());
    }

    /**
     * Ends each of these jobs that is under way, checkpoints and outlasts its paid time where that time ends. A search
     * leaves a started job's runs alone, so only then can it find a cheaper place for the rest.
     */
    Evaluation releasingTheRestOf(Set<String> ids) {
        Map<String, Workload> cut = buyers().stream()
                .filter(each -> ids.contains(each.id())
                        && isJobUnderWay(each)
                        && each.stated().canPause()
                        && purchases.paidUntil(schedule(), each).isAfter(plan.now()))
                .collect(Collectors.toMap(ResolvedWorkload::id, this::onPaidTime));
        return cut.isEmpty() ? plan : purchases.after(plan, cut);
    }

    /** Some workloads stop now, or never start. */
    Evaluation stopping(Collection<ResolvedWorkload> losers) {
        return withoutFollowers(losers.stream().collect(Collectors.toMap(ResolvedWorkload::id, this::stopped)));
    }

    private Evaluation withoutFollowers(Map<String, Workload> cut) {
        Map<String, Workload> changed = new HashMap<>(cut);
        for (Workload workload : plan.plan().inOrderOfWork()) {
            ResolvedWorkload follower = schedule().workload(workload.id());
            if (isAhead(follower)
                    && !purchases.untouched().contains(workload.id())
                    && workload.after().stream().anyMatch(changed::containsKey)) {
                changed.put(workload.id(), stopped(follower));
            }
        }
        return purchases.after(plan, changed);
    }

    /** Nothing is bought for divisible work from a moment on, except for a standing pool's floor. */
    Evaluation trimming(ResolvedWorkload workload, Instant from) {
        Workload stated = workload.stated();
        int floor = stated.requirement().floorGpus();
        List<Run> runs = new ArrayList<>();
        for (ResolvedRun run : workload.runsAsListed()) {
            Instant end = Instants.later(from, purchases.paidUntil(schedule(), run));
            if (stated.standing() && run.gpus() <= floor) {
                end = Instant.MAX;
            }
            Optional<Run> kept = until(run, end);
            kept.ifPresent(runs::add);
            if (stated.standing() && run.end().isAfter(end)) {
                Instant start = kept.isEmpty() ? run.start() : end;
                Duration rest = run.timeUntil(run.end()).minus(run.timeUntil(start));
                runs.add(run.stated()
                        .recording(null)
                        .startingAt(start)
                        .lasting(Hours.of(rest))
                        .using(floor));
            }
        }
        return purchases.after(plan, Map.of(stated.id(), stated.withRuns(runs)));
    }

    private Workload stopped(ResolvedWorkload workload) {
        return keeping(workload, run -> plan.now());
    }

    private Workload onPaidTime(ResolvedWorkload workload) {
        if (isDivisible(workload.stated())) {
            return keeping(workload, run -> purchases.paidUntil(schedule(), run));
        }
        Instant end = purchases.paidUntil(schedule(), workload);
        BigDecimal enough = workload.gpuHoursBy(Instant.MAX).multiply(NEARLY_ALL);
        return workload.hasStarted(plan.now()) || workload.gpuHoursBy(end).compareTo(enough) >= 0
                ? keeping(workload, run -> end)
                : stopped(workload);
    }

    private Workload keeping(ResolvedWorkload workload, Function<ResolvedRun, Instant> ends) {
        return workload.stated()
                .withRuns(workload.runsAsListed().stream()
                        .flatMap(run -> until(run, ends.apply(run)).stream())
                        .toList());
    }

    /** The part of a run before a moment. It states its length, so that it does not grow to do the work of others. */
    private Optional<Run> until(ResolvedRun run, Instant end) {
        Instant now = plan.now();
        Run stated = run.stated();
        if (stated.finished()) {
            return Optional.of(stated);
        }
        if (run.repeats()) {
            long begun = ElapsedUse.begun(run, now).size();
            long kept = run.stretches().stream()
                    .filter(turn -> !turn.end().isAfter(end))
                    .count();
            return Optional.of((int) Math.max(begun, kept))
                    .filter(count -> count > 0)
                    .map(stated::taking);
        }
        if (run.window().isEmpty()) {
            return Optional.empty();
        }
        if (!run.end().isAfter(end)) {
            boolean mayGrow = run.workload().gpuHours() != null && stated.hours() == null;
            return Optional.of(mayGrow ? stated.lasting(Hours.of(run.timeUntil(run.end()))) : stated);
        }
        if (!end.isAfter(now)) {
            return run.elapsed(now);
        }
        return Duration.between(run.start(), end).toMinutes() > 0
                ? Optional.of(run.splitAt(end).get(0))
                : Optional.empty();
    }

    /**
     * Puts stopped work back on the paid time that it has in this plan, as far as that is still idle in another. A
     * job goes back whole or not at all.
     */
    Evaluation puttingBack(List<ResolvedWorkload> stopped, Evaluation other) {
        Map<String, Load> loads = new HashMap<>();
        Function<ResolvedReservation, Load> loadOn =
                reservation -> loads.computeIfAbsent(reservation.firstPieceId(), any -> {
                    Load load = new Load();
                    load.add(other.schedule().demandOn(reservation));
                    return load;
                });
        Map<String, Workload> back = new HashMap<>();
        for (ResolvedWorkload workload : stopped) {
            Map<Integer, Instant> ends = new HashMap<>();
            workload.runs().forEach(run -> ends.put(run.index(), fitsUntil(run, loadOn)));
            boolean whole = workload.runs().stream().allMatch(run -> Instant.MAX.equals(ends.get(run.index())));
            boolean ready = workload.stated().after().stream()
                    .allMatch(id -> other.plan().workload(id).equals(plan.plan().workload(id))
                            || plan.plan().workload(id).equals(Optional.ofNullable(back.get(id))));
            if (ready && (whole || isDivisible(workload.stated()))) {
                Workload kept = whole
                        ? workload.stated()
                        : keeping(workload, run -> ends.getOrDefault(run.index(), plan.now()));
                back.put(workload.id(), kept);
                for (ResolvedRun run : schedule().layOut(kept).runs()) {
                    if (run.reservation() != null) {
                        loadOn.apply(run.reservation()).add(run.demand());
                    }
                }
            }
        }
        return Evaluation.of(other.inputs()
                .with(other.plan().withEachWorkload(each -> back.getOrDefault(each.id(), each))));
    }

    private Instant fitsUntil(ResolvedRun run, Function<ResolvedReservation, Load> loadOn) {
        ResolvedReservation reservation = run.reservation();
        Instant paid = purchases.paidUntil(schedule(), run);
        if (reservation == null) {
            return paid;
        }
        return run.demand().stream()
                .filter(asked -> asked.window().end().isAfter(plan.now()))
                .flatMap(asked -> loadOn
                        .apply(reservation)
                        .stepsIn(asked.window().from(plan.now()))
                        .stream()
                        .filter(taken -> taken.count() + asked.count() > reservation.gpus())
                        .map(taken -> Instants.later(
                                taken.window().start(), asked.window().start())))
                .reduce(paid, Instants::earlier);
    }
}
