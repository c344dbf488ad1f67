package gpuplan.engine.risk;

import gpuplan.engine.risk.SimulationModel.Cover;
import gpuplan.engine.risk.SimulationModel.Divided;
import gpuplan.engine.risk.SimulationModel.QuotaClaim;
import gpuplan.engine.risk.SimulationModel.Share;
import gpuplan.model.catalog.Location;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;

/**
 * A pool or a service in one trial. Each run's share is played by itself, so a refusal loses only that share, and only
 * that share goes to the fallbacks. If none of them gives it GPUs, a service's later runs widen to cover it, within
 * quota. The workload is on time if every share is, or is covered whole.
 */
record DividedTrial(Trial trial, Divided workload) {

    Fate play() {
        boolean ran = workload.plannedWhole();
        double end = workload.endedAt();
        boolean onTime = ran && end <= workload.deadline() + Trial.NEGLIGIBLE;
        int stepUsed = 0;
        double extraCost = 0;
        double gpuHoursMissed = 0;
        List<Location> locationsWithData = new ArrayList<>(2);
        Deque<Share> toPlay = new ArrayDeque<>(workload.shares());
        while (!toPlay.isEmpty()) {
            Share share = toPlay.remove();
            StagedTrial played = new StagedTrial(trial, share.work(), locationsWithData).play();
            Cover cover = played.gotGpus() ? null : share.ifLost().get().orElse(null);
            if (cover != null && trial.exchangeQuota(claimsOf(toPlay), claimsOf(cover.later()))) {
                ran &= cover.isWhole();
                onTime &= cover.isWhole();
                extraCost += cover.extraCost();
                trial.bill.add(cover.billed(), 1);
                toPlay = new ArrayDeque<>(cover.later());
                gpuHoursMissed += cover.lacking();
                played.complete(Math.min(
                        1,
                        cover.lacking()
                                / (share.work().work() * share.work().scope().gpus())));
                continue;
            }
            played.complete(1);
            ran &= played.ran();
            onTime &= played.isOnTime();
            stepUsed = Math.max(stepUsed, played.stepUsed());
            end = Math.max(end, played.end());
            extraCost += played.extraCost();
            gpuHoursMissed += played.gpuHoursMissed();
        }
        return new Fate.Summed(ran, onTime, stepUsed, end, extraCost, ran, gpuHoursMissed, 0);
    }

    private static List<QuotaClaim> claimsOf(Collection<Share> shares) {
        return shares.stream().flatMap(share -> share.work().claims().stream()).toList();
    }
}
