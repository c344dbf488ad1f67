package gpuplan.engine.optimize;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.catalog.Machine;
import gpuplan.model.edit.Lists;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.Way;
import gpuplan.model.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The largest problem that auto-planning takes on. Beyond it, the first plan takes minutes, or the search no longer fits in 512 MB. */
public final class SizeLimit {
    private static final int MOST_WORKLOADS = 2500;

    /** A choice is one workload on one offering or reservation with an accelerator that it runs on. */
    private static final long MOST_CHOICES = 750_000;

    private SizeLimit() {}

    /** Why a plan is too large, as sentences; empty if it is not. */
    public static Optional<String> exceededBy(Evaluation plan) {
        Situation situation = plan.situation();
        List<Workload> free = plan.schedule().workloads().stream()
                .filter(progress -> !Leeway.isFixed(progress, situation.now()))
                .map(Progress::workload)
                .toList();
        if (free.size() > MOST_WORKLOADS) {
            return Optional.of("Auto-plan moves at most " + Words.count(MOST_WORKLOADS, "workload")
                    + ", and this plan has " + Words.number(free.size()) + ". Pin some, or split the plan.");
        }
        Map<String, Long> placesByAccelerator = Stream.concat(
                        situation.catalog().rules().options(way -> way.suppliesGpus() && way != Way.OWN).stream()
                                .flatMap(option -> plan.market().sales().offerings(option).stream())
                                .flatMap(offering -> situation.catalog().machine(offering.machine()).stream()),
                        plan.schedule().supply().holdings().stream()
                                .filter(holding -> !plan.schedule().supply().isPlainDraft(holding))
                                .flatMap(holding -> Stream.ofNullable(holding.machine())))
                .collect(Collectors.groupingBy(Machine::accelerator, Collectors.counting()));
        long choices = free.stream()
                .flatMap(workload -> Lists.plus(workload.alsoRunsOn(), workload.accelerator()).stream()
                        .distinct())
                .mapToLong(accelerator -> placesByAccelerator.getOrDefault(accelerator, 0L))
                .sum();
        return choices > MOST_CHOICES
                ? Optional.of("Auto-plan weighs at most " + Words.number(MOST_CHOICES)
                        + " pairs of a workload and a place, and this plan has " + Words.number(choices)
                        + ". Pin some workloads, or let them run on fewer accelerators.")
                : Optional.empty();
    }
}
