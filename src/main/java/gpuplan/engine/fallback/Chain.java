package gpuplan.engine.fallback;

import gpuplan.engine.billing.ItemCost;
import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.Prices;
import gpuplan.engine.odds.Figure;
import gpuplan.engine.offers.Demand;
import gpuplan.engine.offers.Market;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.engine.sizing.Stay;
import gpuplan.model.edit.Lists;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Fallback;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.Way;
import gpuplan.model.time.Instants;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A placed workload's planned run and its fallbacks. A step is tried only if every one before it has failed.
 *
 * @param planned the first run that is not yet sure, or else the last that is
 * @param openRequests the reservation and extensions that the planned run needs and that may still be refused
 * @param demand the work that a fallback would have to do
 */
public record Chain(
        Progress progress, Stay planned, Figure chance, List<Holding> openRequests, Demand demand, List<Step> steps) {

    /** Empty for a workload that has no run. */
    public static Optional<Chain> of(Market market, Progress progress) {
        if (!progress.isPlaced()) {
            return Optional.empty();
        }
        Situation situation = market.situation();
        Instant now = situation.now();
        Stay planned = progress.stays().stream()
                .filter(stay -> !market.odds().chanceOf(stay).isSettled())
                .findFirst()
                .or(() -> progress.stays().stream()
                        .filter(stay -> stay.window().end().isAfter(now))
                        .findFirst())
                .orElse(progress.stays().get(progress.stays().size() - 1));
        Demand demand = workLeft(market.schedule(), progress, planned.window().start(), failsAt(market, planned));
        Chain chain = new Chain(
                progress,
                planned,
                market.odds().chanceOfAll(planned),
                market.odds().openRequestsOf(planned),
                demand,
                List.of());
        for (Fallback fallback : progress.workload().fallbacks()) {
            chain = chain.then(market, fallback);
        }
        return Optional.of(chain);
    }

    /** A dated reservation is known to have failed on the first day it could be bought, and anything else at its start. */
    public static Instant failsAt(Market market, Stay stay) {
        Situation situation = market.situation();
        Holding holding =
                market.odds().openRequestsOf(stay).stream().findFirst().orElse(stay.holding());
        return Instants.later(
                situation.now(),
                holding == null
                        ? stay.window().start()
                        : holding.option().way() == Way.DATED
                                ? holding.bookingOpens().orElse(situation.now())
                                : holding.window().start());
    }

    private static Demand workLeft(Schedule schedule, Progress progress, Instant keptUntil, Instant decidedAt) {
        Situation situation = schedule.situation();
        Workload cut = progress.workload().withRuns(progress.runsKept(situation.now(), keptUntil));
        Demand left = Demand.leftBy(schedule, schedule.layOut(cut));
        return new Demand(cut, left.work(), left.notBefore(), decidedAt);
    }

    /** With one more step at its end. */
    public Chain then(Market market, Fallback fallback) {
        return new Chain(
                progress,
                planned,
                chance,
                openRequests,
                demand,
                Lists.plus(steps, Step.of(market, demandAtItsEnd(), steps.size() + 1, fallback)));
    }

    /** The work as it stands once every step has failed. */
    Demand demandAtItsEnd() {
        return steps.isEmpty()
                ? demand
                : new Demand(
                        demand.workload(),
                        demand.work(),
                        demand.notBefore(),
                        steps.get(steps.size() - 1).failsAt());
    }

    /** The last moment at which the planned run can be ordered and still meet the deadline; empty once it is settled. */
    public Optional<Instant> decideBy(Situation situation) {
        Optional<Holding> extension = awaitedExtension();
        if (extension.isPresent()) {
            return extension.map(
                    draft -> draft.window().start().minus(draft.terms().shortestLead()));
        }
        Instant lastStart = situation
                .plan()
                .deadlineOf(workload())
                .minus(Duration.between(
                        planned.window().start(),
                        progress.window().orElseThrow().end()));
        return chance.isSettled()
                ? Optional.empty()
                : Optional.of(Step.lastOrderFor(lastStart, planned.option().way(), situation.terms(planned.offering()))
                        .truncatedTo(ChronoUnit.SECONDS));
    }

    /** All that has not run yet, with any earlier runs that a fallback would leave in place. */
    public Duration workAhead(Schedule schedule) {
        return workLeft(schedule, progress, Instant.MIN, Instant.EPOCH).work();
    }

    public Workload workload() {
        return progress.workload();
    }

    public boolean isFinished() {
        return demand.work().isZero();
    }

    /** Its own costs, all of any reservation that holds nothing else, and its share of the others. */
    public Total plannedCost(Schedule schedule, Ledger ledger) {
        return pieces(schedule, progress.stays())
                .map(piece -> shareOf(piece, schedule, ledger))
                .reduce(ledger.item(workload().id()).total(), Total::plus);
    }

    private Total shareOf(Holding piece, Schedule schedule, Ledger ledger) {
        String id = workload().id();
        ItemCost item = ledger.item(piece.id());
        return schedule.staysOn(piece).stream()
                        .allMatch(stay -> stay.workload().id().equals(id))
                ? item.total()
                : item.expensed(account -> account.workload().equals(id));
    }

    /** What the plan's cost changes by if a step is taken in place of the planned run. Booked money stays spent. */
    public Total extraCost(Step step, Schedule schedule, Ledger ledger) {
        Instant keptUntil = planned.window().start();
        Total saved = pieces(schedule, Lists.without(progress.stays(), stay -> stay.endsBy(keptUntil)))
                .filter(piece ->
                        !piece.reservation().isLocked() && piece.option().way() != Way.OWN)
                .map(piece -> shareOf(piece, schedule, ledger))
                .reduce(ledger.item(workload().id()).total(), Total::plus);
        Prices prices = new Prices(schedule.situation());
        for (Stay stay : progress.stays()) {
            Duration kept = stay.endsBy(keptUntil)
                    ? stay.runningTime()
                    : stay.ranBy(schedule.situation().now());
            if (stay.holding() == null && !kept.isZero()) {
                saved = saved.minus(prices.costOfFirst(kept, stay));
            }
        }
        return step.cost().minus(saved);
    }

    /** The first extension of its planned reservation that it needs and that is not booked yet. */
    public Optional<Holding> unbookedExtension(Schedule schedule) {
        return Stream.ofNullable(planned.holding())
                .flatMap(holding -> schedule
                        .supply()
                        .unbookedUntil(holding, planned.window().end())
                        .stream())
                .filter(Chain::isExtension)
                .findFirst();
    }

    /** The extension that the planned run waits for, where the reservation itself is secured. */
    public Optional<Holding> awaitedExtension() {
        return openRequests.stream().findFirst().filter(Chain::isExtension);
    }

    private static boolean isExtension(Holding piece) {
        return !piece.id().equals(piece.chain());
    }

    private static Stream<Holding> pieces(Schedule schedule, List<Stay> stays) {
        return stays.stream()
                .map(Stay::holding)
                .filter(Objects::nonNull)
                .flatMap(holding -> schedule.supply().pieces(holding).stream())
                .distinct();
    }
}
