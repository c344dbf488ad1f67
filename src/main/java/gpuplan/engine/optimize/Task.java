package gpuplan.engine.optimize;

import java.util.List;

/**
 * A job, or a part of one, that is to run inside a window.
 *
 * @param share of the job's work
 * @param last whether the job ends with it
 * @param visited the sites of the job's other parts
 */
record Task(Job job, double share, Span window, boolean last, List<Site> visited) {
    /** Parts last whole hundredths of an hour, as a plan file gives them. */
    static final long HUNDREDTH = 36;

    static Task whole(Job job, Span window) {
        return new Task(job, 1, window, true, List.of());
    }

    long seconds(Route route) {
        return share == 1 ? route.seconds() : Span.roundUp((long) Math.ceil(share * route.seconds()), HUNDREDTH);
    }

    /** All of it in one run. */
    Piece piece(Route route, long start) {
        return piece(route, start, seconds(route), last ? route.slack().worstCase() : 0);
    }

    /** A run of so many seconds, which keeps its GPUs for {@code worstCase} seconds more. */
    Piece piece(Route route, long start, long seconds, long worstCase) {
        long end = start + seconds;
        long held = end + worstCase;
        boolean movesData = movesDataTo(route.site());
        return new Piece(
                route,
                job.workload.gpus(),
                start,
                end,
                held,
                held + route.delay(seconds),
                movesData,
                visited.isEmpty());
    }

    boolean movesDataTo(Site site) {
        for (Site other : visited) {
            if (other.location().equals(site.location())) {
                return false;
            }
        }
        return true;
    }

    boolean holds(Piece piece) {
        return piece.start() >= window.start() && piece.until() <= window.end();
    }

    /** Runs start on whole minutes, but work that spans its dates starts with them. */
    long startFrom(long time) {
        return job.spansItsDates() ? time : Span.roundUp(time, Span.MINUTE);
    }

    long leastWeight(Route route) {
        return Lot.weightOf(
                (route.leastCost() - route.transfer()) * share + (movesDataTo(route.site()) ? route.transfer() : 0));
    }
}
