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
        long seconds = seconds(route);
        long held = start + seconds + (last ? route.slack().worstCase() : 0);
        return new Piece(
                route,
                job.workload.gpus(),
                start,
                start + seconds,
                held,
                held + route.delay(seconds),
                movesDataTo(route.site()),
                visited.isEmpty());
    }

    boolean movesDataTo(Site site) {
        for (Site other : visited) {
            if (other.offering().region().equals(site.offering().region())
                    && other.option().provider().equals(site.option().provider())) {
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
