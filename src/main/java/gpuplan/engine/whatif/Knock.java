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
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Changes when or how long some workloads run, fits their capacity to that, and passes the delays on to those that follow them. */
final class Knock {
    private final Situation situation;
    private final Schedule before;
    private Plan plan;
    private Schedule schedule;

    Knock(Situation situation) {
        this.situation = situation;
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
            Actual soFar = requireNonNullElse(stay.run().actual(), new Actual(BigDecimal.ZERO, BigDecimal.ZERO));
            apply(stay.replacedBy(List.of(
                    !stay.hasStarted(situation.now())
                            ? stay.run().startingAt(stay.run().start().plus(delay))
                            : stay.run()
                                    .recording(new Actual(
                                            soFar.hoursDone(), soFar.hoursLost().add(Hours.of(delay))))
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
        Set<String> ids = schedule.workloads().stream()
                .filter(progress ->
                        wanted.test(progress.workload()) && !isOver(progress) && factor.compareTo(BigDecimal.ONE) != 0)
                .map(progress -> progress.workload().id())
                .collect(Collectors.toSet());
        return passOn(
                plan.with(copy -> copy.workloads = copy.workloads.stream()
                        .map(workload -> ids.contains(workload.id()) ? resized(workload, factor) : workload)
                        .toList()),
                ids);
    }

    private static Workload resized(Workload workload, BigDecimal factor) {
        if (workload.hours() == null) {
            IntUnaryOperator scaled = gpus -> BigDecimal.valueOf(gpus)
                    .multiply(factor)
                    .setScale(0, RoundingMode.UP)
                    .intValue();
            return workload.with(copy -> {
                copy.gpus = scaled.applyAsInt(workload.gpus());
                copy.shape = workload.shape() == null
                        ? null
                        : workload.shape()
                                .withFloor(scaled.applyAsInt(workload.shape().floorGpus()));
            });
        }
        Instant last = workload.runs().stream().map(Run::start).reduce(Instant.MIN, Instants::later);
        return workload.stretchedBy(factor)
                .withRuns(workload.runs().stream()
                        .map(run -> run.start().equals(last) ? run.lasting(null) : run)
                        .toList());
    }

    /** Goes through a changed plan in order of work, mending the workloads that were changed and those that they push. */
    Plan passOn(Plan changed, Set<String> ids) {
        apply(any -> changed);
        for (Workload workload : changed.inOrderOfWork()) {
            Progress progress = schedule.progress(workload.id());
            Instant ready = schedule.readyAt(workload);
            Instant start = progress.window().map(Window::start).orElse(ready);
            boolean pushed = start.isBefore(ready)
                    && ready.isAfter(
                            before.readyAt(before.progress(workload.id()).workload()))
                    && !hasStarted(progress);
            if (pushed) {
                apply(new PutWorkload(shifted(
                        progress.workload(), Duration.between(start, Instants.roundUp(ready, ChronoUnit.MINUTES)))));
            }
            if (progress.isPlaced() && (pushed || ids.contains(workload.id()))) {
                refit(workload.id());
            }
        }
        return plan;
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
                .or(() -> lengthened(end, last));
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
