package gpuplan.engine.risk;

import gpuplan.engine.risk.SimulationModel.QuotaClaim;
import gpuplan.engine.risk.SimulationModel.Cover;
import java.util.Collection;
import java.util.ArrayDeque;
import java.util.Deque;
import gpuplan.engine.risk.SimulationModel.Divided;
import gpuplan.engine.risk.SimulationModel.Share;
import gpuplan.model.catalog.Location;
import java.util.ArrayList;
import java.util.List;

/**
 * A pool or a service in one trial. Each run's share is played by itself, so a refusal loses only that share, and only
 * that share goes to the fallbacks. If none of them gives it GPUs, a service's later runs widen to cover it, within
 * quota. The workload is on time if every share is, or is covered whole.
 */
final class DividedTrial implements Fate {

    private final Trial trial;
    private final Divided workload;

    private boolean ran;
    private boolean onTime;
    private int stepUsed;
    private double end;
    private double extraCost;
    private double gpuHoursMissed;

    DividedTrial(Trial trial, Divided workload) {
        this.trial = trial;
        this.workload = workload;
    }

    DividedTrial play() {
        ran = workload.plannedWhole();
        end = workload.endedAt();
        onTime = ran && end <= workload.deadline() + Trial.NEGLIGIBLE;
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
                toPlay = new ArrayDeque<>(cover.later());
                continue;
            }
            ran &= played.ran();
            onTime &= played.isOnTime();
            stepUsed = Math.max(stepUsed, played.stepUsed());
            end = Math.max(end, played.end());
            extraCost += played.extraCost();
            gpuHoursMissed += share.gpus() * played.hoursMissed();
        }
        return this;
    }

    private static List<QuotaClaim> claimsOf(Collection<Share> shares) {
        return shares.stream().flatMap(share -> share.work().claims().stream()).toList();
    }

    @Override
    public boolean ran() {
        return ran;
    }

    @Override
    public boolean isOnTime() {
        return onTime;
    }

    @Override
    public int stepUsed() {
        return stepUsed;
    }

    @Override
    public double end() {
        return end;
    }

    @Override
    public double extraCost() {
        return extraCost;
    }

    @Override
    public double gpuHoursMissed() {
        return gpuHoursMissed;
    }
}
