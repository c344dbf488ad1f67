package gpuplan.engine.whatif;

import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.eligibility.Code;
import gpuplan.engine.fallback.Extension;
import gpuplan.engine.fallback.FallThrough;
import gpuplan.engine.offers.Clearing;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Leg;
import gpuplan.engine.offers.Market;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Reshape;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Shapes;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.Lists;
import gpuplan.model.edit.PutReservation;
import gpuplan.model.edit.PutWorkload;
import gpuplan.model.plan.Actual;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.Way;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Changes when or how long some workloads run, fits their capacity to that, and passes the delays on to those that follow them. */
public final class Rescheduling {
    /** Each round settles one crowded moment in a reservation. */
    private static final int MOST_ROUNDS = 200;

    private final Situation situation;
    private final Predicate<Offering> closed;
    private final Schedule before;
    private Plan plan;
    private Schedule schedule;

    /** The situation is that before the change. */
    public Rescheduling(Situation situation) {
        this(situation, any -> false);
    }

    /** Nothing more can be bought of what is {@code closed}. */
    Rescheduling(Situation situation, Predicate<Offering> closed) {
        this.situation = situation;
        this.closed = closed;
        this.before = new Schedule(situation);
        this.plan = situation.plan();
        this.schedule = before;
    }

    private void apply(Edit edit) {
        plan = edit.applyTo(plan);
        schedule = new Schedule(situation.with(plan));
    }

    private boolean hasStarted(Progress progress) {
        return progress.stays().stream().anyMatch(stay -> stay.hasStarted(situation.now()));
    }

    /** One that is running already stands still for that long, on its GPUs. */
    Plan slip(String id, Duration delay) {
        Progress progress = schedule.progress(id);
        Workload workload = progress.workload();
        if (delay.isZero() || isOver(progress)) {
            return plan;
        }
        if (hasStarted(progress)) {
            Stay stay = progress.stays().get(progress.stays().size() - 1);
            Actual soFar = requireNonNullElse(
                    stay.run().actual(), new Actual(stay.run().start(), BigDecimal.ZERO, BigDecimal.ZERO));
            apply(stay.replacedBy(List.of(
                    !stay.hasStarted(situation.now())
                            ? stay.run().startingAt(stay.run().start().plus(delay))
                            : stay.run()
                                    .recording(new Actual(
                                            soFar.recordedAt(),
                                            soFar.hoursDone(),
                                            Hours.of(stay.run().lost().plus(delay))))
                                    .lasting(
                                            stay.run().hours() == null
                                                    ? null
                                                    : stay.run().hours().add(Hours.of(delay))))));
            return passOn(plan, Set.of(id));
        }
        Instant start = progress.window()
                .map(Window::start)
                .orElse(schedule.readyAt(workload))
                .plus(delay);
        // An earliest start cannot pass the deadline, though the runs can.
        Moment earliest =
                Moment.of(Instants.earlier(start, plan.deadlineOf(workload).minus(Duration.ofHours(1))));
        apply(new PutWorkload(shifted(workload, delay).with(copy -> copy.earliestStart = earliest)));
        return passOn(plan, Set.of(id));
    }

    private boolean isOver(Progress progress) {
        return hasStarted(progress)
                && !progress.hasWorkLeft()
                && !progress.window().orElseThrow().end().isAfter(situation.now());
    }

    private static Workload shifted(Workload workload, Duration delay) {
        return workload.withRuns(workload.runs().stream()
                .map(run -> run.startingAt(run.start().plus(delay)))
                .toList());
    }

    /** Work that only spans its dates grows in GPUs, and the rest in hours. */
    Plan resize(Predicate<Workload> wanted, BigDecimal factor) {
        Resizing resizing = new Resizing(schedule, factor);
        List<Workload> workloads = schedule.workloads().stream()
                .flatMap(progress ->
                        wanted.test(progress.workload()) && !isOver(progress) && factor.compareTo(BigDecimal.ONE) != 0
                                ? resizing.of(progress).stream()
                                : Stream.of(progress.workload()))
                .toList();
        Set<Workload> unchanged = new HashSet<>(plan.workloads());
        return passOn(
                plan.with(copy -> copy.workloads = workloads),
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
            Crowding crowding = Crowding.firstIn(schedule, before).orElse(null);
            if (crowding == null) {
                break;
            }
            Stay leaver = crowding.latecomer();
            Instant free = crowding.freeAt().orElse(null);
            Edit wider = crowding.widened(situation).orElse(null);
            if (free != null) {
                apply(new PutWorkload(shifted(
                        leaver.workload(), Duration.between(leaver.window().start(), free))));
            } else if (wider != null) {
                apply(wider);
            } else {
                apply(any -> FallThrough.moved(situation.with(plan), List.of(leaver), List.of()));
            }
            mendInOrder(Set.of(leaver.workload().id()));
        }
        return plan;
    }

    private void mendInOrder(Set<String> ids) {
        for (Workload inOrder : plan.inOrderOfWork()) {
            Workload workload = schedule.progress(inOrder.id()).workload();
            Progress progress = schedule.progress(workload.id());
            Instant ready = schedule.readyAt(workload);
            Instant start = progress.window().map(Window::start).orElse(ready);
            boolean pushed = start.isBefore(ready)
                    && before.find(workload.id())
                            .filter(was -> ready.isAfter(before.readyAt(was.workload())))
                            .isPresent()
                    && !hasStarted(progress);
            if (pushed) {
                apply(new PutWorkload(shifted(
                        progress.workload(), Duration.between(start, Instants.roundUp(ready, ChronoUnit.MINUTES)))));
            }
            if (progress.isPlaced() && (pushed || ids.contains(workload.id()))) {
                refit(workload.id());
            }
        }
    }

    private void refit(String id) {
        Progress progress = schedule.progress(id);
        List<Stay> stays = progress.stays();
        Stay last = stays.get(stays.size() - 1);
        boolean onlyItsOwn = stays.stream()
                        .allMatch(stay -> stay.offering().equals(last.offering())
                                && (stay.holding() == null
                                        || schedule.draftOnlyFor(stay).isPresent()))
                && !hasStarted(progress);
        if (onlyItsOwn
                && (last.holding() != null || last.option().longestRun() != null)
                && boughtAfresh(progress, last)) {
            return;
        }
        Holding holding = last.holding();
        if (holding == null || last.outside().isZero()) {
            return;
        }
        Holding end = schedule.supply().lastPiece(holding);
        Optional<Edit> more = Extension.of(schedule, last)
                .filter(any -> !lostExtension(holding))
                .map(Extension::edit)
                .or(() -> lengthened(end, last))
                .filter(any -> !closed.test(holding.offering()));
        if (more.isPresent()) {
            apply(more.get());
            return;
        }
        Duration covered = Window.totalLength(last.counted());
        if (covered.toMinutes() > 0 && progress.workload().checkpoints()) {
            apply(last.replacedBy(List.of(last.run().lasting(Hours.of(covered)))));
        } else if (covered.toMinutes() == 0) {
            apply(last.replacedBy(List.of()));
        } else {
            // It could not resume, so it moves whole if it has anywhere to go.
            Plan moved =
                    hasStarted(progress) ? plan : FallThrough.moved(situation.with(plan), List.of(last), List.of());
            apply(any -> moved.workload(id).orElseThrow().runs().isEmpty() ? plan : moved);
            return;
        }
        apply(any -> FallThrough.onNextStep(situation.with(plan), id));
    }

    private boolean lostExtension(Holding holding) {
        return before.supply()
                .find(holding.id())
                .filter(was -> before.supply().pieces(was).size()
                        > schedule.supply().pieces(holding).size())
                .isPresent();
    }

    /** A draft, or a held reservation that is billed by the hour, is simply kept longer. */
    private Optional<Edit> lengthened(Holding end, Stay stay) {
        Instant start = end.window().start();
        return Shapes.shortestHolding(
                        end.terms(),
                        start,
                        Window.between(start, stay.window().end()).length())
                .filter(longer -> Reshape.endMayChange(situation, end.reservation())
                        && end.option().way() != Way.OWN
                        && end.reservation().segments().isEmpty()
                        && longer.end().isAfter(end.window().end()))
                .map(longer -> new PutReservation(Reshape.over(situation, end.reservation(), longer)));
    }

    /** Sizes the same offering again from the new start. A single draft keeps its name and its paperwork. */
    private boolean boughtAfresh(Progress progress, Stay last) {
        Clearing clearing = Clearing.of(situation.with(plan), progress.workload());
        Plan cleared = Edit.all(clearing.edit(), new ChangePlan(copy -> copy.commitments = plan.commitments()))
                .applyTo(plan);
        Market market = Market.of(situation.with(cleared));
        Instant start = Instants.later(progress.window().orElseThrow().start(), situation.now());
        Holding draft = last.holding();

        Demand demand = new Demand(
                clearing.workload(),
                Schedule.workOf(situation, clearing.workload()),
                start,
                draft != null && draft.option().way() == Way.HELD
                        ? Instants.earlier(start, draft.window().start())
                        : Instant.EPOCH);
        List<Offer> forms = Lists.without(
                market.offers(demand, last.offering()), form -> form.legs().isEmpty() || form.has(Code.RUN_TOO_LONG));
        Offer offer = forms.stream()
                .min(Comparator.comparing(
                        form -> form.isSplit() != progress.stages().size() > 1))
                .orElse(null);
        if (offer == null) {
            return false;
        }
        if (draft != null && progress.stays().size() == 1 && offer.legs().size() == 1) {
            Leg leg = offer.legs().get(0);
            Reservation moved = Reshape.withoutStalePrice(
                    situation, draft.reservation(), draft.reservation().with(copy -> {
                        copy.start = leg.paid().start();
                        copy.end = leg.paid().end();
                        copy.segments = List.of();
                        copy.nodes = Math.max(leg.nodes(), copy.nodes);
                    }));
            apply(Edit.all(
                    new PutReservation(moved),
                    last.replacedBy(
                            List.of(last.run().startingAt(leg.running().start()).lasting(null)))));
        } else {
            apply(any -> offer.edit(cleared).applyTo(cleared));
        }
        return true;
    }
}
