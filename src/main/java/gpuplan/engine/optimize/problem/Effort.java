package gpuplan.engine.optimize.problem;

import org.jspecify.annotations.Nullable;

/**
 * An allowance of search steps. A step is one placement that is tried. Steps are counted in place of seconds so that
 * the same plan, now and seed give the same proposal on one core or many, idle or busy. One thread spends it, and any may read it.
 */
public final class Effort {
    private final long steps;
    private final TimeLimit limit;

    /** The allowance of which this is a part, and which pays for its steps too. */
    private final @Nullable Effort whole;

    private volatile long spent;

    public Effort(long steps, TimeLimit limit) {
        this(steps, limit, null);
    }

    private Effort(long steps, TimeLimit limit, @Nullable Effort whole) {
        this.steps = steps;
        this.limit = limit;
        this.whole = whole;
    }

    public TimeLimit limit() {
        return limit;
    }

    public void spend(long taken) {
        spent = Math.addExact(spent, taken);
        if (whole != null) {
            whole.spend(taken);
        }
    }

    public long left() {
        return Math.max(0, steps - spent);
    }

    /** From 0 to 1. */
    public double shareSpent() {
        return spent >= steps ? 1 : (double) spent / steps;
    }

    /** Whether the steps are spent, the time is up or the user has stopped the search. */
    public boolean isUp() {
        return left() == 0 || limit.endsTheWork();
    }

    /** A share of the steps that are left. */
    public Effort part(double share) {
        return new Effort(Math.round(left() * share), limit, this);
    }

    /** The steps that are left, but at least so many, under another time limit. */
    public Effort atLeast(long least, TimeLimit other) {
        return new Effort(Math.max(least, left()), other, this);
    }
}
