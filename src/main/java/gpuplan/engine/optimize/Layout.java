package gpuplan.engine.optimize;

import gpuplan.model.util.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The lots that are chosen so far, and what they leave free. Its changes can be rolled back. */
final class Layout {
    /** More dollars, GPUs or nodes than any plan needs. */
    static final long AMPLE = 1_000_000_000_000L;

    private static final double HALF_A_CENT = 0.005;

    final Problem problem;
    final Pricing pricing = new Pricing(this);

    private final Profile[] free;
    private final double[] budgetLeft;
    private final Set<Lot> lots = new LinkedHashSet<>();
    private final List<List<Lot>> lotsOfJob = new ArrayList<>();
    private final List<List<Lot>> purchasesAtSite = new ArrayList<>();
    private final List<JournalEntry> journal = new ArrayList<>();
    private long worth;
    private long weight;

    private record JournalEntry(Lot lot, boolean added) {}

    /** More work admitted is better, and then less weight. */
    record Score(long worth, long weight) {
        boolean beats(Score other) {
            return worth != other.worth ? worth > other.worth : weight < other.weight;
        }
    }

    Layout(Problem problem, Collection<Lot> chosen) {
        this.problem = problem;
        free = problem.resources().stream()
                .map(resource -> resource.free().copy())
                .toArray(Profile[]::new);
        budgetLeft = problem.budgets().stream()
                .mapToDouble(budget -> Math.max(0, budget.left()))
                .toArray();
        problem.jobs().forEach(job -> lotsOfJob.add(new ArrayList<>(2)));
        problem.sites().forEach(site -> purchasesAtSite.add(new ArrayList<>(0)));
        chosen.forEach(lot -> apply(lot, true));
    }

    Score score() {
        return new Score(worth, weight);
    }

    List<Lot> lots() {
        return List.copyOf(lots);
    }

    List<Lot> lotsOf(Job job) {
        return lotsOfJob.get(job.index);
    }

    List<Lot> purchasesAt(Site site) {
        return purchasesAtSite.get(site.index());
    }

    boolean isPlaced(Job job) {
        return !lotsOf(job).isEmpty();
    }

    Profile free(int resource) {
        return free[resource];
    }

    double budgetLeft(int budget) {
        return budgetLeft[budget];
    }

    Layout copy() {
        return new Layout(problem, lots);
    }

    /** A copy that no budget limits, and that still counts what is spent. */
    Layout withAmpleBudgets() {
        Layout copy = copy();
        Arrays.setAll(copy.budgetLeft, budget -> copy.budgetLeft[budget] + AMPLE);
        return copy;
    }

    /** From a placed job's first start until what follows it may start. */
    Span spanOf(Job job) {
        return spanOf(job, lotsOf(job));
    }

    static Span spanOf(Job job, List<Lot> lots) {
        long start = Long.MAX_VALUE;
        long until = Long.MIN_VALUE;
        for (Lot lot : lots) {
            for (Piece piece : lot.pieces) {
                if (piece.job().equals(job)) {
                    start = Math.min(start, piece.start());
                    until = Math.max(until, piece.until());
                }
            }
        }
        return new Span(start, until);
    }

    /** A job's dates, narrowed by the placed jobs before and after it, but for those that are moving with it. */
    Span windowOf(Job job, Collection<Job> moving) {
        long from = job.dates.start();
        long due = job.dates.end();
        for (Job before : job.before) {
            from = isPlaced(before) && !moving.contains(before)
                    ? Math.max(from, spanOf(before).end())
                    : from;
        }
        for (Job after : job.after) {
            due = isPlaced(after) && !moving.contains(after)
                    ? Math.min(due, spanOf(after).start())
                    : due;
        }
        return new Span(from, due);
    }

    void add(Lot lot) {
        apply(lot, true);
        journal.add(new JournalEntry(lot, true));
    }

    void remove(Lot lot) {
        apply(lot, false);
        journal.add(new JournalEntry(lot, false));
    }

    /** Adds a lot, and says whether every resource still holds. */
    boolean addAndCheck(Lot lot) {
        add(lot);
        for (Lot.Claim claim : lot.claims) {
            if (free[claim.resource()].leastIn(claim.start(), claim.end()) < 0) {
                return false;
            }
        }
        return true;
    }

    boolean isWithinBudgets() {
        for (double left : budgetLeft) {
            if (left < -HALF_A_CENT) {
                return false;
            }
        }
        return true;
    }

    /** Takes a job out, and shrinks what it shared. Gives it, and any others for which nothing smaller is sold. */
    List<Job> take(Job job) {
        List<Job> taken = new ArrayList<>(List.of(job));
        for (int next = 0; next < taken.size(); next++) {
            Job leaving = taken.get(next);
            while (isPlaced(leaving)) {
                Lot lot = lotsOf(leaving).get(0);
                remove(lot);
                List<Piece> rest = lot.pieces.size() == 1
                        ? List.of()
                        : Lists.without(lot.pieces, piece -> piece.job().equals(leaving));
                Lot smaller = rest.isEmpty() ? null : pricing.covering(lot.site, rest);
                if (smaller != null) {
                    add(smaller);
                } else {
                    rest.forEach(piece -> taken.add(piece.job()));
                }
            }
        }
        return taken;
    }

    /** Takes out all the placed work that comes after a job. */
    List<Job> takeFollowers(Job job) {
        List<Job> taken = new ArrayList<>();
        Deque<Job> open = new ArrayDeque<>(job.after);
        while (!open.isEmpty()) {
            Job after = open.removeFirst();
            if (isPlaced(after)) {
                for (Job gone : take(after)) {
                    taken.add(gone);
                    open.addAll(gone.after);
                }
            }
        }
        return taken;
    }

    /** A point to roll back to. */
    int mark() {
        return journal.size();
    }

    void rollBack(int mark) {
        while (journal.size() > mark) {
            JournalEntry entry = journal.remove(journal.size() - 1);
            apply(entry.lot(), !entry.added());
        }
    }

    /** Forgets the way back. */
    void commit() {
        journal.clear();
    }

    private void apply(Lot lot, boolean added) {
        int sign = added ? 1 : -1;
        weight += sign * lot.weight;
        for (Lot.Claim claim : lot.claims) {
            free[claim.resource()].add(claim.start(), claim.end(), -sign * claim.amount());
        }
        for (int budget = 0; budget < budgetLeft.length; budget++) {
            budgetLeft[budget] -= sign * lot.charges[budget];
        }
        enter(lots, lot, added);
        if (lot.site.isPurchase()) {
            enter(purchasesAt(lot.site), lot, added);
        }
        for (Piece piece : lot.pieces) {
            boolean wasPlaced = isPlaced(piece.job());
            enter(lotsOf(piece.job()), lot, added);
            worth += wasPlaced == isPlaced(piece.job()) ? 0 : sign * piece.job().worth;
        }
    }

    private static void enter(Collection<Lot> lots, Lot lot, boolean added) {
        if (added) {
            lots.add(lot);
        } else {
            lots.remove(lot);
        }
    }
}
