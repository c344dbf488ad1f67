package gpuplan.engine.schedule;

import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Lays out a service. Runs that overlap fill in the order listed: each takes, up to its GPUs, what those before it left.
 *
 * <p>For example, a service of 16 GPUs that grows to 64 has a run of 32 on a reservation, and then a run on demand. The
 * first takes 16 and later 32. The second takes nothing, and later the other 32.
 */
record ServiceLayout(RunLayout layout, Requirement.Service service) {
    ResolvedWorkload resolve() {
        Workload workload = layout.workload();
        if (!service.spansItsDates()) {
            ResolvedWorkload timed = new JobLayout(layout).resolve();
            return new ResolvedWorkload(
                    workload,
                    service.isFlat() ? timed.runs() : filled(timed.stages()),
                    timed.workLeft(),
                    timed.gpuHoursLeft(),
                    timed.surplus(),
                    List.of());
        }
        List<ResolvedRun> whole = layout.byStart().stream()
                .map(index -> layout.lasting(index, length(layout.run(index))))
                .toList();
        if (layout.isFinished()) {
            return ResolvedWorkload.done(workload, filled(overlapping(whole)));
        }
        Window ahead = layout.datesAhead();
        List<Load.Step> unmet = leftOf(service.demandIn(ahead, zone()), whole);
        Duration left = whole.isEmpty()
                ? ahead.length()
                : unmet.isEmpty()
                        ? Duration.ZERO
                        : Window.totalLength(leftOf(service.sizesIn(ahead, zone()), whole).stream()
                                .map(Load.Step::window)
                                .toList());
        BigDecimal gpuHoursLeft = Load.hoursOf(unmet);
        Instant lastEnd = whole.stream().map(ResolvedRun::end).reduce(ahead.end(), Instants::later);
        Duration surplus = Window.between(layout.inputs().plan().deadlineOf(workload), lastEnd)
                .length();
        return new ResolvedWorkload(
                workload,
                filled(overlapping(whole)),
                left,
                gpuHoursLeft,
                whole.isEmpty() ? Duration.ZERO : surplus,
                unmet);
    }

    private ZoneId zone() {
        return layout.inputs().zone();
    }

    /** A run with no hours lasts until the deadline, or until the service is said to have finished. */
    private Duration length(Run run) {
        if (run.hours() != null) {
            return Hours.toDuration(run.hours());
        }
        Instant end = layout.workload().runs().stream()
                .filter(Run::finished)
                .map(last -> last.start().plus(length(last)))
                .reduce(Instants::later)
                .orElseGet(() -> layout.inputs().plan().deadlineOf(layout.workload()));
        return Window.between(run.start(), end).length();
    }

    /** What some runs, each at its most, leave of a need. */
    private static List<Load.Step> leftOf(List<Load.Step> need, List<ResolvedRun> runs) {
        Load shortfall = new Load().add(need);
        runs.forEach(run -> run.attempted().forEach(stretch -> shortfall.add(stretch, -run.gpus())));
        return RunLayout.lacking(shortfall);
    }

    /** The runs of some groups in order of start, each with only the GPUs that it takes. */
    private List<ResolvedRun> filled(List<List<ResolvedRun>> groups) {
        List<ResolvedRun> filled = new ArrayList<>();
        for (List<ResolvedRun> group : groups) {
            Window span =
                    group.stream().map(ResolvedRun::window).reduce(Window::span).orElseThrow();
            Load left = new Load().add(sizedFor(group).demandIn(span, zone()));
            group.sort(Comparator.comparingInt(ResolvedRun::index));
            for (ResolvedRun run : group) {
                List<Load.Step> taken = Load.positive(left.stepsIn(run.window()).stream()
                        .map(step -> new Load.Step(
                                step.window().intersect(run.window()), Math.min(run.gpus(), step.count())))
                        .toList());
                long peak = taken.stream().mapToLong(Load.Step::count).max().orElse(run.gpus());
                boolean alone = group.size() == 1 && service.ramp().isEmpty();
                ResolvedRun taking = run.asking(taken, alone ? run.gpus() : (int) peak);
                taking.demand().forEach(step -> left.add(step.window(), -step.count()));
                filled.add(taking);
            }
        }
        filled.sort(Comparator.comparing(ResolvedRun::start).thenComparingInt(ResolvedRun::index));
        return List.copyOf(filled);
    }

    /** Runs that are in order of start, in groups that share no moment with each other. */
    private static List<List<ResolvedRun>> overlapping(List<ResolvedRun> runs) {
        List<List<ResolvedRun>> groups = new ArrayList<>();
        Instant end = Instant.MIN;
        for (ResolvedRun run : runs) {
            if (!run.start().plus(RunLayout.NEGLIGIBLE).isBefore(end)) {
                groups.add(new ArrayList<>());
            }
            groups.get(groups.size() - 1).add(run);
            end = Instants.later(end, run.end());
        }
        return groups;
    }

    /**
     * Runs that start and end together, and state more GPUs than the service has, keep them. So the past keeps its
     * size when a service with no ramp is made smaller. A service of so many hours has no other kind of group.
     */
    private Requirement.Service sizedFor(List<ResolvedRun> group) {
        Run first = group.get(0).stated();
        boolean ownSize = !service.spansItsDates()
                || (service.ramp().isEmpty()
                        && group.stream()
                                .allMatch(run -> run.stated().isBeside(first)
                                        && run.stated().hours() != null
                                        && run.end().equals(group.get(0).end())));
        int size = group.stream().mapToInt(ResolvedRun::gpus).sum();
        return ownSize && (size > service.gpus() || !service.spansItsDates()) ? service.sized(size) : service;
    }
}
