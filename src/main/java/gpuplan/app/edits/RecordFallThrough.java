package gpuplan.app.edits;

import java.time.Instant;
import gpuplan.model.util.Lists;

import gpuplan.app.edits.EditResult.Change;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.FallThrough;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.reschedule.Rescheduling;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Status;
import java.util.Set;
import java.util.stream.Collectors;

/** Records that a workload's planned capacity was not to be had, and moves everything that needed it to a fallback. */
public final class RecordFallThrough {
    private static final int MOST_WORKLOADS_NAMED = 3;

    private RecordFallThrough() {}

    public static EditResult of(Evaluation before, FallbackChain chain) {
        PlanningInputs inputs = before.inputs();
        ResolvedReservation lost = chain.planned().reservation();
        if (lost != null
                && !lost.purchaseModel().isBought()
                && !lost.stated().isLocked()
                && before.schedule().runsOn(lost).stream().anyMatch(run -> run.hasStarted(inputs.now()))) {
            return new EditResult.Refusal("Work has run on " + before.titleOf(lost.id())
                    + ", so it did not fall through. Use Place to move the rest.");
        }
        Plan moved = new Rescheduling(inputs)
                .mend(FallThrough.of(inputs, chain.workload().id()), Set.of());
        Schedule after = new Schedule(inputs.with(moved));
        String moves = FallThrough.affected(before.schedule(), chain).stream()
                .limit(MOST_WORKLOADS_NAMED)
                .map(id -> whereItWent(before.schedule().workload(id), after.workload(id), inputs.now()))
                .collect(Collectors.joining(" "));
        boolean staysBooked = lost != null && lost.status() == Status.BOOKED;
        return Change.of("This fell through", any -> moved)
                .telling(moves + (staysBooked ? " Its booking stays in the plan until you cancel it." : ""));
    }

    private static String whereItWent(ResolvedWorkload was, ResolvedWorkload workload, Instant now) {
        String title = workload.title();
        if (workload.hasWorkLeft()) {
            boolean goesOn = !DemandType.JOB.includes(workload.stated())
                    && workload.runs().stream().anyMatch(run -> run.end().isAfter(now));
            return title + " has no step left, and is " + (goesOn ? "partly " : "") + "unplaced.";
        }
        ResolvedRun last = workload.runs().stream()
                .filter(run -> !was.stated().runs().contains(run.stated()))
                .reduce((earlier, later) -> later)
                .filter(any -> !DemandType.JOB.includes(workload.stated()))
                .orElse(Lists.last(workload.runs()));
        return title + " moves to " + last.offering().describe(last.option()) + ".";
    }
}
