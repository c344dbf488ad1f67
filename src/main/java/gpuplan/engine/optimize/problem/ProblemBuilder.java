package gpuplan.engine.optimize.problem;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.eligibility.Eligibility;
import gpuplan.engine.odds.Odds;
import gpuplan.engine.odds.SourcedEstimate;
import gpuplan.engine.offers.Market;
import gpuplan.engine.optimize.deals.Deals;
import gpuplan.engine.pricing.Formula;
import gpuplan.engine.schedule.CheckpointMove;
import gpuplan.engine.schedule.Cluster;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.engine.schedule.Speed;
import gpuplan.model.catalog.Location;
import gpuplan.model.catalog.Machine;
import gpuplan.model.demand.DataLocation;
import gpuplan.model.demand.Recurrence;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Workload;
import gpuplan.model.money.Total;
import gpuplan.model.rules.Assumption;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import gpuplan.model.util.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Turns the movable part of a plan into a {@link Problem}, using the engine's own eligibility, speeds and prices. */
public final class ProblemBuilder {
    /** Placed work moves only to save this share of its cost, and at least a dollar. */
    private static final double WORTH_A_MOVE = 0.002;

    /** In dollars. Dearer candidates are left out, so that no sum of weights overflows. */
    private static final double DEAREST = 1e9;

    /** A pool's unplaced work weighs this many times its usual cost, and at least so many dollars a GPU-hour. */
    private static final double SHORTFALL_TIMES_COST = 2;

    private static final double LEAST_SHORTFALL_RATE = 10;

    private final MovablePart movable;
    private final PlanningInputs inputs;
    private final Market market;
    private final Odds odds;
    private final List<Budget> budgets;
    private final Deals deals;
    private final CapacitySourceBuilder sources;
    private final List<Cluster> clusters;

    public ProblemBuilder(MovablePart movable) {
        this.movable = movable;
        this.inputs = movable.inputs();
        this.market = movable.fixed().market();
        this.odds = market.odds();
        this.budgets = Budget.leftBy(market, movable.fixed().ledger());
        this.deals = Budget.dealsOf(market, movable.fixed().ledger());
        this.sources = new CapacitySourceBuilder(movable, budgets, deals);
        this.clusters = movable.fixed().schedule().supply().clusters();
    }

    /** With {@code keep}, moving a placed workload weighs more than any saving. */
    public Problem build(Function<Workload, SafetyMargin> margin, boolean keep) {
        return build(margin, Set.of(), keep);
    }

    /** For the {@code exposed} workloads, a point of chance that a request is refused weighs 1% of all the work's cost. */
    public Problem build(Function<Workload, SafetyMargin> margin, Set<String> exposed, boolean keep) {
        Map<String, MovableWorkload> workloads = new LinkedHashMap<>();

        for (Workload stated : movable.workloads()) {

            int budget = Budget.positionOf(stated.costCenter(), budgets);
            MovableWorkload workload = new MovableWorkload(workloads.size(), stated, datesOf(stated), budget, movable);
            if (!workload.isBegun()) {
                stated.after().stream()
                        .map(workloads::get)
                        .filter(Objects::nonNull)
                        .forEach(workload.forerunners::add);
            }
            workload.forerunners.forEach(forerunner -> forerunner.followers.add(workload));
            workload.dataCloud = stated.data() == null
                    ? Deals.NONE
                    : deals.positionOf(stated.data().cloud());
            workload.allowed =
                    !workload.isBegun() && followsPinnedUnplacedWork(stated) ? List.of() : candidates(workload);
            workload.takeCandidates(withMargin(workload, margin.apply(stated)), clusters);
            if (!workload.allowed.isEmpty()) {
                double hours = workload.allowed.get(0).hours() * workload.need.occurrences();
                double restart = workload.usualCost
                        / Math.max(1, hours)
                        * odds.of(Assumption.RESTART_HOURS).value().doubleValue();
                workload.restartCost = Math.max(restart, workload.need.worthARun() * workload.usualCost);
            }
            workloads.put(stated.id(), workload);
        }
        double region = movable.regions().costOfOne().dollars().doubleValue();
        double allCosts = workloads.values().stream()
                .mapToDouble(each -> each.usualCost + region)
                .sum();
        long leastWorth =
                workloads.values().stream().mapToLong(each -> each.worth).min().orElse(0);
        for (MovableWorkload workload : workloads.values()) {
            if (workload.mayBeTrimmed()
                    && workload.worth == leastWorth
                    && !keep
                    && !exposed.contains(workload.stated.id())) {
                double least = LEAST_SHORTFALL_RATE * workload.gpuSeconds / EpochSpan.HOUR;
                workload.shortfallCost = Math.min(DEAREST, Math.max(least, SHORTFALL_TIMES_COST * workload.usualCost));
            }
            if (exposed.contains(workload.stated.id())) {
                workload.refusalCosts = sources.sources().stream()
                        .mapToDouble(source -> Math.min(DEAREST, allCosts) * chanceOfRefusal(source, workload.gpus))
                        .toArray();
            }
            double worthAMove = workload.currentRuns.isEmpty() ? 0 : Math.max(1, WORTH_A_MOVE * workload.usualCost);
            boolean onlyGrows = workload.isBegun() && workload.currentRuns.isEmpty();
            workload.moveCost = keep && !onlyGrows ? 1 + 2 * allCosts : worthAMove;
        }
        return new Problem(
                movable, List.copyOf(workloads.values()), sources.sources(), sources.resources(), budgets, deals);
    }

    private double chanceOfRefusal(CapacitySource source, int gpus) {
        SourcedEstimate granted = source.isIdleTime()
                ? odds.chanceOf(requireNonNull(source.reservation()))
                : odds.chanceOf(source.offering(), gpus);
        return 1 - granted.value().doubleValue();
    }

    private boolean followsPinnedUnplacedWork(Workload workload) {
        return workload.after().stream()
                .flatMap(id -> movable.fixed().schedule().find(id).stream())
                .anyMatch(before -> !before.isPlaced());
    }

    private EpochSpan datesOf(Workload workload) {
        Schedule fixed = movable.fixed().schedule();
        Window dates = inputs.plan().datesOf(workload);
        long due = Math.min(lastMomentOf(workload).getEpochSecond(), movable.fixedFollowerStart(workload));
        StartedPart started = movable.started().get(workload.id());
        if (started != null) {
            // A job that is late already is still better finished than lost.
            long plannedEnd = started.running().stream()
                    .mapToLong(run -> EpochSpan.secondUp(run.end()) + 1)
                    .reduce(due, Math::max);
            return new EpochSpan(Math.max(started.end(), EpochSpan.secondUp(dates.start())), plannedEnd);
        }
        Instant from = workload.after().stream()
                .flatMap(id -> fixed.find(id).flatMap(ResolvedWorkload::window).stream())
                .map(Window::end)
                .reduce(Instants.later(dates.start(), inputs.now()), Instants::later);
        return new EpochSpan(EpochSpan.secondUp(from), due);
    }

    /** An occurrence that opens before the deadline has all of its own window. */
    private Instant lastMomentOf(Workload workload) {
        Instant deadline = inputs.plan().deadlineOf(workload);
        Recurrence repeats = workload.repeats();
        return repeats == null
                ? deadline
                : repeats.occurrencesIn(inputs.plan().datesOf(workload), inputs.zone()).stream()
                        .map(occurrence -> occurrence.window().end())
                        .reduce(deadline, Instants::later);
    }

    private List<Candidate> candidates(MovableWorkload workload) {
        Workload stated = workload.stated.withRuns(List.of());

        List<Candidate> candidates = new ArrayList<>();
        for (CapacitySource source : sources.sources()) {
            if (workload.gpuSeconds > 0 && isEligible(stated, source) && canReach(workload, source)) {
                Speed speed = Speed.of(stated, source.machine().accelerator(), inputs.catalog())
                        .orElseThrow();
                candidate(workload, source, speed)
                        .filter(candidate -> candidate.listCost() < DEAREST)
                        .ifPresent(candidates::add);
            }
        }
        return candidates;
    }

    private static boolean canReach(MovableWorkload workload, CapacitySource source) {
        return workload.mayStartAnew()
                || requireNonNull(workload.started).running().stream().anyMatch(source::carriesOn);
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
    private Optional<Candidate> candidate(MovableWorkload workload, CapacitySource source, Speed speed) {
        Workload stated = workload.stated;
        Duration time = speed.timeFor(workload.need.work());
        Total transfer = transferTo(source.location(), workload);
        long seconds = workload.spansItsDates()
                ? time.toSeconds()
                : time.plusNanos(999_999_999).toSeconds();
        if (!transfer.complete() || seconds <= 0) {
            return Optional.empty();
        }
        Reclaims reclaims = Reclaims.of(market, stated, source.offering(), source.machine(), speed);
        Candidate.Slack slack = new Candidate.Slack(
                (long) Math.ceil(seconds * stated.requirement().overrunShare() - 1e-6),
                reclaims.delayShare(),
                workload.spansItsDates() ? 0 : reclaims.disruption().queueWait().toSeconds());
        return Optional.of(new Candidate(
                workload,
                source,
                speed.factor().doubleValue(),
                Hours.of(time).doubleValue(),
                seconds,
                source.isPayAsYouGo() ? billedShare(workload, source.machine(), seconds) : 1,
                transfer.known().dollars().doubleValue(),
                reclaims.lossShare(),
                slack));
    }

    /** Started work has its data wherever it has run, and a job that resumes elsewhere takes its checkpoint along. */
    private Total transferTo(Location location, MovableWorkload workload) {
        List<ResolvedRun> kept =
                workload.isBegun() ? movable.keptOf(workload.stated).runs() : List.of();
        List<DataLocation> moved = new ArrayList<>();
        if (kept.stream().noneMatch(run -> run.location().equals(location))) {
            Optional.ofNullable(workload.stated.data()).ifPresent(moved::add);
        }
        if (!kept.isEmpty() && StartedPart.runsAsAJob(workload.stated)) {
            Optional.ofNullable(CheckpointMove.leftBy(Lists.last(kept))).ifPresent(moved::add);
        }
        return Formula.sum(moved.stream()
                .flatMap(data -> market.prices().transfer(data, location.provider(), location.region()).stream())
                .toList());
    }

    private double billedShare(MovableWorkload workload, Machine machine, long seconds) {
        Requirement requirement = workload.stated.requirement();
        int nodes = machine.nodesFor(workload.gpus);
        if (workload.isPool()) {
            return (double) workload.gpus / nodes / machine.gpus();
        }
        if (requirement.isFlat() && (workload.need.isOneStretch() || !workload.spansItsDates())) {
            return 1;
        }
        EpochSpan first = new EpochSpan(workload.dates.start(), workload.dates.start() + seconds);
        List<Stretch> load = workload.need instanceof Need.Service service
                ? service.stretches()
                : Stretch.of(requirement.demandIn(first.window(), inputs.zone()));
        return load.stream()
                        .mapToDouble(stretch -> (double) machine.nodesFor(stretch.gpus()) * stretch.length())
                        .sum()
                / nodes
                / seconds;
    }

    /** The candidates to search, with the widest margin up to {@code wanted} that lets a purchase meet the dates. */
    private static List<Candidate> withMargin(MovableWorkload workload, SafetyMargin wanted) {
        // A reservation for a recurring job would be idle nearly all of the time.
        boolean reserved = wanted == SafetyMargin.RESERVED && !(workload.need instanceof Need.Series);
        List<Candidate> candidates = workload.allowed.stream()
                .filter(candidate -> candidate.source().searched())
                .filter(candidate -> !reserved || !candidate.source().isPayAsYouGo())
                .map(candidate -> candidate.with(wanted))
                .toList();
        return wanted == SafetyMargin.NONE || candidates.stream().anyMatch(Candidate::canBeBoughtInTime)
                ? candidates
                : withMargin(workload, wanted.narrower());
    }
}
