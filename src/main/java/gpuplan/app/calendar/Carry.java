package gpuplan.app.calendar;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Objection;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Leg;
import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.engine.sizing.SaleableShapes;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.RemoveItems;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How one kind of work is carried on the calendar. {@link DragRun} picks the kind, and refuses what no kind may do. */
abstract sealed class Carry permits CarryJob, CarryPool, CarrySeries, CarryService {

    final Evaluation evaluation;
    final Schedule schedule;
    final PlanningInputs inputs;
    final SnapGrid grid;
    final Workload workload;

    /** The run that is being moved; null for work from the tray. */
    final @Nullable ResolvedRun run;

    Carry(Evaluation evaluation, SnapGrid grid, Workload workload, @Nullable ResolvedRun run) {
        this.evaluation = evaluation;
        this.schedule = evaluation.schedule();
        this.inputs = schedule.inputs();
        this.grid = grid;
        this.workload = workload;
        this.run = run;
    }

    /** Into a reservation, given as its first piece, which is not cancelled. */
    abstract ProposedEdit into(ResolvedReservation reservation, Instant wanted);

    abstract ProposedEdit ontoPayAsYouGo(Offering lane, Instant wanted);

    abstract ProposedEdit inNewDraft(Offering lane, Instant wanted);

    /** The moment before which the work in hand cannot start. */
    Instant readyAt() {
        return Instants.later(schedule.readyAt(workload), inputs.now());
    }

    /** See {@link DragRun#startAfter}. */
    Instant startAfter(Instant pointer, Duration shift) {
        Instant start = Instants.earlier(grid.nearest(pointer), lastStart());
        if (run != null) {
            if (grid.rounded(shift).isZero()) {
                return run.start();
            }
            start = (leavesHoursBehind() ? grid.nearest(inputs.now()) : run.start()).plus(grid.rounded(shift));
        }
        Instant ready = Instants.roundUp(readyAt(), ChronoUnit.MINUTES);
        boolean nearlyReady = start.isBefore(ready)
                && (run == null || Duration.between(start, ready).compareTo(grid.step()) < 0);
        return notInThePast(nearlyReady ? ready : start);
    }

    /** When the work is out of this plan's reach: the end of the period, or a deadline beyond that. */
    final Instant horizon() {
        return Instants.later(
                schedule.plan().period().in(inputs.zone()).end(),
                schedule.plan().deadlineOf(workload));
    }

    /** The latest start from which the work that is left ends by the {@link #horizon}. */
    private Instant lastStart() {
        return horizon().minus(schedule.workload(workload.id()).workLeft()).truncatedTo(ChronoUnit.MINUTES);
    }

    /** Where one press of a key would move the run's start: 1 is later and -1 earlier. */
    Instant startAfterStep(int direction) {
        return startAfter(requireNonNull(run).start(), grid.step().multipliedBy(direction));
    }

    /** Only the inspector may put a start in the past, because that changes what has been spent. */
    final Instant notInThePast(Instant start) {
        return Instants.later(start, Instants.roundUp(inputs.now(), ChronoUnit.MINUTES));
    }

    /** Whether the run is cut at now, so that its elapsed hours stay behind as a run of their own. */
    final boolean leavesHoursBehind() {
        return run != null && run.elapsed(inputs.now()).isPresent();
    }

    /** The run's elapsed hours as a run of their own, or nothing. */
    final List<Run> past() {
        return run == null ? List.of() : run.elapsed(inputs.now()).stream().toList();
    }

    /** The part of the run that has not run yet, where it is now. */
    final Run rest() {
        ResolvedRun moved = requireNonNull(run);
        return leavesHoursBehind() ? Lists.last(moved.splitAt(inputs.now())) : moved.stated();
    }

    final boolean isIn(ResolvedReservation reservation) {
        return run != null
                && run.reservation() != null
                && run.reservation().firstPieceId().equals(reservation.firstPieceId());
    }

    final boolean isOn(Offering lane) {
        return run != null && run.reservation() == null && run.offering().equals(lane);
    }

    /** A run like {@code model}, at the place and start of {@code target}. A rate holds only on its own offering. */
    static Run like(Run model, Run target) {
        Run moved = target.lasting(model.hours()).using(model.gpus()).taking(model.occurrences());
        return target.offering() != null && target.offering().equals(model.offering())
                ? moved.atRate(model.rate())
                : moved;
    }

    final @Nullable Machine machineOf(Offering lane) {
        return inputs.catalog().machine(lane).orElse(null);
    }

    /** An unknown speed counts as the same, since it serves only to draw and snap. The checks report it. */
    final Speed speedOn(@Nullable Machine machine) {
        return machine == null
                ? Speed.SAME
                : Speed.of(workload, machine.accelerator(), inputs.catalog()).orElse(Speed.SAME);
    }

    /** Refuses a machine that the work cannot use, unless the run is on it already. */
    final Optional<ProposedEdit> refusalOf(@Nullable Machine machine, Window window) {
        return Optional.ofNullable(machine)
                .filter(there -> !workload.runsOn(there.accelerator()) && (run == null || !there.equals(run.machine())))
                .map(there -> ProposedEdit.refused(
                        window, Eligibility.wrongAccelerator(workload, there).sentence()));
    }

    final ProposedEdit stays() {
        ResolvedRun still = requireNonNull(run);
        return new ProposedEdit(label(), Edit.all(), still.window(), "Stays where it is", workload.id(), still.index());
    }

    /** What the workload's runs leave undone, if it had only the runs of {@code reduced}. */
    final Demand leftBy(Workload reduced) {
        return Demand.leftBy(schedule, schedule.layOut(reduced));
    }

    /** Refuses a reservation that is over, or whose machine the work cannot use. */
    final Optional<ProposedEdit> refusalIn(ResolvedReservation reservation) {
        return schedule.supply().usableSpan(reservation).end().isAfter(inputs.now())
                ? refusalOf(reservation.machine(), reservation.window())
                : Optional.of(ProposedEdit.refused(reservation.window(), "This reservation is over."));
    }

    /** Says why none of the work goes into a reservation. */
    final ProposedEdit noRoomIn(ResolvedReservation reservation) {
        String why = Eligibility.toReservation(inputs, workload, reservation).stream()
                .map(Objection::sentence)
                .findFirst()
                .orElse(schedule.titleOf(reservation) + " has too few idle GPUs when " + workload.title()
                        + " could use them.");
        return ProposedEdit.refused(reservation.window(), why);
    }

    /** Buys GPUs for a demand on a lane, or says why they cannot be had. {@code asked} outlines a refusal. */
    final ProposedEdit bought(Demand demand, Offering lane, Window asked, Function<Offer, ProposedEdit> take) {
        if (inputs.option(lane).isContract()
                && evaluation.market().prices().rate(lane).isEmpty()) {
            return ProposedEdit.refused(
                    asked, "A new contract needs a price. Drop it inside one, or draw one here and enter its quote.");
        }
        Offer offer = inputs.purchaseModel(lane).isBought()
                ? evaluation.market().offer(demand, lane).orElse(null)
                : null;
        if (offer == null) {
            return ProposedEdit.refused(asked, "Drop it inside a reservation.");
        }
        for (Objection objection : offer.objections()) {
            if (offer.legs().isEmpty() || objection.code() == FindingCode.WRONG_ACCELERATOR) {
                return ProposedEdit.refused(asked, objection.sentence());
            }
        }
        return offer.legs().isEmpty() ? ProposedEdit.refused(asked, "Nothing is left to place.") : take.apply(offer);
    }

    /** Takes an offer to buy as it stands. */
    final ProposedEdit taking(Offer offer) {
        int added = offer.workload().runs().size();
        return placed(offer.edit(schedule.plan()), offer.paid().orElseThrow(), noteOf(offer), added, true);
    }

    /** Such as "New draft: 2 nodes for 14 days from 4 Feb", or "AWS On-Demand from 4 Feb". */
    final String noteOf(Offer offer) {
        Window paid = offer.paid().orElseThrow();
        if (offer.purchaseModel().paysAsItGoes()) {
            return offer.title() + " from " + grid.text(paid.start());
        }
        int nodes = offer.legs().stream().mapToInt(Leg::nodes).sum();
        return "New draft: " + Words.count(nodes, "node") + " for " + SaleableShapes.lengthText(offer.terms(), paid)
                + " from " + grid.text(paid.start());
    }

    /** The start on sale that is nearest to the one wanted. */
    final Instant draftStart(Offering lane, Instant wanted) {
        Instant nearest = grid.nearestStart(inputs.terms(lane), wanted);
        Instant start = wanted.isBefore(readyAt()) ? nearest : Instants.later(nearest, readyAt());
        return Instants.later(start, inputs.now());
    }

    /** The runs that taking an offer adds to its workload. One may equal a run that it has, such as a second base. */
    final List<Run> runsOf(Offer offer) {
        Plan taken = offer.edit(schedule.plan()).applyTo(schedule.plan());
        List<Run> added =
                new ArrayList<>(taken.workload(workload.id()).orElseThrow().runs());
        offer.workload().runs().forEach(added::remove);
        return added;
    }

    /**
     * When the run leaves a draft that held nothing else, the draft goes too, or the plan would pay twice.
     *
     * @param position that of the run to select afterwards
     */
    final ProposedEdit placed(Edit change, Window window, String note, int position, boolean leavesHome) {
        Edit edit = run == null ? change : KeepOtherRuns.after(change, schedule, run);
        if (run != null
                && leavesHome
                && !leavesHoursBehind()
                && schedule.draftOnlyFor(run).isPresent()) {
            Edit both = Edit.all(
                    edit, new RemoveItems(requireNonNull(run.reservation()).id()));
            return new ProposedEdit(
                    label(), both, window, note + ", in place of its old draft", workload.id(), position);
        }
        String rest = leavesHoursBehind() ? ", for what has not run yet" : "";
        return new ProposedEdit(label(), edit, window, note + rest, workload.id(), position);
    }

    private String label() {
        return (run == null ? "Place " : "Move ") + workload.title();
    }
}
