package gpuplan.engine.odds;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Machine;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Run;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One run's share of a workload whose runs are had or lost one by one. That is so for a pool, a recurring job, and a
 * "layered" service, which has a ramp or several runs. A job is different: losing one of its runs stops all that follows.
 *
 * @param atRisk what a refusal would lose: the run itself, or only its growth if it is a ramp's run that has started
 * @param held the GPUs that such a run has already, as a run of their own; otherwise null
 */
public record RunShare(ResolvedRun atRisk, @Nullable ResolvedRun held) {

    /** Whether a workload's runs are had or lost one by one. */
    public static boolean divides(ResolvedWorkload workload) {
        Requirement requirement = workload.stated().requirement();
        if (requirement instanceof Requirement.Service service) {
            return !service.ramp().isEmpty()
                    || (service.spansItsDates() && workload.runs().size() > 1);
        }
        return !(requirement instanceof Requirement.Job);
    }

    public static RunShare of(Schedule schedule, ResolvedRun run) {
        Instant now = schedule.now();
        long had = gpusHad(run, now);
        Instant grows =
                run.reservation() == null && had > 0 && !run.workload().ramp().isEmpty()
                        ? nextRequest(run, now).orElse(null)
                        : null;
        if (grows == null) {
            return new RunShare(run, null);
        }
        Run stated = run.stated();
        Run growth = stated.recording(null)
                .startingAt(grows)
                .lasting(stated.hours() == null ? null : Hours.of(Duration.between(grows, run.end())))
                .using((int) (run.gpus() - had));
        List<Run> runs = Lists.splice(run.workload().runs(), run.index(), List.of(stated.using((int) had), growth));
        ResolvedWorkload split = schedule.layOut(run.workload().withRuns(runs));
        return new RunShare(
                split.run(run.index() + 1).orElseThrow(), split.run(run.index()).orElseThrow());
    }

    /**
     * When a pay-as-you-go run next asks for GPUs that it has not been given; empty if it has had them all. A run that
     * has started still asks for each later occurrence, for overflow that it has not yet needed, and for a ramp's growth.
     */
    public static Optional<Instant> nextRequest(ResolvedRun run, Instant now) {
        if (!run.hasStarted(now)) {
            return Optional.of(span(run, Instant.MIN).map(Window::start).orElse(run.start()));
        }
        if (!run.repeats() && !run.workload().requirement().spansItsDates()) {
            return Optional.empty();
        }
        long had = run.repeats() ? 0 : gpusHad(run, now);
        return had > 0 && run.workload().ramp().isEmpty()
                ? Optional.empty()
                : run.asked().stream()
                        .filter(step ->
                                step.count() > had && !step.window().start().isBefore(now))
                        .map(step -> step.window().start())
                        .findFirst();
    }

    /** The GPUs of the most nodes that a run has used at once before now. */
    private static long gpusHad(ResolvedRun run, Instant now) {
        long most = !run.hasStarted(now)
                ? 0
                : run.asked().stream()
                        .filter(step -> !step.window().start().isAfter(now))
                        .mapToLong(Load.Step::count)
                        .max()
                        .orElse(0);
        Machine machine = run.machine();
        return machine == null || most == 0 ? most : (long) machine.nodesFor((int) most) * machine.gpus();
    }

    /** The GPUs that a run takes from a moment on. */
    public static List<Load.Step> askedFrom(ResolvedRun run, Instant moment) {
        return run.asked().stream()
                .filter(step -> step.window().end().isAfter(moment))
                .map(step -> new Load.Step(step.window().from(moment), step.count()))
                .toList();
    }

    /** From the first to the last moment at which a run takes GPUs, from a moment on; empty if it takes none. */
    public static Optional<Window> span(ResolvedRun run, Instant from) {
        return askedFrom(run, from).stream().map(Load.Step::window).reduce(Window::span);
    }
}
