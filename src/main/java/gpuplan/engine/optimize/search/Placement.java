package gpuplan.engine.optimize.search;

import gpuplan.engine.optimize.deals.DealCharges;
import gpuplan.engine.optimize.problem.CapacitySource;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.model.time.CapacityProfile;
import gpuplan.model.time.EpochSpan;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One draft with the runs that are packed into it, or one run that needs no draft. It is equal only to itself. */
public final class Placement {
    static final double WEIGHT_OF_A_DOLLAR = 1e6;

    /** All the work in a draft is refused together, so no draft carries more runs than this. */
    private static final int MOST_RUNS = 8;

    final CapacitySource source;
    final Shape shape;
    final List<PlannedRun> runs;
    public final List<Claim> claims;

    /** Dollars that it adds to the period's expense, under each budget. */
    final double[] charges;

    /** What the clouds that have deals bill for it; null in a plan with none. */
    final @Nullable DealCharges bills;

    /** In millionths of a dollar: cost before credits and shortfalls, expected losses, penalties and tie-breakers. */
    final long weight;

    public record Claim(int resource, long start, long end, long amount) {}

    Placement(
            CapacitySource source,
            Shape shape,
            List<PlannedRun> runs,
            List<Claim> claims,
            double[] charges,
            @Nullable DealCharges bills,
            long weight) {
        this.bills = bills;
        this.source = source;
        this.shape = shape;
        this.runs = runs;
        this.claims = claims;
        this.charges = charges;
        this.weight = weight;
    }

    /** Whether a workload may join this draft, if there is room. Only a job has no more than one run on a draft. */
    boolean hasPlaceFor(MovableWorkload workload) {
        for (PlannedRun run : runs) {
            String account = run.workload().stated.account();
            if ((run.workload().equals(workload) && run.piece() == null)
                    || (!source.terms().shareable() && !account.equals(workload.stated.account()))) {
                return false;
            }
        }
        return runs.size() < MOST_RUNS;
    }

    /** Whether a workload may use what is idle in this draft at some time in a window. */
    boolean isOpenTo(MovableWorkload workload, EpochSpan window) {
        return window.overlap(shape.start(), shape.end()) > 0 && hasPlaceFor(workload);
    }

    /** The GPUs of a draft that its runs leave idle, over time. */
    CapacityProfile spare() {
        CapacityProfile spare = new CapacityProfile(0);
        spare.add(
                source.idle() == null ? shape.start() : source.idle().usableEnd(),
                shape.end() - source.terms().closing().toSeconds(),
                (long) shape.nodes() * source.machine().gpus());
        runs.forEach(run -> run.takeFrom(spare));
        return spare;
    }

    List<PlannedRun> runsAnd(PlannedRun run) {
        List<PlannedRun> more = new ArrayList<>(runs);
        more.add(run);
        return more;
    }

    static long weightOf(double dollars) {
        return Math.round(dollars * WEIGHT_OF_A_DOLLAR);
    }
}
