package gpuplan.engine.fallback;

import gpuplan.engine.odds.RunShare;
import gpuplan.engine.odds.SourcedEstimate;
import gpuplan.engine.offers.Market;
import gpuplan.engine.schedule.ResolvedWorkload;
import java.util.Comparator;
import java.util.Optional;

/** Finds where a workload needs a further fallback most. All of its shares have the same steps, which suit some better. */
public final class WeakestChain {
    private WeakestChain() {}

    /** The chain of the run that is likeliest to get no GPUs from any step. Empty for a workload that has no run. */
    public static Optional<FallbackChain> of(Market market, ResolvedWorkload workload) {
        if (!workload.isPlaced() || !RunShare.divides(workload)) {
            return FallbackChain.of(market, workload);
        }
        return SideBySide.groupsOf(workload).stream()
                .filter(group ->
                        RunShare.span(group.get(0), market.inputs().now()).isPresent()
                                && !market.odds().chanceOfAll(group).isSettled())
                .map(group -> FallbackChain.of(market, workload, group.get(0)))
                .max(Comparator.comparingDouble(WeakestChain::chanceOfNothing))
                .or(() -> FallbackChain.of(market, workload));
    }

    /** Takes the requests as independent, which is enough to rank chains. */
    private static double chanceOfNothing(FallbackChain chain) {
        return chain.steps().stream()
                .filter(step -> step.canBeTakenNow() && !step.isTooLate())
                .filter(step -> FallbackSuggestions.isQuickEnough(chain, step.sized()))
                .mapToDouble(step -> refusal(step.chance()))
                .reduce(refusal(chain.chance()), (all, next) -> all * next);
    }

    private static double refusal(SourcedEstimate chance) {
        return 1 - chance.value().doubleValue();
    }
}
