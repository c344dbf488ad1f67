package gpuplan.engine.risk;

import gpuplan.engine.risk.SimulationModel.Divided;
import gpuplan.engine.risk.SimulationModel.Share;
import gpuplan.model.catalog.Location;
import java.util.ArrayList;
import java.util.List;

/**
 * A pool or a service in one trial. Each run's share is played by itself, so a refusal loses only that share, and only
 * that share goes to the fallbacks. The workload is on time if every share is.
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
        for (Share share : workload.shares()) {
            StagedTrial played = new StagedTrial(trial, share.work(), locationsWithData).play();
            ran &= played.ran();
            onTime &= played.isOnTime();
            stepUsed = Math.max(stepUsed, played.stepUsed());
            end = Math.max(end, played.end());
            extraCost += played.extraCost();
            gpuHoursMissed += share.gpus() * played.hoursMissed();
        }
        return this;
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
