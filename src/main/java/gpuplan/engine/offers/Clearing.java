package gpuplan.engine.offers;

import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Stay;
import gpuplan.engine.sizing.Unconfirmed;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.Lists;
import gpuplan.model.edit.PutWorkload;
import gpuplan.model.edit.RemoveItem;
import gpuplan.model.edit.RemoveReservation;
import gpuplan.model.plan.Run;
import gpuplan.model.plan.Status;
import gpuplan.model.plan.Workload;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Makes way for a new placement of a workload. What has already run stays, cut off at now; the other runs go, with the drafts that were only for them.
 * A draft whose start has passed stays too, since it may have been bought. Place, Compare and the advisor all go through here, and the calendar cuts
 * a run with the same {@link Stay#elapsed}.
 *
 * @param workload with only the runs that stay
 * @param vacated the reservations that its runs leave, and that stay in the plan
 */
public record Clearing(Workload workload, List<Holding> vacated, Edit edit) {

    /** The workload may be new to the plan, or a changed form of one of its own. */
    public static Clearing of(Situation situation, Workload workload) {
        return from(Instant.MIN, situation, workload);
    }

    /** The runs that end by {@code keptUntil} stay too. */
    public static Clearing from(Instant keptUntil, Situation situation, Workload workload) {
        List<Edit> edits = new ArrayList<>();
        List<Run> past = new ArrayList<>();
        List<Holding> vacated = new ArrayList<>();
        if (situation
                .plan()
                .workload(workload.id())
                .filter(inPlan -> !inPlan.runs().isEmpty())
                .isPresent()) {
            Schedule schedule = new Schedule(situation);
            past.addAll(pastOf(schedule.progress(workload.id()), workload, situation.now(), keptUntil));
            for (Stay stay : Lists.without(schedule.progress(workload.id()).stays(), kept -> kept.endsBy(keptUntil))) {

                Optional<Holding> draft = schedule.draftOnlyFor(stay);
                draft.ifPresent(only -> edits.add(new RemoveReservation(only.id())));

                if (draft.isEmpty()
                        && stay.holding() != null
                        && stay.window().end().isAfter(situation.now())) {
                    vacated.add(schedule.supply().holding(stay.holding().chain()));
                }
            }
        }
        situation.plan().commitments().stream()
                .filter(commitment -> commitment.status() == Status.DRAFT
                        && commitment.draftedFor().equals(workload.id())
                        && !Unconfirmed.is(situation, commitment))
                .forEach(draft -> edits.add(new RemoveItem(draft.id())));
        Workload cleared = workload.withRuns(past);
        edits.add(new PutWorkload(cleared));
        return new Clearing(cleared, vacated.stream().distinct().toList(), Edit.all(edits));
    }

    /** If the workload has been given another number of GPUs, what has run keeps the number that it had. */
    private static List<Run> pastOf(Progress progress, Workload changed, Instant now, Instant keptUntil) {
        int gpus = progress.workload().gpus();
        return progress.runsKept(now, keptUntil).stream()
                .map(run -> changed.gpus() == gpus || run.gpus() != null ? run : run.using(gpus))
                .toList();
    }

    public boolean hasStarted() {
        return !workload.runs().isEmpty();
    }

    /** Whether a row is time in a reservation that the workload is on already. */
    public boolean isWhereItIs(Offer row) {
        Holding idleIn = row.idleIn();
        return idleIn != null
                && vacated.stream().anyMatch(holding -> holding.id().equals(idleIn.id()));
    }
}
