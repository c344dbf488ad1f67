package gpuplan.engine.reschedule;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.fallback.FixedRuns;
import gpuplan.engine.fallback.SideBySide;
import gpuplan.engine.odds.RunShare;
import gpuplan.engine.schedule.Amendment;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import gpuplan.model.util.Lists;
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

    /** The workload at its new size: a service is wider, a standing pool wider and longer, and the rest longer. */
    List<Workload> grown(ResolvedWorkload resolved) {
        Workload workload = resolved.stated();
        if (workload.requirement().spansItsDates()) {
            return widerService(resolved);
        }
        return workload.standing() ? List.of(widerPool(schedule.layOut(largerPool(resolved)))) : lengthened(resolved);
    }

    /** The workload with more or fewer hours: a job's, a pool's GPU-hours, or those of each occurrence to come. */
    List<Workload> lengthened(ResolvedWorkload resolved) {
        Workload workload = resolved.stated();
        if (workload.gpuHours() != null) {
            return List.of(largerPool(resolved));
        }
        return workload.repeats() != null
                ? fromNow(resolved, workload.stretchedBy(factor))
                : List.of(longer(resolved, pastOf(resolved)));
    }

    /** The change as an {@link Amendment}, which keeps it out of the past. Nothing changes once the deadline has passed. */
    private List<Workload> fromNow(ResolvedWorkload resolved, Workload changed) {
        if (resolved.isFinished() || !schedule.plan().deadlineOf(changed).isAfter(now)) {
            return List.of(resolved.stated());
        }
        Amendment amendment = Amendment.orSplit(schedule, changed);
        return Lists.plus(amendment.earlier().stream().toList(), amendment.workload());
    }

    private Workload pastOf(ResolvedWorkload resolved) {
        return resolved.stated().withRuns(resolved.runsKept(now, Instant.MIN));
    }

    private Workload largerPool(ResolvedWorkload resolved) {
        BigDecimal whole = requireNonNull(resolved.stated().gpuHours());
        BigDecimal left = schedule.layOut(pastOf(resolved)).gpuHoursLeft();
        BigDecimal more = left.multiply(factor.subtract(BigDecimal.ONE));
        return FixedRuns.of(resolved).withGpuHours(whole.add(more).setScale(3, RoundingMode.UP));
    }

    /** Each run changes its width with the pool's, rounded down so that together they stay within its most. */
    private Workload widerPool(ResolvedWorkload resolved) {
        Workload wider = resolved.stated().widenedBy(factor);
        return SideBySide.replaced(wider, resolved.runs(), run -> {
            int scaled = factor.multiply(BigDecimal.valueOf(run.gpus())).intValue();
            return RunCuts.resized(
                    run,
                    RunCuts.openFrom(run, now),
                    Math.max(scaled, wider.requirement().floorGpus()));
        });
    }

    /** A running service with a ramp or several runs is amended from now. Any other becomes two: until now, and from now. */
    private List<Workload> widerService(ResolvedWorkload resolved) {
        Workload workload = resolved.stated();
        Workload past = pastOf(resolved);
        if (past.runs().isEmpty()) {
            return List.of(workload.widenedBy(factor));
        }
        if (RunShare.divides(resolved)) {
            return fromNow(resolved, workload.widenedBy(factor));
        }
        Workload rest = Elapsed.continuation(schedule.plan(), workload.widenedBy(factor), "resized")
                .with(copy -> {
                    copy.earliestStart(Moment.of(Instants.toTheSecond(now)));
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
            boolean overlapsAnEarlier = run.hasStarted(now)
                    && resolved.runs().stream()
                            .anyMatch(other -> other.start().isBefore(run.start())
                                    && other.end().isAfter(now));
            if (run.endsBy(now) || overlapsAnEarlier) {
                // Left to last until the work is done, a run that has ended would grow into hours that have passed, and
                // one that began while another was running would lose its own.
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
