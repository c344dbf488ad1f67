package gpuplan.engine.optimize.problem;

import gpuplan.engine.schedule.ResolvedRun;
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
    public final int index;
    public final Workload stated;

    /** Its dates, narrowed by now and by fixed work before and after it. */
    public final EpochSpan dates;

    /** The workload's own priority, or the higher one of fixed work that follows it. */
    public final Priority priority;

    /** What admitting the workload is worth. One workload outweighs all those of lower priorities together. */
    public final long worth;

    /** Its cost center's position among the budgets, or {@link Budget#NONE}. */
    public final int budget;

    /** Its runs in the plan as it stands. */
    public final List<ResolvedRun> currentRuns;

    public final List<MovableWorkload> forerunners = new ArrayList<>();
    public final List<MovableWorkload> followers = new ArrayList<>();

    /** Every source on which the workload may run. The bound uses all of these. */
    public List<Candidate> allowed = List.of();

    /** The allowed candidates that the search tries, with their safety margin, from the cheapest up. */
    public List<Candidate> candidates = List.of();

    private final BitSet sources = new BitSet();

    /** The length of the fastest candidate in seconds, with its slack. */
    public long shortest;

    /** In dollars: the list cost of the cheapest purchase, and the penalties for a restart and for moving. */
    public double usualCost;

    public double restartCost;
    public double moveCost;

    MovableWorkload(int index, Workload stated, EpochSpan dates, int budget, MovablePart movable) {
        this.index = index;
        this.stated = stated;
        this.dates = dates;
        this.budget = budget;
        this.currentRuns = movable.start().schedule().workload(stated.id()).runs();
        this.priority = movable.followers().priorityOf(stated);
        long moreThanAll = movable.workloads().size() + 1L;
        this.worth = switch (priority) {
            case MUST -> moreThanAll * moreThanAll;
            case SHOULD -> moreThanAll;
            case COULD -> 1;
        };
    }

    void takeCandidates(List<Candidate> open) {
        candidates = open.stream()
                .sorted(Comparator.comparingDouble(Candidate::leastCost)
                        .thenComparingInt(candidate -> candidate.source().preference()))
                .toList();
        candidates.forEach(candidate -> sources.set(candidate.source().index()));
        shortest = candidates.stream().mapToLong(Candidate::length).min().orElse(0);
        usualCost = candidates.stream()
                .filter(candidate -> !candidate.source().isIdleTime())
                .mapToDouble(Candidate::listCost)
                .min()
                .orElse(0);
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
        return stated.checkpoints() && !spansItsDates();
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
