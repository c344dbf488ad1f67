package gpuplan.engine.reschedule;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.fallback.FallThrough;
import gpuplan.engine.odds.RunShare;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.RecordedProgress;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Changes when or how long some workloads run, fits their capacity to that, and passes the delays on to the workloads
 * that follow them.
 */
public final class Rescheduling {
    /** Each round settles one {@link Overbooking}. */
    private static final int MOST_ROUNDS = 200;

    /** A pool that ends later can delay a job, which can take GPUs from a pool. Each pass follows that once more. */
    private static final int MOST_PASSES = 10;

    private final PlanningInputs inputs;
    private final Predicate<Offering> closed;
    private final Schedule before;

    /** The pools to refit once all other work is settled, by id. */
    private final Set<String> poolsToRefit = new HashSet<>();

    /** By id, what a change asks of the refit of a pool, where that is not just to keep the hours that it had. */
    private final Map<String, ShareRefit.Aim> aims = new HashMap<>();

    private Plan plan;
    private Schedule schedule;

    /** The inputs hold the plan as it was before the change. */
    public Rescheduling(PlanningInputs inputs) {
        this(inputs, any -> false);
    }

    /** No more can be bought of an offering that is {@code closed}. */
    public Rescheduling(PlanningInputs inputs, Predicate<Offering> closed) {
        this.inputs = inputs;
        this.closed = closed;
        this.before = new Schedule(inputs);

        this.plan = inputs.plan();
        this.schedule = before;
    }

    private void apply(Edit edit) {
        adopt(edit.applyTo(plan));
    }

    private void adopt(Plan changed) {
        plan = changed;
        schedule = new Schedule(inputs.with(plan));
    }

    private boolean hasStarted(ResolvedWorkload workload) {
        return workload.hasStarted(inputs.now());
    }

    /** Delays a workload. A job that is already running stands still, and keeps its GPUs. See also {@link Postponement}. */
    public Plan slip(String id, Duration delay) {
        ResolvedWorkload resolved = schedule.workload(id);
        Workload workload = resolved.stated();
        if (delay.isZero() || isOver(resolved)) {
            return plan;
        }
        if (RunShare.divides(resolved)) {
            if (workload.gpuHours() != null && hasStarted(resolved)) {
                aims.put(
                        id,
                        new ShareRefit.Aim(resolved.gpuHoursLeft(), inputs.now().plus(delay)));
            }
            return mendWith(Map.of(id, new Postponement(schedule, delay).of(resolved)));
        }
        if (hasStarted(resolved)) {
            List<ResolvedRun> last = Lists.last(resolved.stages());
            List<Run> runs = new ArrayList<>(workload.runs());
            last.forEach(run -> runs.set(run.index(), delayed(run, delay)));
            apply(new PutItem(workload.withRuns(runs)));
            return mend(plan, Set.of(id));
        }
        Moment earliest = new Postponement(schedule, delay).earliestStartOf(resolved);
        apply(new PutItem(shifted(workload, delay).with(copy -> copy.earliestStart(earliest))));
        return mend(plan, Set.of(id));
    }

    /** A run that has ended cannot slip, even if it left work undone. */
    private Run delayed(ResolvedRun resolved, Duration delay) {
        Run run = resolved.stated();
        if (!resolved.hasStarted(inputs.now())) {
            return run.shiftedBy(delay);
        }
        if (resolved.endsBy(inputs.now())) {
            return run;
        }
        RecordedProgress soFar =
                requireNonNullElse(run.actual(), new RecordedProgress(run.start(), BigDecimal.ZERO, BigDecimal.ZERO));
        return run.recording(new RecordedProgress(
                        soFar.recordedAt(),
                        soFar.hoursDone(),
                        Hours.of(run.lost().plus(delay))))
                .lasting(run.hours() == null ? null : run.hours().add(Hours.of(delay)));
    }

    private boolean isOver(ResolvedWorkload workload) {
        return hasStarted(workload)
                && !workload.hasWorkLeft()
                && !workload.window().orElseThrow().end().isAfter(inputs.now());
    }

    private static Workload shifted(Workload workload, Duration delay) {
        return workload.withEachRun(run -> run.shiftedBy(delay));
    }

    /** Makes workloads larger or smaller: a service in GPUs, a standing pool in GPUs and hours, and the rest in hours. */
    public Plan grow(Predicate<Workload> wanted, BigDecimal factor) {
        return resize(wanted, factor, new Resizing(schedule, factor)::grown);
    }

    /** Makes all the work that is an amount take more or less time, at the widths that it has. */
    public Plan lengthen(BigDecimal factor) {
        return resize(
                workload -> workload.requirement().isAmountOfWork(),
                factor,
                new Resizing(schedule, factor)::lengthened);
    }

    private Plan resize(
            Predicate<Workload> wanted, BigDecimal factor, Function<ResolvedWorkload, List<Workload>> resizing) {
        Map<String, List<Workload>> changes = new HashMap<>();
        for (ResolvedWorkload resolved : schedule.workloads()) {
            if (wanted.test(resolved.stated()) && !isOver(resolved) && factor.compareTo(BigDecimal.ONE) != 0) {
                changes.put(resolved.id(), resizing.apply(resolved));
                aims.put(
                        resolved.id(),
                        new ShareRefit.Aim(resolved.gpuHoursLeft().multiply(factor), inputs.now()));
            }
        }
        return mendWith(changes);
    }

    /** Replaces some workloads, by id, and mends the plan. What followed one that has become two follows both. */
    private Plan mendWith(Map<String, List<Workload>> changes) {
        Function<String, Stream<String>> idsFor =
                id -> changes.containsKey(id) ? changes.get(id).stream().map(Workload::id) : Stream.of(id);
        List<Workload> workloads = plan.workloads().stream()
                .flatMap(workload -> changes.getOrDefault(workload.id(), List.of(workload)).stream())
                .toList();
        Set<Workload> unchanged = new HashSet<>(plan.workloads());
        Set<String> changed = workloads.stream()
                .filter(workload -> !unchanged.contains(workload))
                .map(Workload::id)
                .collect(Collectors.toSet());
        List<Workload> linked = workloads.stream()
                .map(workload -> workload.withAfter(
                        workload.after().stream().flatMap(idsFor).toList()))
                .toList();
        return mend(plan.with(copy -> copy.workloads(linked)), changed);
    }

    /**
     * Mends a changed plan in order of work: first the workloads with these ids and the workloads that they delay, then
     * any reservation that this has overbooked, and last the pools, which give way to all other work.
     */
    public Plan mend(Plan changed, Set<String> ids) {
        adopt(changed);
        mendInOrder(ids);
        settleOverbookings();
        for (int pass = 0; pass < MOST_PASSES && refitPools(); pass++) {
            mendInOrder(Set.of());
            settleOverbookings();
        }
        return plan;
    }

    /** The pools of the lowest priority give way first. Returns whether anything changed. */
    private boolean refitPools() {
        Plan unfitted = plan;
        List<Workload> pools = plan.workloads().stream()
                .filter(workload -> workload.gpuHours() != null)
                .sorted(Comparator.comparing(Workload::priority).reversed())
                .toList();
        for (Workload pool : pools) {
            if (poolsToRefit.remove(pool.id())
                    || new Crowding(schedule, before).squeezes(schedule.workload(pool.id()))) {
                refitShares(pool.id());
            }
        }
        return !plan.equals(unfitted);
    }

    private void refitShares(String id) {
        BigDecimal lacked = before.find(id).map(ResolvedWorkload::gpuHoursLeft).orElse(BigDecimal.ZERO);
        ShareRefit.Aim aim = aims.getOrDefault(id, new ShareRefit.Aim(lacked, inputs.now()));
        adopt(new ShareRefit(schedule, before, closed, id).mended(aim));
    }

    private void settleOverbookings() {
        for (int round = 0; round < MOST_ROUNDS; round++) {
            Overbooking overbooking = Overbooking.firstIn(schedule, before).orElse(null);
            if (overbooking == null) {
                break;
            }
            ResolvedRun latecomer = overbooking.latecomer();
            Instant free = overbooking.freeAt().orElse(null);
            Edit wider = overbooking.widened(inputs).orElse(null);
            if (wider == null
                    && RunShare.divides(schedule.workload(latecomer.workload().id()))) {
                refitShares(latecomer.workload().id());
            } else if (free != null) {
                apply(new PutItem(shifted(latecomer.workload(), Duration.between(latecomer.start(), free))));
            } else if (wider != null) {
                apply(wider);
            } else {
                adopt(FallThrough.moved(inputs.with(plan), List.of(latecomer), List.of()));
            }
            mendInOrder(Set.of(latecomer.workload().id()));
        }
    }

    private void mendInOrder(Set<String> ids) {
        // Delays that need no new capacity are saved up, so that a long chain is laid out once, not once a link.
        Map<String, ResolvedWorkload> pushes = new HashMap<>();
        for (Workload inOrder : plan.inOrderOfWork()) {
            ResolvedWorkload resolved = schedule.workload(inOrder.id());
            Workload workload = resolved.stated();
            Instant ready = workload.after().stream()
                    .flatMap(id -> Stream.ofNullable(pushes.get(id)))
                    .flatMap(earlier -> earlier.window().stream())
                    .map(Window::end)
                    .reduce(schedule.readyAt(workload), Instants::later);
            Instant start = resolved.window().map(Window::start).orElse(ready);
            boolean pushed = start.isBefore(ready)
                    && before.find(workload.id())
                            .filter(was -> ready.isAfter(before.readyAt(was.stated())))
                            .isPresent()
                    && !hasStarted(resolved);
            boolean divided = RunShare.divides(resolved);
            if (pushed) {
                Duration delay = Duration.between(start, Instants.roundUp(ready, ChronoUnit.MINUTES));
                resolved = schedule.layOut(
                        divided ? new Postponement(schedule, delay).of(resolved).get(0) : shifted(workload, delay));
                pushes.put(workload.id(), resolved);
            }
            if (!pushed && !ids.contains(workload.id())) {
                continue;
            }
            if (workload.gpuHours() != null) {
                poolsToRefit.add(workload.id());
            } else if (divided) {
                applyAll(pushes);
                refitShares(workload.id());
            } else if (resolved.isPlaced() && jobRefit().isNeeded(resolved)) {
                applyAll(pushes);
                Lists.plus(jobRefit().widerNeighbours(workload.id(), ids), workload.id())
                        .forEach(id -> adopt(jobRefit().of(id)));
            }
        }
        applyAll(pushes);
    }

    private JobRefit jobRefit() {
        return new JobRefit(schedule, before, closed);
    }

    private void applyAll(Map<String, ResolvedWorkload> pushes) {
        if (!pushes.isEmpty()) {
            adopt(plan.withEachWorkload(workload -> {
                ResolvedWorkload pushed = pushes.get(workload.id());
                return pushed == null ? workload : pushed.stated();
            }));
            pushes.clear();
        }
    }
}
