package gpuplan.engine.schedule;

import static java.util.Objects.requireNonNullElse;

import gpuplan.model.catalog.Offering;
import gpuplan.model.demand.Occurrence;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a workload has used up to now, to the minute. Two forms of a workload with equal use have the same past.
 *
 * @param stretches when it had so many GPUs in each place
 * @param openings when each occurrence that has begun could first start
 */
public record ElapsedUse(Map<Size, List<Load.Step>> stretches, Set<Instant> openings) {
    /** So many GPUs in one place. The reservation is "" for pay-as-you-go. */
    public record Size(Offering offering, String reservation, long gpus) {}

    public static ElapsedUse of(ResolvedWorkload workload, Instant now) {
        Map<Size, Load> loads = new HashMap<>();
        Set<Instant> openings = new HashSet<>();
        for (ResolvedRun run :
                Lists.without(workload.runs(), each -> each.ranBy(now).isZero())) {
            String reservation = requireNonNullElse(run.stated().reservation(), "");
            for (Load.Step step : run.demand()) {
                Window ran = Window.between(
                        toTheMinute(step.window().start()),
                        toTheMinute(Instants.earlier(step.window().end(), now)));
                if (!ran.isEmpty()) {
                    loads.computeIfAbsent(new Size(run.offering(), reservation, step.count()), any -> new Load())
                            .add(ran, 1);
                }
            }
            begun(run, now)
                    .forEach(occurrence -> openings.add(occurrence.window().start()));
        }
        Map<Size, List<Load.Step>> stretches = new HashMap<>();
        loads.forEach((size, load) -> stretches.put(size, Load.positive(load.steps())));
        return new ElapsedUse(stretches, openings);
    }

    /** The occurrences of a series that have begun; none for any other run. */
    public static List<Occurrence> begun(ResolvedRun run, Instant now) {
        return run.elapsed(now)
                .filter(any -> run.repeats())
                .map(any -> run.occurrences().subList(0, (int) run.stretches().stream()
                        .filter(stretch -> stretch.start().isBefore(now))
                        .count()))
                .orElse(List.of());
    }

    /** Cutting a run rounds its hours down, so finer units would differ. */
    private static Instant toTheMinute(Instant moment) {
        return moment.plusMillis(1).truncatedTo(ChronoUnit.MINUTES);
    }
}
