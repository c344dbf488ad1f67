package gpuplan.engine.optimize.bound;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.optimize.problem.CapacitySource;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.engine.optimize.problem.Problem;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.demand.Occurrence;
import gpuplan.model.demand.Requirement;
import gpuplan.model.time.CapacityProfile;
import gpuplan.model.time.CapacityProfile.Level;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.util.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * What a proposal places of one workload, as the bound sees it. It is taken from the ordinary schedule, and owes
 * nothing to the ways in which the search happens to place work.
 *
 * <ul>
 *   <li>A job that keeps no checkpoints, and has one speed, is unbroken: one stretch of time, though its GPUs may be on several sources.
 *   <li>Any other job, and a pool, is one {@link Portion} that may run anywhere between its dates.
 *   <li>A service, and a standing pool's floor, is a portion for each slot of time, which needs all of its room.
 *   <li>A recurring job is a portion for the occurrences of each slot, with their windows as its room.
 * </ul>
 */
final class RelaxedWork {
    /**
     * The checks overlook 36 seconds of work, and a minute between the ends of runs side by side. So a job fits a gap
     * that is this many seconds too short.
     */
    private static final long NEGLIGIBLE = 96;

    private final MovableWorkload workload;
    private final Requirement requirement;
    private final Map<String, Double> speeds = new HashMap<>();

    /** Its size, in GPU-seconds on its own accelerator. */
    private final double gpuSeconds;

    /** The GPUs that it needs at fixed times: all of a service's, or a standing pool's floor. */
    private final List<Level> floor;

    private final List<EpochSpan> occurrences;
    private final long mostGpusAtOnce;
    private final boolean oneStretch;
    private EpochSpan window;

    /** {@code proposed} is the workload as a proposal places it, which may be only a part of a pool. */
    private RelaxedWork(MovableWorkload workload, Schedule fixed, ResolvedWorkload proposed) {
        this.workload = workload;
        this.requirement = workload.stated.requirement();
        this.window = workload.dates;
        ResolvedWorkload left =
                fixed.find(proposed.id()).orElseGet(() -> fixed.layOut(workload.stated.withRuns(List.of())));
        workload.allowed.forEach(candidate -> speeds.computeIfAbsent(
                candidate.source().machine().accelerator(),
                accelerator -> Speed.of(
                                workload.stated, accelerator, fixed.inputs().catalog())
                        .orElseThrow()
                        .factor()
                        .doubleValue()));
        occurrences = requirement instanceof Requirement.Recurring series ? untaken(series, left, fixed) : List.of();
        CapacityProfile open = new CapacityProfile(0);
        occurrences.forEach(turn -> open.add(turn.start(), turn.end(), -1));
        mostGpusAtOnce = gpus() * Math.max(1, -open.leastIn(EpochSpan.ALWAYS.start(), EpochSpan.ALWAYS.end()));
        floor = requirement instanceof Requirement.Recurring ? List.of() : levelsOf(left);
        oneStretch =
                requirement instanceof Requirement.Job && !workload.stated.canPause() && !mayUseAResizedReservation();
        if (requirement instanceof Requirement.Pool) {
            gpuSeconds = left.gpuHoursLeft().subtract(proposed.gpuHoursLeft()).doubleValue() * EpochSpan.HOUR;
        } else if (requirement instanceof Requirement.Recurring series) {
            gpuSeconds = (double) occurrences.size()
                    * gpus()
                    * series.length().length().toSeconds();
        } else if (requirement.spansItsDates()) {
            gpuSeconds = Portion.filling(floor).gpuSeconds();
        } else {
            gpuSeconds = requirement.floorGpus() * (left.workLeft().toMillis() / 1000.0);
        }
    }

    /** The admitted workloads, each within its dates less the least time that its forerunners and followers need. */
    static List<RelaxedWork> allIn(Problem problem, Set<MovableWorkload> admitted, Schedule proposal) {
        Map<MovableWorkload, RelaxedWork> all = new LinkedHashMap<>();
        for (MovableWorkload workload : Lists.without(problem.workloads(), each -> !admitted.contains(each))) {
            all.put(
                    workload,
                    new RelaxedWork(
                            workload, problem.movable().fixed().schedule(), proposal.workload(workload.stated.id())));
        }
        Map<MovableWorkload, Long> ends = Problem.latestEnds(
                List.copyOf(all.keySet()),
                each -> each.dates.end(),
                each -> requireNonNull(all.get(each)).leastSeconds());
        all.forEach((workload, work) -> {
            long start = workload.forerunners.stream()
                    .filter(all::containsKey)
                    .map(before -> requireNonNull(all.get(before)))
                    .mapToLong(before -> before.window.start() + before.leastSeconds())
                    .reduce(workload.dates.start(), Math::max);
            work.window = new EpochSpan(start, Math.max(start, requireNonNull(ends.get(workload))));
        });
        return Lists.without(List.copyOf(all.values()), work -> work.gpuSeconds <= 0);
    }

    private static List<Level> levelsOf(ResolvedWorkload left) {
        return left.unmet().stream()
                .map(step -> {
                    EpochSpan span = EpochSpan.inside(step.window());
                    return new Level(span.start(), span.end(), step.count());
                })
                .filter(level -> level.start() < level.end())
                .toList();
    }

    private List<EpochSpan> untaken(Requirement.Recurring series, ResolvedWorkload left, Schedule fixed) {
        Set<Occurrence> taken =
                left.runs().stream().flatMap(run -> run.occurrences().stream()).collect(Collectors.toSet());
        return series
                .occurrencesFrom(
                        fixed.plan().datesOf(workload.stated),
                        fixed.now(),
                        fixed.inputs().zone())
                .stream()
                .filter(occurrence -> !taken.contains(occurrence))
                .map(occurrence -> EpochSpan.around(occurrence.window()))
                .toList();
    }

    /** The parts of a reservation that was resized are the same machines, so a job may pass from one to the next. */
    private boolean mayUseAResizedReservation() {
        List<String> providerIds = workload.allowed.stream()
                .filter(candidate -> candidate.source().isIdleTime())
                .map(candidate -> requireNonNull(candidate.source().reservation())
                        .stated()
                        .providerId())
                .filter(id -> !id.isEmpty())
                .toList();
        return Set.copyOf(providerIds).size() < providerIds.size();
    }

    MovableWorkload workload() {
        return workload;
    }

    EpochSpan window() {
        return window;
    }

    /** At its widest. */
    int gpus() {
        return requirement.gpus();
    }

    /** More than {@link #gpus} where occurrences' windows overlap, since those may run side by side. */
    long mostGpusAtOnce() {
        return mostGpusAtOnce;
    }

    /** A portion's share of all the portions, from 0 to 1. A standing floor alone may be more than its pool's hours. */
    double shareOf(Portion portion) {
        return portion.gpuSeconds() / (Portion.filling(floor).gpuSeconds() + gpuSecondsAboveFloor());
    }

    /** A floor's hours are work too. Counting them at the best speed leaves the least to do above the floor. */
    private double gpuSecondsAboveFloor() {
        return Math.max(0, gpuSeconds - Portion.filling(floor).gpuSeconds() * fastest());
    }

    int leastGpusOfARun() {
        return requirement instanceof Requirement.Pool pool ? pool.minGpus() : 1;
    }

    /** Whether it runs from start to finish without a stop. */
    boolean runsInOneStretch() {
        return oneStretch;
    }

    /** Whether that stretch also has a known length. A job that spans GPUs of two speeds may take any time between theirs. */
    boolean isUnbroken() {
        return oneStretch && hasOneSpeed();
    }

    boolean hasOneSpeed() {
        return fastest() == slowest();
    }

    /** Whether all of its GPUs are in one region of one provider at any moment. */
    boolean staysInOneLocation() {
        return requirement instanceof Requirement.Job && workload.stated.needsOneNetwork();
    }

    boolean hasFloor() {
        return !floor.isEmpty();
    }

    boolean isTiedToTheCalendar() {
        return hasFloor() || !occurrences.isEmpty();
    }

    /** The windows of the occurrences to place; empty unless it is a recurring job. */
    List<EpochSpan> occurrences() {
        return occurrences;
    }

    double speedOn(CapacitySource source) {
        return requireNonNull(speeds.get(source.machine().accelerator()));
    }

    private double fastest() {
        return speeds.isEmpty() ? 1 : Collections.max(speeds.values());
    }

    private double slowest() {
        return speeds.isEmpty() ? 1 : Collections.min(speeds.values());
    }

    /** The fewest seconds that it, or one occurrence of it, can take. */
    long leastSeconds() {
        return Math.max(1, (long) (secondsOnItsOwnGpus() / fastest() - NEGLIGIBLE / Math.min(1, fastest())));
    }

    /** The seconds that it, or one occurrence of it, takes on its slowest GPUs. */
    double mostSeconds() {
        return secondsOnItsOwnGpus() / slowest();
    }

    private double secondsOnItsOwnGpus() {
        return gpuSeconds / gpus() / Math.max(1, occurrences.size());
    }

    /** The moments at which what it needs, or may use, changes. A daily shape has too many to be worth having. */
    LongStream edges() {
        boolean shaped = requirement instanceof Requirement.Service service && service.shape() != null;
        return LongStream.concat(
                LongStream.of(window.start(), window.end()),
                shaped ? LongStream.empty() : floor.stream().mapToLong(Level::start));
    }

    List<Portion> portions(TimeGrid grid) {
        List<Portion> portions = new ArrayList<>();
        if (!occurrences.isEmpty()) {
            occurrences.stream()
                    .collect(Collectors.groupingBy(
                            turn -> grid.slotAt(turn.start()), LinkedHashMap::new, Collectors.toList()))
                    .values()
                    .forEach(turns -> portions.add(new Portion(
                            turns.stream()
                                    .map(turn -> new Level(turn.start(), turn.end(), gpus()))
                                    .toList(),
                            gpuSeconds * turns.size() / occurrences.size(),
                            true)));
            return portions;
        }
        CapacityProfile needed = new CapacityProfile(0);
        floor.forEach(level -> needed.add(level.start(), level.end(), level.free()));
        for (TimeGrid.Slot slot : hasFloor() ? grid.slotsIn(window) : List.<TimeGrid.Slot>of()) {
            List<Level> levels = Lists.without(
                    needed.levelsIn(slot.span().start(), slot.span().end()), level -> level.free() == 0);
            if (!levels.isEmpty()) {
                portions.add(Portion.filling(levels));
            }
        }
        double above = gpuSecondsAboveFloor();
        List<Level> room = needed.levelsIn(window.start(), window.end()).stream()
                .map(level -> new Level(level.start(), level.end(), gpus() - level.free()))
                .filter(level -> level.free() > 0)
                .toList();
        if (above > 0 && !room.isEmpty()) {
            portions.add(new Portion(room, above, true));
        }
        return portions;
    }
}
