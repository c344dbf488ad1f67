package gpuplan.engine.whatif;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Limits;
import gpuplan.model.plan.Run;
import gpuplan.model.plan.Workload;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Moment;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Scales what workloads have still to do. What has run stays as it was. */
final class Resizing {
    private final Schedule schedule;
    private final Instant now;
    private final BigDecimal factor;

    Resizing(Schedule schedule, BigDecimal factor) {
        this.schedule = schedule;
        this.now = schedule.situation().now();
        this.factor = factor;
    }

    /** The workload at its new size. One that spans its dates and is running becomes two: up to now, and from now. */
    List<Workload> of(Progress progress) {
        Workload workload = progress.workload();
        Workload past = workload.withRuns(progress.runsKept(now, Instant.MIN));
        if (workload.hours() != null) {
            return List.of(longer(progress, past));
        }
        if (past.runs().isEmpty()) {
            return List.of(wider(workload));
        }
        Workload rest = wider(workload).with(copy -> {
            copy.id = new FreshIds(schedule.plan()).from(workload.id() + " resized");
            copy.name = workload.title().substring(0, Math.min(workload.title().length(), Limits.NAME_LENGTH - 20))
                    + ", resized";
            copy.earliestStart = Moment.of(Instants.toTheSecond(now));
            copy.data = null;
            copy.runs = progress.stays().stream()
                    .filter(stay -> !stay.endsBy(now))
                    .map(stay -> stay.window().start().isBefore(now)
                            ? stay.splitAt(now).get(1).startingAt(Instants.toTheSecond(now))
                            : stay.run())
                    .toList();
        });
        return schedule.plan().deadlineOf(workload).isAfter(Instants.toTheSecond(now))
                        && schedule.plan().datesOf(workload).start().isBefore(now)
                ? List.of(
                        past.with(copy -> {
                            copy.deadline = rest.earliestStart();
                            copy.lastsMonths = null;
                        }),
                        rest)
                : List.of(workload);
    }

    private Workload wider(Workload workload) {
        IntUnaryOperator scaled = gpus -> BigDecimal.valueOf(gpus)
                .multiply(factor)
                .setScale(0, RoundingMode.UP)
                .intValue();
        return workload.with(copy -> {
            copy.gpus = scaled.applyAsInt(workload.gpus());
            copy.shape = workload.shape() == null
                    ? null
                    : workload.shape()
                            .withFloor(scaled.applyAsInt(workload.shape().floorGpus()));
        });
    }

    private Workload longer(Progress progress, Workload past) {
        Workload workload = progress.workload();
        BigDecimal whole = requireNonNull(workload.hours());
        BigDecimal left =
                past.runs().isEmpty() ? whole : Hours.of(schedule.layOut(past).workLeft());
        BigDecimal overall =
                whole.add(left.multiply(factor.subtract(BigDecimal.ONE))).divide(whole, 12, RoundingMode.DOWN);
        if (left.signum() == 0) {
            return workload;
        }
        Instant last = workload.runs().stream().map(Run::start).reduce(Instant.MIN, Instants::later);
        List<Run> runs = new ArrayList<>(workload.runs());
        for (Stay stay : progress.stays()) {
            if (stay.endsBy(now)) {
                // Left to last until the work is done, a run that has ended would grow into hours that have passed.
                runs.set(
                        stay.index(),
                        stay.run().hours() == null ? stay.run().lasting(Hours.of(stay.runningTime())) : stay.run());
            } else if (stay.run().start().equals(last)) {
                runs.set(stay.index(), stay.run().lasting(null));
            }
        }
        return workload.stretchedBy(overall).withRuns(runs);
    }
}
