package gpuplan.engine.optimize.search;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.optimize.problem.Candidate;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.util.Lists;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;

/** Places workloads one after another, each behind its forerunners. */
public final class Sequencer {
    private final Solution solution;
    private final Inserter inserter;
    private final Set<MovableWorkload> failed = new HashSet<>();

    /** By unplaced workload, the latest end that leaves time for its followers. A chain works these out only once. */
    private final Map<MovableWorkload, Long> dues = new HashMap<>();

    /** A workload on the path of a depth-first walk, with its links that are still to be followed. */
    private record Visit(MovableWorkload workload, Iterator<MovableWorkload> unvisited) {}

    public Sequencer(Solution solution, RandomGenerator random) {
        this.solution = solution;
        this.inserter = new Inserter(solution, random);
    }

    /**
     * Places those of some workloads that are unplaced, by priority and then the dearest first, gives trimmed pools what
     * is left, and commits that.
     */
    public Solution complete(Collection<MovableWorkload> workloads) {
        return complete(workloads, Neighbours.FIRST_ORDERS.get(0));
    }

    Solution complete(Collection<MovableWorkload> workloads, Comparator<MovableWorkload> order) {
        List<MovableWorkload> inOrder = workloads.stream().sorted(order).toList();
        List<MovableWorkload> trimmed =
                Lists.without(inOrder, each -> !solution.isPlaced(each) || solution.isWhole(each));
        placeAll(inOrder, 0);
        trimmed.stream()
                .filter(pool -> solution.isPlaced(pool) && !solution.isWhole(pool))
                .forEach(pool -> inserter.insert(pool, solution.windowOf(pool, List.of()), 0));
        solution.commit();
        return solution;
    }

    /** Places workloads in order. If one does not fit, its placed followers are removed and tried again after it. */
    public void placeAll(Collection<MovableWorkload> inOrder, double noise) {
        failed.clear();
        Deque<MovableWorkload> queue = new ArrayDeque<>(inOrder);
        while (!queue.isEmpty()) {
            MovableWorkload workload = queue.removeFirst();
            if (!placeWithForerunners(workload, noise)) {
                List<MovableWorkload> followers = solution.takeFollowers(workload);
                if (!followers.isEmpty()) {
                    failed.clear();
                    queue.addFirst(workload);
                    queue.addAll(followers);
                }
            }
        }
    }

    /**
     * Places a workload on one candidate, with its forerunners. If it does not fit, returns false and changes nothing.
     */
    boolean tryOn(Candidate candidate, double noise) {
        failed.clear();
        MovableWorkload workload = candidate.workload();
        int mark = solution.mark();
        boolean ready = workload.forerunners.stream().allMatch(before -> placeWithForerunners(before, noise));
        dues.clear();
        if (ready && inserter.insertOn(candidate, windowLeavingTime(workload), noise)) {
            return true;
        }
        solution.rollBack(mark);
        return false;
    }

    /**
     * Walks with a stack of its own, as a chain may be as long as the plan. If any link does not fit, nothing changes.
     */
    private boolean placeWithForerunners(MovableWorkload workload, double noise) {
        if (solution.isPlaced(workload)) {
            return true;
        }
        int mark = solution.mark();
        dues.clear();
        Deque<Visit> path = new ArrayDeque<>(List.of(new Visit(workload, workload.forerunners.iterator())));
        while (!path.isEmpty()) {
            Visit visit = path.element();
            if (failed.contains(visit.workload())) {
                break;
            }
            if (visit.unvisited().hasNext()) {
                MovableWorkload before = visit.unvisited().next();
                if (!solution.isPlaced(before)) {
                    path.push(new Visit(before, before.forerunners.iterator()));
                }
            } else if (place(visit.workload(), noise)) {
                path.pop();
            } else {
                break;
            }
        }
        if (!path.isEmpty()) {
            solution.rollBack(mark);
            path.forEach(waiting -> failed.add(waiting.workload()));
        }
        return path.isEmpty();
    }

    /**
     * Places one workload, leaving time for its unplaced followers if it can. A pool is trimmed for that only if a
     * follower has a higher priority.
     */
    private boolean place(MovableWorkload workload, double noise) {
        EpochSpan window = solution.windowOf(workload, List.of());
        EpochSpan sooner = windowLeavingTime(workload);
        if (sooner.end() < window.end() && inserter.insertWhole(workload, sooner, noise)) {
            return true;
        }
        long yields = workload.mayBeTrimmed()
                ? dueBeforeFollowers(workload, after -> after.worth > workload.worth)
                : window.end();
        return (yields < window.end() && inserter.insert(workload, new EpochSpan(window.start(), yields), noise))
                || inserter.insert(workload, window, noise);
    }

    private EpochSpan windowLeavingTime(MovableWorkload workload) {
        return new EpochSpan(solution.windowOf(workload, List.of()).start(), dueOf(workload));
    }

    private long dueOf(MovableWorkload workload) {
        Deque<Visit> path = new ArrayDeque<>();
        if (!dues.containsKey(workload)) {
            path.push(new Visit(workload, workload.followers.iterator()));
        }
        while (!path.isEmpty()) {
            Visit visit = path.element();
            if (visit.unvisited().hasNext()) {
                MovableWorkload after = visit.unvisited().next();
                if (!solution.isPlaced(after) && !after.candidates.isEmpty() && !dues.containsKey(after)) {
                    path.push(new Visit(after, after.followers.iterator()));
                }
            } else {
                dues.put(visit.workload(), dueBeforeFollowers(path.pop().workload(), any -> true));
            }
        }
        return requireNonNull(dues.get(workload));
    }

    private long dueBeforeFollowers(MovableWorkload workload, Predicate<MovableWorkload> counted) {
        long due = workload.dates.end();
        for (MovableWorkload after : workload.followers) {
            if (solution.isPlaced(after)) {
                due = Math.min(due, solution.spanOf(after).start());
            } else if (!after.candidates.isEmpty() && counted.test(after)) {
                due = Math.min(due, requireNonNull(dues.get(after)) - after.shortest);
            }
        }
        return due;
    }
}
