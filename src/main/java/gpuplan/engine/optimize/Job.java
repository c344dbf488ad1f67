package gpuplan.engine.optimize;

import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Workload;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A workload that auto-planning may place. It is filled in once, as its problem is read. */
final class Job {
    final int index;
    final Workload workload;

    /** Its dates, narrowed by now and by fixed work before and after it. */
    final Span dates;

    /** Its own, or that of fixed work that needs it. */
    final Priority priority;

    /** What admitting it is worth. One job outweighs all those of lower priorities. */
    final long worth;

    /** Its cost center's position among the budgets, or {@link Budget#NONE}. */
    final int budget;

    /** Its runs in the plan as it stands. */
    final List<ResolvedRun> home;

    final List<Job> before = new ArrayList<>();
    final List<Job> after = new ArrayList<>();

    /** Every way in which it may run, and those of them that the search takes, from the cheapest up. */
    List<Route> allowed = List.of();

    List<Route> routes = List.of();

    private final BitSet sites = new BitSet();

    /** In seconds, with slack. */
    long shortest;

    /** In dollars: its cheapest purchase, and what a restart and leaving its home are weighed at. */
    double usualCost;

    double restartCost;
    double moveCost;

    Job(int index, Workload workload, Span dates, Priority priority, long worth, int budget, List<ResolvedRun> home) {
        this.index = index;
        this.workload = workload;
        this.dates = dates;
        this.priority = priority;
        this.worth = worth;
        this.budget = budget;
        this.home = home;
    }

    void takeRoutes(List<Route> open) {
        routes = open.stream()
                .sorted(Comparator.comparingDouble(Route::leastCost)
                        .thenComparingInt(route -> route.site().preference()))
                .toList();
        routes.forEach(route -> sites.set(route.site().index()));
        shortest = routes.stream().mapToLong(Route::length).min().orElse(0);
        usualCost = routes.stream()
                .filter(route -> route.site().kind() != Site.Kind.ROOM)
                .mapToDouble(Route::listCost)
                .min()
                .orElse(0);
    }

    boolean hasRouteAt(Site site) {
        return sites.get(site.index());
    }

    boolean spansItsDates() {
        return workload.requirement().spansItsDates();
    }

    boolean canResume() {
        return workload.checkpoints() && !spansItsDates();
    }

    boolean isAtHome(Site site, long start) {
        for (ResolvedRun run : home) {
            if (run.window().start().getEpochSecond() == start && run.offering().equals(site.offering())) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Job job && job.index == index;
    }

    @Override
    public int hashCode() {
        return index;
    }
}
