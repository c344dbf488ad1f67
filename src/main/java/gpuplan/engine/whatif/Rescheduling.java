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
import gpuplan.engine.sizing.Unconfirmed;
import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.Lists;
import gpuplan.model.edit.PutReservation;
import gpuplan.model.edit.PutWorkload;
import gpuplan.model.plan.Actual;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Run;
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

    private final Situation situation;
    private final Predicate<Offering> closed;
    private final Schedule before;
    private final Recourses recourses;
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
        this.recourses = new Recourses(situation);
        this.plan = situation.plan();
        this.schedule = before;
    }

    private void apply(Edit edit) {
        plan = edit.applyTo(plan);
        schedule = new Schedule(situation.with(plan), schedule);
    }

    private boolean hasStarted(Progress progress) {
        return progress.hasStarted(situation.now());
    }

    /** One that is running already stands still for that long, on its GPUs. */
    Plan slip(String id, Duration delay) {
        Progress progress = schedule.progress(id);
        Workload workload = progress.workload();
        if (delay.isZero() || isOver(progress)) {
            return plan;
        }
        if (hasStarted(progress)) {
            List<Stay> last = progress.stages().get(progress.stages().size() - 1);
            List<Run> runs = new ArrayList<>(workload.runs());
            last.forEach(stay -> runs.set(stay.index(), delayed(stay, delay)));
            apply(new PutWorkload(workload.withRuns(runs)));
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

    /** A run that has ended cannot slip, even if it left work undone. */
    private Run delayed(Stay stay, Duration delay) {
        Run run = stay.run();
        if (!stay.hasStarted(situation.now())) {
            return run.startingAt(run.start().plus(delay));
        }
        if (stay.endsBy(situation.now())) {
            return run;
        }
        Actual soFar = requireNonNullElse(run.actual(), new Actual(run.start(), BigDecimal.ZERO, BigDecimal.ZERO));
        return run.recording(new Actual(
                        soFar.recordedAt(),
                        soFar.hoursDone(),
                        Hours.of(run.lost().plus(delay))))
                .lasting(run.hours() == null ? null : run.hours().add(Hours.of(delay)));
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
        // Pushes that need no new capacity are saved up, so that a long chain is not laid out again for each of its
        // links.
        Map<String, Progress> pushes = new HashMap<>();
        for (Workload inOrder : plan.inOrderOfWork()) {
            Progress progress = schedule.progress(inOrder.id());
            Workload workload = progress.workload();
            Instant ready = workload.after().stream()
                    .flatMap(id -> Stream.ofNullable(pushes.get(id)))
                    .flatMap(pushedOne -> pushedOne.window().stream())
                    .map(Window::end)
                    .reduce(schedule.readyAt(workload), Instants::later);
            Instant start = progress.window().map(Window::start).orElse(ready);
            boolean pushed = start.isBefore(ready)
                    && before.find(workload.id())
                            .filter(was -> ready.isAfter(before.readyAt(was.workload())))
                            .isPresent()
                    && !hasStarted(progress);
            if (pushed) {
                progress = schedule.layOut(
                        shifted(workload, Duration.between(start, Instants.roundUp(ready, ChronoUnit.MINUTES))));
                pushes.put(workload.id(), progress);
            }
            if (progress.isPlaced() && (pushed || ids.contains(workload.id())) && needsRefit(progress)) {
                applyAll(pushes);
                widerNeighbours(workload.id(), ids).forEach(this::refit);
                refit(workload.id());
            }
        }
        applyAll(pushes);
    }

    private void applyAll(Map<String, Progress> pushes) {
        if (!pushes.isEmpty()) {
            apply(new ChangePlan(copy -> copy.workloads = copy.workloads.stream()
                    .map(workload -> Optional.ofNullable(pushes.get(workload.id()))
                            .map(Progress::workload)
                            .orElse(workload))
                    .toList()));
            pushes.clear();
        }
    }

    private static Stay lastOf(Progress progress) {
        return progress.stays().get(progress.stays().size() - 1);
    }

    private boolean needsRefit(Progress progress) {
        Stay last = lastOf(progress);
        Duration longest = last.option().longestRun();
        return last.holding() != null
                ? !last.outside().isZero() || isOnlyItsOwn(progress)
                : longest != null
                        && (progress.stays().size() > 1
                                || last.window().length().compareTo(longest) > 0);
    }

    /** Whether it has yet to start, on one offering and on no reservation but drafts of its own, so that all of it can be bought afresh. */
    private boolean isOnlyItsOwn(Progress progress) {
        return !hasStarted(progress)
                && progress.stays().stream()
                        .allMatch(
                                stay -> stay.offering().equals(lastOf(progress).offering())
                                        && (stay.holding() == null
                                                || schedule.draftOnlyFor(stay).isPresent()));
    }

    /** Wider work that has outgrown the same reservation decides first: if it needs an extension anyway, narrower work fits in that for nothing. */
    private List<String> widerNeighbours(String id, Set<String> changed) {
        Stay own = lastOf(schedule.progress(id));
        return Stream.ofNullable(own.holding())
                .flatMap(holding -> schedule.staysOn(holding).stream())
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
        Progress progress = schedule.progress(id);
        if (!progress.isPlaced() || !needsRefit(progress)) {
            return;
        }
        Stay last = lastOf(progress);
        Holding holding = last.holding();
        Optional<Plan> afresh = isOnlyItsOwn(progress) ? boughtAfresh(progress, last) : Optional.empty();
        if (holding == null || last.outside().isZero()) {
            afresh.ifPresent(bought -> apply(any -> bought));
            return;
        }
        List<Plan> staying = afresh.map(List::of).orElseGet(() -> withMoreTime(holding, last));
        if (staying.size() == 1 && progress.workload().fallbacks().isEmpty()) {
            apply(any -> staying.get(0));
            return;
        }
        // A draft that only moves along with its work has pushed nothing out.
        if (afresh.filter(bought -> recourses.addsNothing(bought, plan, id)).isPresent()) {
            apply(any -> afresh.orElseThrow());
            return;
        }
        Plan fallen = FallThrough.outgrown(situation.with(plan), progress, last);
        apply(any -> staying.isEmpty() ? fallen : recourses.best(Lists.plus(staying, fallen), id));
    }

    private List<Plan> withMoreTime(Holding holding, Stay stay) {
        return closed.test(holding.offering())
                ? List.of()
                : Stream.concat(
                                Extension.of(schedule, stay)
                                        .filter(any -> !lostExtension(holding))
                                        .map(Extension::edit)
                                        .stream(),
                                lengthened(schedule.supply().lastPiece(holding), stay).stream())
                        .map(edit -> edit.applyTo(plan))
                        .toList();
    }

    private boolean lostExtension(Holding holding) {
        return before.supply()
                .find(holding.id())
                .filter(was -> before.supply().pieces(was).size()
                        > schedule.supply().pieces(holding).size())
                .isPresent();
    }

    /** A draft, or a held reservation that is billed by the hour, is simply kept longer. One that has ended cannot be. */
    private Optional<Edit> lengthened(Holding end, Stay stay) {
        Instant start = end.window().start();
        return Shapes.shortestHolding(
                        end.terms(),
                        start,
                        Window.between(start, stay.window().end()).length())
                .filter(longer -> Reshape.endMayChange(situation, end.reservation())
                        && !end.window().end().isBefore(situation.now())
                        && !Unconfirmed.is(end, situation.now())
                        && end.option().way() != Way.OWN
                        && end.reservation().segments().isEmpty()
                        && longer.end().isAfter(end.window().end()))
                .map(longer -> new PutReservation(Reshape.over(situation, end.reservation(), longer)));
    }

    /** Sizes the same offering again from the new start. A single draft keeps its name and its paperwork. */
    private Optional<Plan> boughtAfresh(Progress progress, Stay last) {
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
            return Optional.empty();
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
            return Optional.of(Edit.all(
                            new PutReservation(moved),
                            last.replacedBy(List.of(
                                    last.run().startingAt(leg.running().start()).lasting(null))))
                    .applyTo(plan));
        }
        return Optional.of(offer.edit(cleared).applyTo(cleared));
    }
}
