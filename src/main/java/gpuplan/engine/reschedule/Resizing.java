package gpuplan.engine.reschedule;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Scales the work that workloads have still to do. The hours that have run stay as they were. */
final class Resizing {
    private final Schedule schedule;
    private final Instant now;
    private final BigDecimal factor;

    Resizing(Schedule schedule, BigDecimal factor) {
        this.schedule = schedule;
        this.now = schedule.now();
        this.factor = factor;
    }

    /** The workload at its new size. A running workload that spans its dates becomes two: until now, and from now. */
    List<Workload> of(ResolvedWorkload resolved) {
        Workload workload = resolved.stated();
        Workload past = workload.withRuns(resolved.runsKept(now, Instant.MIN));
        if (!workload.requirement().spansItsDates()) {
            return List.of(longer(resolved, past));
        }
        if (past.runs().isEmpty()) {
            return List.of(workload.widenedBy(factor));
        }
        Workload rest = workload.widenedBy(factor).with(copy -> {
            copy.id(new FreshIds(schedule.plan()).from(workload.id() + " resized"));
            copy.name(workload.title().substring(0, Math.min(workload.title().length(), Limits.NAME_LENGTH - 20))
                    + ", resized");
            copy.earliestStart(Moment.of(Instants.toTheSecond(now)));
            copy.data(null);
            copy.runs(resolved.runs().stream()
                    .filter(run -> !run.endsBy(now))
                    .map(run -> run.start().isBefore(now)
                            ? run.splitAt(now).get(1).startingAt(Instants.toTheSecond(now))
                            : run.stated())
                    .toList());
        });
        return schedule.plan().deadlineOf(workload).isAfter(Instants.toTheSecond(now))
                        && schedule.plan().datesOf(workload).start().isBefore(now)
                ? List.of(past.with(copy -> copy.deadline(rest.earliestStart()).lastsMonths(null)), rest)
                : List.of(workload);
    }

    private Workload longer(ResolvedWorkload resolved, Workload past) {
        Workload workload = resolved.stated();
        BigDecimal whole = workload.requirement().hours().orElseThrow().expected();
        BigDecimal left =
                past.runs().isEmpty() ? whole : Hours.of(schedule.layOut(past).workLeft());
        BigDecimal overall =
                whole.add(left.multiply(factor.subtract(BigDecimal.ONE))).divide(whole, 12, RoundingMode.DOWN);
        if (left.signum() == 0) {
            return workload;
        }
        Instant last = workload.runs().stream().map(Run::start).reduce(Instant.MIN, Instants::later);
        List<Run> runs = new ArrayList<>(workload.runs());
        for (ResolvedRun run : resolved.runs()) {
            if (run.endsBy(now)) {
                // Left to last until the work is done, a run that has ended would grow into hours that have passed.
                runs.set(
                        run.index(),
                        run.stated().hours() == null
                                ? run.stated().lasting(Hours.of(run.runningTime()))
                                : run.stated());
            } else if (run.stated().start().equals(last)) {
                runs.set(run.index(), run.stated().lasting(null));
            }
        }
        return workload.stretchedBy(overall).withRuns(runs);
    }
}
