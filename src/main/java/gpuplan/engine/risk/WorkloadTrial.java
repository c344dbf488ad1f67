package gpuplan.engine.risk;

import gpuplan.engine.odds.SpotModel;
import gpuplan.engine.odds.SpotPolicy;
import gpuplan.engine.odds.SpotSupply;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One job in one trial: its planned runs, and then its fallbacks until the work is done or nothing is left to try. */
final class WorkloadTrial {
    private static final double NEVER = Double.POSITIVE_INFINITY;

    /** Spot that has not got the work done in 30 days past its deadline is given up. */
    private static final double PATIENCE = 720;

    private final Trial trial;
    private final SimulationModel model;
    private final SimulationModel.PlacedWorkload workload;
    private final RandomGenerator random;
    private final Set<String> regionsWithData = new HashSet<>(2);

    /** The moment from which the job can go on, and the one at which it is known that it must go on elsewhere. */
    private double time;

    private double knownAt;
    private double workLeft;
    private double extraCost;
    private final List<Departure> departures = new ArrayList<>(1);
    private boolean gotGpus;
    private boolean hadAGap;
    private boolean lostCapacity;
    private boolean keptToThePlan = true;
    private int stepUsed;

    /** The spot that it left to be safe, and goes back to if nothing else can be had. */
    private @Nullable SpotAttempt abandoned;

    private record Departure(SimulationModel.Run from, double at) {}

    private record SpotAttempt(SimulationModel.Spot spot, double speed, double hourly, int step) {}

    WorkloadTrial(Trial trial, SimulationModel.PlacedWorkload workload) {
        this.trial = trial;
        this.model = trial.model;
        this.workload = workload;
        this.random = trial.random.stream(workload.key());
    }

    void play() {
        // Triangular, from its hours down to nothing at the worst case.
        workLeft = workload.work() + workload.overrun() * (1 - Math.sqrt(1 - random.nextDouble()));
        if (workload.work() == 0) {
            gotGpus = true;
            time = workload.plannedEnd();
            return;
        }
        boolean possible = !workload.followsUnplacedWork();
        lostCapacity = !workload.plannedWhole();
        for (int before : workload.after()) {
            possible &= trial.workloadTrial(before).ran();
            time = Math.max(time, trial.workloadTrial(before).time);
        }
        for (List<SimulationModel.Run> stage : workload.stages()) {
            boolean goesOn = possible && keptToThePlan && !isDone();
            double hours = goesOn ? runPlanned(stage) : 0;
            stage.forEach(run -> settle(run, hours));
        }
        keptToThePlan &= possible;
        if (possible && !isDone()) {
            fallBack();
        }
    }

    private boolean isDone() {
        return workLeft < Trial.NEGLIGIBLE;
    }

    /** The share of its last hours that the period expenses. */
    private double inPeriod(double hours) {
        return model.period().shareOf(time - hours, time);
    }

    private void settle(SimulationModel.Run run, double hours) {
        extraCost += (hours - run.hours())
                        * (hours > run.hours() ? run.hourly() * inPeriod(hours - run.hours()) : run.refundPerHour())
                - (hours > 0 ? 0 : run.transfer());
        if (hours > 0) {
            regionsWithData.add(run.region());
        }
    }

    /** Gives the hours that are paid for. */
    private double runPlanned(List<SimulationModel.Run> stage) {
        SimulationModel.Run run = stage.get(0);
        double start = run.started() ? run.start() : Math.max(time, run.start());
        for (int other : run.waitsFor()) {
            start = Math.max(start, trial.workloadTrial(other).madeRoomFor(run));
        }
        for (SimulationModel.Run part : stage) {
            if (part.request() == null
                    ? !trial.isObtained(part.bookings().get(0))
                    : !trial.grants(part.request(), start)) {
                return lose(part.request() == null ? part.failsAt() : start);
            }
        }
        if (run.request() == null && !run.bookings().stream().allMatch(trial::isObtained)) {
            lostCapacity = true;
        }
        if (run.request() == null
                && !workload.checkpoints()
                && !workload.spansItsDates()
                && !run.started()
                && !workload.steps().isEmpty()
                && usableHours(run, start) + Trial.NEGLIGIBLE < workload.work() / run.speed()) {
            // It could not resume elsewhere, so it does not begin where it is known not to fit.
            return lose(start > run.start() ? start : run.failsAt());
        }
        start += run.queued() && !run.started() ? queueWait() : 0;
        arrive(start, Math.max(run.start(), time));
        double wanted = Math.min(workLeft / run.speed(), run.capped() ? run.hours() : NEVER);
        double hours = run.request() == null
                ? runReserved(run, wanted)
                : run.spot() != null
                        ? runOnSpot(new SpotAttempt(run.spot(), run.speed(), 0, 0), wanted)
                        : runRequests(wanted, run.speed(), run.longestRun());
        knownAt = Math.max(knownAt, time);
        departures.add(new Departure(run, time));
        keptToThePlan = abandoned == null;
        return hours;
    }

    /** When it left another job's reservation, of the stays there that were planned ahead of that job's run. */
    private double madeRoomFor(SimulationModel.Run next) {
        double left = -NEVER;
        for (Departure departure : departures) {
            if (departure.from().start() < next.start()
                    && departure.from().bookings().equals(next.bookings())) {
                left = departure.at();
            }
        }
        return left;
    }

    private double lose(double knownFrom) {
        keptToThePlan = false;
        lostCapacity = true;
        knownAt = Math.max(knownAt, knownFrom);
        return 0;
    }

    /** The stretches in which a run's reservation, and the extensions of it that were granted, can do work. */
    private List<SimulationModel.HourSpan> usable(SimulationModel.Run run) {
        List<Integer> pieces = run.bookings();
        List<SimulationModel.HourSpan> spans = new ArrayList<>(pieces.size());
        for (int index = 0; index < pieces.size() && trial.isObtained(pieces.get(index)); index++) {
            SimulationModel.Booking booking = model.bookings().get(pieces.get(index));
            boolean extended = index + 1 < pieces.size() && trial.isObtained(pieces.get(index + 1));
            spans.addAll(extended ? booking.usable() : booking.usableIfLast());
        }
        return spans;
    }

    private double usableHours(SimulationModel.Run run, double from) {
        return usable(run).stream()
                .mapToDouble(span -> Math.max(0, span.end() - Math.max(from, span.start())))
                .sum();
    }

    private double queueWait() {
        return model.queueWait() * random.nextExponential();
    }

    /** Work that spans its dates cannot make up for a late start: that time is simply gone. */
    private void arrive(double start, double expected) {
        if (workload.spansItsDates()) {
            hadAGap |= start > expected + Trial.NEGLIGIBLE;
            workLeft = Math.max(0, workload.deadline() - start);
        }
        time = start;
    }

    private void progress(double hours, double speed) {
        workLeft -= hours * speed;
        gotGpus |= hours > 0;
    }

    private double runReserved(SimulationModel.Run run, double wanted) {
        double hours = 0;
        double readyAt = time;
        for (SimulationModel.HourSpan span : usable(run)) {
            double from = Math.max(time, span.start());
            double more = Math.min(wanted - hours, span.end() - from);
            if (more > 0) {
                hours += more;
                time = from + more;
            }
        }
        time = Math.max(time, readyAt);
        progress(hours, run.speed());
        return hours;
    }

    /** A queued request that is stopped at its limit waits again, if the work can resume. */
    private double runRequests(double wanted, double speed, double longestRun) {
        double hours = workload.checkpoints() || wanted < longestRun + Trial.NEGLIGIBLE ? wanted : longestRun;
        for (double stopped = longestRun; longestRun > 0 && stopped + Trial.NEGLIGIBLE < hours; stopped += longestRun) {
            time += queueWait();
        }
        time += hours;
        progress(hours, speed);
        return hours;
    }

    /** Gives the spot hours that are paid for. It leaves in time for the next step, if there is one. */
    private double runOnSpot(SpotAttempt attempt, double wanted) {
        SimulationModel.Fallback next = abandoned != null || workload.spansItsDates()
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
                        : workload.checkpoints() ? model.spot().checkpointEvery() : 2 * wanted,
                bridges);
        // Its first spell is the capacity that it has just been granted, so it is taken however little slack there is.
        SpotSupply supply = SpotModel.supply(
                time, attempt.spot().meanSpell(), attempt.spot().meanGap(), random);
        double horizon =
                workload.spansItsDates() ? workload.deadline() : Math.max(time, workload.deadline()) + PATIENCE;
        SpotPolicy.Result result = policy.run(
                new SpotPolicy.Job(
                        time,
                        wanted,
                        0,
                        Math.max(deadline, time + wanted * slowdown + policy.margin(wanted) + Trial.NEGLIGIBLE),
                        slowdown,
                        horizon),
                supply);
        time = result.end();
        progress(wanted - result.workLeft(), attempt.speed());
        if (next != null) {
            extraCost += result.paidOnDemand() * slowdown * next.hourly() * inPeriod(result.paidOnDemand());
        }
        if (workload.spansItsDates()) {
            hadAGap |= result.workLeft() > 0 || time > workload.deadline() + Trial.NEGLIGIBLE;
            workLeft = 0;
        } else if (result.workLeft() > 0 && next != null) {
            abandoned = new SpotAttempt(
                    attempt.spot(),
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
                .mapToDouble(SimulationModel.Run::hourly)
                .sum();
    }

    /** The hours from deciding on a step until it can be counted on to run. */
    private double notice(SimulationModel.Fallback step) {
        return step.terms().shortestLead().toSeconds() / 3600.0
                + (step.purchaseModel().hasFixedDates()
                        ? step.terms().startTime() == null ? 1 : 24
                        : step.purchaseModel().waitsInQueue() ? model.queueWait() : 0);
    }

    private void fallBack() {
        keptToThePlan = false;
        time = Math.max(time, workload.ready());
        for (SimulationModel.Fallback step : workload.steps()) {
            if (!isDone() && (!gotGpus || workload.checkpoints() || workload.spansItsDates())) {
                attempt(step);
            }
        }
        SpotAttempt spot = abandoned;
        if (!isDone() && spot != null) {
            time = Math.max(time, knownAt);
            workLeft += model.spot().restart() * spot.speed();
            double paid = runOnSpot(spot, workLeft / spot.speed());
            extraCost += paid * spot.hourly() * inPeriod(paid);
        }
        if (!isDone() && gotGpus) {
            // It is late, and those after it wait at least as long as the rest would have taken.
            hadAGap = true;
            time += workLeft;
        }
    }

    private void attempt(SimulationModel.Fallback step) {
        double expected = time;
        double start = startOn(step);
        double restart = gotGpus && !workload.spansItsDates() ? model.spot().restart() : 0;
        double wanted = workload.spansItsDates() ? workload.deadline() - start : workLeft / step.speed() + restart;
        double fee =
                step.purchaseModel().hasFixedDates() && wanted > 0 ? step.fee().applyAsDouble(wanted) : 0;
        SimulationModel.HourSpan idle = step.idle();
        if (wanted <= 0 || Double.isNaN(fee) || (idle != null && start + wanted > idle.end() + Trial.NEGLIGIBLE)) {
            return;
        }
        double paidFrom = step.purchaseModel().isHeldUntilReleased() ? knownAt : start;
        if (!trial.hasQuota(step, paidFrom, start + wanted)) {
            return;
        }
        if (!trial.grants(step.request(), start)) {
            knownAt = Math.max(
                    knownAt,
                    step.purchaseModel()
                            .noticeOfRefusal(step.terms())
                            .map(notice -> paidFrom - notice.toHours())
                            .orElse(0.0));
            return;
        }
        trial.takeQuota(step, paidFrom, start + wanted);
        stepUsed = step.number();
        abandoned = null;
        arrive(start + (step.purchaseModel().waitsInQueue() ? queueWait() : 0), expected);
        workLeft += restart * step.speed();
        wanted = workLeft / step.speed();
        double hours = step.spot() != null
                ? runOnSpot(new SpotAttempt(step.spot(), step.speed(), step.hourly(), step.number()), wanted)
                : runRequests(wanted, step.speed(), step.longestRun());
        extraCost += (step.purchaseModel().hasFixedDates() ? fee : (start - paidFrom + hours) * step.hourly())
                        * model.period().shareOf(paidFrom, time)
                + (regionsWithData.add(step.region())
                        ? step.transfer() * model.period().shareOf(start, start)
                        : 0);
        knownAt = Math.max(knownAt, time);
    }

    /** Not before the step before it is known to have failed, and its own notice has passed. */
    private double startOn(SimulationModel.Fallback step) {
        double earliest = Math.max(
                Math.max(time, step.notBefore()),
                knownAt + step.terms().shortestLead().toSeconds() / 3600.0);
        if (step.idle() != null) {
            return Math.max(earliest, step.idle().start());
        }
        if (!step.purchaseModel().hasFixedDates()) {
            return earliest;
        }
        Instant now = Instant.ofEpochSecond(model.nowEpochSecond());
        double sold = Duration.between(now, step.terms().nextStart(now.plusSeconds(Math.round(earliest * 3600))))
                        .toSeconds()
                / 3600.0;
        // Work that spans its dates has its reservation start ahead of it, where there is notice enough.
        return workload.spansItsDates() && earliest - knownAt > notice(step) ? earliest : sold;
    }

    double extraCost() {
        return extraCost;
    }

    boolean keptToThePlan() {
        return keptToThePlan;
    }

    /** Whether it got GPUs for all of its work. One that only outlasts what it was given has, and is late. */
    boolean ran() {
        return gotGpus && (isDone() || !lostCapacity);
    }

    boolean isOnTime() {
        return gotGpus && !hadAGap && time <= workload.deadline() + Trial.NEGLIGIBLE;
    }

    /** The last fallback that it ran on; 0 for none. */
    int stepUsed() {
        return stepUsed;
    }
}
