package gpuplan.app.calendar;

import static java.util.Objects.requireNonNull;

import gpuplan.app.edits.PlaceWorkload;
import gpuplan.engine.eligibility.Eligibility;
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
import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.RemoveItems;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries one run, or a workload's unplaced work, into a reservation or onto a lane. */
public final class DragRun {
    private final Evaluation evaluation;
    private final Schedule schedule;
    private final PlanningInputs inputs;
    private final SnapGrid grid;

    /** The work in hand. For a run that has started, it is only the hours that are left. */
    private final Demand demand;

    /** The run that is being moved; null for work from the tray. */
    private final @Nullable ResolvedRun run;

    public DragRun(Evaluation evaluation, SnapGrid grid, ResolvedRun run) {
        this(evaluation, grid, PlaceWorkload.restOf(evaluation.schedule(), run), run);
    }

    public DragRun(Evaluation evaluation, SnapGrid grid, ResolvedWorkload unplaced) {
        this(evaluation, grid, Demand.leftBy(evaluation.schedule(), unplaced), null);
    }

    private DragRun(Evaluation evaluation, SnapGrid grid, Demand demand, @Nullable ResolvedRun run) {
        this.evaluation = evaluation;
        this.schedule = evaluation.schedule();
        this.inputs = schedule.inputs();
        this.grid = grid;
        this.demand = demand;
        this.run = run;
    }

    /** Whether the run is cut at now, so that its elapsed hours stay behind as a run of their own. */
    private boolean leavesHoursBehind() {
        return run != null && run.elapsed(inputs.now()).isPresent();
    }

    /** Whether the run is already in this reservation, or in one of its extensions. */
    public boolean isIn(ResolvedReservation reservation) {
        return reservation.firstPieceId().equals(homeId());
    }

    private @Nullable String homeId() {
        return run == null || run.reservation() == null
                ? null
                : run.reservation().firstPieceId();
    }

    /**
     * Where the work would start: on the grid, but drawn to the moment at which it becomes ready. A run moves by
     * {@code shift}, and work from the tray goes to {@code pointer}.
     */
    public Instant startAfter(Instant pointer, Duration shift) {
        Instant start = grid.nearest(pointer);
        if (run != null) {
            if (grid.rounded(shift).isZero()) {
                return run.start();
            }
            start = (leavesHoursBehind() ? grid.nearest(inputs.now()) : run.start()).plus(grid.rounded(shift));
        }
        Instant ready = Instants.roundUp(demand.notBefore(), ChronoUnit.MINUTES);
        boolean nearlyReady = start.isBefore(ready)
                && (run == null || Duration.between(start, ready).compareTo(grid.step()) < 0);
        return notInThePast(nearlyReady ? ready : start);
    }

    /** Only the inspector may put a start in the past, because that changes what has been spent. */
    private Instant notInThePast(Instant start) {
        return Instants.later(start, Instants.roundUp(inputs.now(), ChronoUnit.MINUTES));
    }

    /** Moves the run by one step of the grid, within its reservation or lane: 1 is later and -1 earlier. */
    public ProposedEdit step(int direction) {
        ResolvedRun moved = requireNonNull(run);
        Instant start = startAfter(moved.start(), grid.step().multipliedBy(direction));
        return moved.reservation() == null ? onto(moved.offering(), start) : into(moved.reservation(), start);
    }

    /** Moves the run to another lane at the same dates, into a reservation there if one overlaps those dates. */
    public ProposedEdit toLane(Offering lane) {
        Window dates = requireNonNull(run).window();
        return schedule.reservations().stream()
                .filter(other -> other.offering().equals(lane) && other.status() != Status.CANCELLED)
                .filter(other -> other.window().overlaps(dates))
                .findFirst()
                .map(there -> into(there, dates.start()))
                .orElseGet(() -> onto(lane, dates.start()));
    }

    /** Work from elsewhere looks for free GPUs in the reservation. A run that is already there goes where it is put. */
    public ProposedEdit into(ResolvedReservation reservation, Instant wanted) {
        return unlessFixed(() -> {
            if (reservation.status() == Status.CANCELLED) {
                return ProposedEdit.refused(reservation.window(), "This reservation is cancelled.");
            }
            ResolvedReservation first = schedule.supply().reservation(reservation.firstPieceId());
            Window usable = schedule.supply().usableSpan(first);
            if (isIn(first)) {
                return withRun(Run.on(first.id(), Instants.later(wanted, usable.start())), first.machine(), "Starts ");
            }
            Instant start = freeStartIn(first, usable, wanted);
            return start.isBefore(inputs.now())
                    ? ProposedEdit.refused(reservation.window(), "This reservation is over.")
                    : withRun(Run.on(first.id(), start), first.machine(), "In " + schedule.titleOf(first) + " from ");
        });
    }

    /** The first free GPUs from the wanted start, or else any. A late start is first drawn back until the work fits. */
    private Instant freeStartIn(ResolvedReservation reservation, Window usable, Instant wanted) {
        Instant latest = usable.end()
                .minus(speedOn(reservation.machine()).timeFor(demand.work()))
                .truncatedTo(ChronoUnit.MINUTES);
        Instant fitting =
                Instants.later(Instants.later(usable.start(), demand.notBefore()), Instants.earlier(wanted, latest));
        Instant start = fitting.isBefore(usable.end()) ? fitting : usable.start();
        return IdleSlot.in(schedule, startingAt(start), reservation)
                .or(() -> IdleSlot.in(schedule, demand, reservation))
                .map(slot -> slot.running().start())
                .orElse(start);
    }

    /** On a lane's open space, the work becomes a pay-as-you-go run, or gets a new draft that is sized for it. */
    public ProposedEdit onto(Offering lane, Instant wanted) {
        return unlessFixed(() -> {
            BuyingOption option = inputs.option(lane);
            boolean sameLane = run != null && run.offering().equals(lane);
            if (option.purchaseModel().paysAsItGoes()) {
                Machine machine = inputs.catalog().machine(lane).orElse(null);
                return sameLane
                        ? withRun(Run.on(lane, wanted), machine, "Starts ")
                        : withRun(Run.on(lane, notInThePast(wanted)), machine, option.title() + " from ");
            }
            if (run == null || run.reservation() == null || !sameLane) {
                return inNewDraft(lane, wanted);
            }
            return schedule.draftOnlyFor(run).isPresent()
                    ? new DragReservation(schedule, grid, run.reservation())
                            .move(Duration.between(run.start(), wanted), lane)
                    : into(run.reservation(), wanted);
        });
    }

    private ProposedEdit unlessFixed(Supplier<ProposedEdit> move) {
        return run == null
                ? move.get()
                : ReshapeRun.refusalFor(run, inputs.now()).orElseGet(move);
    }

    private Demand startingAt(Instant start) {
        return new Demand(demand.workload(), demand.work(), start);
    }

    private ProposedEdit inNewDraft(Offering lane, Instant wanted) {
        Instant nearest = grid.nearestStart(inputs.terms(lane), wanted);
        Instant start = wanted.isBefore(demand.notBefore()) ? nearest : Instants.later(nearest, demand.notBefore());
        Window asked = Window.of(wanted, demand.work());
        Offer offer = inputs.purchaseModel(lane).isBought()
                ? evaluation
                        .market()
                        .offer(startingAt(Instants.later(start, inputs.now())), lane)
                        .orElse(null)
                : null;
        if (offer == null) {
            return ProposedEdit.refused(asked, "Drop it inside a reservation.");
        }
        for (Objection objection : offer.objections()) {
            if (offer.legs().isEmpty() || objection.code() == FindingCode.WRONG_ACCELERATOR) {
                return ProposedEdit.refused(asked, objection.sentence());
            }
        }
        Window paid = offer.paid().orElseThrow();
        int nodes = offer.legs().stream().mapToInt(Leg::nodes).sum();
        String note = "New draft: " + Words.count(nodes, "node") + " for "
                + SaleableShapes.lengthText(inputs.terms(lane), paid) + " from " + grid.text(paid.start());
        return placed(offer.edit(schedule.plan()), paid, note, true);
    }

    /** The note is {@code lead} and then the start, such as "Starts 4 Feb". */
    private ProposedEdit withRun(Run target, @Nullable Machine machine, String lead) {
        Workload workload = demand.workload();
        Speed speed = speedOn(machine);
        Window window = Window.of(target.start(), demand.timeFrom(target.start(), speed, schedule.plan()));
        String note = lead + grid.text(target.start());
        if (machine != null
                && !workload.runsOn(machine.accelerator())
                && (run == null || !machine.equals(run.machine()))) {
            return ProposedEdit.refused(
                    window, Eligibility.wrongAccelerator(workload, machine).sentence());
        }
        if (run == null) {
            return placed(demand.placedOn(List.of(target)), window, note, false);
        }
        Run stated = run.stated();
        boolean leavesHome = !Objects.equals(homeId(), target.reservation());
        if (!leavesHome
                && target.start().equals(stated.start())
                && Objects.equals(target.offering(), stated.offering())) {
            return new ProposedEdit(label(), Edit.all(), run.window(), "Stays where it is", workload.id(), run.index());
        }
        // A run that stops early keeps its amount of work, which takes another time at another speed.
        boolean sameHours = stated.hours() == null || (!leavesHoursBehind() && speed.equals(run.speed()));
        List<Run> moved = List.of(target.lasting(sameHours ? stated.hours() : Hours.of(window.length()))
                .using(stated.gpus()));
        return leavesHoursBehind()
                ? placed(demand.placedOn(moved), window, note, false)
                : placed(run.replacedBy(moved), window, note, leavesHome);
    }

    /** An unknown speed counts as the same, since it serves only to draw and snap. The checks report it. */
    private Speed speedOn(@Nullable Machine machine) {
        return machine == null
                ? Speed.SAME
                : Speed.of(demand.workload(), machine.accelerator(), inputs.catalog())
                        .orElse(Speed.SAME);
    }

    /** When the run leaves a draft that held nothing else, the draft goes too, or the plan would pay twice. */
    private ProposedEdit placed(Edit edit, Window window, String note, boolean leavesHome) {
        Workload workload = demand.workload();
        int position = run == null || leavesHoursBehind() ? workload.runs().size() : run.index();
        if (run != null && leavesHome && schedule.draftOnlyFor(run).isPresent()) {
            Edit both = Edit.all(
                    edit, new RemoveItems(requireNonNull(run.reservation()).id()));
            return new ProposedEdit(
                    label(), both, window, note + ", in place of its old draft", workload.id(), position);
        }
        String rest = leavesHoursBehind() ? ", for what has not run yet" : "";
        return new ProposedEdit(label(), edit, window, note + rest, workload.id(), position);
    }

    private String label() {
        return (run == null ? "Place " : "Move ") + demand.workload().title();
    }
}
