package gpuplan.engine.optimize.problem;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.optimize.deals.Deals;
import gpuplan.engine.schedule.Cluster;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Workload;
import gpuplan.model.time.EpochSpan;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A workload that auto-plan may place. {@link ProblemBuilder} fills it in once. */
public final class MovableWorkload {
    /** A trimmed pool's worth grows in so many steps, so that among plans that place nearly as much, cost decides. */
    private static final long STEPS = 1000;

    public final int index;
    public final Workload stated;

    /** The part that stays; null unless it has started. */
    public final @Nullable StartedPart started;

    public final Need need;

    /** {@link Need#gpuSeconds}, worked out once. */
    final double gpuSeconds;

    /** At its widest. */
    public final int gpus;

    /** Its dates, narrowed by now and by fixed work before and after it. */
    public final EpochSpan dates;

    /** The workload's own priority, or the higher one of fixed work that follows it. */
    public final Priority priority;

    /** What admitting the workload is worth. It, and each step of a pool, outweighs all lower priorities together. */
    public final long worth;

    /** Its cost center's position among the budgets, or {@link Budget#NONE}. */
    public final int budget;

    /** Its runs in the plan as it stands, but for those that stay. */
    public final List<ResolvedRun> currentRuns;

    public final List<MovableWorkload> forerunners = new ArrayList<>();
    public final List<MovableWorkload> followers = new ArrayList<>();

    /** Every source on which the workload may run. The bound uses all of these. */
    public List<Candidate> allowed = List.of();

    /** The allowed candidates that the search tries, with their safety margin, from the cheapest up. */
    public List<Candidate> candidates = List.of();

    /** For each cluster in which a job could use several reservations' idle time, its candidates there. */
    public List<List<Candidate>> clusters = List.of();

    public boolean mayPayAsItGoes;

    /** The position among the deals of the cloud that bills for moving its data, or {@link Deals#NONE}. */
    public int dataCloud = Deals.NONE;

    private final BitSet sources = new BitSet();

    /** The least seconds that it needs before its dates end, with its slack. */
    public long shortest;

    /** In dollars: the list cost of the cheapest purchase, and the penalties for a restart and for moving. */
    public double usualCost;

    public double restartCost;
    public double moveCost;

    /**
     * For a pool of the lowest priority in the plan, the dollars that the search would give for all of it; otherwise 0.
     * Such a pool outranks nothing, so what it lacks is weighed as money. Counted as worth, a few more of its GPU-hours
     * would justify any number of further runs and regions.
     */
    public double shortfallCost;

    /** In dollars, by the source's index: what the chance of being refused there weighs. Empty if it is not weighed. */
    double[] refusalCosts = {};

    MovableWorkload(int index, Workload stated, EpochSpan dates, int budget, MovablePart movable) {
        this.index = index;
        this.stated = stated;
        this.dates = dates;
        this.budget = budget;
        this.started = movable.started().get(stated.id());
        this.need = Need.leftBy(movable.keptOf(stated), movable.inputs());
        this.gpuSeconds = need.gpuSeconds();
        this.gpus = stated.requirement().gpus();
        this.currentRuns = started != null
                ? started.released()
                : movable.start().schedule().workload(stated.id()).runs();
        this.priority = movable.followers().priorityOf(stated);
        long moreThanAll = movable.workloads().size() + 1L;
        this.worth = switch (priority) {
            case MUST -> STEPS * moreThanAll * STEPS * moreThanAll;
            case SHOULD -> STEPS * moreThanAll * STEPS;
            case COULD -> STEPS;
        };
    }

    void takeCandidates(List<Candidate> open, List<Cluster> all) {
        candidates = open.stream()
                .sorted(Comparator.comparingDouble(Candidate::leastCost)
                        .thenComparingInt(candidate -> candidate.source().preference()))
                .toList();
        candidates.forEach(candidate -> sources.set(candidate.source().index()));
        clusters = all.stream()
                .filter(any -> need instanceof Need.Job)
                .map(this::idleTimeIn)
                .filter(members -> members.size() > 1)
                .toList();
        mayPayAsItGoes =
                candidates.stream().anyMatch(candidate -> candidate.source().isPayAsYouGo());
        shortest = need.fixedStart().isPresent() && !need.isOneStretch()
                ? dates.end() - need.fixedStart().getAsLong()
                : candidates.stream().mapToLong(Candidate::length).min().orElse(0);
        usualCost = candidates.stream()
                .filter(candidate -> !candidate.source().isIdleTime())
                .mapToDouble(Candidate::listCost)
                .min()
                .orElse(0);
    }

    private List<Candidate> idleTimeIn(Cluster cluster) {
        return candidates.stream()
                .filter(candidate -> candidate.source().isIdleTime()
                        && cluster.has(requireNonNull(candidate.source().reservation())))
                .toList();
    }

    /** What placing a share of it is worth, from 0 to 1. */
    public long worthOf(double share) {
        return share >= 1 ? worth : share <= 0 ? 0 : worth / STEPS * Math.max(1, (long) (share * STEPS));
    }

    /** The share of what was to be placed that a plan has placed, from 0 to 1. */
    public double sharePlacedIn(Evaluation evaluation) {
        ResolvedWorkload resolved = evaluation.schedule().workload(stated.id());
        if (!resolved.isPlaced()
                || ((isPool() || isBegun()) && MovablePart.fallsShort(evaluation.schedule(), resolved))) {
            return 0;
        }
        if (mayBeTrimmed() && resolved.hasWorkLeft()) {
            double placed = gpuSeconds - resolved.gpuHoursLeft().doubleValue() * EpochSpan.HOUR;
            return placed < 1 ? 0 : Math.min(Math.nextDown(1.0), placed / gpuSeconds);
        }
        return 1;
    }

    public double refusalCostAt(CapacitySource source) {
        return refusalCosts.length == 0 ? 0 : refusalCosts[source.index()];
    }

    public boolean isBegun() {
        return started != null;
    }

    public boolean isPool() {
        return need instanceof Need.Pool;
    }

    public boolean mayBeTrimmed() {
        return isPool() && stated.priority() != Priority.MUST;
    }

    /** False for a started job with no checkpoints, which can only carry on where it is. */
    public boolean mayStartAnew() {
        return started == null || need.isDivisible() || stated.canPause();
    }

    public boolean canRunOn(CapacitySource source) {
        return sources.get(source.index());
    }

    public boolean spansItsDates() {
        return stated.requirement().spansItsDates();
    }

    /** The first start from a moment. Runs start on whole minutes, but a service starts exactly with its dates. */
    public long startFrom(long time) {
        return spansItsDates() ? time : EpochSpan.roundUp(time, EpochSpan.MINUTE);
    }

    public boolean canResume() {
        return stated.checkpoints() && !need.isDivisible();
    }

    public boolean alreadyRunsAt(CapacitySource source, long start) {
        for (ResolvedRun run : currentRuns) {
            if (run.start().getEpochSecond() == start && run.offering().equals(source.offering())) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MovableWorkload workload && workload.index == index;
    }

    @Override
    public int hashCode() {
        return index;
    }
}
