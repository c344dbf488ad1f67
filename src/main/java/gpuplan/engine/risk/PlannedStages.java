package gpuplan.engine.risk;

import gpuplan.engine.risk.SimulationModel.HourSpan;
import gpuplan.engine.risk.SimulationModel.Run;
import gpuplan.engine.risk.SimulationModel.Staged;
import gpuplan.engine.risk.StagedTrial.SpotAttempt;
import java.util.ArrayList;
import java.util.List;

/** Takes a {@link StagedTrial} through its planned runs, and settles what each costs more or less than the ledger says. */
final class PlannedStages {

    private final Trial trial;
    private final Staged workload;
    private final StagedTrial work;
    private final List<Departure> departures = new ArrayList<>(1);
    private boolean kept = true;

    private record Departure(Run from, double at) {}

    PlannedStages(Trial trial, Staged workload, StagedTrial work) {
        this.trial = trial;
        this.workload = workload;
        this.work = work;
    }

    /** Returns whether the work kept to the plan. Work that cannot start runs nothing, and is refunded. */
    boolean play(boolean canStart) {
        kept = canStart;
        for (List<Run> stage : workload.stages()) {
            double hours = kept && !work.isDone() ? run(stage) : 0;
            stage.forEach(run -> settle(run, hours));
        }
        return kept;
    }

    /** See {@link Fate#madeRoomFor}. */
    double madeRoomFor(Run next) {
        double left = Double.NEGATIVE_INFINITY;
        for (Departure departure : departures) {
            if (departure.from().start() < next.start()
                    && departure.from().bookings().equals(next.bookings())) {
                left = departure.at();
            }
        }
        return left;
    }

    private void settle(Run run, double hours) {
        double more = hours - run.hours();
        if (more > 0) {
            work.spend(run.location(), work.time - more, more, more * run.hourly());
        } else {
            work.extraCost += more * run.refundPerHour();
        }
        boolean asPlanned = more > -Trial.NEGLIGIBLE && work.time - more < run.start() + run.hours() + Trial.NEGLIGIBLE;
        if (!asPlanned) {
            // Hours that run later than planned cost the same, but may fall after a credit has expired.
            trial.bill.add(run.billed(), -1);
            trial.charge(
                    run.location(),
                    work.begunAt,
                    work.time - Math.max(0, more),
                    Math.min(hours, run.hours()) * run.refundPerHour());
        }
        if (hours > 0) {
            work.locationsWithData.add(run.location());
        } else {
            work.extraCost += trial.move(run.transfer(), run.start(), -1);
        }
    }

    /** Runs one stage, and returns the hours that are paid for. */
    private double run(List<Run> stage) {
        Run run = Run.leadOf(stage);
        double start = run.started() ? run.start() : Math.max(work.time, run.start());
        for (Run part : stage) {
            for (int other : part.waitsFor()) {
                start = Math.max(start, trial.fateOf(other).madeRoomFor(part));
            }
        }
        for (Run part : stage) {
            if (part.request() == null
                    ? !trial.isObtained(part.bookings().get(0))
                    : !trial.grants(part.request(), start)) {
                return lose(part.request() == null ? part.failsAt() : start);
            }
        }
        for (Run part : stage) {
            for (int booking : part.bookings()) {
                work.lostCapacity |= !trial.isObtained(booking);
            }
        }
        if (run.request() == null
                && !workload.canPause()
                && !workload.spansItsDates()
                && !run.started()
                && !workload.steps().isEmpty()
                && usableHours(stage, start) + Trial.NEGLIGIBLE < workload.work() / run.speed()) {
            // Work that cannot resume elsewhere does not begin in a reservation that is known to be too short.
            return lose(start > run.start() ? start : run.failsAt());
        }
        start += run.queued() && !run.started() ? work.queueWait() : 0;
        work.arrive(start, Math.max(run.start(), work.time));
        double wanted = Math.min(work.workLeft / run.speed(), run.capped() ? run.hours() : Double.POSITIVE_INFINITY);
        double hours = run.request() == null
                ? runReserved(stage, run.speed(), wanted)
                : run.spot() != null
                        ? work.runOnSpot(new SpotAttempt(run.spot(), run.location(), run.speed(), 0, 0), wanted)
                        : work.runRequests(wanted, run.speed(), run.longestRun());
        work.knownAt = Math.max(work.knownAt, work.time);
        stage.forEach(part -> departures.add(new Departure(part, work.time)));
        kept = work.abandoned == null;
        return hours;
    }

    private double lose(double knownFrom) {
        kept = false;
        work.lostCapacity = true;
        work.knownAt = Math.max(work.knownAt, knownFrom);
        return 0;
    }

    private double usableHours(List<Run> stage, double from) {
        return trial.usable(stage).stream()
                .mapToDouble(span -> Math.max(0, span.end() - Math.max(from, span.start())))
                .sum();
    }

    private double runReserved(List<Run> stage, double speed, double wanted) {
        double hours = 0;
        for (HourSpan span : trial.usable(stage)) {
            double from = Math.max(work.time, span.start());
            double more = Math.min(wanted - hours, span.end() - from);
            if (more > 0) {
                hours += more;
                work.time = from + more;
            }
        }
        work.progress(hours, speed);
        return hours;
    }
}
