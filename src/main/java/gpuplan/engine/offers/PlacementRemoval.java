package gpuplan.engine.offers;

import gpuplan.engine.schedule.Amendment;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Unconfirmed;
import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.edit.RemoveItems;
import gpuplan.model.supply.Status;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Makes way for a new placement of a workload. Hours that have run stay, cut off at now. The other runs go, with the
 * drafts that were only for them, unless a draft's start has passed and it may have been bought.
 *
 * @param workload with only the runs that stay
 * @param vacated the reservations that its runs leave, and that stay in the plan
 * @param paidAsItGoes the pay-as-you-go offerings that its runs leave
 */
public record PlacementRemoval(
        Workload workload, List<ResolvedReservation> vacated, Set<Offering> paidAsItGoes, Edit edit) {

    /** The workload may be new to the plan, or a changed form of one of its own. */
    public static PlacementRemoval of(PlanningInputs inputs, Workload workload) {
        return from(Instant.MIN, inputs, workload);
    }

    /** The runs that end by {@code keptUntil} stay too. */
    public static PlacementRemoval from(Instant keptUntil, PlanningInputs inputs, Workload workload) {
        List<Edit> edits = new ArrayList<>();
        Workload cleared = workload.withRuns(List.of());
        List<ResolvedReservation> vacated = new ArrayList<>();
        Set<Offering> paidAsItGoes = new HashSet<>();
        if (inputs.plan()
                .workload(workload.id())
                .filter(inPlan -> !inPlan.runs().isEmpty())
                .isPresent()) {
            Schedule schedule = new Schedule(inputs);
            ResolvedWorkload planned = schedule.workload(workload.id());
            if (mustBeAmended(planned, workload, inputs.now())) {
                Amendment amendment = Amendment.orSplit(schedule, workload);
                amendment.earlier().map(PutItem::new).ifPresent(edits::add);
                Workload amended = amendment.workload();
                cleared = amended.withRuns(schedule.layOut(amended).runsKept(inputs.now(), keptUntil));
            } else {
                cleared = workload.withRuns(pastOf(planned, workload, inputs.now(), keptUntil));
            }
            for (ResolvedRun run : Lists.without(planned.runs(), kept -> kept.endsBy(keptUntil))) {
                Optional<ResolvedReservation> draft = draftLeftEmptyBy(run, schedule, keptUntil);
                draft.ifPresent(only -> edits.add(new RemoveItems(only.id())));
                if (run.reservation() == null && run.end().isAfter(inputs.now())) {
                    paidAsItGoes.add(run.offering());
                }

                if (draft.isEmpty() && run.reservation() != null && run.end().isAfter(inputs.now())) {
                    vacated.add(schedule.supply().reservation(run.reservation().firstPieceId()));
                }
            }
        }
        inputs.plan().commitments().stream()
                .filter(commitment -> commitment.status() == Status.DRAFT
                        && commitment.draftedFor().equals(workload.id())
                        && !Unconfirmed.is(inputs, commitment))
                .forEach(draft -> edits.add(new RemoveItems(draft.id())));
        edits.add(new PutItem(cleared));
        return new PlacementRemoval(
                cleared,
                vacated.stream().distinct().toList(),
                Set.copyOf(paidAsItGoes),
                Edit.all(edits.stream().distinct().toList()));
    }

    /** A draft that holds only runs of this run's workload, none of which stays. */
    private static Optional<ResolvedReservation> draftLeftEmptyBy(
            ResolvedRun run, Schedule schedule, Instant keptUntil) {
        return Optional.ofNullable(run.reservation())
                .filter(draft -> schedule.supply().isPlainDraft(draft)
                        && schedule.runsOn(draft).stream()
                                .allMatch(other -> other.workload()
                                                .id()
                                                .equals(run.workload().id())
                                        && !other.endsBy(keptUntil)));
    }

    /** What a series or a service has run follows from its demand, so a change to that must be made to start now. */
    private static boolean mustBeAmended(ResolvedWorkload planned, Workload changed, Instant now) {
        Workload before = planned.stated();
        boolean jobs =
                Demand.isOneAfterAnother(before.requirement()) && Demand.isOneAfterAnother(changed.requirement());
        return !jobs
                && !changed.equals(before)
                && planned.hasStarted(now)
                && changed.runs().size() == before.runs().size();
    }

    /** If the workload has been given another number of GPUs, what has run keeps the number that it had. */
    private static List<Run> pastOf(ResolvedWorkload workload, Workload changed, Instant now, Instant keptUntil) {
        int gpus = workload.stated().requirement().gpus();
        return changed.adopted(workload.runsKept(now, keptUntil)).stream()
                .map(run -> changed.requirement().gpus() == gpus || run.gpus() != null ? run : run.using(gpus))
                .toList();
    }

    public boolean hasStarted() {
        return !workload.runs().isEmpty();
    }

    /** Whether an offer is the one pay-as-you-go offering that the workload is on already. */
    public boolean isWhatItBuys(Offer row) {
        return vacated.isEmpty()
                && row.idleIn() == null
                && row.commitment() == null
                && paidAsItGoes.equals(Set.of(row.offering()));
    }

    /** Whether an offer is idle time in a reservation that the workload is on already. */
    public boolean isWhereItIs(Offer row) {
        ResolvedReservation idleIn = row.idleIn();
        return idleIn != null
                && row.buysNothing()
                && vacated.stream().anyMatch(reservation -> reservation.id().equals(idleIn.id()));
    }
}
