package gpuplan.engine.rollover;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.RampStep;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Run;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Moment;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A service as it has stood since it last changed, which is all that the next plan needs of it. One that went from 16
 * to 64 GPUs on 15 March becomes a service of 64 from that day, with any later steps. A run that has ended is such a
 * change too, because the runs beside it would otherwise take over its past.
 */
record LatestSize(Boundary boundary, ResolvedWorkload resolved, Requirement.Service service) {

    /** Unchanged if it has one size and its runs follow one another, or if nothing has changed in the period. */
    ResolvedWorkload sinceItsLastChange() {
        if (!service.spansItsDates() || resolved.isFinished() || (service.ramp().isEmpty() && !hasOverflow())) {
            return resolved;
        }
        Instant edge = resolved.runs().stream().map(boundary::edgeOf).reduce(boundary.midnight(), Instants::earlier);
        Instant deadline = boundary.plan().deadlineOf(resolved.stated());
        return Stream.concat(
                        service.ramp().stream().map(this::startOf),
                        resolved.runs().stream().map(ResolvedRun::end))
                .filter(change -> !change.isAfter(edge) && change.isBefore(deadline))
                .reduce(Instants::later)
                .map(change -> boundary.schedule().layOut(from(change)))
                .orElse(resolved);
    }

    private boolean hasOverflow() {
        List<Window> runs =
                resolved.runs().stream().map(ResolvedRun::window).distinct().toList();
        return IntStream.range(1, runs.size()).anyMatch(index -> runs.get(index).overlaps(runs.get(index - 1)));
    }

    private Instant startOf(RampStep step) {
        return step.from().start(boundary.zone());
    }

    private Workload from(Instant change) {
        Workload workload = resolved.stated();
        // A service has at least one GPU until its first step, so a pause that is under way stays a step.
        List<RampStep> ramp = service.ramp();
        int passed = IntStream.range(0, ramp.size())
                .filter(index ->
                        ramp.get(index).gpus() > 0 && !startOf(ramp.get(index)).isAfter(change))
                .map(index -> index + 1)
                .max()
                .orElse(0);
        boolean folds = passed > 0 && floorSurvives(ramp.subList(passed - 1, ramp.size()), change);
        Requirement.Service sized = service.sized(folds ? ramp.get(passed - 1).gpus() : service.firstGpus());
        List<RampStep> later = ramp.subList(folds ? passed : Math.max(0, passed - 1), ramp.size());
        List<Run> runs = resolved.runsAsListed().stream()
                .filter(run -> run.end().isAfter(change))
                .flatMap(run -> restOf(run, change, later.isEmpty()).stream())
                .toList();
        Instant began = boundary.plan().datesOf(workload).start();
        return workload.with(copy -> {
            copy.gpus(sized.firstGpus()).shape(sized.shape()).ramp(later).runs(runs);
            copy.data(Boundary.dataAfter(
                    workload, Lists.without(resolved.runs(), run -> !run.start().isBefore(change))));
            if (change.isAfter(began)) {
                copy.earliestStart(asDayIfMidnight(change));
                copy.lastsMonths(boundary.monthsLeft(workload, change));
            }
        });
    }

    /**
     * Whether a daily floor stays what it is if the first of these steps becomes the service's own size. A later floor
     * is rounded up from that size's, and without a ramp the runs that all have an end scale it to their own.
     */
    private boolean floorSurvives(List<RampStep> steps, Instant change) {
        Requirement.Service sized = service.sized(steps.get(0).gpus());
        return service.shape() == null
                || (steps.stream().allMatch(step -> sized.floorAt(step.gpus()) == service.floorAt(step.gpus()))
                        && (steps.size() > 1
                                || resolved.runs().stream()
                                        .noneMatch(run -> run.end().isAfter(change)
                                                && mayEnd(run)
                                                && run.stated().gpus() != null)
                                || resolved.runs().stream().anyMatch(run -> !mayEnd(run))));
    }

    private static boolean mayEnd(ResolvedRun run) {
        return run.stated().hours() != null || run.reservation() != null;
    }

    /**
     * Without a ramp, a run that has an end keeps the GPUs that it states, whatever is needed. So a run that has one,
     * or may get its reservation's, states no more than it takes, and is dropped if it takes none.
     */
    private Optional<Run> restOf(ResolvedRun run, Instant change, boolean rampIsOver) {
        Run rest = run.start().isBefore(change) ? run.splitAt(change).get(1) : run.stated();
        if (!rampIsOver
                || service.ramp().isEmpty()
                || rest.gpus() == null
                || !mayEnd(run)
                || run.window().isEmpty()) {
            return Optional.of(rest);
        }
        int taken = (int) new Load().add(run.asked()).peakIn(run.window().from(change));
        return taken == 0 ? Optional.empty() : Optional.of(rest.using(taken));
    }

    private Moment asDayIfMidnight(Instant moment) {
        Moment day = Moment.of(LocalDate.ofInstant(moment, boundary.zone()));
        return day.start(boundary.zone()).equals(moment) ? day : Moment.of(moment);
    }
}
