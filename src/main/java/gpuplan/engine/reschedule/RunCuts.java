package gpuplan.engine.reschedule;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.demand.Run;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Takes a stretch of time, or some GPUs, out of one run of a pool, a service or a recurring job. */
final class RunCuts {

    /** A part that is shorter than this is rounding, and is not kept as a run. */
    private static final Duration SHORTEST_PART = Duration.ofMinutes(1);

    private RunCuts() {}

    /** From when a run may be changed. What it has done before then stays. */
    static Instant openFrom(ResolvedRun run, Instant now) {
        return run.hasStarted(now) ? now : run.start();
    }

    /** The run in up to three parts: as it was before a window and after it, and with {@code gpus} in it unless that is 0. */
    static List<Run> narrowed(ResolvedRun run, Window window, long gpus) {
        Window cut = run.window().intersect(window);
        if (cut.isEmpty() || gpus >= run.gpus()) {
            return List.of(run.stated());
        }
        List<Run> parts = new ArrayList<>();
        part(run, new Window(run.start(), cut.start())).ifPresent(parts::add);
        part(run, cut).filter(any -> gpus > 0).ifPresent(narrow -> parts.add(narrow.using((int) gpus)));
        part(run, new Window(cut.end(), run.end())).ifPresent(parts::add);
        return parts;
    }

    /** The run on another number of GPUs from a moment on. */
    static List<Run> resized(ResolvedRun run, Instant from, int gpus) {
        if (gpus == run.gpus() || !run.end().isAfter(from)) {
            return List.of(run.stated());
        }
        return Stream.concat(
                        part(run, Window.between(run.start(), from)).stream(),
                        part(run, run.window().from(from)).map(rest -> rest.using(gpus)).stream())
                .toList();
    }

    private static Optional<Run> part(ResolvedRun run, Window window) {
        Run stated = run.stated();
        Duration length = run.timeUntil(window.end()).minus(run.timeUntil(window.start()));
        if (length.compareTo(SHORTEST_PART) < 0) {
            return Optional.empty();
        }
        boolean toTheEnd = stated.hours() == null && window.end().equals(run.end());
        Run part = window.start().equals(run.start())
                ? stated
                : stated.recording(null).startingAt(window.start());
        return Optional.of(part.lasting(toTheEnd ? null : Hours.of(length)));
    }

    /** A run of a series with only some of its occurrences, as one run for each unbroken sequence of them. */
    static List<Run> keeping(ResolvedRun run, Predicate<Window> kept) {
        List<Window> stretches = run.stretches();
        List<Run> parts = new ArrayList<>();
        int first = 0;
        for (int index = 0; index <= stretches.size(); index++) {
            if (index == stretches.size() || !kept.test(stretches.get(index))) {
                if (index > first) {
                    parts.add(run.stated()
                            .startingAt(stretches.get(first).start())
                            .taking(index - first));
                }
                first = index + 1;
            }
        }
        return parts;
    }
}
