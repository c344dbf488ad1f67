package gpuplan.engine.schedule;

import gpuplan.model.demand.Occurrence;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How far a workload's runs get. Work is measured in hours on the workload's own accelerator.
 *
 * @param runs in order of their starts
 * @param workLeft the work that no run even attempts: for a pool, as time at its widest; for a service, the time from now
 *     on in which its runs are too few or too small
 * @param gpuHoursLeft the same work in GPU-hours
 * @param unmet the GPUs that are needed at fixed times, from now on, and that no run gives: a service's, those of
 *     occurrences that no run takes, and a standing pool's floor
 * @param surplus the work that runs of stated lengths could do beyond what there is
 */
public record ResolvedWorkload(
        Workload stated,
        List<ResolvedRun> runs,
        Duration workLeft,
        BigDecimal gpuHoursLeft,
        Duration surplus,
        List<Load.Step> unmet) {
    /** A workload that the user has said is finished. */
    static ResolvedWorkload done(Workload stated, List<ResolvedRun> runs) {
        return new ResolvedWorkload(
                stated, List.copyOf(runs), Duration.ZERO, BigDecimal.ZERO, Duration.ZERO, List.of());
    }

    public boolean isPlaced() {
        return !runs.isEmpty();
    }

    public String id() {
        return stated.id();
    }

    public String title() {
        return stated.title();
    }

    public boolean hasWorkLeft() {
        return !isPlaced() || !workLeft.isZero();
    }

    /** Whether the user has marked it as done, however many hours were planned. */
    public boolean isFinished() {
        return stated.runs().stream().anyMatch(Run::finished);
    }

    public boolean hasStarted(Instant now) {
        return runs.stream().anyMatch(run -> run.hasStarted(now));
    }

    /** The work that its runs do up to a moment, in GPU-hours on its own accelerator. {@link WholeWork} has all of it. */
    public BigDecimal gpuHoursBy(Instant moment) {
        return runs.stream().map(run -> gpuHoursBy(moment, run)).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static BigDecimal gpuHoursBy(Instant moment, ResolvedRun run) {
        Window soFar = Window.between(run.start(), Instants.earlier(run.end(), moment));
        List<Load.Step> used = run.demand().stream()
                .filter(step -> step.window().overlaps(soFar))
                .map(step -> new Load.Step(step.window().intersect(soFar), step.count()))
                .toList();
        return Load.hoursOf(used)
                .subtract(Hours.of(run.stated().lost()).multiply(BigDecimal.valueOf(run.gpus())))
                .max(BigDecimal.ZERO)
                .multiply(run.speedOrSame().factor());
    }

    /** The edit that takes away what is still to run, and leaves what has run. */
    public Edit stoppedAt(Instant now) {
        return new PutItem(stated.withRuns(runsKept(now, Instant.MIN)));
    }

    /** From its first start to its last finish; empty if it is unplaced. */
    public Optional<Window> window() {
        return runs.stream().map(ResolvedRun::window).reduce(Window::span);
    }

    /** The runs that end by {@code keptUntil} whole, and what the others have run by now, in the order listed. */
    public List<Run> runsKept(Instant now, Instant keptUntil) {
        return runsAsListed().stream()
                .flatMap(run -> run.endsBy(keptUntil) ? Stream.of(run.stated()) : run.elapsed(now).stream())
                .toList();
    }

    /** In the order of the plan file, which is the order in which a service's runs fill. */
    public List<ResolvedRun> runsAsListed() {
        return runs.stream().sorted(Comparator.comparingInt(ResolvedRun::index)).toList();
    }

    /** The occurrences of a series that some run takes. */
    public Set<Occurrence> occurrencesTaken() {
        return runs.stream().flatMap(run -> run.occurrences().stream()).collect(Collectors.toSet());
    }

    /** Those of them that have begun, in order. */
    public List<Occurrence> occurrencesBegun(Instant now) {
        return runs.stream()
                .flatMap(run -> ElapsedUse.begun(run, now).stream())
                .distinct()
                .toList();
    }

    /** A job's runs one after another, with those that lie side by side kept together. */
    public List<List<ResolvedRun>> stages() {
        List<List<ResolvedRun>> stages = new ArrayList<>();
        for (ResolvedRun run : runs) {
            if (stages.isEmpty()
                    || !run.stated().isBeside(Lists.last(stages).get(0).stated())) {
                stages.add(new ArrayList<>());
            }
            Lists.last(stages).add(run);
        }
        return stages;
    }

    /** The run at this position among the workload's stated runs. {@link #runs} is in order of start instead. */
    public Optional<ResolvedRun> run(int index) {
        return runs.stream().filter(run -> run.index() == index).findFirst();
    }
}
