package gpuplan.engine.risk;

import gpuplan.engine.risk.SimulationModel.Fallback;
import gpuplan.engine.risk.SimulationModel.HourSpan;
import gpuplan.engine.risk.SimulationModel.Staged;
import gpuplan.engine.risk.StagedTrial.SpotAttempt;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Takes a {@link StagedTrial} through its fallbacks, until it is done or none is left. */
record FallbackAttempts(Trial trial, Staged workload, StagedTrial work) {

    void play() {
        work.time = Math.max(work.time, workload.ready());
        for (Fallback step : workload.steps()) {
            if (!work.isDone() && (!work.gotGpus() || workload.canPause() || workload.spansItsDates())) {
                attempt(step);
            }
        }
        SpotAttempt spot = work.abandoned;
        if (!work.isDone() && spot != null) {
            work.time = Math.max(work.time, work.knownAt);
            work.workLeft += trial.model.spot().restart() * spot.speed();
            double paid = work.runOnSpot(spot, work.workLeft / spot.speed());
            work.spend(spot.location(), work.time - paid, paid, paid * spot.hourly());
        }
    }

    private void attempt(Fallback step) {
        double expected = work.time;
        double start = startOn(step);
        double restart =
                work.gotGpus() && !workload.spansItsDates() ? trial.model.spot().restart() : 0;
        double wanted = workload.spansItsDates() ? workload.deadline() - start : work.workLeft / step.speed() + restart;
        double fee =
                step.purchaseModel().hasFixedDates() && wanted > 0 ? step.fee().applyAsDouble(wanted) : 0;
        HourSpan idle = step.idle();
        if (wanted <= 0 || Double.isNaN(fee) || (idle != null && start + wanted > idle.end() + Trial.NEGLIGIBLE)) {
            return;
        }
        double paidFrom = step.purchaseModel().isHeldUntilReleased() ? work.knownAt : start;
        if (!trial.hasQuota(step, paidFrom, start + wanted)) {
            return;
        }
        if (!trial.grants(step.request(), start)) {
            Optional<Duration> notice = step.purchaseModel().noticeOfRefusal(step.terms());
            work.knownAt = Math.max(
                    work.knownAt,
                    notice.map(ahead -> paidFrom - ahead.toHours()).orElse(0.0));
            return;
        }
        trial.takeQuota(step, paidFrom, start + wanted);
        work.stepUsed = step.number();
        work.abandoned = null;
        work.arrive(start + (step.purchaseModel().waitsInQueue() ? work.queueWait() : 0), expected);
        double leftBefore = work.workLeft;
        work.workLeft += restart * step.speed();
        wanted = work.workLeft / step.speed();
        double hours = step.spot() != null
                ? work.runOnSpot(
                        new SpotAttempt(step.spot(), step.location(), step.speed(), step.hourly(), step.number()),
                        wanted)
                : work.runRequests(wanted, step.speed(), step.longestRun());
        pay(
                step,
                paidFrom,
                start,
                step.purchaseModel().hasFixedDates() ? fee : (start - paidFrom + hours) * step.hourly(),
                work.placedShareOf(leftBefore - work.workLeft));
        work.knownAt = Math.max(work.knownAt, work.time);
    }

    /** {@code placed} is the share of the step's work that the plan had placed. The rest has an estimate of its own. */
    private void pay(Fallback step, double paidFrom, double start, double price, double placed) {
        HourSpan period = trial.model.period();
        double share = period.shareOf(paidFrom, work.time);
        work.extraCost += trial.buy(step, work.knownAt, paidFrom, work.time, price);
        trial.completion.add(step, work.knownAt, paidFrom, work.time, price, placed * work.counted(share) - share);
        if (!work.locationsWithData.contains(step.location())) {
            double moved = period.shareOf(start, start);
            work.extraCost += trial.move(step.transfer(), start, moved);
            trial.completion.move(step.transfer(), start, placed * work.counted(moved) - moved);
            work.locationsWithData.add(step.location());
        }
    }

    /** A fallback's start: not before the previous step is known to have failed, plus the fallback's own lead time. */
    private double startOn(Fallback step) {
        double earliest = Math.max(
                Math.max(work.time, step.notBefore()),
                work.knownAt + step.terms().shortestLead().toSeconds() / 3600.0);
        if (step.idle() != null) {
            return Math.max(earliest, step.idle().start());
        }
        if (!step.purchaseModel().hasFixedDates()) {
            return earliest;
        }
        Instant now = Instant.ofEpochSecond(trial.model.nowEpochSecond());
        double sold = Duration.between(now, step.terms().nextStart(now.plusSeconds(Trial.seconds(earliest))))
                        .toSeconds()
                / 3600.0;
        // Given enough notice, a service's reservation starts ahead of the service, which then need not wait.
        return workload.spansItsDates() && earliest - work.knownAt > work.notice(step) ? earliest : sold;
    }
}
