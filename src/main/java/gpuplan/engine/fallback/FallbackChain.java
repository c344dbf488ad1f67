package gpuplan.engine.fallback;

import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.billing.Ledger;
import gpuplan.engine.odds.RunShare;
import gpuplan.engine.odds.SourcedEstimate;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Market;
import gpuplan.engine.pricing.Prices;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.demand.Fallback;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Total;
import gpuplan.model.time.Instants;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A placed workload's planned run and its fallbacks. A step is tried only if every step before it has failed.
 *
 * @param planned the first run whose capacity may still be refused; else the first run that is not over; else the last
 * @param chance that the planned run, and any beside it in a cluster, gets its capacity
 * @param openRequests the reservation and extensions that the planned run needs and that may still be refused
 * @param demand the work that a fallback would have to do: all that a job has left, or only the planned run's
 *     {@link RunShare}
 */
public record FallbackChain(
        ResolvedWorkload resolvedWorkload,
        ResolvedRun planned,
        SourcedEstimate chance,
        List<ResolvedReservation> openRequests,
        Demand demand,
        List<FallbackStep> steps) {

    /** Empty for a workload that has no run. */
    public static Optional<FallbackChain> of(Market market, ResolvedWorkload workload) {
        if (!workload.isPlaced()) {
            return Optional.empty();
        }
        Instant now = market.inputs().now();
        List<ResolvedRun> inUse = RunShare.divides(workload)
                ? Lists.without(workload.runs(), run -> RunShare.span(run, now).isEmpty())
                : workload.runs();
        ResolvedRun planned = inUse.stream()
                .filter(run -> !market.odds().chanceOf(run).isSettled())
                .findFirst()
                .or(() -> inUse.stream().filter(run -> run.end().isAfter(now)).findFirst())
                .orElse(Lists.last(workload.runs()));
        return Optional.of(of(market, workload, planned));
    }

    /** The chain for one of a workload's runs. Each run of a pool, a recurring job or a layered service has its own. */
    public static FallbackChain of(Market market, ResolvedWorkload workload, ResolvedRun planned) {
        return RunShare.divides(workload)
                ? forShare(market, workload, planned)
                : of(
                        market,
                        workload,
                        planned,
                        workLeft(market.schedule(), workload, planned.start(), failsAt(market, planned)));
    }

    static FallbackChain forShare(Market market, ResolvedWorkload workload, ResolvedRun planned) {
        ResolvedRun atRisk = RunShare.of(market.schedule(), planned).atRisk();
        return of(market, workload, planned, shareOf(market.schedule(), atRisk, failsAt(market, planned)));
    }

    private static FallbackChain of(Market market, ResolvedWorkload workload, ResolvedRun planned, Demand demand) {
        List<ResolvedRun> together = SideBySide.with(workload, planned);
        FallbackChain chain = new FallbackChain(
                workload,
                planned,
                market.odds().chanceOfAll(together),
                market.odds().openRequestsOf(together),
                demand,
                List.of());
        for (Fallback fallback : workload.stated().fallbacks()) {
            chain = chain.then(market, fallback);
        }
        return chain;
    }

    /** Just what one run has still to do. Its workload has the other runs, and what this one has done. */
    private static Demand shareOf(Schedule schedule, ResolvedRun run, Instant decidedAt) {
        if (run.window().isEmpty()) {
            return Demand.insteadOf(schedule, run).decidedAt(decidedAt);
        }
        ResolvedWorkload whole = schedule.layOut(run.workload());
        ResolvedWorkload fixed = schedule.layOut(FixedRuns.of(whole));
        ResolvedRun lost = fixed.run(FixedRuns.positionOf(whole, run)).orElseThrow();
        return Demand.insteadOf(schedule, alone(schedule, fixed, lost)).decidedAt(decidedAt);
    }

    /** A series that spans a cluster leaves all of it, so the runs beside the lost one are cut off too. */
    private static ResolvedRun alone(Schedule schedule, ResolvedWorkload workload, ResolvedRun lost) {
        List<ResolvedRun> beside = Lists.without(SideBySide.with(workload, lost), run -> run.index() == lost.index());
        if (beside.isEmpty()) {
            return lost;
        }
        Workload cut = SideBySide.replaced(
                workload.stated(),
                beside,
                run -> run.elapsed(schedule.now()).stream().toList());
        return schedule.layOut(cut).run(cut.runs().lastIndexOf(lost.stated())).orElseThrow();
    }

    /**
     * When a refusal of the run's capacity would be known: for a dated reservation on the first day that it can be
     * bought, and for anything else when its GPUs are asked for.
     */
    public static Instant failsAt(Market market, ResolvedRun run) {
        PlanningInputs inputs = market.inputs();
        ResolvedReservation reservation =
                market.odds().openRequestsOf(run).stream().findFirst().orElse(run.reservation());
        return reservation == null
                ? Instants.later(
                        inputs.now(), RunShare.nextRequest(run, inputs.now()).orElse(run.start()))
                : reservation.purchaseModel().refusalKnownAt(reservation.terms(), reservation.start(), inputs.now());
    }

    private static Demand workLeft(Schedule schedule, ResolvedWorkload workload, Instant keptUntil, Instant decidedAt) {
        PlanningInputs inputs = schedule.inputs();
        Workload cut = workload.stated().withRuns(workload.runsKept(inputs.now(), keptUntil));
        Demand left = Demand.leftBy(schedule, schedule.layOut(cut));
        return new Demand(cut, left.work(), left.notBefore(), decidedAt);
    }

    /** This chain with one more step at its end. */
    public FallbackChain then(Market market, Fallback fallback) {
        return new FallbackChain(
                resolvedWorkload,
                planned,
                chance,
                openRequests,
                demand,
                Lists.plus(steps, FallbackStep.of(market, demandAtItsEnd(), steps.size() + 1, fallback)));
    }

    /** The work as it stands once every step has failed. */
    Demand demandAtItsEnd() {
        return steps.isEmpty() ? demand : demand.decidedAt(Lists.last(steps).failsAt());
    }

    /**
     * The last moment at which the planned run's capacity can be ordered and still meet the deadline. Empty if the
     * capacity is already certain to be had or refused.
     */
    public Optional<Instant> decideBy(PlanningInputs inputs) {
        Optional<ResolvedReservation> extension = awaitedExtension();
        if (extension.isPresent()) {
            return extension.map(ResolvedReservation::bookingCloses);
        }
        Instant lastStart = lastStart(inputs);
        return chance.isSettled()
                ? Optional.empty()
                : Optional.of(planned.purchaseModel()
                        .lastOrderFor(inputs.terms(planned.offering()), lastStart)
                        .truncatedTo(ChronoUnit.SECONDS));
    }

    /** Work can start as late as its deadline allows, but a share of a service or of a series is tied to its times. */
    private Instant lastStart(PlanningInputs inputs) {
        Instant deadline = inputs.plan().deadlineOf(workload());
        if (!isForOneShare()) {
            return deadline.minus(Duration.between(
                    planned.start(), resolvedWorkload.window().orElseThrow().end()));
        }
        return isTiedToItsTimes()
                ? RunShare.nextRequest(planned, inputs.now()).orElse(planned.start())
                : deadline.minus(planned.runningTime());
    }

    /** Whether the planned run is a share whose hours cannot be made up later: a service's, a series' or a floor's. */
    boolean isTiedToItsTimes() {
        return isForOneShare() && (workload().gpuHours() == null || workload().standing());
    }

    /**
     * The steps that can be taken, in order. A share that is tied to its times passes over one that would leave it a gap,
     * if a later step would not.
     */
    public List<FallbackStep> stepsToTry() {
        List<FallbackStep> usable =
                steps.stream().filter(FallbackStep::canBeTaken).toList();
        int lastInTime = usable.stream()
                .filter(step -> isTiedToItsTimes() && !step.isTooLate())
                .mapToInt(FallbackStep::number)
                .max()
                .orElse(0);
        return Lists.without(usable, step -> step.isTooLate() && step.number() < lastInTime);
    }

    /** Whether it is a job that has begun and keeps no checkpoints, so that no fallback can carry on its work. */
    public boolean cannotMove(Instant now) {
        return !isForOneShare()
                && resolvedWorkload.hasStarted(now)
                && !workload().canPause()
                && !workload().requirement().spansItsDates();
    }

    /** Whether the fallbacks stand in for the planned run alone, while the workload's other runs go on. */
    public boolean isForOneShare() {
        return RunShare.divides(resolvedWorkload);
    }

    /** All the work that has not run yet, including earlier runs that a fallback would leave in place. */
    public Duration workAhead(Schedule schedule) {
        return workLeft(schedule, resolvedWorkload, Instant.MIN, Instant.EPOCH).work();
    }

    public Workload workload() {
        return resolvedWorkload.stated();
    }

    public boolean isFinished() {
        return demand.isDone();
    }

    /** The workload's own costs, the whole of each reservation that holds only it, and its share of the others. */
    public Total plannedCost(Schedule schedule, Ledger ledger) {
        return pieces(schedule, resolvedWorkload.runs())
                .map(piece -> shareOf(piece, schedule, ledger))
                .reduce(ledger.item(workload().id()).total(), Total::plus);
    }

    Total shareOf(ResolvedReservation piece, Schedule schedule, Ledger ledger) {
        String id = workload().id();
        ItemCost item = ledger.item(piece.id());
        return schedule.runsOn(piece).stream()
                        .allMatch(run -> run.workload().id().equals(id))
                ? item.total()
                : item.expensed(key -> key.workload().equals(id));
    }

    /** What the plan's cost changes by if a step is taken in place of the planned run. Booked money stays spent. */
    public ExtraCost extraCostOf(FallbackStep step, Schedule schedule, Ledger ledger) {
        return new ExtraCost(
                extraAtItsPrice(step, schedule, ledger), Replacement.reliefOf(this, step, schedule, ledger));
    }

    private Total extraAtItsPrice(FallbackStep step, Schedule schedule, Ledger ledger) {
        if (isForOneShare()) {
            return step.cost().minus(savedWithout(schedule, ledger));
        }
        Instant keptUntil = planned.start();
        Total saved = pieces(schedule, Lists.without(resolvedWorkload.runs(), run -> run.endsBy(keptUntil)))
                .filter(ShareCost::isAvoidable)
                .map(piece -> shareOf(piece, schedule, ledger))
                .reduce(ledger.item(workload().id()).total(), Total::plus);
        Prices prices = new Prices(schedule.inputs());
        for (ResolvedRun run : resolvedWorkload.runs()) {
            Duration kept = run.endsBy(keptUntil) ? run.runningTime() : run.ranBy(schedule.now());
            if (run.reservation() == null && !kept.isZero()) {
                saved = saved.minus(prices.costOfFirst(kept, run));
            }
        }
        return step.cost().minus(saved);
    }

    /** What the planned run's share would no longer cost. */
    private Total savedWithout(Schedule schedule, Ledger ledger) {
        return Total.sum(
                SideBySide.with(resolvedWorkload, planned),
                run -> ShareCost.avoidable(
                        schedule, ledger, RunShare.of(schedule, run).atRisk()));
    }

    /** The first unbooked extension that the planned run needs. */
    public Optional<ResolvedReservation> unbookedExtension(Schedule schedule) {
        return SideBySide.with(resolvedWorkload, planned).stream()
                .flatMap(run -> Stream.ofNullable(run.reservation()))
                .flatMap(reservation -> schedule.supply().unbookedUntil(reservation, planned.end()).stream())
                .filter(piece -> !piece.isFirstPiece())
                .findFirst();
    }

    /** The extension that the planned run waits for; empty while the reservation itself may still be refused. */
    public Optional<ResolvedReservation> awaitedExtension() {
        return openRequests.stream()
                .findFirst()
                .filter(any -> openRequests.stream().noneMatch(ResolvedReservation::isFirstPiece));
    }

    static Stream<ResolvedReservation> pieces(Schedule schedule, List<ResolvedRun> runs) {
        return runs.stream()
                .map(ResolvedRun::reservation)
                .filter(Objects::nonNull)
                .flatMap(reservation -> schedule.supply().pieces(reservation).stream())
                .distinct();
    }
}
