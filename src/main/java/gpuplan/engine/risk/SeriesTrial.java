package gpuplan.engine.risk;

import gpuplan.engine.odds.SpotModel;
import gpuplan.engine.odds.SpotPolicy;
import gpuplan.engine.risk.SimulationModel.Fallback;
import gpuplan.engine.risk.SimulationModel.HourSpan;
import gpuplan.engine.risk.SimulationModel.Occurrence;
import gpuplan.engine.risk.SimulationModel.Run;
import gpuplan.engine.risk.SimulationModel.Series;
import gpuplan.engine.risk.SimulationModel.SeriesRun;
import gpuplan.engine.risk.SimulationModel.Spot;
import gpuplan.engine.risk.SimulationModel.Transfer;
import gpuplan.model.catalog.Location;
import gpuplan.model.util.Lists;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A recurring job in one trial. Every occurrence is played and paid for. A reservation is one request for all of its
 * occurrences, while on pay-as-you-go each occurrence is a request of its own.
 *
 * <p>The job is judged by one occurrence, picked at random in each trial. Its chance of being on time is therefore the
 * share of its occurrences that can be expected to be, which does not fall just because the series is long.
 */
final class SeriesTrial {

    private static final double NEVER = Double.POSITIVE_INFINITY;

    private final Trial trial;
    private final SimulationModel model;
    private final Series series;
    private final RandomGenerator random;
    /** Where occurrences ran as planned. The ledger has the cost of moving the data there. */
    private final Set<Location> plannedLocations = new HashSet<>();

    /** Where occurrences ran on a fallback, with the move of the data there. */
    private final Map<Location, Move> fallbackTransfers = new LinkedHashMap<>();

    /** By step number, whether a fallback's reservation was had for the run being played; absent until asked for. */
    private final Map<Integer, Boolean> reserved = new HashMap<>();

    /** What became of the occurrence being played: when it ended, and on which fallback. */
    private double finish;

    private int finishedOn;

    private double extraCost;
    private double savedOnMisses;
    private double gpuHoursMissed;

    /** The hours that the occurrence being played has not run, at the pace of what it ran on. */
    private double hoursUndone;

    /** The GPU-hours, inside the period, that the occurrences of the run being played have left undone. */
    private double gpuHoursUndone;

    private record Move(Transfer transfer, double at) {}

    SeriesTrial(Trial trial, Series series) {
        this.trial = trial;
        this.model = trial.model;
        this.series = series;
        this.random = trial.random.stream(series.key());
    }

    Fate play() {
        double end = series.plannedEnd();
        boolean ran = series.toCome() == 0;
        boolean onTime = ran;
        boolean anyRan = ran;
        int stepUsed = 0;
        // The occurrences that no run takes are counted last, so picking one of those leaves the job as not run.
        int untilJudged = random.nextInt(Math.max(1, series.toCome()));
        double ready = trial.canStart(series.after()) ? trial.readyAt(series.after()) : NEVER;
        for (SeriesRun part : series.runs()) {
            reserved.clear();
            List<HourSpan> usable = trial.usable(part.stage());
            for (Occurrence occurrence : part.occurrences()) {
                boolean gotGpus = play(part, usable, occurrence, ready);
                anyRan |= gotGpus;
                end = gotGpus && finish < NEVER ? Math.max(end, finish) : end;
                if (untilJudged-- == 0) {
                    ran = gotGpus;
                    onTime = gotGpus && finish <= occurrence.due() + Trial.NEGLIGIBLE;
                    stepUsed = gotGpus ? finishedOn : 0;
                }
                boolean missed = !gotGpus || finish > occurrence.due() + Trial.NEGLIGIBLE;
                gpuHoursMissed += missed ? gpuHoursIn(part, occurrence.hours()) : 0;
                gpuHoursUndone +=
                        gpuHoursIn(part, hoursUndone) * model.period().shareOf(occurrence.start(), occurrence.start());
            }
            complete(part);
        }
        settleTransfers();
        return new Fate.Summed(ran, onTime, stepUsed, end, extraCost, anyRan, gpuHoursMissed, savedOnMisses);
    }

    private double gpuHoursIn(SeriesRun part, double hours) {
        return hours * part.lead().speed() * series.gpus();
    }

    /** Pays the next way for what a run's occurrences left undone, spread over the time that they span. */
    private void complete(SeriesRun part) {
        if (gpuHoursUndone > Trial.NEGLIGIBLE && trial.paysForNextWays()) {
            Set<Location> withData = new HashSet<>(plannedLocations);
            withData.addAll(fallbackTransfers.keySet());
            Occurrence last = Lists.last(part.occurrences());
            trial.completion.finishBetween(
                    part.rescue().wayFor(gpuHoursUndone),
                    gpuHoursUndone,
                    part.occurrences().get(0).start(),
                    last.start() + last.hours(),
                    withData);
        }
        gpuHoursUndone = 0;
    }

    /** The data moves once to each place where any occurrence ran, and not to a planned place where none did. */
    private void settleTransfers() {
        for (SeriesRun part : series.runs()) {
            for (Run run : part.stage()) {
                extraCost +=
                        plannedLocations.contains(run.location()) ? 0 : trial.move(run.transfer(), run.start(), -1);
            }
        }
        fallbackTransfers.forEach((location, move) -> extraCost += plannedLocations.contains(location)
                ? 0
                : trial.move(move.transfer(), move.at(), model.period().shareOf(move.at(), move.at())));
    }

    /** Plays one occurrence, and returns whether it got GPUs. One whose window has closed is not begun. */
    private boolean play(SeriesRun part, List<HourSpan> usable, Occurrence occurrence, double ready) {
        double hours = occurrence.hours()
                * (series.overrunShare() == 0 ? 1 : 1 + series.overrunShare() * TrialRandom.overrun(random));
        double start = occurrence.started() ? occurrence.start() : Math.max(ready, occurrence.start());
        finishedOn = 0;
        hoursUndone = 0;
        boolean inTime = start == occurrence.start() || start < occurrence.due();
        if (inTime && runAsPlanned(part, usable, occurrence, start, hours)) {
            return true;
        }
        extraCost += billAsPlanned(trial.bill, part, occurrence, -1);
        for (Fallback step : inTime ? part.steps() : List.<Fallback>of()) {
            if (runOn(step, part, occurrence, start, hours * part.lead().speed() / step.speed())) {
                return true;
            }
        }
        hoursUndone = hours;
        savedOnMisses += billAsPlanned(trial.missed, part, occurrence, 1);
        return false;
    }

    /** Puts an occurrence's planned cost on a bill, or with a {@code sign} of -1 takes it off. Returns the dollars. */
    private static double billAsPlanned(ChargeChanges bill, SeriesRun part, Occurrence occurrence, int sign) {
        double dollars = 0;
        for (Run run : part.stage()) {
            dollars += bill.charge(
                    run.location().provider(),
                    occurrence.start(),
                    occurrence.start() + occurrence.hours(),
                    sign * occurrence.hours() * run.refundPerHour());
        }
        return dollars;
    }

    private boolean runAsPlanned(
            SeriesRun part, List<HourSpan> usable, Occurrence occurrence, double start, double hours) {
        for (Run run : part.stage()) {
            TrialRandom.Request request = run.request();
            if (request != null && !occurrence.started() && !trial.grants(request.again(occurrence.key()), start)) {
                return false;
            }
        }
        double room = roomFrom(start, usable);
        if (room + Trial.NEGLIGIBLE < occurrence.hours() && !(occurrence.started() && room > 0)) {
            return false;
        }
        Run lead = part.lead();
        double paid =
                runFrom(start, Math.min(hours, room), lead.queued() && !occurrence.started(), lead.spot(), occurrence);
        finish = room + Trial.NEGLIGIBLE < hours ? NEVER : finish;
        hoursUndone += Math.max(0, hours - room);
        double more = paid - occurrence.hours();
        for (Run run : part.stage()) {
            plannedLocations.add(run.location());
            double hourly = more > 0 ? run.hourly() * model.period().shareOf(start, start) : run.refundPerHour();
            extraCost += trial.charge(run.location(), start + occurrence.hours(), start + paid, more * hourly);
        }
        return true;
    }

    /** The usable hours from a moment until the next break. */
    private static double roomFrom(double start, List<HourSpan> usable) {
        double until = start;
        for (HourSpan span : usable) {
            if (span.start() <= until + Trial.NEGLIGIBLE && span.end() > until) {
                until = span.end();
            }
        }
        return until - start;
    }

    /** Runs a granted request, and returns the hours that are paid for. Spot is given up when the window closes. */
    private double runFrom(double asked, double hours, boolean queued, @Nullable Spot spot, Occurrence occurrence) {
        double start = asked + (queued ? model.queueWait() * random.nextExponential() : 0);
        if (spot == null) {
            finish = start + hours;
            return hours;
        }
        SpotPolicy policy = new SpotPolicy(
                model.spot().restart(), series.canPause() ? model.spot().checkpointEvery() : 2 * hours, false);
        SpotPolicy.Result result = policy.run(
                new SpotPolicy.Job(start, hours, 0, NEVER, 1, Math.max(start, occurrence.due())),
                SpotModel.supply(start, spot.meanSpell(), spot.meanGap(), random));
        finish = result.workLeft() > 0 ? NEVER : result.end();
        hoursUndone = result.workLeft();
        return result.paidOnSpot();
    }

    private boolean runOn(Fallback step, SeriesRun part, Occurrence occurrence, double wantedFrom, double hours) {
        double start = Math.max(wantedFrom, step.notBefore());
        if (start > wantedFrom && start + hours > occurrence.due() + Trial.NEGLIGIBLE) {
            return false;
        }
        if (step.purchaseModel().isBought() && step.purchaseModel().reserves()) {
            // Nobody buys a reservation because one night's request was refused.
            if (part.lead().request() != null
                    || !reserved.computeIfAbsent(step.number(), any -> reserve(step, part, start))) {
                return false;
            }
            finish = start + hours;
        } else {
            HourSpan idle = step.idle();
            boolean granted = idle == null
                    ? trial.grants(step.request().again(occurrence.key()), start)
                    : start + Trial.NEGLIGIBLE >= idle.start()
                            && start < idle.end()
                            && trial.grants(step.request(), idle.start());
            if (!granted || !trial.hasQuota(step, start, start + hours)) {
                return false;
            }
            trial.takeQuota(step, start, start + hours);
            double paid = runFrom(start, hours, step.purchaseModel().waitsInQueue(), step.spot(), occurrence);
            extraCost += trial.buy(step, start, start, start + hours, paid * step.hourly());
        }
        fallbackTransfers.putIfAbsent(step.location(), new Move(step.transfer(), start));
        finishedOn = step.number();
        return true;
    }

    /** Asks for one reservation for all of a run's occurrences from {@code start}, and pays for it if it is granted. */
    private boolean reserve(Fallback step, SeriesRun part, double start) {
        Occurrence last = Lists.last(part.occurrences());
        double until =
                Math.max(start, last.start()) + last.hours() * part.lead().speed() / step.speed();
        double fee = step.fee().applyAsDouble(until - start);
        if (Double.isNaN(fee) || !trial.hasQuota(step, start, until) || !trial.grants(step.request(), start)) {
            return false;
        }
        trial.takeQuota(step, start, until);
        extraCost += trial.buy(step, part.lead().failsAt(), start, until, fee);
        return true;
    }
}
