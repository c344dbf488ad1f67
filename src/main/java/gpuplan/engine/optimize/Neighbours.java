package gpuplan.engine.optimize;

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

    private static final Comparator<Job> BY_PRIORITY = Comparator.comparingLong(job -> -job.worth);
    private static final Comparator<Job> DEAREST = Comparator.comparingDouble(job -> -job.usualCost);
    private static final Comparator<Job> TIGHTEST = Comparator.comparingLong(job -> job.dates.length() - job.shortest);

    /** For first plans: by priority, and then by what is hardest to fit or, where the budget is short, by what costs least. */
    static final List<Comparator<Job>> FIRST_ORDERS = List.of(
            BY_PRIORITY.thenComparing(DEAREST),
            BY_PRIORITY.thenComparing(TIGHTEST),
            BY_PRIORITY.thenComparing(DEAREST.reversed()));

    private final Layout layout;
    private final Random random;
    private final List<Job> placeable;
    private final Set<Job> pickable;
    private final long allWorth;

    /** It picks only {@code among} these jobs. */
    Neighbours(Layout layout, List<Job> among, Random random) {
        this.layout = layout;
        this.random = random;
        this.placeable = Lists.without(among, job -> job.routes.isEmpty());
        this.pickable = Set.copyOf(among);
        this.allWorth = placeable.stream().mapToLong(job -> job.worth).sum();
    }

    List<Job> placeable() {
        return placeable;
    }

    int jobCount() {
        return placeable.size();
    }

    boolean leavesWorkOut() {
        return layout.score().worth() < allWorth;
    }

    Job any() {
        return placeable.get(random.nextInt(placeable.size()));
    }

    /** A job, some that it is tied to, and those that hold what it could use or could use what it holds. */
    Set<Job> pick(int size) {
        Job seed = any();
        for (int tries = leavesWorkOut() && random.nextBoolean() ? 0 : SAMPLE;
                tries < SAMPLE && layout.isPlaced(seed);
                tries++) {
            seed = any();
        }
        Set<Job> picked = withTies(seed, size);
        record Candidate(Job job, double distance) {}
        List<Candidate> candidates = new ArrayList<>();
        boolean anyWillDo = leavesWorkOut() && random.nextBoolean();
        for (int index = 0; index < Math.min(SAMPLE, placeable.size()); index++) {
            Job job = placeable.size() <= SAMPLE ? placeable.get(index) : any();
            candidates.add(new Candidate(job, random.nextDouble() * (anyWillDo ? 1 : distance(seed, job))));
        }
        candidates.sort(Comparator.comparingDouble(Candidate::distance));
        candidates.forEach(candidate -> addWithTies(candidate.job(), picked, size));
        return picked;
    }

    /** A job, and by chance those that share a draft with it or run before or after it. */
    Set<Job> withTies(Job job, int most) {
        Set<Job> picked = new LinkedHashSet<>();
        addWithTies(job, picked, most);
        return picked;
    }

    private void addWithTies(Job job, Set<Job> picked, int size) {
        if (picked.size() >= size || !pickable.contains(job) || !picked.add(job)) {
            return;
        }
        if (random.nextBoolean()) {
            layout.lotsOf(job).forEach(lot -> lot.pieces.forEach(piece -> addWithTies(piece.job(), picked, size)));
        }
        if (random.nextBoolean()) {
            job.before.forEach(other -> addWithTies(other, picked, size));
            job.after.forEach(other -> addWithTies(other, picked, size));
        }
    }

    private double distance(Job seed, Job other) {
        if (seed.dates.overlap(other.dates.start(), other.dates.end()) == 0) {
            return 200;
        }
        return 30.0 / (1 + interest(seed, other) + interest(other, seed));
    }

    /** How much a job would like to be where another is. */
    private int interest(Job job, Job holder) {
        int interest = 0;
        for (Lot lot : layout.lotsOf(holder)) {
            if (job.hasRouteAt(lot.site) && job.dates.overlap(lot.shape.start(), lot.shape.end()) > 0) {
                interest = Math.max(
                        interest,
                        lot.site.room() != null ? 15 : lot.claims.isEmpty() && !lot.site.isPurchase() ? 0 : 5);
            }
        }
        return interest;
    }

    List<Job> inSomeOrder(Collection<Job> jobs) {
        List<Job> order = new ArrayList<>(jobs);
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
