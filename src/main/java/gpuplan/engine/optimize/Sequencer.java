package gpuplan.engine.optimize;

import static java.util.Objects.requireNonNull;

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
import java.util.random.RandomGenerator;

/** Places jobs one after another, each behind those that it follows. */
final class Sequencer {
    private final Layout layout;
    private final Inserter inserter;
    private final Set<Job> failed = new HashSet<>();

    /** By unplaced job, the latest end that leaves time for what follows it. Placing forerunners does not change these, so a chain works them out once. */
    private final Map<Job, Long> dues = new HashMap<>();

    /** A job on the path of a depth-first walk, with the links from it that are still to be followed. */
    private record Visit(Job job, Iterator<Job> unvisited) {}

    Sequencer(Layout layout, RandomGenerator random) {
        this.layout = layout;
        this.inserter = new Inserter(layout, random);
    }

    /** Places whichever of some jobs are unplaced, the highest priority and the dearest first, and commits that. */
    Layout complete(Collection<Job> jobs) {
        return complete(jobs, Neighbours.FIRST_ORDERS.get(0));
    }

    Layout complete(Collection<Job> jobs, Comparator<Job> order) {
        placeAll(jobs.stream().sorted(order).toList(), 0);
        layout.commit();
        return layout;
    }

    /** Work that stands in the way of what it follows is moved, and nothing stays behind a job that is left out. */
    void placeAll(Collection<Job> inOrder, double noise) {
        failed.clear();
        Deque<Job> queue = new ArrayDeque<>(inOrder);
        while (!queue.isEmpty()) {
            Job job = queue.removeFirst();
            if (!placeWithForerunners(job, noise)) {
                List<Job> followers = layout.takeFollowers(job);
                if (!followers.isEmpty()) {
                    failed.clear();
                    queue.addFirst(job);
                    queue.addAll(followers);
                }
            }
        }
    }

    /** Places a job on one route, behind its forerunners and with time for what follows it. If it does not fit there, nothing changes and the answer is false. */
    boolean tryOn(Route route, double noise) {
        failed.clear();
        Job job = route.job();
        int mark = layout.mark();
        if (placeForerunners(job, noise) && inserter.insertOn(route, windowLeavingTime(job), noise)) {
            return true;
        }
        layout.rollBack(mark);
        return false;
    }

    private boolean placeForerunners(Job job, double noise) {
        boolean placed = job.before.stream().allMatch(before -> placeWithForerunners(before, noise));
        dues.clear();
        return placed;
    }

    /** Goes depth first with a stack of its own, because a chain may be as long as the plan. If any job does not fit, nothing changes. */
    private boolean placeWithForerunners(Job job, double noise) {
        if (layout.isPlaced(job)) {
            return true;
        }
        int mark = layout.mark();
        dues.clear();
        Deque<Visit> path = new ArrayDeque<>(List.of(new Visit(job, job.before.iterator())));
        while (!path.isEmpty()) {
            Visit visit = path.element();
            if (failed.contains(visit.job())) {
                break;
            }
            if (visit.unvisited().hasNext()) {
                Job before = visit.unvisited().next();
                if (!layout.isPlaced(before)) {
                    path.push(new Visit(before, before.before.iterator()));
                }
            } else if (place(visit.job(), noise)) {
                path.pop();
            } else {
                break;
            }
        }
        if (!path.isEmpty()) {
            layout.rollBack(mark);
            path.forEach(waiting -> failed.add(waiting.job()));
        }
        return path.isEmpty();
    }

    /** It leaves time for unplaced work that follows it, if it can. */
    private boolean place(Job job, double noise) {
        Span window = layout.windowOf(job, List.of());
        Span sooner = windowLeavingTime(job);
        return (sooner.end() < window.end() && inserter.insert(job, sooner, noise))
                || inserter.insert(job, window, noise);
    }

    private Span windowLeavingTime(Job job) {
        return new Span(layout.windowOf(job, List.of()).start(), dueOf(job));
    }

    private long dueOf(Job job) {
        Deque<Visit> path = new ArrayDeque<>();
        if (!dues.containsKey(job)) {
            path.push(new Visit(job, job.after.iterator()));
        }
        while (!path.isEmpty()) {
            Visit visit = path.element();
            if (visit.unvisited().hasNext()) {
                Job after = visit.unvisited().next();
                if (!layout.isPlaced(after) && !after.routes.isEmpty() && !dues.containsKey(after)) {
                    path.push(new Visit(after, after.after.iterator()));
                }
            } else {
                dues.put(visit.job(), dueBeforeFollowers(path.pop().job()));
            }
        }
        return requireNonNull(dues.get(job));
    }

    private long dueBeforeFollowers(Job job) {
        long due = job.dates.end();
        for (Job after : job.after) {
            due = Math.min(
                    due,
                    layout.isPlaced(after)
                            ? layout.spanOf(after).start()
                            : after.routes.isEmpty() ? due : requireNonNull(dues.get(after)) - after.shortest);
        }
        return due;
    }
}
