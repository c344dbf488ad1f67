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
import gpuplan.engine.sizing.SaleableShapes;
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

/** Changes when or how long some workloads run, fits their capacity to that, and passes the delays on to those that follow them. */
public final class Rescheduling {
    /** Each round settles one crowded moment in a reservation. */
    private static final int MOST_ROUNDS = 200;

    private final PlanningInputs inputs;
    private final Predicate<Offering> closed;
    private final Schedule before;
    private final Recourses recourses;
    private Plan plan;
    private Schedule schedule;

    /** The situation is that before the change. */
    public Rescheduling(PlanningInputs inputs) {
        this(inputs, any -> false);
    }

    /** Nothing more can be bought of what is {@code closed}. */
    public Rescheduling(PlanningInputs inputs, Predicate<Offering> closed) {
        this.inputs = inputs;
        this.closed = closed;
        this.before = new Schedule(inputs);
        this.recourses = new Recourses(inputs);
        this.plan = inputs.plan();
        this.schedule = before;
    }

    private void apply(Edit edit) {
        plan = edit.applyTo(plan);
        schedule = new Schedule(inputs.with(plan));
    }

    private boolean hasStarted(ResolvedWorkload workload) {
        return workload.hasStarted(inputs.now());
    }

    /** One that is running already stands still for that long, on its GPUs. */
    public Plan slip(String id, Duration delay) {
        ResolvedWorkload resolvedWorkload = schedule.workload(id);
        Workload workload = resolvedWorkload.stated();
        if (delay.isZero() || isOver(resolvedWorkload)) {
            return plan;
        }
        if (hasStarted(resolvedWorkload)) {
            List<ResolvedRun> last =
                    resolvedWorkload.stages().get(resolvedWorkload.stages().size() - 1);
            List<Run> runs = new ArrayList<>(workload.runs());
            last.forEach(run -> runs.set(run.index(), delayed(run, delay)));
            apply(new PutItem(workload.withRuns(runs)));
            return passOn(plan, Set.of(id));
        }
        Instant start = resolvedWorkload
                .window()
                .map(Window::start)
                .orElse(schedule.readyAt(workload))
                .plus(delay);
        // An earliest start cannot pass the deadline, though the runs can.
        Moment earliest =
                Moment.of(Instants.earlier(start, plan.deadlineOf(workload).minus(Duration.ofHours(1))));
        apply(new PutItem(shifted(workload, delay).with(copy -> copy.earliestStart(earliest))));
        return passOn(plan, Set.of(id));
    }

    /** A run that has ended cannot slip, even if it left work undone. */
    private Run delayed(ResolvedRun resolvedRun, Duration delay) {
        Run run = resolvedRun.stated();
        if (!resolvedRun.hasStarted(inputs.now())) {
            return run.startingAt(run.start().plus(delay));
        }
        if (resolvedRun.endsBy(inputs.now())) {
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
        return workload.withRuns(workload.runs().stream()
                .map(run -> run.startingAt(run.start().plus(delay)))
                .toList());
    }

    /** Work that only spans its dates grows in GPUs, and the rest in hours. */
    public Plan resize(Predicate<Workload> wanted, BigDecimal factor) {
        Resizing resizing = new Resizing(schedule, factor);
        List<Workload> workloads = schedule.workloads().stream()
                .flatMap(resolvedWorkload -> wanted.test(resolvedWorkload.stated())
                                && !isOver(resolvedWorkload)
                                && factor.compareTo(BigDecimal.ONE) != 0
                        ? resizing.of(resolvedWorkload).stream()
                        : Stream.of(resolvedWorkload.stated()))
                .toList();
        Set<Workload> unchanged = new HashSet<>(plan.workloads());
        return passOn(
                plan.with(copy -> copy.workloads(workloads)),
                workloads.stream()
                        .filter(workload -> !unchanged.contains(workload))
                        .map(Workload::id)
                        .collect(Collectors.toSet()));
    }

    /** Goes through a changed plan in order of work, mending the workloads that were changed and those that they push. */
    public Plan passOn(Plan changed, Set<String> ids) {
        apply(any -> changed);
        mendInOrder(ids);
        for (int round = 0; round < MOST_ROUNDS; round++) {
            Overbooking crowding = Overbooking.firstIn(schedule, before).orElse(null);
            if (crowding == null) {
                break;
            }
            ResolvedRun leaver = crowding.latecomer();
            Instant free = crowding.freeAt().orElse(null);
            Edit wider = crowding.widened(inputs).orElse(null);
            if (free != null) {
                apply(new PutItem(shifted(
                        leaver.workload(), Duration.between(leaver.window().start(), free))));
            } else if (wider != null) {
                apply(wider);
            } else {
                apply(any -> FallThrough.moved(inputs.with(plan), List.of(leaver), List.of()));
            }
            mendInOrder(Set.of(leaver.workload().id()));
        }
        return plan;
    }

    private void mendInOrder(Set<String> ids) {
        // Pushes that need no new capacity are saved up, so that a long chain is not laid out again for each of its
        // links.
        Map<String, ResolvedWorkload> pushes = new HashMap<>();
        for (Workload inOrder : plan.inOrderOfWork()) {
            ResolvedWorkload resolvedWorkload = schedule.workload(inOrder.id());
            Workload workload = resolvedWorkload.stated();
            Instant ready = workload.after().stream()
                    .flatMap(id -> Stream.ofNullable(pushes.get(id)))
                    .flatMap(pushedOne -> pushedOne.window().stream())
                    .map(Window::end)
                    .reduce(schedule.readyAt(workload), Instants::later);
            Instant start = resolvedWorkload.window().map(Window::start).orElse(ready);
            boolean pushed = start.isBefore(ready)
                    && before.find(workload.id())
                            .filter(was -> ready.isAfter(before.readyAt(was.stated())))
                            .isPresent()
                    && !hasStarted(resolvedWorkload);
            if (pushed) {
                resolvedWorkload = schedule.layOut(
                        shifted(workload, Duration.between(start, Instants.roundUp(ready, ChronoUnit.MINUTES))));
                pushes.put(workload.id(), resolvedWorkload);
            }
            if (resolvedWorkload.isPlaced()
                    && (pushed || ids.contains(workload.id()))
                    && needsRefit(resolvedWorkload)) {
                applyAll(pushes);
                widerNeighbours(workload.id(), ids).forEach(this::refit);
                refit(workload.id());
            }
        }
        applyAll(pushes);
    }

    private void applyAll(Map<String, ResolvedWorkload> pushes) {
        if (!pushes.isEmpty()) {
            apply(new ChangePlan(copy -> copy.workloads(copy.workloads().stream()
                    .map(workload -> Optional.ofNullable(pushes.get(workload.id()))
                            .map(ResolvedWorkload::stated)
                            .orElse(workload))
                    .toList())));
            pushes.clear();
        }
    }

    private static ResolvedRun lastOf(ResolvedWorkload workload) {
        return workload.runs().get(workload.runs().size() - 1);
    }

    private boolean needsRefit(ResolvedWorkload workload) {
        ResolvedRun last = lastOf(workload);
        Duration longest = last.option().longestRun();
        return last.reservation() != null
                ? !last.outside().isZero() || isOnlyItsOwn(workload)
                : longest != null
                        && (workload.runs().size() > 1 || last.window().length().compareTo(longest) > 0);
    }

    /** Whether it has yet to start, on one offering and on no reservation but drafts of its own, so that all of it can be bought afresh. */
    private boolean isOnlyItsOwn(ResolvedWorkload workload) {
        return !hasStarted(workload)
                && workload.runs().stream()
                        .allMatch(run -> run.offering().equals(lastOf(workload).offering())
                                && (run.reservation() == null
                                        || schedule.draftOnlyFor(run).isPresent()));
    }

    /** Wider work that has outgrown the same reservation decides first: if it needs an extension anyway, narrower work fits in that for nothing. */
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

    /** Gives work that no longer fits the cheapest that meets its deadline of an extension, a longer draft and its next fallback. */
    private void refit(String id) {
        ResolvedWorkload workload = schedule.workload(id);
        if (!workload.isPlaced() || !needsRefit(workload)) {
            return;
        }
        ResolvedRun last = lastOf(workload);
        ResolvedReservation reservation = last.reservation();
        Optional<Plan> afresh = isOnlyItsOwn(workload) ? boughtAfresh(workload, last) : Optional.empty();
        if (reservation == null || last.outside().isZero()) {
            afresh.ifPresent(bought -> apply(any -> bought));
            return;
        }
        List<Plan> staying = afresh.map(List::of).orElseGet(() -> withMoreTime(reservation, last));
        if (staying.size() == 1 && workload.stated().fallbacks().isEmpty()) {
            apply(any -> staying.get(0));
            return;
        }
        // A draft that only moves along with its work has pushed nothing out.
        if (afresh.filter(bought -> recourses.addsNothing(bought, plan, id)).isPresent()) {
            apply(any -> afresh.orElseThrow());
            return;
        }
        Plan fallen = FallThrough.outgrown(inputs.with(plan), workload, last);
        apply(any -> staying.isEmpty() ? fallen : recourses.best(Lists.plus(staying, fallen), id));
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

    /** A draft, or a held reservation that is billed by the hour, is simply kept longer. One that has ended cannot be. */
    private Optional<Edit> lengthened(ResolvedReservation end, ResolvedRun run) {
        Instant start = end.window().start();
        return SaleableShapes.shortestFor(
                        end.terms(),
                        start,
                        Window.between(start, run.window().end()).length())
                .filter(longer -> ReservationEdits.endMayChange(inputs, end.stated())
                        && !end.window().end().isBefore(inputs.now())
                        && !Unconfirmed.is(end, inputs.now())
                        && end.option().purchaseModel().isBought()
                        && end.stated().segments().isEmpty()
                        && longer.end().isAfter(end.window().end()))
                .map(longer -> new PutItem(ReservationEdits.over(inputs, end.stated(), longer)));
    }

    /** Sizes the same offering again from the new start. A single draft keeps its name and its paperwork. */
    private Optional<Plan> boughtAfresh(ResolvedWorkload workload, ResolvedRun last) {
        PlacementRemoval clearing = PlacementRemoval.of(inputs.with(plan), workload.stated());
        Plan cleared = Edit.all(clearing.edit(), new ChangePlan(copy -> copy.commitments(plan.commitments())))
                .applyTo(plan);
        Market market = Market.of(inputs.with(cleared));
        Instant start = Instants.later(workload.window().orElseThrow().start(), inputs.now());
        ResolvedReservation draft = last.reservation();

        Demand demand = new Demand(
                clearing.workload(),
                Schedule.workOf(inputs, clearing.workload()),
                start,
                draft != null && draft.option().purchaseModel().isHeldUntilReleased()
                        ? Instants.earlier(start, draft.window().start())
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
