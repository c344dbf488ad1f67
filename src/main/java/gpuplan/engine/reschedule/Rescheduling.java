package gpuplan.engine.reschedule;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.fallback.Extension;
import gpuplan.engine.fallback.FallThrough;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Leg;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.offers.PlacementRemoval;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ReservationEdits;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.RecordedProgress;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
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
import java.util.Optional;
import java.util.Set;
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

    private final PlanningInputs inputs;
    private final Predicate<Offering> closed;
    private final Schedule before;
    private final Recourses recourses;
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
        this.recourses = new Recourses(inputs);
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

    /** Delays a workload. A workload that is already running stands still for that long, and keeps its GPUs. */
    public Plan slip(String id, Duration delay) {
        ResolvedWorkload resolved = schedule.workload(id);
        Workload workload = resolved.stated();
        if (delay.isZero() || isOver(resolved)) {
            return plan;
        }
        if (hasStarted(resolved)) {
            List<ResolvedRun> last = Lists.last(resolved.stages());
            List<Run> runs = new ArrayList<>(workload.runs());
            last.forEach(run -> runs.set(run.index(), delayed(run, delay)));
            apply(new PutItem(workload.withRuns(runs)));
            return mend(plan, Set.of(id));
        }
        Instant start = resolved.window()
                .map(Window::start)
                .orElse(schedule.readyAt(workload))
                .plus(delay);
        // An earliest start cannot pass the deadline, though the runs can.
        Moment earliest =
                Moment.of(Instants.earlier(start, plan.deadlineOf(workload).minus(Duration.ofHours(1))));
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

    /** Scales workloads: in GPUs if a workload spans its dates, and otherwise in hours. */
    public Plan resize(Predicate<Workload> wanted, BigDecimal factor) {
        Resizing resizing = new Resizing(schedule, factor);
        List<Workload> workloads = schedule.workloads().stream()
                .flatMap(resolved ->
                        wanted.test(resolved.stated()) && !isOver(resolved) && factor.compareTo(BigDecimal.ONE) != 0
                                ? resizing.of(resolved).stream()
                                : Stream.of(resolved.stated()))
                .toList();
        Set<Workload> unchanged = new HashSet<>(plan.workloads());
        Set<String> changed = workloads.stream()
                .filter(workload -> !unchanged.contains(workload))
                .map(Workload::id)
                .collect(Collectors.toSet());
        return mend(plan.with(copy -> copy.workloads(workloads)), changed);
    }

    /**
     * Mends a changed plan in order of work: first the workloads with these ids and the workloads that they delay, and
     * then any reservation that this has overbooked.
     */
    public Plan mend(Plan changed, Set<String> ids) {
        adopt(changed);
        mendInOrder(ids);
        for (int round = 0; round < MOST_ROUNDS; round++) {
            Overbooking overbooking = Overbooking.firstIn(schedule, before).orElse(null);
            if (overbooking == null) {
                break;
            }
            ResolvedRun latecomer = overbooking.latecomer();
            Instant free = overbooking.freeAt().orElse(null);
            Edit wider = overbooking.widened(inputs).orElse(null);
            if (free != null) {
                apply(new PutItem(shifted(latecomer.workload(), Duration.between(latecomer.start(), free))));
            } else if (wider != null) {
                apply(wider);
            } else {
                adopt(FallThrough.moved(inputs.with(plan), List.of(latecomer), List.of()));
            }
            mendInOrder(Set.of(latecomer.workload().id()));
        }
        return plan;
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
            if (pushed) {
                resolved = schedule.layOut(
                        shifted(workload, Duration.between(start, Instants.roundUp(ready, ChronoUnit.MINUTES))));
                pushes.put(workload.id(), resolved);
            }
            if (resolved.isPlaced() && (pushed || ids.contains(workload.id())) && needsRefit(resolved)) {
                applyAll(pushes);
                widerNeighbours(workload.id(), ids).forEach(this::refit);
                refit(workload.id());
            }
        }
        applyAll(pushes);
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

    private static ResolvedRun lastOf(ResolvedWorkload workload) {
        return Lists.last(workload.runs());
    }

    private boolean needsRefit(ResolvedWorkload workload) {
        ResolvedRun last = lastOf(workload);
        Duration longest = last.option().longestRun();
        return last.reservation() != null
                ? !last.outside().isZero() || canBeBoughtAfresh(workload)
                : longest != null
                        && (workload.runs().size() > 1 || last.window().length().compareTo(longest) > 0);
    }

    /** Whether the workload has yet to start, uses one offering, and is on no reservation but drafts of its own. */
    private boolean canBeBoughtAfresh(ResolvedWorkload workload) {
        return !hasStarted(workload)
                && workload.runs().stream()
                        .allMatch(run -> run.offering().equals(lastOf(workload).offering())
                                && (run.reservation() == null
                                        || schedule.draftOnlyFor(run).isPresent()));
    }

    /**
     * The changed workloads with more GPUs that have outgrown the same reservation. They are refitted first: if they
     * need an extension anyway, this workload fits in that extension for nothing.
     */
    private List<String> widerNeighbours(String id, Set<String> changed) {
        ResolvedRun own = lastOf(schedule.workload(id));
        return Stream.ofNullable(own.reservation())
                .flatMap(reservation -> schedule.runsOn(reservation).stream())
                .filter(other -> other.gpus() > own.gpus()
                        && !other.outside().isZero()
                        && changed.contains(other.workload().id()))
                .sorted(Comparator.comparing(other -> -other.gpus()))
                .map(other -> other.workload().id())
                .distinct()
                .toList();
    }

    /**
     * Gives a workload that no longer fits an extension, a longer draft or its next fallback: whichever is the cheapest
     * that meets its deadline.
     */
    private void refit(String id) {
        ResolvedWorkload workload = schedule.workload(id);
        if (!workload.isPlaced() || !needsRefit(workload)) {
            return;
        }
        ResolvedRun last = lastOf(workload);
        ResolvedReservation reservation = last.reservation();
        Optional<Plan> afresh = canBeBoughtAfresh(workload) ? boughtAfresh(workload, last) : Optional.empty();
        if (reservation == null || last.outside().isZero()) {
            afresh.ifPresent(this::adopt);
            return;
        }
        List<Plan> staying = afresh.map(List::of).orElseGet(() -> withMoreTime(reservation, last));
        if (staying.size() == 1 && workload.stated().fallbacks().isEmpty()) {
            adopt(staying.get(0));
            return;
        }
        // A draft that only moves along with its work has pushed nothing out.
        if (afresh.filter(bought -> recourses.addsNothing(bought, plan, id)).isPresent()) {
            adopt(afresh.orElseThrow());
            return;
        }
        Plan fallen = FallThrough.outgrown(inputs.with(plan), workload, last);
        adopt(staying.isEmpty() ? fallen : recourses.best(Lists.plus(staying, fallen), id));
    }

    private List<Plan> withMoreTime(ResolvedReservation reservation, ResolvedRun run) {
        return closed.test(reservation.offering())
                ? List.of()
                : Stream.concat(
                                Extension.of(schedule, run)
                                        .filter(any -> !lostExtension(reservation))
                                        .map(Extension::edit)
                                        .stream(),
                                lengthened(schedule.supply().lastPiece(reservation), run).stream())
                        .map(edit -> edit.applyTo(plan))
                        .toList();
    }

    private boolean lostExtension(ResolvedReservation reservation) {
        return before.supply()
                .find(reservation.id())
                .filter(was -> before.supply().pieces(was).size()
                        > schedule.supply().pieces(reservation).size())
                .isPresent();
    }

    /** Moves the end of a draft, or of a held reservation billed by the hour. Empty if that end has passed. */
    private Optional<Edit> lengthened(ResolvedReservation end, ResolvedRun run) {
        return end.shortestUntil(run.end())
                .filter(longer -> ReservationEdits.endMayChange(inputs, end.stated())
                        && !end.end().isBefore(inputs.now())
                        && !Unconfirmed.is(end, inputs.now())
                        && end.purchaseModel().isBought()
                        && end.stated().segments().isEmpty()
                        && longer.end().isAfter(end.end()))
                .map(longer -> new PutItem(ReservationEdits.over(inputs, end.stated(), longer)));
    }

    /** Buys the same offering again from the workload's new start. A single draft keeps its name and paperwork. */
    private Optional<Plan> boughtAfresh(ResolvedWorkload workload, ResolvedRun last) {
        PlacementRemoval removal = PlacementRemoval.of(inputs.with(plan), workload.stated());
        Plan cleared = Edit.all(removal.edit(), new ChangePlan(copy -> copy.commitments(plan.commitments())))
                .applyTo(plan);
        Market market = Market.of(inputs.with(cleared));
        Instant start = Instants.later(workload.window().orElseThrow().start(), inputs.now());
        ResolvedReservation draft = last.reservation();

        Demand demand = new Demand(
                removal.workload(),
                Schedule.workOf(inputs, removal.workload()),
                start,
                draft != null && draft.purchaseModel().isHeldUntilReleased()
                        ? Instants.earlier(start, draft.start())
                        : Instant.EPOCH);
        List<Offer> forms = Lists.without(
                market.offers(demand, last.offering()),
                form -> form.legs().isEmpty() || form.has(FindingCode.RUN_TOO_LONG));
        Offer offer = forms.stream()
                .min(Comparator.comparing(
                        form -> form.isSplit() != workload.stages().size() > 1))
                .orElse(null);
        if (offer == null) {
            return Optional.empty();
        }
        if (draft != null && workload.runs().size() == 1 && offer.legs().size() == 1) {
            Leg leg = offer.legs().get(0);
            Reservation moved = ReservationEdits.withoutStalePrice(
                    inputs, draft.stated(), draft.stated().with(copy -> {
                        copy.start(leg.paid().start());
                        copy.end(leg.paid().end());
                        copy.segments(List.of());
                        copy.nodes(Math.max(leg.nodes(), copy.nodes()));
                    }));
            return Optional.of(Edit.all(
                            new PutItem(moved),
                            last.replacedBy(List.of(last.stated()
                                    .startingAt(leg.running().start())
                                    .lasting(null))))
                    .applyTo(plan));
        }
        return Optional.of(offer.edit(cleared).applyTo(cleared));
    }
}
