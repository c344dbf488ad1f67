package gpuplan.engine.risk;

import gpuplan.engine.odds.SpotModel;
import gpuplan.engine.odds.SpotPolicy;
import gpuplan.engine.odds.SpotSupply;
import gpuplan.engine.risk.SimulationModel.Fallback;
import gpuplan.engine.risk.SimulationModel.Run;
import gpuplan.engine.risk.SimulationModel.Scope;
import gpuplan.engine.risk.SimulationModel.Spot;
import gpuplan.engine.risk.SimulationModel.Staged;
import gpuplan.model.catalog.Location;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * {@link Staged} work in one trial: how far it has come, and how it runs on each kind of capacity. {@link PlannedStages}
 * and then {@link FallbackAttempts} move it on, and {@link #complete} pays for what they leave undone.
 */
final class StagedTrial implements Fate {
    private static final double NEVER = Double.POSITIVE_INFINITY;

    /** In hours. A workload gives up on spot if its work is not done 30 days past its deadline. */
    private static final double PATIENCE = 720;

    private final Trial trial;
    private final SimulationModel model;
    private final Staged workload;
    private final RandomGenerator random;
    private final PlannedStages planned;
    final List<Location> locationsWithData;

    /** In hours from now: the moment from which the workload can go on. */
    double time;

    /** In hours from now: when the last failure became known, and so when the next fallback can be ordered. */
    double knownAt;

    /** In hours from now: when the work last began on any capacity. */
    double begunAt;

    double workLeft;
    double extraCost;

    private boolean gotGpus;
    private boolean hadAGap;

    /** The hours that it needs in this trial beyond those planned. */
    private double overrun;

    /** The hours for which a service had no GPUs, and which it cannot make up. */
    private double hoursLost;

    /** The unplaced hours that no fallback has done. */
    private double unplacedLeft;

    boolean lostCapacity;

    int stepUsed;

    /** The spot capacity that the workload left to meet its deadline, and returns to if no fallback can be had. */
    @Nullable
    SpotAttempt abandoned;

    record SpotAttempt(Spot spot, Location location, double speed, double hourly, int step) {}

    /** {@code locationsWithData} is added to, and the shares of one workload have it in common. */
    StagedTrial(Trial trial, Staged workload, List<Location> locationsWithData) {
        this.locationsWithData = locationsWithData;
        this.trial = trial;
        this.model = trial.model;
        this.workload = workload;
        this.random = trial.random.stream(workload.key());
        this.planned = new PlannedStages(trial, workload, this);
        this.unplacedLeft = workload.scope().unplaced();
    }

    StagedTrial play() {
        overrun = workload.overrun() * TrialRandom.overrun(random);
        workLeft = workload.work() + overrun;
        if (workload.work() == 0) {
            gotGpus = true;
            time = workload.plannedEnd();
            return this;
        }
        boolean possible = trial.canStart(workload.after());
        time = trial.readyAt(workload.after());
        lostCapacity = !workload.plannedWhole();
        if (!planned.play(possible) || !isDone()) {
            trial.release(workload.claims());
        }
        if (possible && !isDone()) {
            new FallbackAttempts(trial, workload, this).play();
        }
        if (!isDone() && gotGpus) {
            // The workload is late, and its followers wait at least as long as the remaining work would have taken.
            hadAGap = true;
            time += workLeft;
        }
        return this;
    }

    /** Pays for a share, from 0 to 1, of the placed work that is still undone. */
    void complete(double share) {
        double undone = share * (hoursLost + workLeft - unplacedLeft);
        if (undone < Trial.NEGLIGIBLE || !trial.paysForNextWays()) {
            return;
        }
        Scope scope = workload.scope();
        double gpuHours = (startsAgain() ? scope.done() + workload.work() + overrun : undone) * scope.gpus();
        boolean outlasted = gotGpus && stepUsed == 0 && !startsAgain() && (!lostCapacity || cannotResume());
        double end = trial.completion.finish(
                outlasted
                        ? scope.rescue().beyondItsReservation(gpuHours)
                        : scope.rescue().wayFor(gpuHours),
                gpuHours,
                knownAt,
                gotGpus ? time - workLeft : time,
                scope.inPeriod(),
                locationsWithData);
        if (trial.finishesAll && !ran()) {
            time = workload.spansItsDates() ? workload.deadline() : end;
        }
    }

    private boolean cannotResume() {
        return !workload.canPause() && !workload.spansItsDates();
    }

    @Override
    public boolean startsAgain() {
        return cannotResume() && workload.plannedWhole() && lostCapacity && gotGpus && stepUsed == 0 && !isDone();
    }

    boolean isDone() {
        return workLeft < Trial.NEGLIGIBLE;
    }

    /** The share of some hours' price that counts in the full cost, where {@code share} of them lies in the period. */
    double counted(double share) {
        return workload.spansItsDates()
                ? share
                : Math.max(share, workload.scope().inPeriod());
    }

    /** Pays for so many hours, up to {@link #time}, that the plan does not have. They are billed from {@code from} on. */
    void spend(Location place, double from, double hours, double dollars) {
        double share = model.period().shareOf(time - hours, time);
        extraCost += trial.charge(place, from, time, dollars * share);
        trial.completion.add(place, from, time, dollars * (counted(share) - share));
    }

    /** Of some hours of work that a fallback did, the share that the plan had placed. Unplaced hours are the last. */
    double placedShareOf(double hours) {
        double unplaced = Math.max(0, Math.min(hours, unplacedLeft - workLeft - hoursLost));
        unplacedLeft -= unplaced;
        return unplaced == 0 ? 1 : 1 - unplaced / hours;
    }

    @Override
    public double madeRoomFor(Run next) {
        return planned.madeRoomFor(next);
    }

    double queueWait() {
        return model.queueWait() * random.nextExponential();
    }

    /** Starts work at a moment. A service cannot make up for a start later than {@code expected}: that time is lost. */
    void arrive(double start, double expected) {
        if (workload.spansItsDates()) {
            hadAGap |= start > expected + Trial.NEGLIGIBLE;
            double ahead = Math.max(0, workload.deadline() - start);
            hoursLost += Math.max(0, workLeft - ahead);
            workLeft = ahead;
        }
        time = start;
        begunAt = start;
    }

    void progress(double hours, double speed) {
        workLeft -= hours * speed;
        gotGpus |= hours > 0;
    }

    /** A queued request that is stopped at its limit waits again, if the work can resume. */
    double runRequests(double wanted, double speed, double longestRun) {
        double hours = workload.canPause() || wanted < longestRun + Trial.NEGLIGIBLE ? wanted : longestRun;
        for (double stopped = longestRun; longestRun > 0 && stopped + Trial.NEGLIGIBLE < hours; stopped += longestRun) {
            time += queueWait();
        }
        time += hours;
        progress(hours, speed);
        return hours;
    }

    /**
     * Runs on spot, leaving in time for the next fallback if there is one. Returns the spot hours that are paid for.
     */
    double runOnSpot(SpotAttempt attempt, double wanted) {
        Fallback next = abandoned != null || workload.spansItsDates()
                ? null
                : workload.steps().stream()
                        .filter(step -> step.number() > attempt.step())
                        .findFirst()
                        .orElse(null);
        double slowdown = next == null ? 1 : attempt.speed() / next.speed();
        double deadline = next == null
                ? NEVER
                : workload.deadline() - notice(next) - (workLeft / attempt.speed() - wanted) * slowdown;
        boolean bridges = next != null
                && model.spot().keepsPace()
                && next.purchaseModel().isOnDemand()
                && trial.grants(next.request(), time);
        SpotPolicy policy = new SpotPolicy(
                model.spot().restart(),
                workload.spansItsDates()
                        ? 0
                        : workload.canPause() ? model.spot().checkpointEvery() : 2 * wanted,
                bridges);
        // The first spell is the capacity that was just granted, so the work takes it however little slack there is.
        SpotSupply supply = SpotModel.supply(
                time, attempt.spot().meanSpell(), attempt.spot().meanGap(), random);
        double horizon =
                workload.spansItsDates() ? workload.deadline() : Math.max(time, workload.deadline()) + PATIENCE;
        double finishBy = Math.max(deadline, time + wanted * slowdown + policy.margin(wanted) + Trial.NEGLIGIBLE);
        SpotPolicy.Result result = policy.run(new SpotPolicy.Job(time, wanted, 0, finishBy, slowdown, horizon), supply);
        time = result.end();
        progress(wanted - result.workLeft(), attempt.speed());
        if (next != null) {
            spend(next.location(), begunAt, result.paidOnDemand(), result.paidOnDemand() * slowdown * next.hourly());
        }
        if (workload.spansItsDates()) {
            hadAGap |= result.workLeft() > 0 || time > workload.deadline() + Trial.NEGLIGIBLE;
            hoursLost += Math.max(0, workLeft);
            workLeft = 0;
        } else if (result.workLeft() > 0 && next != null) {
            abandoned = new SpotAttempt(
                    attempt.spot(),
                    attempt.location(),
                    attempt.speed(),
                    attempt.step() == 0 ? plannedSpotHourly() : attempt.hourly(),
                    attempt.step());
        }
        return result.paidOnSpot();
    }

    private double plannedSpotHourly() {
        return workload.stages().stream()
                .filter(stage -> stage.get(0).spot() != null)
                .findFirst()
                .orElseThrow()
                .stream()
                .mapToDouble(Run::hourly)
                .sum();
    }

    /** The hours from deciding on a step until it can be counted on to run. */
    double notice(Fallback step) {
        return step.terms().shortestLead().toSeconds() / 3600.0
                + (step.purchaseModel().hasFixedDates()
                        ? step.terms().startTime() == null ? 1 : 24
                        : step.purchaseModel().waitsInQueue() ? model.queueWait() : 0);
    }

    boolean gotGpus() {
        return gotGpus;
    }

    @Override
    public double gpuHoursMissed() {
        double missed = startsAgain()
                ? workload.work()
                : hoursLost + (isDone() ? Math.max(0, time - workload.deadline()) : workLeft);
        return missed < Trial.NEGLIGIBLE ? 0 : workload.scope().gpus() * Math.min(missed, workload.work());
    }

    @Override
    public double extraCost() {
        return extraCost;
    }

    @Override
    public double end() {
        return time;
    }

    @Override
    public boolean ran() {
        return gotGpus && (isDone() || !lostCapacity);
    }

    @Override
    public boolean isOnTime() {
        return gotGpus && !hadAGap && time <= workload.deadline() + Trial.NEGLIGIBLE;
    }

    @Override
    public int stepUsed() {
        return stepUsed;
    }
}
