package gpuplan.engine.rollover;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the next plan gets of a pool: the GPU-hours that had not been done by the period's end, and the rest of each
 * run. If its dates run to the period's end, a pool that is standing or said to last goes on at the same GPU-hours a day,
 * with any floor where it was.
 */
record CarriedPool(Boundary boundary, ResolvedWorkload resolved, Requirement.Pool pool) {

    /** Empty if all of it was done. */
    Optional<Workload> workload() {
        Workload stated = resolved.stated();
        Instant midnight = boundary.midnight();
        Window dates = boundary.plan().datesOf(stated);
        boolean stands =
                pool.standing() && !resolved.isFinished() && !dates.end().isBefore(midnight);
        boolean renews = (stands || boundary.isOutlastedBy(stated)) && boundary.cutsShort(resolved);
        List<Run> runs = Stream.concat(
                        listed().flatMap(run ->
                                restOf(run).map(rest -> renews ? endingAsPlanned(rest, run) : rest).stream()),
                        renews && stands ? floorRun().stream() : Stream.empty())
                .toList();
        Moment start = dates.start().isAfter(midnight) ? stated.earliestStart() : boundary.resumption(runs);
        Window ahead = Window.between(
                start == null ? midnight : start.start(boundary.zone()), renews ? boundary.nextEnd() : dates.end());
        BigDecimal left = gpuHoursLeft();
        if (stands) {
            left = left.max(Load.hoursOf(List.of(new Load.Step(ahead, pool.minGpus()))));
        }
        if (renews && !dates.isEmpty()) {
            left = left.max(pool.gpuHours()
                            .multiply(Hours.seconds(ahead.length()))
                            .divide(Hours.seconds(dates.length()), 0, RoundingMode.UP))
                    .min(Limits.HOURS
                            .multiply(BigDecimal.valueOf(pool.minGpus()))
                            .max(pool.gpuHours()));
        }
        // Runs that go on after the work is done are still paid for, and a pool needs some GPU-hours to hold them.
        BigDecimal gpuHours = left.signum() > 0 ? left : gpuHoursAfterTheEdge().min(pool.gpuHours());
        List<ResolvedRun> begun =
                Lists.without(resolved.runs(), run -> !run.start().isBefore(boundary.edgeOf(run)));
        return gpuHours.signum() == 0
                ? Optional.empty()
                : Optional.of(stated.with(copy -> copy.gpuHours(gpuHours)
                        .standing(stands)
                        .lastsMonths(boundary.monthsLeft(stated, Instants.later(midnight, dates.start())))
                        .earliestStart(start)
                        .deadline(dates.end().isAfter(midnight) ? stated.deadline() : null)
                        .data(Boundary.dataAfter(stated, begun))
                        .runs(runs)));
    }

    private Stream<ResolvedRun> listed() {
        return resolved.runsAsListed().stream().filter(run -> !run.window().isEmpty());
    }

    private Optional<Run> restOf(ResolvedRun run) {
        Instant edge = boundary.edgeOf(run);
        if (!run.start().isBefore(edge)) {
            return Optional.of(run.stated());
        }
        return Duration.between(edge, run.end()).toSeconds() > 0
                ? Optional.of(run.splitAt(edge).get(1))
                : Optional.empty();
    }

    /** A run that lasts until the work is done would otherwise take on all of a renewed pool's new GPU-hours. */
    private static Run endingAsPlanned(Run rest, ResolvedRun whole) {
        return rest.hours() != null || !whole.hasKnownLength()
                ? rest
                : rest.lasting(Hours.of(whole.runningTime().minus(whole.timeUntil(rest.start()))));
    }

    /** What the hours before the period's end leave undone. Time outside a reservation did nothing. */
    private BigDecimal gpuHoursLeft() {
        if (resolved.isFinished()) {
            return BigDecimal.ZERO;
        }
        List<Run> done = new ArrayList<>();
        for (ResolvedRun run : resolved.runs()) {
            BigDecimal hours = Hours.of(Window.totalLength(
                    Window.between(run.start(), boundary.edgeOf(run)).intersect(run.counted())));
            if (hours.signum() > 0) {
                done.add(run.stated().using(run.gpus()).lasting(hours));
            }
        }
        return boundary.schedule().layOut(resolved.stated().withRuns(done)).gpuHoursLeft();
    }

    private BigDecimal gpuHoursAfterTheEdge() {
        return Load.hoursOf(listed().filter(run -> restOf(run).isPresent())
                        .map(run -> new Load.Step(run.window().from(boundary.edgeOf(run)), run.gpus()))
                        .toList())
                .setScale(2, RoundingMode.UP);
    }

    /** The floor, from the end of a run that reaches midnight, for as long as that run's place has GPUs. */
    private Optional<Run> floorRun() {
        Instant from = resolved.runs().stream().map(ResolvedRun::end).reduce(boundary.midnight(), Instants::later);
        return listed().filter(run -> Duration.between(run.end(), from).toMinutes() == 0)
                // Capacity that is paid for anyway comes first.
                .sorted(Comparator.comparing(run -> run.reservation() == null))
                .flatMap(run -> {
                    Window rest = Window.between(from, Instants.earlier(boundary.usableUntil(run), boundary.nextEnd()));
                    return rest.length().toMinutes() == 0
                            ? Stream.empty()
                            : Stream.of(run.stated()
                                    .recording(null)
                                    .startingAt(from)
                                    .using(pool.minGpus())
                                    .lasting(Hours.of(rest.length())));
                })
                .findFirst();
    }
}
