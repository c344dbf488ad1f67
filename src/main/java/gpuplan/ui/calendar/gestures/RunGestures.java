package gpuplan.ui.calendar.gestures;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import gpuplan.engine.eligibility.Code;
import gpuplan.engine.eligibility.Fitness;
import gpuplan.engine.eligibility.Objection;
import gpuplan.engine.eligibility.Sales;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Leg;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.offers.Room;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Shapes;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Speed;
import gpuplan.engine.sizing.Stay;
import gpuplan.engine.sizing.Unconfirmed;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.Lists;
import gpuplan.model.edit.PutWorkload;
import gpuplan.model.edit.RemoveReservation;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Run;
import gpuplan.model.plan.Status;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Way;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.ui.kit.Selection;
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
public final class RunGestures {
    private final Evaluation evaluation;
    private final Schedule schedule;
    private final Situation situation;
    private final Grid grid;

    /**
     * Work in hand: a run that is being moved, or work from the tray.
     *
     * @param demand for a run that has started, only what is left of it
     * @param stay null for work from the tray
     */
    public record Carried(Demand demand, @Nullable Stay stay) {
        /** Whether hours of the run stay behind. The workload in hand then has as many runs as before. */
        boolean isRest() {
            return stay != null
                    && demand.workload().runs().size() == stay.workload().runs().size();
        }

        Selection subject() {
            return new Selection(
                    demand.workload().id(),
                    stay == null || isRest() ? demand.workload().runs().size() : stay.index());
        }
    }

    public RunGestures(Evaluation evaluation, Grid grid) {
        this.evaluation = evaluation;
        this.schedule = evaluation.schedule();
        this.situation = schedule.situation();
        this.grid = grid;
    }

    public Carried carry(Progress unplaced) {
        return new Carried(Demand.leftBy(schedule, unplaced), null);
    }

    public Carried carry(Stay stay) {
        Workload workload = stay.workload();
        Duration work = workload.runs().size() == 1 && stay.run().hours() == null
                ? Schedule.workOf(situation, workload)
                : requireNonNullElse(stay.speed(), Speed.SAME).workIn(stay.runningTime());
        Instant now = situation.now();
        List<Run> past = stay.elapsed(now).stream().toList();
        Workload rest = workload.withRuns(Lists.splice(workload.runs(), stay.index(), past));
        if (!past.isEmpty()) {
            Duration toRun = stay.runningTime()
                    .minus(Hours.toDuration(requireNonNull(past.get(0).hours())));
            work = requireNonNullElse(stay.speed(), Speed.SAME).workIn(toRun);
        }
        return new Carried(new Demand(rest, work, Instants.later(schedule.readyAt(workload), now)), stay);
    }

    /** Where work would start after a drag: on the grid, but drawn to the moment that it becomes ready. */
    public Instant startAfter(Carried carried, Instant pointer, Duration shift) {
        Stay stay = carried.stay();
        if (stay != null && grid.rounded(shift).isZero()) {
            return stay.window().start();
        }
        Instant start = stay == null
                ? grid.nearest(pointer)
                : (carried.isRest()
                                ? grid.nearest(situation.now())
                                : stay.window().start())
                        .plus(grid.rounded(shift));
        Instant ready = Instants.roundUp(carried.demand().notBefore(), ChronoUnit.MINUTES);
        boolean nearlyReady = start.isBefore(ready)
                && (stay == null || Duration.between(start, ready).compareTo(grid.step()) < 0);
        return notInThePast(nearlyReady ? ready : start);
    }

    /** A drag plans. Only the inspector puts a run's start in the past, where it changes what has been spent. */
    private Instant notInThePast(Instant start) {
        return Instants.later(start, Instants.roundUp(situation.now(), ChronoUnit.MINUTES));
    }

    /** Refuses to touch a run that is over, or one on a reservation that may or may not have been bought. */
    private Optional<Proposal> whyFixed(@Nullable Stay stay) {
        if (stay == null) {
            return Optional.empty();
        }
        Selection subject = new Selection(stay.workload().id(), stay.index());
        if (stay.holding() != null && Unconfirmed.is(stay.holding(), situation.now())) {
            return Optional.of(Proposal.refused(stay.window(), ReservationGestures.IN_DOUBT, subject));
        }
        return stay.run().finished() || (stay.hasStarted(situation.now()) && stay.endsBy(situation.now()))
                ? Optional.of(Proposal.refused(
                        stay.window(), "It has run. If it ran at other times, correct them in the inspector.", subject))
                : Optional.empty();
    }

    /** Into a reservation. Work from elsewhere looks for free GPUs; work that is already there goes where it is put. */
    public Proposal into(Carried carried, Holding holding, Instant wanted) {
        return whyFixed(carried.stay()).orElseGet(() -> intoReservation(carried, holding, wanted));
    }

    private Proposal intoReservation(Carried carried, Holding holding, Instant wanted) {
        Stay stay = carried.stay();
        Demand demand = carried.demand();
        Holding first = schedule.supply().holding(holding.chain());
        if (holding.status() == Status.CANCELLED) {
            return Proposal.refused(holding.window(), "This reservation is cancelled.", carried.subject());
        }
        Instant start =
                Instants.later(wanted, schedule.supply().usableSpan(first).start());
        boolean alreadyThere =
                stay != null && stay.holding() != null && stay.holding().chain().equals(holding.chain());
        if (!alreadyThere) {
            Window usable = schedule.supply().usableSpan(first);
            Instant latest = usable.end()
                    .minus(speedOn(demand.workload(), first.machine()).timeFor(demand.work()))
                    .truncatedTo(ChronoUnit.MINUTES);
            start = Instants.later(Instants.later(usable.start(), demand.notBefore()), Instants.earlier(start, latest));
            start = start.isBefore(usable.end()) ? start : usable.start();
            Demand fromThere = new Demand(demand.workload(), demand.work(), start);
            start = Room.in(schedule, fromThere, first)
                    .or(() -> Room.in(schedule, demand, first))
                    .map(room -> room.running().start())
                    .orElse(start);
            if (start.isBefore(situation.now())) {
                return Proposal.refused(holding.window(), "This reservation is over.", carried.subject());
            }
        }
        String where = alreadyThere ? "Starts " : "In " + schedule.titleOf(first) + " from ";
        return withRun(carried, Run.on(first.id(), start), first.machine(), where + grid.text(start));
    }

    /** Onto a lane's open space: a pay-as-you-go run, or a new draft sized for the work. */
    public Proposal onto(Carried carried, Offering lane, Instant wanted) {
        return whyFixed(carried.stay()).orElseGet(() -> ontoLane(carried, lane, wanted));
    }

    private Proposal ontoLane(Carried carried, Offering lane, Instant wanted) {
        BuyingOption option = situation.option(lane);
        Stay stay = carried.stay();
        if (option.way().paysAsItGoes()) {
            boolean sameLane = stay != null && stay.offering().equals(lane);
            Instant start = sameLane ? wanted : notInThePast(wanted);
            String where = sameLane ? "Starts " : option.title() + " from ";
            return withRun(
                    carried,
                    Run.on(lane, start),
                    situation.catalog().machine(lane.machine()).orElse(null),
                    where + grid.text(start));
        }
        Holding own = stay == null ? null : stay.holding();
        if (stay != null && own != null && own.offering().equals(lane)) {
            return schedule.draftOnlyFor(stay).isPresent()
                    ? new ReservationGestures(schedule, grid)
                            .move(own, Duration.between(stay.window().start(), wanted), lane)
                    : into(carried, own, wanted);
        }
        return inNewDraft(carried, lane, wanted);
    }

    private Proposal inNewDraft(Carried carried, Offering lane, Instant wanted) {
        Demand demand = carried.demand();
        Instant nearest = grid.nearestStart(situation.terms(lane), wanted);
        Instant start = Instants.later(
                wanted.isBefore(demand.notBefore()) ? nearest : Instants.later(nearest, demand.notBefore()),
                situation.now());
        Window asked = Window.of(wanted, demand.work());
        Offer offer = situation.option(lane).way() == Way.OWN
                ? null
                : evaluation
                        .market()
                        .offer(new Demand(demand.workload(), demand.work(), start), lane)
                        .orElse(null);
        if (offer == null) {
            return Proposal.refused(asked, "Drop it inside a reservation.", carried.subject());
        }
        Optional<Objection> impossible = offer.objections().stream()
                .filter(objection -> offer.legs().isEmpty() || objection.code() == Code.WRONG_ACCELERATOR)
                .findFirst();
        if (impossible.isPresent()) {
            return Proposal.refused(asked, impossible.get().sentence(), carried.subject());
        }
        Window paid = offer.paid().orElseThrow();
        int nodes = offer.legs().stream().mapToInt(Leg::nodes).sum();
        String note = "New draft: " + Words.count(nodes, "node") + " for "
                + Shapes.lengthText(situation.terms(lane), paid) + " from " + grid.text(paid.start());
        return placed(carried, offer.edit(schedule.plan()), paid, note, true);
    }

    private Proposal withRun(Carried carried, Run run, @Nullable Machine machine, String note) {
        Demand demand = carried.demand();
        Stay stay = carried.stay();
        Workload workload = demand.workload();
        Speed speed = speedOn(workload, machine);
        Window window = Window.of(run.start(), demand.timeFrom(run.start(), speed, schedule.plan()));
        if (machine != null
                && !workload.runsOn(machine.accelerator())
                && (stay == null || !machine.equals(stay.machine()))) {
            return Proposal.refused(
                    window, Fitness.wrongAccelerator(workload, machine).sentence(), carried.subject());
        }
        if (stay == null) {
            return placed(carried, demand.placedOn(List.of(run)), window, note, false);
        }
        if (run.start().equals(stay.run().start())
                && Objects.equals(run.offering(), stay.run().offering())
                && (stay.holding() == null || stay.holding().chain().equals(run.reservation()))) {
            return placed(carried, Edit.all(), stay.window(), "Stays where it is", false);
        }
        if (carried.isRest()) {
            Run rest = run.lasting(stay.run().hours() == null ? null : Hours.of(window.length()))
                    .using(stay.run().gpus());
            return placed(carried, demand.placedOn(List.of(rest)), window, note, false);
        }
        // A run that stops early keeps its amount of work, which may take another time here.
        BigDecimal hours = stay.run().hours() == null || speed.equals(stay.speed())
                ? stay.run().hours()
                : Hours.of(window.length());
        boolean leaves = stay.holding() != null && !stay.holding().chain().equals(run.reservation());
        return placed(
                carried,
                stay.replacedBy(List.of(run.lasting(hours).using(stay.run().gpus()))),
                window,
                note,
                leaves);
    }

    /** Only for drawing and snapping: an unknown speed is reported by the checks. */
    private Speed speedOn(Workload workload, @Nullable Machine machine) {
        return machine == null
                ? Speed.SAME
                : Speed.of(workload, machine.accelerator(), situation.catalog()).orElse(Speed.SAME);
    }

    /** A draft that existed only for this run goes with it, or the plan would pay twice. */
    private Proposal placed(Carried carried, Edit edit, Window window, String note, boolean leavesItsPlace) {
        Stay stay = carried.stay();
        String label = (stay == null ? "Place " : "Move ")
                + carried.demand().workload().title();
        if (stay != null && leavesItsPlace && schedule.draftOnlyFor(stay).isPresent()) {
            return new Proposal(
                    label,
                    Edit.all(
                            edit,
                            new RemoveReservation(requireNonNull(stay.holding()).id())),
                    window,
                    note + ", in place of its old draft",
                    carried.subject());
        }
        boolean cut = stay != null && carried.isRest() && !edit.equals(Edit.all());
        return new Proposal(
                label,
                edit,
                window,
                cut ? note + ", for what has not run yet" : note,
                cut || stay == null
                        ? carried.subject()
                        : new Selection(stay.workload().id(), stay.index()));
    }

    public Proposal unplace(Stay stay) {
        return whyFixed(stay)
                .orElseGet(() -> new Proposal(
                        "Unplace " + stay.workload().title(),
                        stay.stoppedAt(situation.now()),
                        stay.window(),
                        stay.elapsed(situation.now()).isPresent()
                                ? "What has not run yet goes back to the tray"
                                : "Back to the tray",
                        Selection.of(stay.workload().id())));
    }

    /** Changes whatever sets the run's length: its own hours, the workload's hours, or the deadline that it runs until. */
    public Proposal resize(Stay stay, Duration shift) {
        return whyFixed(stay).orElseGet(() -> resized(stay, shift));
    }

    private Proposal resized(Stay stay, Duration shift) {
        Workload workload = stay.workload();
        Selection subject = new Selection(workload.id(), stay.index());
        Duration change = grid.rounded(shift);
        Duration time = stay.runningTime().plus(change);
        if (time.compareTo(Duration.ZERO) <= 0) {
            return Proposal.refused(stay.window(), "A run cannot end before it starts.", subject);
        }
        Window window = new Window(stay.window().start(), stay.window().end().plus(change));
        if (stay.hasStarted(situation.now()) && window.end().isBefore(situation.now())) {
            return Proposal.refused(
                    stay.window(), "It has run until now. If it ended earlier, mark it as finished.", subject);
        }
        String label = "Resize " + workload.title();
        if (change.isZero()) {
            return new Proposal(label, Edit.all(), window, "Runs for " + Hours.text(time), subject);
        }
        if (stay.run().hours() != null || workload.runs().size() > 1) {
            return new Proposal(
                    label,
                    stay.replacedBy(List.of(stay.run().lasting(Hours.of(time)))),
                    window,
                    "This run stops after " + Hours.text(time),
                    subject);
        }
        if (workload.hours() == null) {
            Moment deadline = workload.deadline() instanceof Moment.Exact || change.toHoursPart() != 0
                    ? Moment.of(window.end())
                    : Moment.of(requireNonNullElse(
                                    workload.deadline(),
                                    schedule.plan().period().to())
                            .date(grid.zone())
                            .plusDays(change.toDays()));
            return new Proposal(
                    label,
                    new PutWorkload(workload.with(copy -> copy.deadline = deadline)),
                    window,
                    "Runs until " + Dates.lastDay(deadline.end(grid.zone()), grid.zone()),
                    subject);
        }
        BigDecimal hours = Hours.of(requireNonNullElse(stay.speed(), Speed.SAME).workIn(time))
                .setScale(2, RoundingMode.HALF_UP);
        return new Proposal(
                label,
                new PutWorkload(workload.withHours(hours)),
                window,
                "Work: " + Words.number(hours, 2) + " h, was " + Words.number(workload.hours(), 2) + " h",
                subject);
    }

    /** A new workload of one node, drawn straight onto a pay-as-you-go lane. */
    public Proposal create(Offering lane, Instant from, Instant to) {
        Instant start = grid.nearest(Instants.earlier(from, to));
        Duration length = grid.rounded(Duration.between(from, to).abs());
        Window window = Window.of(start, length.isZero() ? grid.step() : length);
        String id = new FreshIds(schedule.plan()).from("workload");
        Machine machine = situation.catalog().machine(lane.machine()).orElse(null);
        if (machine == null) {
            return Proposal.refused(window, Sales.unknownMachine(lane).sentence(), Selection.of(id));
        }
        BuyingOption option = situation.option(lane);
        Workload workload = new Workload.Builder(id, machine.accelerator(), machine.gpus(), Hours.of(window.length()))
                .build()
                .with(copy -> {
                    copy.name = "New workload";
                    copy.assurance = option.way().assurance();
                    copy.checkpoints = option.way() == Way.SPOT;
                    copy.platform = Collections.min(option.platforms());
                    copy.runs = List.of(Run.on(lane, start));
                });
        return new Proposal(
                "Add workload",
                new PutWorkload(workload),
                window,
                "New workload: " + machine.contents() + " for " + Hours.text(window.length()),
                Selection.of(id));
    }
}
