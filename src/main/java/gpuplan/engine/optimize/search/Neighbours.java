package gpuplan.engine.optimize.search;

import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.model.util.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Picks jobs that are worth placing afresh together, and orders in which to place them. */
final class Neighbours {
    /** The most jobs that are weighed for one pick, so that a pick costs the same in any size of plan. */
    private static final int SAMPLE = 80;

    private static final Comparator<MovableWorkload> BY_PRIORITY =
            Comparator.comparingLong(workload -> -workload.worth);
    private static final Comparator<MovableWorkload> DEAREST =
            Comparator.comparingDouble(workload -> -workload.usualCost);
    private static final Comparator<MovableWorkload> TIGHTEST =
            Comparator.comparingLong(workload -> workload.dates.length() - workload.shortest);

    /** For first plans: by priority, and then by what is hardest to fit or, where the budget is short, by what costs least. */
    static final List<Comparator<MovableWorkload>> FIRST_ORDERS = List.of(
            BY_PRIORITY.thenComparing(DEAREST),
            BY_PRIORITY.thenComparing(TIGHTEST),
            BY_PRIORITY.thenComparing(DEAREST.reversed()));

    private final Solution solution;
    private final Random random;
    private final List<MovableWorkload> placeable;
    private final Set<MovableWorkload> pickable;
    private final long allWorth;

    /** It picks only {@code among} these jobs. */
    Neighbours(Solution solution, List<MovableWorkload> among, Random random) {
        this.solution = solution;
        this.random = random;
        this.placeable = Lists.without(among, workload -> workload.candidates.isEmpty());
        this.pickable = Set.copyOf(among);
        this.allWorth = placeable.stream().mapToLong(workload -> workload.worth).sum();
    }

    List<MovableWorkload> placeable() {
        return placeable;
    }

    int count() {
        return placeable.size();
    }

    boolean leavesWorkOut() {
        return solution.score().worth() < allWorth;
    }

    MovableWorkload any() {
        return placeable.get(random.nextInt(placeable.size()));
    }

    /** A job, some that it is tied to, and those that hold what it could use or could use what it holds. */
    Set<MovableWorkload> pick(int size) {
        MovableWorkload seed = any();
        for (int tries = leavesWorkOut() && random.nextBoolean() ? 0 : SAMPLE;
                tries < SAMPLE && solution.isPlaced(seed);
                tries++) {
            seed = any();
        }
        Set<MovableWorkload> picked = withTies(seed, size);
        record Candidate(MovableWorkload workload, double distance) {}
        List<Candidate> candidates = new ArrayList<>();
        boolean anyWillDo = leavesWorkOut() && random.nextBoolean();
        for (int index = 0; index < Math.min(SAMPLE, placeable.size()); index++) {
            MovableWorkload workload = placeable.size() <= SAMPLE ? placeable.get(index) : any();
            candidates.add(new Candidate(workload, random.nextDouble() * (anyWillDo ? 1 : distance(seed, workload))));
        }
        candidates.sort(Comparator.comparingDouble(Candidate::distance));
        candidates.forEach(candidate -> addWithTies(candidate.workload(), picked, size));
        return picked;
    }

    /** A job, and by chance those that share a draft with it or run before or after it. */
    Set<MovableWorkload> withTies(MovableWorkload workload, int most) {
        Set<MovableWorkload> picked = new LinkedHashSet<>();
        addWithTies(workload, picked, most);
        return picked;
    }

    private void addWithTies(MovableWorkload workload, Set<MovableWorkload> picked, int size) {
        if (picked.size() >= size || !pickable.contains(workload) || !picked.add(workload)) {
            return;
        }
        if (random.nextBoolean()) {
            solution.placementsOf(workload)
                    .forEach(placement -> placement.runs.forEach(run -> addWithTies(run.workload(), picked, size)));
        }
        if (random.nextBoolean()) {
            workload.forerunners.forEach(other -> addWithTies(other, picked, size));
            workload.followers.forEach(other -> addWithTies(other, picked, size));
        }
    }

    private double distance(MovableWorkload seed, MovableWorkload other) {
        if (seed.dates.overlap(other.dates.start(), other.dates.end()) == 0) {
            return 200;
        }
        return 30.0 / (1 + interest(seed, other) + interest(other, seed));
    }

    /** How much a job would like to be where another is. */
    private int interest(MovableWorkload workload, MovableWorkload holder) {
        int interest = 0;
        for (Placement placement : solution.placementsOf(holder)) {
            if (workload.canRunOn(placement.source)
                    && workload.dates.overlap(placement.shape.start(), placement.shape.end()) > 0) {
                interest = Math.max(
                        interest,
                        placement.source.idle() != null
                                ? 15
                                : placement.claims.isEmpty() && !placement.source.needsDraft() ? 0 : 5);
            }
        }
        return interest;
    }

    List<MovableWorkload> inSomeOrder(Collection<MovableWorkload> workloads) {
        List<MovableWorkload> order = new ArrayList<>(workloads);
        Collections.shuffle(order, random);
        switch (random.nextInt(6)) {
            case 0 -> order.sort(DEAREST);
            case 1 -> order.sort(TIGHTEST);
            case 2 -> order.sort(leavesWorkOut() ? DEAREST.reversed() : DEAREST);
            default -> {}
        }
        if (leavesWorkOut() && random.nextInt(3) > 0) {
            order.sort(BY_PRIORITY);
        }
        return order;
    }
}
