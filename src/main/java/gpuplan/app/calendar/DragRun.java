package gpuplan.app.calendar;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Workload;
import gpuplan.model.supply.Status;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries one run, or a workload's unplaced work, into a reservation or onto a lane. */
public final class DragRun {

    private final Schedule schedule;
    private final SnapGrid grid;
    private final Carry carry;

    /** The run that is being moved; null for work from the tray. */
    private final @Nullable ResolvedRun run;

    public DragRun(Evaluation evaluation, SnapGrid grid, ResolvedRun run) {
        this(evaluation, grid, run.workload(), run);
    }

    public DragRun(Evaluation evaluation, SnapGrid grid, ResolvedWorkload unplaced) {
        this(evaluation, grid, unplaced.stated(), null);
    }

    private DragRun(Evaluation evaluation, SnapGrid grid, Workload workload, @Nullable ResolvedRun run) {
        this.schedule = evaluation.schedule();
        this.grid = grid;
        this.run = run;
        Requirement requirement = workload.requirement();
        if (requirement instanceof Requirement.Pool) {
            carry = new CarryPool(evaluation, grid, workload, run);
        } else if (requirement instanceof Requirement.Recurring) {
            carry = new CarrySeries(evaluation, grid, workload, run);
        } else if (requirement.spansItsDates()) {
            carry = new CarryService(evaluation, grid, workload, run);
        } else {
            carry = new CarryJob(evaluation, grid, workload, run);
        }
    }

    /** Whether the run is already in this reservation, or in one of its extensions. */
    public boolean isIn(ResolvedReservation reservation) {
        return carry.isIn(reservation);
    }

    /**
     * Where the work would start: on the grid, but drawn to the moment at which it becomes ready. A run moves by {@code
     * shift}, and work from the tray goes to {@code pointer}.
     */
    public Instant startAfter(Instant pointer, Duration shift) {
        return carry.startAfter(pointer, shift);
    }

    /** Moves the run by one step, within its reservation or lane: 1 is later and -1 earlier. */
    public ProposedEdit step(int direction) {
        ResolvedRun moved = requireNonNull(run);
        Instant start = carry.startAfterStep(direction);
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

    public ProposedEdit into(ResolvedReservation reservation, Instant wanted) {
        return unlessFixed(() -> reservation.status() == Status.CANCELLED
                ? ProposedEdit.refused(reservation.window(), "This reservation is cancelled.")
                : carry.into(schedule.supply().reservation(reservation.firstPieceId()), wanted));
    }

    /** On a lane's open space, the work becomes a pay-as-you-go run, or gets a new draft that is sized for it. */
    public ProposedEdit onto(Offering lane, Instant wanted) {
        return unlessFixed(() -> {
            if (schedule.inputs().purchaseModel(lane).paysAsItGoes()) {
                return carry.ontoPayAsYouGo(lane, wanted);
            }
            if (run == null || run.reservation() == null || !run.offering().equals(lane)) {
                return carry.inNewDraft(lane, wanted);
            }
            boolean takesItsDraft = schedule.draftOnlyFor(run).isPresent()
                    && !run.repeats()
                    && PickedRuns.movingWith(schedule, run).size() == 1;
            return takesItsDraft
                    ? new DragReservation(schedule, grid, run.reservation())
                            .move(Duration.between(run.start(), wanted), lane)
                    : into(run.reservation(), wanted);
        });
    }

    private ProposedEdit unlessFixed(Supplier<ProposedEdit> move) {
        return run == null
                ? move.get()
                : ReshapeRun.refusalFor(run, schedule.now()).orElseGet(move);
    }
}
