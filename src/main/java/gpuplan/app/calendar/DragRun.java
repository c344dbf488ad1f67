package gpuplan.app.calendar;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.eligibility.OfferingIndex;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.IdleSlot;
import gpuplan.engine.offers.Leg;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.edit.RemoveReservation;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import gpuplan.ui.context.Selection;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Placing, moving and resizing runs. */
public final class DragRun {
    private final Evaluation evaluation;
    private final Schedule schedule;
    private final PlanningInputs inputs;
    private final SnapGrid grid;

    /**
     * Work in hand: a run that is being moved, or work from the tray.
     *
     * @param demand for a run that has started, only what is left of it
     * @param run null for work from the tray
     */
    public record Carried(Demand demand, @Nullable ResolvedRun run) {
        /** Whether hours of the run stay behind. The workload in hand then has as many runs as before. */
        boolean isRest() {
            return run != null
                    && demand.workload().runs().size() == run.workload().runs().size();
        }

        Selection subject() {
            return new Selection(
                    demand.workload().id(),
                    run == null || isRest() ? demand.workload().runs().size() : run.index());
        }
    }

    public DragRun(Evaluation evaluation, SnapGrid grid) {
        this.evaluation = evaluation;
        this.schedule = evaluation.schedule();
        this.inputs = schedule.inputs();
        this.grid = grid;
    }

    public Carried carry(ResolvedWorkload unplaced) {
        return new Carried(Demand.leftBy(schedule, unplaced), null);
    }

    public Carried carry(ResolvedRun run) {
        Workload workload = run.workload();
        Duration work = workload.runs().size() == 1 && run.stated().hours() == null
                ? Schedule.workOf(inputs, workload)
                : requireNonNullElse(run.speed(), Speed.SAME).workIn(run.runningTime());
        Instant now = inputs.now();
        List<Run> past = run.elapsed(now).stream().toList();
        Workload rest = workload.withRuns(Lists.splice(workload.runs(), run.index(), past));
        if (!past.isEmpty()) {
            Duration toRun = run.runningTime()
                    .minus(Hours.toDuration(requireNonNull(past.get(0).hours())));
            work = requireNonNullElse(run.speed(), Speed.SAME).workIn(toRun);
        }
        return new Carried(new Demand(rest, work, Instants.later(schedule.readyAt(workload), now)), run);
    }

    /** Where work would start after a drag: on the grid, but drawn to the moment that it becomes ready. */
    public Instant startAfter(Carried carried, Instant pointer, Duration shift) {
        ResolvedRun run = carried.run();
        if (run != null && grid.rounded(shift).isZero()) {
            return run.window().start();
        }
        Instant start = run == null
                ? grid.nearest(pointer)
                : (carried.isRest() ? grid.nearest(inputs.now()) : run.window().start()).plus(grid.rounded(shift));
        Instant ready = Instants.roundUp(carried.demand().notBefore(), ChronoUnit.MINUTES);
        boolean nearlyReady = start.isBefore(ready)
                && (run == null || Duration.between(start, ready).compareTo(grid.step()) < 0);
        return notInThePast(nearlyReady ? ready : start);
    }

    /** A drag plans. Only the inspector puts a run's start in the past, where it changes what has been spent. */
    private Instant notInThePast(Instant start) {
        return Instants.later(start, Instants.roundUp(inputs.now(), ChronoUnit.MINUTES));
    }

    /** Refuses to touch a run that is over, or one on a reservation that may or may not have been bought. */
    private Optional<ProposedEdit> whyFixed(@Nullable ResolvedRun run) {
        if (run == null) {
            return Optional.empty();
        }
        Selection subject = new Selection(run.workload().id(), run.index());
        if (run.reservation() != null && Unconfirmed.is(run.reservation(), inputs.now())) {
            return Optional.of(ProposedEdit.refused(run.window(), DragReservation.IN_DOUBT, subject));
        }
        return run.stated().finished() || (run.hasStarted(inputs.now()) && run.endsBy(inputs.now()))
                ? Optional.of(ProposedEdit.refused(
                        run.window(), "It has run. If it ran at other times, correct them in the inspector.", subject))
                : Optional.empty();
    }

    /** Into a reservation. Work from elsewhere looks for free GPUs; work that is already there goes where it is put. */
    public ProposedEdit into(Carried carried, ResolvedReservation reservation, Instant wanted) {
        return whyFixed(carried.run()).orElseGet(() -> intoReservation(carried, reservation, wanted));
    }

    private ProposedEdit intoReservation(Carried carried, ResolvedReservation reservation, Instant wanted) {
        ResolvedRun run = carried.run();
        Demand demand = carried.demand();
        ResolvedReservation first = schedule.supply().reservation(reservation.firstPieceId());
        if (reservation.status() == Status.CANCELLED) {
            return ProposedEdit.refused(reservation.window(), "This reservation is cancelled.", carried.subject());
        }
        Instant start =
                Instants.later(wanted, schedule.supply().usableSpan(first).start());
        boolean alreadyThere = run != null
                && run.reservation() != null
                && run.reservation().firstPieceId().equals(reservation.firstPieceId());
        if (!alreadyThere) {
            Window usable = schedule.supply().usableSpan(first);
            Instant latest = usable.end()
                    .minus(speedOn(demand.workload(), first.machine()).timeFor(demand.work()))
                    .truncatedTo(ChronoUnit.MINUTES);
            start = Instants.later(Instants.later(usable.start(), demand.notBefore()), Instants.earlier(start, latest));
            start = start.isBefore(usable.end()) ? start : usable.start();
            Demand fromThere = new Demand(demand.workload(), demand.work(), start);
            start = IdleSlot.in(schedule, fromThere, first)
                    .or(() -> IdleSlot.in(schedule, demand, first))
                    .map(slot -> slot.running().start())
                    .orElse(start);
            if (start.isBefore(inputs.now())) {
                return ProposedEdit.refused(reservation.window(), "This reservation is over.", carried.subject());
            }
        }
        String where = alreadyThere ? "Starts " : "In " + schedule.titleOf(first) + " from ";
        return withRun(carried, Run.on(first.id(), start), first.machine(), where + grid.text(start));
    }

    /** Onto a lane's open space: a pay-as-you-go run, or a new draft sized for the work. */
    public ProposedEdit onto(Carried carried, Offering lane, Instant wanted) {
        return whyFixed(carried.run()).orElseGet(() -> ontoLane(carried, lane, wanted));
    }

    private ProposedEdit ontoLane(Carried carried, Offering lane, Instant wanted) {
        BuyingOption option = inputs.option(lane);
        ResolvedRun run = carried.run();
        if (option.purchaseModel().paysAsItGoes()) {
            boolean sameLane = run != null && run.offering().equals(lane);
            Instant start = sameLane ? wanted : notInThePast(wanted);
            String where = sameLane ? "Starts " : option.title() + " from ";
            return withRun(
                    carried,
                    Run.on(lane, start),
                    inputs.catalog().machine(lane).orElse(null),
                    where + grid.text(start));
        }
        ResolvedReservation own = run == null ? null : run.reservation();
        if (run != null && own != null && own.offering().equals(lane)) {
            return schedule.draftOnlyFor(run).isPresent()
                    ? new DragReservation(schedule, grid)
                            .move(own, Duration.between(run.window().start(), wanted), lane)
                    : into(carried, own, wanted);
        }
        return inNewDraft(carried, lane, wanted);
    }

    private ProposedEdit inNewDraft(Carried carried, Offering lane, Instant wanted) {
        Demand demand = carried.demand();
        Instant nearest = grid.nearestStart(inputs.terms(lane), wanted);
        Instant start = Instants.later(
                wanted.isBefore(demand.notBefore()) ? nearest : Instants.later(nearest, demand.notBefore()),
                inputs.now());
        Window asked = Window.of(wanted, demand.work());
        Offer offer = !inputs.option(lane).purchaseModel().isBought()
                ? null
                : evaluation
                        .market()
                        .offer(new Demand(demand.workload(), demand.work(), start), lane)
                        .orElse(null);
        if (offer == null) {
            return ProposedEdit.refused(asked, "Drop it inside a reservation.", carried.subject());
        }
        Optional<Objection> impossible = offer.objections().stream()
                .filter(objection -> offer.legs().isEmpty() || objection.code() == FindingCode.WRONG_ACCELERATOR)
                .findFirst();
        if (impossible.isPresent()) {
            return ProposedEdit.refused(asked, impossible.get().sentence(), carried.subject());
        }
        Window paid = offer.paid().orElseThrow();
        int nodes = offer.legs().stream().mapToInt(Leg::nodes).sum();
        String note = "New draft: " + Words.count(nodes, "node") + " for "
                + SaleableShapes.lengthText(inputs.terms(lane), paid) + " from " + grid.text(paid.start());
        return placed(carried, offer.edit(schedule.plan()), paid, note, true);
    }

    private ProposedEdit withRun(Carried carried, Run run, @Nullable Machine machine, String note) {
        Demand demand = carried.demand();
        ResolvedRun resolved = carried.run();
        Workload workload = demand.workload();
        Speed speed = speedOn(workload, machine);
        Window window = Window.of(run.start(), demand.timeFrom(run.start(), speed, schedule.plan()));
        if (machine != null
                && !workload.runsOn(machine.accelerator())
                && (resolved == null || !machine.equals(resolved.machine()))) {
            return ProposedEdit.refused(
                    window, Eligibility.wrongAccelerator(workload, machine).sentence(), carried.subject());
        }
        if (resolved == null) {
            return placed(carried, demand.placedOn(List.of(run)), window, note, false);
        }
        if (run.start().equals(resolved.stated().start())
                && Objects.equals(run.offering(), resolved.stated().offering())
                && (resolved.reservation() == null
                        || resolved.reservation().firstPieceId().equals(run.reservation()))) {
            return placed(carried, Edit.all(), resolved.window(), "Stays where it is", false);
        }
        if (carried.isRest()) {
            Run rest = run.lasting(resolved.stated().hours() == null ? null : Hours.of(window.length()))
                    .using(resolved.stated().gpus());
            return placed(carried, demand.placedOn(List.of(rest)), window, note, false);
        }
        // A run that stops early keeps its amount of work, which may take another time here.
        BigDecimal hours = resolved.stated().hours() == null || speed.equals(resolved.speed())
                ? resolved.stated().hours()
                : Hours.of(window.length());
        boolean leaves = resolved.reservation() != null
                && !resolved.reservation().firstPieceId().equals(run.reservation());
        return placed(
                carried,
                resolved.replacedBy(
                        List.of(run.lasting(hours).using(resolved.stated().gpus()))),
                window,
                note,
                leaves);
    }

    /** Only for drawing and snapping: an unknown speed is reported by the checks. */
    private Speed speedOn(Workload workload, @Nullable Machine machine) {
        return machine == null
                ? Speed.SAME
                : Speed.of(workload, machine.accelerator(), inputs.catalog()).orElse(Speed.SAME);
    }

    /** A draft that existed only for this run goes with it, or the plan would pay twice. */
    private ProposedEdit placed(Carried carried, Edit edit, Window window, String note, boolean leavesItsPlace) {
        ResolvedRun run = carried.run();
        String label =
                (run == null ? "Place " : "Move ") + carried.demand().workload().title();
        if (run != null && leavesItsPlace && schedule.draftOnlyFor(run).isPresent()) {
            return new ProposedEdit(
                    label,
                    Edit.all(
                            edit,
                            new RemoveReservation(
                                    requireNonNull(run.reservation()).id())),
                    window,
                    note + ", in place of its old draft",
                    carried.subject());
        }
        boolean cut = run != null && carried.isRest() && !edit.equals(Edit.all());
        return new ProposedEdit(
                label,
                edit,
                window,
                cut ? note + ", for what has not run yet" : note,
                cut || run == null
                        ? carried.subject()
                        : new Selection(run.workload().id(), run.index()));
    }

    public ProposedEdit unplace(ResolvedRun run) {
        return whyFixed(run)
                .orElseGet(() -> new ProposedEdit(
                        "Unplace " + run.workload().title(),
                        run.stoppedAt(inputs.now()),
                        run.window(),
                        run.elapsed(inputs.now()).isPresent()
                                ? "What has not run yet goes back to the tray"
                                : "Back to the tray",
                        Selection.of(run.workload().id())));
    }

    /** Changes whatever sets the run's length: its own hours, the workload's hours, or the deadline that it runs until. */
    public ProposedEdit resize(ResolvedRun run, Duration shift) {
        return whyFixed(run).orElseGet(() -> resized(run, shift));
    }

    private ProposedEdit resized(ResolvedRun run, Duration shift) {
        Workload workload = run.workload();
        Selection subject = new Selection(workload.id(), run.index());
        Duration change = grid.rounded(shift);
        Duration time = run.runningTime().plus(change);
        if (time.compareTo(Duration.ZERO) <= 0) {
            return ProposedEdit.refused(run.window(), "A run cannot end before it starts.", subject);
        }
        Window window = new Window(run.window().start(), run.window().end().plus(change));
        if (run.hasStarted(inputs.now()) && window.end().isBefore(inputs.now())) {
            return ProposedEdit.refused(
                    run.window(), "It has run until now. If it ended earlier, mark it as finished.", subject);
        }
        String label = "Resize " + workload.title();
        if (change.isZero()) {
            return new ProposedEdit(label, Edit.all(), window, "Runs for " + Hours.text(time), subject);
        }
        if (run.stated().hours() != null || workload.runs().size() > 1) {
            return new ProposedEdit(
                    label,
                    run.replacedBy(List.of(run.stated().lasting(Hours.of(time)))),
                    window,
                    "This run stops after " + Hours.text(time),
                    subject);
        }
        if (workload.requirement().spansItsDates()) {
            Moment deadline = workload.deadline() instanceof Moment.Exact || change.toHoursPart() != 0
                    ? Moment.of(window.end())
                    : Moment.of(requireNonNullElse(
                                    workload.deadline(),
                                    schedule.plan().period().to())
                            .date(grid.zone())
                            .plusDays(change.toDays()));
            return new ProposedEdit(
                    label,
                    new PutItem(workload.with(copy -> copy.deadline(deadline))),
                    window,
                    "Runs until " + Dates.lastDay(deadline.end(grid.zone()), grid.zone()),
                    subject);
        }
        BigDecimal hours = Hours.of(requireNonNullElse(run.speed(), Speed.SAME).workIn(time))
                .setScale(2, RoundingMode.HALF_UP);
        return new ProposedEdit(
                label,
                new PutItem(workload.withHours(hours)),
                window,
                "Work: " + Words.number(hours, 2) + " h, was " + Words.number(workload.hours(), 2) + " h",
                subject);
    }

    /** A new workload of one node, drawn straight onto a pay-as-you-go lane. */
    public ProposedEdit create(Offering lane, Instant from, Instant to) {
        Instant start = grid.nearest(Instants.earlier(from, to));
        Duration length = grid.rounded(Duration.between(from, to).abs());
        Window window = Window.of(start, length.isZero() ? grid.step() : length);
        String id = new FreshIds(schedule.plan()).from("workload");
        Machine machine = inputs.catalog().machine(lane).orElse(null);
        if (machine == null) {
            return ProposedEdit.refused(
                    window, OfferingIndex.unknownMachine(lane).sentence(), Selection.of(id));
        }
        BuyingOption option = inputs.option(lane);
        Workload workload = Workload.builder(id, machine.accelerator(), machine.gpus(), Hours.of(window.length()))
                .build()
                .with(copy -> {
                    copy.name("New workload");
                    copy.assurance(option.purchaseModel().assurance());
                    copy.checkpoints(option.purchaseModel().canBeReclaimed());
                    copy.platform(Collections.min(option.platforms()));
                    copy.runs(List.of(Run.on(lane, start)));
                });
        return new ProposedEdit(
                "Add workload",
                new PutItem(workload),
                window,
                "New workload: " + machine.contents() + " for " + Hours.text(window.length()),
                Selection.of(id));
    }
}
