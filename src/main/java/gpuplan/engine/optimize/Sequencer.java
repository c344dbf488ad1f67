package gpuplan.engine.optimize;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;

/** Places jobs one after another, each behind those that it follows. */
final class Sequencer {
    private final Layout layout;
    private final Inserter inserter;
    private final Set<Job> failed = new HashSet<>();
    private final Map<Job, Long> dues = new HashMap<>();

    Sequencer(Layout layout, RandomGenerator random) {
        this.layout = layout;
        this.inserter = new Inserter(layout, random);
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
        return job.before.stream().allMatch(before -> placeWithForerunners(before, noise));
    }

    private boolean placeWithForerunners(Job job, double noise) {
        if (layout.isPlaced(job)) {
            return true;
        }
        if (failed.contains(job)) {
            return false;
        }
        int mark = layout.mark();
        if (placeForerunners(job, noise) && place(job, noise)) {
            return true;
        }
        layout.rollBack(mark);
        failed.add(job);
        return false;
    }

    /** It leaves time for unplaced work that follows it, if it can. */
    private boolean place(Job job, double noise) {
        Span window = layout.windowOf(job, List.of());
        Span sooner = windowLeavingTime(job);
        return (sooner.end() < window.end() && inserter.insert(job, sooner, noise))
                || inserter.insert(job, window, noise);
    }

    private Span windowLeavingTime(Job job) {
        dues.clear();
        return new Span(layout.windowOf(job, List.of()).start(), dueOf(job));
    }

    private long dueOf(Job job) {
        Long known = dues.get(job);
        if (known != null) {
            return known;
        }
        long due = job.dates.end();
        for (Job after : job.after) {
            due = Math.min(
                    due,
                    layout.isPlaced(after)
                            ? layout.spanOf(after).start()
                            : after.routes.isEmpty() ? due : dueOf(after) - after.shortest);
        }
        dues.put(job, due);
        return due;
    }
}
