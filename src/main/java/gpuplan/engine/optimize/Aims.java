package gpuplan.engine.optimize;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Picks a place for one job, with the other jobs that must move for that to pay. Placing each job where it is cheapest rarely finds such changes: small jobs fill a
 * paid block that a large one would use better, and nobody is the first to buy a block that is cheap only when it is shared.
 */
final class Aims {
    private static final double SHARE_AT_PAID_TIME = 0.6;
    private static final int MOST_TIED = 5;
    private static final int MOST_EVICTED = 18;
    private static final int MOST_PARTNERS = 8;

    private final Layout layout;
    private final Neighbours neighbours;
    private final Random random;

    /** {@code jobs} are all that are to be placed afresh, and the route's own goes first. */
    record Aim(Route route, Set<Job> jobs) {}

    Aims(Layout layout, Neighbours neighbours, Random random) {
        this.layout = layout;
        this.neighbours = neighbours;
        this.random = random;
    }

    /** Empty if the job that it tried has no such place. */
    Optional<Aim> pick() {
        Job one = neighbours.any();
        Job other = neighbours.any();
        Job dearer = one.usualCost > other.usualCost ? one : other;
        return random.nextDouble() < SHARE_AT_PAID_TIME ? atPaidTime(dearer) : atSharedBlock(dearer);
    }

    private Optional<Aim> atPaidTime(Job job) {
        return routeOf(job, site -> site.room() != null, random.nextDouble())
                .map(route -> aim(route, other -> standsInTheWay(other, route), MOST_EVICTED));
    }

    /** Squaring favours the cheaper routes. */
    private Optional<Aim> atSharedBlock(Job job) {
        return routeOf(job, site -> site.kind() == Site.Kind.BLOCK, Math.pow(random.nextDouble(), 2))
                .map(route -> aim(route, other -> mightJoin(other, route), 1 + random.nextInt(MOST_PARTNERS)));
    }

    /** {@code rank} is from 0 for the cheapest, and below 1. */
    private static Optional<Route> routeOf(Job job, Predicate<Site> wanted, double rank) {
        List<Route> routes = new ArrayList<>(job.routes);
        routes.removeIf(route -> !wanted.test(route.site()));
        return routes.isEmpty() ? Optional.empty() : Optional.of(routes.get((int) (routes.size() * rank)));
    }

    private Aim aim(Route route, Predicate<Job> affected, int most) {
        List<Job> others = new ArrayList<>(neighbours.placeable());
        others.removeIf(other -> other.equals(route.job()) || !affected.test(other));
        Collections.shuffle(others, random);
        Set<Job> jobs = neighbours.withTies(route.job(), MOST_TIED);
        jobs.addAll(others.subList(0, Math.min(others.size(), most)));
        return new Aim(route, jobs);
    }

    private boolean standsInTheWay(Job other, Route route) {
        for (Lot lot : layout.lotsOf(other)) {
            if (route.site().sharesRoomWith(lot.site)
                    && route.job().dates.overlap(lot.shape.start(), lot.shape.end()) > 0) {
                return true;
            }
        }
        return false;
    }

    /** Work of the same size wastes nothing in a block, so smaller work is asked less often. */
    private boolean mightJoin(Job other, Route route) {
        Job job = route.job();
        int smallerBy = job.workload.gpus() - other.workload.gpus();
        return other.hasRouteAt(route.site())
                && job.dates.overlap(other.dates.start(), other.dates.end()) > 0
                && (smallerBy == 0 || (smallerBy > 0 && random.nextInt(3) == 0));
    }
}
