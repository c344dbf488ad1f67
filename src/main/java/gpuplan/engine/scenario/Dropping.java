package gpuplan.engine.scenario;

import gpuplan.engine.offers.PlacementRemoval;
import gpuplan.engine.reschedule.Elapsed;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Supply;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.edit.RemoveItems;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Status;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/** Takes a workload off its GPUs, with the purchases that can still be given up. */
final class Dropping {
    private Dropping() {}

    /** The workload stays in the plan, with only the hours that have run. */
    static Plan unplaced(PlanningInputs inputs, String id) {
        Edit removal = PlacementRemoval.of(inputs, inputs.plan().workload(id).orElseThrow())
                .edit();
        return Edit.all(removal, withoutPurchasesOnlyFor(inputs, id)).applyTo(inputs.plan());
    }

    /** Drops a workload. If it has begun, the hours that have run stay in the plan and become all that it needs. */
    static Plan dropped(PlanningInputs inputs, String id) {
        PlacementRemoval removal =
                PlacementRemoval.of(inputs, inputs.plan().workload(id).orElseThrow());
        Plan cleared = unplaced(inputs, id);
        if (!removal.hasStarted()) {
            return new RemoveItems(id).applyTo(cleared);
        }
        Workload cut = removal.workload();
        if (cut.runs().stream().anyMatch(Run::finished)) {
            return cleared;
        }
        Schedule schedule = new Schedule(inputs);
        return new PutItem(Elapsed.of(schedule, schedule.workload(id))).applyTo(cleared);
    }

    /** Removes the drafts, quotes and extensions that one workload needs and no other does. */
    private static Edit withoutPurchasesOnlyFor(PlanningInputs inputs, String id) {
        Schedule schedule = new Schedule(inputs);
        List<Edit> removals = new ArrayList<>();
        for (ResolvedRun run : schedule.workload(id).runs()) {
            ResolvedReservation reservation = run.reservation();
            if (reservation == null) {
                continue;
            }
            Supply supply = schedule.supply();
            List<ResolvedReservation> pieces = supply.pieces(reservation);
            ToIntFunction<ResolvedRun> piecesNeeded =
                    user -> supply.piecesNeededUntil(reservation, user.end()).size();
            int staying = schedule.runsOn(reservation).stream()
                    .filter(other -> !other.workload().id().equals(id))
                    .mapToInt(piecesNeeded)
                    .max()
                    .orElse(0);
            for (int index = staying; index < pieces.size(); index++) {
                if (!canBeGivenUp(pieces.get(index), inputs.now())) {
                    staying = index + 1;
                }
            }
            if (staying < piecesNeeded.applyAsInt(run)) {
                removals.add(new RemoveItems(pieces.get(staying).id()));
            }
        }
        return Edit.all(removals);
    }

    /** Own capacity is there whether it is used or not, unless it is only a quote for later. */
    private static boolean canBeGivenUp(ResolvedReservation piece, Instant now) {
        return !piece.stated().isLocked()
                && !Unconfirmed.is(piece, now)
                && (piece.purchaseModel().isBought()
                        || (piece.status() == Status.QUOTED && !piece.start().isBefore(now)));
    }
}
