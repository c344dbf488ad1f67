package gpuplan.engine.risk;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.fallback.FallbackChain;
import gpuplan.engine.fallback.SideBySide;
import gpuplan.engine.odds.RunShare;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * A placed workload's fallback chains. They take long to size, so they are made once for all the runs of a simulation.
 *
 * @param first the chain that stands for the workload in the results
 * @param byShare one for each run that is a {@link RunShare} and is not over; runs side by side have one together
 * @param refills what {@link #without} has worked out so far, by the index of the lost run
 * @param rescues by the index of a chain's planned run
 */
record WorkloadChains(
        Evaluation evaluation,
        FallbackChain first,
        List<FallbackChain> byShare,
        Map<Integer, Optional<WorkloadChains>> refills,
        Map<Integer, Rescue> rescues) {

    /**
     * In order of work, except that a pool which nothing follows comes last. A trial plays them in this order, and so
     * knows how late the jobs have left a reservation before it plays the pools that give way to them.
     */
    static List<WorkloadChains> allOf(Evaluation evaluation) {
        Set<String> followed = evaluation.plan().workloads().stream()
                .flatMap(workload -> workload.after().stream())
                .collect(Collectors.toSet());
        return evaluation.plan().inOrderOfWork().stream()
                .sorted(Comparator.comparing(
                        workload -> workload.gpuHours() != null && !followed.contains(workload.id())))
                .flatMap(workload -> of(evaluation, workload.id()).stream())
                .toList();
    }

    private static Optional<WorkloadChains> of(Evaluation evaluation, String workloadId) {
        return FallbackChain.of(evaluation.market(), evaluation.schedule().workload(workloadId))
                .map(first -> new WorkloadChains(
                        evaluation,
                        first,
                        sharesOf(evaluation, first),
                        new ConcurrentHashMap<>(),
                        new ConcurrentHashMap<>()));
    }

    Rescue rescueOf(FallbackChain chain) {
        return rescues.computeIfAbsent(chain.planned().index(), any -> new Rescue(evaluation, chain));
    }

    /** A service's chains after a {@link Refill}; empty if no other run makes up for the lost one. */
    Optional<WorkloadChains> without(ResolvedRun lost) {
        return Refill.remembered(
                refills,
                lost.index(),
                () -> Refill.without(evaluation, lost)
                        .flatMap(refilled -> of(refilled, first.workload().id())));
    }

    private static List<FallbackChain> sharesOf(Evaluation evaluation, FallbackChain first) {
        ResolvedWorkload workload = first.resolvedWorkload();
        return !first.isForOneShare()
                ? List.of()
                : SideBySide.groupsOf(workload).stream()
                        .map(group -> group.get(0))
                        .filter(run -> RunShare.span(run, evaluation.now()).isPresent())
                        .map(run -> run.index() == first.planned().index()
                                ? first
                                : FallbackChain.of(evaluation.market(), workload, run))
                        .toList();
    }
}
