package gpuplan.engine.offers.fitting;

import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Arithmetic on counts of GPUs over time. Steps are in order of time. */
public final class GpuSteps {
    /** Stopping and resuming work for less than this is not worth anybody's trouble. */
    public static final Duration SHORTEST_RUN = Duration.ofHours(1);

    private GpuSteps() {}

    /** From the first of some steps to the last; empty at {@code otherwise} if there are none. */
    public static Window spanOf(List<Load.Step> steps, Instant otherwise) {
        return steps.isEmpty()
                ? Window.of(otherwise, Duration.ZERO)
                : steps.get(0).window().span(Lists.last(steps).window());
    }

    /** The parts of some steps that lie in a window. */
    public static List<Load.Step> within(List<Load.Step> steps, Window window) {
        return Load.positive(steps.stream()
                .map(step -> new Load.Step(step.window().intersect(window), step.count()))
                .toList());
    }

    public static int peakOf(List<Load.Step> steps) {
        return (int) steps.stream().mapToLong(Load.Step::count).max().orElse(0);
    }

    /** What is left above 0 of some GPUs once others are taken off. */
    public static List<Load.Step> less(List<Load.Step> gpus, List<Load.Step> taken) {
        Load left = new Load().add(gpus);
        taken.forEach(step -> left.add(step.window(), -step.count()));
        return Load.positive(left.steps());
    }

    /** The steps that have at least so many GPUs for at least {@link #SHORTEST_RUN}, each on whole minutes. */
    public static List<Load.Step> worthARun(List<Load.Step> steps, int leastGpus) {
        return Load.positive(steps).stream()
                .map(step -> new Load.Step(
                        Window.between(
                                Instants.roundUp(step.window().start(), ChronoUnit.MINUTES),
                                step.window().end().truncatedTo(ChronoUnit.MINUTES)),
                        step.count()))
                .filter(step ->
                        step.count() >= leastGpus && step.window().length().compareTo(SHORTEST_RUN) >= 0)
                .toList();
    }
}
