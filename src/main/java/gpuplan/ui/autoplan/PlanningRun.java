package gpuplan.ui.autoplan;

import gpuplan.app.workspace.LatestOnly;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.optimize.AutoPlanner;
import gpuplan.engine.optimize.Goal;
import gpuplan.engine.optimize.Proposal;
import gpuplan.engine.optimize.bound.SolutionQuality;
import gpuplan.ui.controls.Nodes;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** One press of the button: works out each goal in turn in the background, and keeps what has come back so far. It is read on the JavaFX thread. */
final class PlanningRun {
    /** The first goal gets half of the time. The others start from its plan. */
    private static final List<Integer> QUARTERS = List.of(2, 1, 1);

    /** Proposals start work as soon as they can, so they do not keep for long. */
    private static final Duration SHELF_LIFE = Duration.ofHours(1);

    final Evaluation start;
    final List<Goal> goals;

    private final Duration time;
    private final long began = System.nanoTime();
    private final Map<Goal, SolutionQuality> qualitys = new HashMap<>();
    private final Map<Goal, Proposal> proposals = new HashMap<>();
    private volatile boolean stopped;
    private boolean running = true;

    PlanningRun(Evaluation start, Options options) {
        this.start = start;
        this.goals = options.goals();
        this.time = Duration.ofSeconds(options.seconds());
    }

    void begin(LatestOnly background, Runnable onChange) {
        Consumer<Runnable> publish = change -> Nodes.later(() -> {
            change.run();
            onChange.run();
        });
        background.runWhile(
                wanted -> {
                    try {
                        search(wanted, publish);
                    } finally {
                        publish.accept(() -> running = false);
                    }
                    return this;
                },
                done -> {});
    }

    private void search(BooleanSupplier wanted, Consumer<Runnable> publish) {
        AutoPlanner planner = new AutoPlanner(start, 1);
        AutoPlanner.Watcher watcher = new AutoPlanner.Watcher() {
            @Override
            public boolean isStopped() {
                return stopped || !wanted.getAsBoolean();
            }

            @Override
            public void found(Goal goal, SolutionQuality quality) {
                publish.accept(() -> qualitys.put(goal, quality));
            }
        };
        for (Goal goal : goals) {
            Proposal proposal =
                    planner.plan(goal, time.dividedBy(4).multipliedBy(QUARTERS.get(goals.indexOf(goal))), watcher);
            // A safer plan that was stopped half way has not been made safe.
            if (goal.equals(goals.get(0))
                    || !watcher.isStopped()
                    || proposal.shortOfGoal().isEmpty()) {
                publish.accept(() -> {
                    // The search is not exact, so a stricter goal can come upon a plan that serves a laxer one better.
                    proposals.replaceAll((laxer, earlier) -> earlier.orBetter(proposal));
                    proposals.put(goal, proposal);
                });
            }
            if (watcher.isStopped()) {
                break;
            }
        }
    }

    /** Whether the clock has moved on too far for its proposals. */
    boolean isOutdatedAt(Instant now) {
        return Duration.between(start.inputs().now(), now).abs().compareTo(SHELF_LIFE) > 0
                || proposals.values().stream().anyMatch(proposal -> proposal.missesABookingAt(now));
    }

    void stop() {
        stopped = true;
    }

    boolean isRunning() {
        return running;
    }

    boolean isStopped() {
        return stopped;
    }

    /** From 0 to 1. */
    double progress() {
        return Math.min(
                0.99,
                Math.max(
                        proposals.size() / (double) goals.size(),
                        (double) (System.nanoTime() - began) / time.toNanos()));
    }

    Optional<SolutionQuality> quality(Goal goal) {
        return Optional.ofNullable(qualitys.get(goal));
    }

    Optional<Proposal> proposal(Goal goal) {
        return Optional.ofNullable(proposals.get(goal));
    }
}
