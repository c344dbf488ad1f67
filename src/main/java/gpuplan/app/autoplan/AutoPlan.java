package gpuplan.app.autoplan;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.optimize.AutoPlanner;
import gpuplan.engine.optimize.Goal;
import gpuplan.engine.optimize.Proposal;
import gpuplan.engine.optimize.bound.SolutionQuality;
import gpuplan.engine.optimize.problem.Effort;
import gpuplan.engine.optimize.problem.SizeLimit;
import gpuplan.model.plan.Plan;
import gpuplan.model.validation.InvalidValueException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One request to auto-plan, for one goal or several. One thread runs it, and any thread may read or stop it. */
public final class AutoPlan {
    /** Proposals start work as soon as they can, so they do not keep for long. */
    private static final Duration SHELF_LIFE = Duration.ofHours(1);

    /** The time limit unless the user sets one. The usual effort takes about a minute at most, so a busy computer keeps to it. */
    public static final Duration USUAL_LIMIT = Duration.ofHours(1);

    private final Evaluation start;
    private final List<Goal> goals;
    private final double effort;
    private final Duration time;
    private final long seed;

    private final Map<Goal, SolutionQuality> bestSoFar = new ConcurrentHashMap<>();
    private final Map<Goal, Proposal> proposals = new ConcurrentHashMap<>();

    /** The effort of the goal that is being searched for; null between goals. */
    private volatile @Nullable Effort spending;

    private volatile boolean stopped;
    private volatile boolean running = true;

    /**
     * @param goals from the laxest to the strictest
     * @param effort for the first goal, as a multiple of the usual
     * @param time the limit for all of the goals together
     * @throws InvalidValueException if the plan is too large to auto-plan
     */
    public AutoPlan(Evaluation start, List<Goal> goals, double effort, Duration time, long seed) {
        SizeLimit.exceededBy(start).ifPresent(why -> {
            throw new InvalidValueException("", why);
        });
        this.start = start;
        this.goals = goals;
        this.effort = effort;
        this.time = time;
        this.seed = seed;
    }

    /** Works out each goal in turn, while it is {@code wanted}. {@code onChange} is called on this thread. */
    public void run(BooleanSupplier wanted, Runnable onChange) {
        AutoPlanner.Watcher watcher = new AutoPlanner.Watcher() {
            @Override
            public boolean isStopped() {
                return stopped || !wanted.getAsBoolean();
            }

            @Override
            public void began(Effort ofGoal) {
                spending = ofGoal;
            }

            @Override
            public void found(Goal goal, SolutionQuality quality) {
                bestSoFar.put(goal, quality);
                onChange.run();
            }
        };
        try {
            AutoPlanner planner = new AutoPlanner(start, seed);
            for (Goal goal : goals) {
                Proposal proposal = planner.plan(goal, effort * weightOf(goal), timeFor(goal), watcher);
                spending = null;
                // A stricter goal's plan that was stopped half way has not been made safe.
                if (proposals.isEmpty()
                        || !watcher.isStopped()
                        || (proposal.shortOfGoal().isEmpty() && !proposal.missesAllRan())) {
                    // The search is not exact, so a stricter goal can find a plan that serves a laxer goal better.
                    proposals.replaceAll((laxer, earlier) -> earlier.orBetter(proposal));
                    proposals.put(goal, proposal);
                    onChange.run();
                }
                if (watcher.isStopped()) {
                    break;
                }
            }
        } finally {
            running = false;
            onChange.run();
        }
    }

    /** Each later goal gets half of the first goal's effort, because it starts from the plan of the goal before. */
    private double weightOf(Goal goal) {
        return goal.equals(goals.get(0)) ? 1 : 0.5;
    }

    private double shareOf(Goal goal) {
        return weightOf(goal) / goals.stream().mapToDouble(this::weightOf).sum();
    }

    Duration timeFor(Goal goal) {
        return Duration.ofMillis(Math.round(time.toMillis() * shareOf(goal)));
    }

    /** The plan that it started from. */
    public Plan plan() {
        return start.plan();
    }

    public boolean startedFrom(Plan plan) {
        return start.plan().equals(plan);
    }

    /** Whether the clock has moved on too far for the proposals to be accepted. */
    public boolean isOutdatedAt(Instant now) {
        return Duration.between(start.now(), now).abs().compareTo(SHELF_LIFE) > 0
                || proposals.values().stream().anyMatch(proposal -> proposal.missesABookingAt(now));
    }

    public void stop() {
        stopped = true;
    }

    public boolean isRunning() {
        return running;
    }

    public boolean isStopped() {
        return stopped;
    }

    public List<Goal> goals() {
        return goals;
    }

    /** From 0 to just under 1. */
    public double progress() {
        Effort current = spending;
        double done = 0;
        for (Goal goal : goals) {
            if (!proposals.containsKey(goal)) {
                done += current == null ? 0 : shareOf(goal) * current.shareSpent();
                break;
            }
            done += shareOf(goal);
        }
        return Math.min(0.99, done);
    }

    /** The quality of a goal's proposal or, while the search runs, of its best plan so far. */
    public Optional<SolutionQuality> quality(Goal goal) {
        return proposal(goal)
                .map(Proposal::quality)
                .or(() -> Optional.ofNullable(running ? bestSoFar.get(goal) : null));
    }

    public Optional<Proposal> proposal(Goal goal) {
        return Optional.ofNullable(proposals.get(goal));
    }
}
