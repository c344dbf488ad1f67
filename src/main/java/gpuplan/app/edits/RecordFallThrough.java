package gpuplan.app.edits;

import gpuplan.app.edits.EditResult.Change;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.FallThrough;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.odds.RunShare;
import gpuplan.engine.reschedule.Rescheduling;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Status;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Objects;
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
        Plan moved = new Rescheduling(inputs).mend(FallThrough.of(before.schedule(), chain), Set.of());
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
        boolean lostWork = RunShare.divides(was)
                ? workload.gpuHoursLeft().subtract(was.gpuHoursLeft()).compareTo(BigDecimal.ONE) >= 0
                : workload.hasWorkLeft();
        if (lostWork || !workload.isPlaced()) {
            boolean goesOn = RunShare.divides(was)
                    && workload.runs().stream().anyMatch(run -> run.end().isAfter(now));
            return title + " has no step left, and is " + (goesOn ? "partly " : "") + "unplaced.";
        }
        ResolvedRun last = workload.runs().stream()
                .filter(run -> RunShare.divides(was)
                        && was.runs().stream()
                                .noneMatch(old -> old.start().equals(run.start())
                                        && old.offering().equals(run.offering())
                                        && Objects.equals(
                                                old.stated().reservation(),
                                                run.stated().reservation())))
                .findFirst()
                .orElse(Lists.last(workload.runs()));
        return title + " moves to " + last.offering().describe(last.option()) + ".";
    }
}
