package gpuplan.engine.optimize.problem;

import gpuplan.engine.billing.Metering;
import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.odds.Odds;
import gpuplan.engine.offers.ExpectedDisruption;
import gpuplan.engine.offers.Market;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.catalog.Location;
import gpuplan.model.catalog.Machine;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Total;
import gpuplan.model.rules.Assumption;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.time.Flow;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Turns the movable part of a plan into a {@link Problem}, using the engine's own eligibility, speeds and prices. */
public final class ProblemBuilder {
    /** Placed work moves only to save this share of its cost, and at least a dollar. */
    private static final double WORTH_A_MOVE = 0.002;

    /** In dollars. Dearer candidates are left out, so that no sum of weights overflows. */
    private static final double DEAREST = 1e9;

    private final MovablePart movable;
    private final PlanningInputs inputs;
    private final Market market;
    private final Odds odds;
    private final List<Budget> budgets;
    private final CapacitySourceBuilder sources;

    public ProblemBuilder(MovablePart movable) {
        this.movable = movable;
        this.inputs = movable.inputs();
        this.market = movable.fixed().market();
        this.odds = market.odds();
        this.budgets = Budget.leftBy(market, movable.fixed().ledger());
        this.sources = new CapacitySourceBuilder(movable, budgets);
    }

    /** With {@code keep}, moving a placed workload weighs more than any saving. */
    public Problem build(Function<Workload, SafetyMargin> margin, boolean keep) {
        Map<String, MovableWorkload> workloads = new LinkedHashMap<>();

        for (Workload stated : movable.workloads()) {

            int budget = Budget.positionOf(stated.costCenter(), budgets);
            MovableWorkload workload = new MovableWorkload(workloads.size(), stated, datesOf(stated), budget, movable);
            stated.after().stream().map(workloads::get).filter(Objects::nonNull).forEach(workload.forerunners::add);
            workload.forerunners.forEach(forerunner -> forerunner.followers.add(workload));
            workload.allowed = followsPinnedUnplacedWork(stated) ? List.of() : candidates(workload);
            workload.takeCandidates(withMargin(workload, margin.apply(stated)));
            if (!workload.allowed.isEmpty()) {
                double hourly =
                        workload.usualCost / Math.max(1, workload.allowed.get(0).hours());
                workload.restartCost =
                        hourly * odds.of(Assumption.RESTART_HOURS).value().doubleValue();
            }
            workloads.put(stated.id(), workload);
        }
        double allCosts =
                workloads.values().stream().mapToDouble(each -> each.usualCost).sum();
        for (MovableWorkload workload : workloads.values()) {
            double worthAMove = workload.currentRuns.isEmpty() ? 0 : Math.max(1, WORTH_A_MOVE * workload.usualCost);
            workload.moveCost = keep ? 1 + 2 * allCosts : worthAMove;
        }
        return new Problem(movable, List.copyOf(workloads.values()), sources.sources(), sources.resources(), budgets);
    }

    private boolean followsPinnedUnplacedWork(Workload workload) {
        return workload.after().stream()
                .flatMap(id -> movable.fixed().schedule().find(id).stream())
                .anyMatch(before -> !before.isPlaced());
    }

    private EpochSpan datesOf(Workload workload) {
        Schedule fixed = movable.fixed().schedule();
        Window dates = inputs.plan().datesOf(workload);
        Instant from = workload.after().stream()
                .flatMap(id -> fixed.find(id).flatMap(ResolvedWorkload::window).stream())
                .map(Window::end)
                .reduce(Instants.later(dates.start(), inputs.now()), Instants::later);
        long deadline = inputs.plan().deadlineOf(workload).getEpochSecond();
        return new EpochSpan(EpochSpan.secondUp(from), Math.min(deadline, movable.fixedFollowerStart(workload)));
    }

    private List<Candidate> candidates(MovableWorkload workload) {
        Workload stated = workload.stated.withRuns(List.of());
        Duration work = Schedule.workOf(inputs, stated);
        List<Candidate> candidates = new ArrayList<>();
        for (CapacitySource source : sources.sources()) {
            if (!work.isZero() && isEligible(stated, source)) {
                Speed speed = Speed.of(stated, source.machine().accelerator(), inputs.catalog())
                        .orElseThrow();
                candidate(workload, source, speed.timeFor(work))
                        .filter(candidate -> candidate.listCost() < DEAREST)
                        .ifPresent(candidates::add);
            }
        }
        return candidates;
    }

    private boolean isEligible(Workload workload, CapacitySource source) {
        BuyingOption option = source.option();
        Machine machine = source.machine();
        if (!workload.runsOn(machine.accelerator())) {
            return false;
        }
        if (source.reservation() != null) {
            return Eligibility.toReservation(inputs, workload, source.reservation())
                    .isEmpty();
        }
        return Eligibility.allowsRegion(
                        inputs.plan(), workload, option, source.offering().region())
                && Eligibility.toMachine(inputs, workload, option, machine).isEmpty();
    }

    /** Empty if moving the workload's data to the source has no price. */
    private Optional<Candidate> candidate(MovableWorkload workload, CapacitySource source, Duration time) {
        Workload stated = workload.stated;
        Location location = source.location();
        Optional<Formula> fee = market.prices().transfer(stated.data(), location.provider(), location.region());
        Total transfer = Formula.sum(fee.stream().toList());
        double hours = Hours.of(time).doubleValue();
        long seconds = workload.spansItsDates()
                ? time.toSeconds()
                : time.plusNanos(999_999_999).toSeconds();
        int nodes = source.machine().nodesFor(stated.gpus());
        if (!transfer.complete() || seconds <= 0) {
            return Optional.empty();
        }
        double billedShare = 1;
        if (!stated.requirement().isFlat() && source.isPayAsYouGo()) {
            Window window = Window.of(Instant.ofEpochSecond(workload.dates.start()), time);
            Flow billed = Metering.nodesOf(
                    stated.requirement().demandIn(window, inputs.zone()), source.option(), source.machine());
            billedShare = billed.total().doubleValue() / EpochSpan.HOUR / nodes / hours;
        }
        ExpectedDisruption disruption = ExpectedDisruption.of(odds, source.option(), source.offering(), stated, nodes);
        Candidate.Slack slack = new Candidate.Slack(
                (long) Math.ceil(seconds * stated.requirement().overrunShare() - 1e-6),
                disruption.delayShare(hours),
                workload.spansItsDates() ? 0 : disruption.queueWait().toSeconds());
        double dollars = transfer.known().dollars().doubleValue();
        return Optional.of(new Candidate(
                workload, source, hours, seconds, billedShare, dollars, disruption.lossShare(hours), slack));
    }

    /** The candidates to search, with the widest margin up to {@code wanted} that lets a purchase meet the dates. */
    private static List<Candidate> withMargin(MovableWorkload workload, SafetyMargin wanted) {
        List<Candidate> candidates = workload.allowed.stream()
                .filter(candidate -> candidate.source().searched())
                .filter(candidate ->
                        wanted != SafetyMargin.RESERVED || !candidate.source().isPayAsYouGo())
                .map(candidate -> candidate.with(wanted))
                .toList();
        return wanted == SafetyMargin.NONE || candidates.stream().anyMatch(Candidate::canBeBoughtInTime)
                ? candidates
                : withMargin(workload, wanted.narrower());
    }
}
