package gpuplan.engine.optimize.search;

import gpuplan.engine.optimize.problem.Budget;
import gpuplan.engine.optimize.problem.CapacitySource;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.model.time.CapacityProfile;
import gpuplan.model.time.EpochSpan;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes placements: works out what some runs cost, what they take of each resource, and what they charge to budgets.
 */
record Pricing(Solution solution) {
    /** A fifth of a cent. Among equal costs, one placement fewer counts as much as finishing this many hours sooner. */
    private static final long WEIGHT_OF_A_PLACEMENT = 2000;

    private static final long PARTS_OF_A_NODE = 1_000_000;

    /** The smallest placement that holds some runs; null if nothing on sale does. */
    @Nullable
    Placement covering(CapacitySource source, List<PlannedRun> runs) {
        PlannedRun only = runs.get(0);
        Shape shape = source.needsDraft()
                ? Shape.covering(source, runs)
                : new Shape(source.nodesFor(only.gpus()), only.start(), only.end());
        return shape == null ? null : of(source, shape, runs);
    }

    Placement of(CapacitySource source, Shape shape, List<PlannedRun> runs) {
        List<Placement.Claim> claims = claims(source, shape, runs);
        double cost = 0;
        if (!source.isIdleTime()) {
            double nodes = shape.nodes()
                    * (source.isPayAsYouGo() ? runs.get(0).candidate().billedShare() : 1);
            long billed = Math.max(
                    shape.end() - shape.start(), source.option().leastBilled().toSeconds());
            double nodeSeconds = nodes * billed - covered(source, shape, nodes, claims);
            cost = Math.rint(100 * source.rate() * nodeSeconds / EpochSpan.HOUR) / 100;
        }
        double expected = cost * (1 + runs.get(0).candidate().lossShare());
        double weighed = expected;
        long ties = WEIGHT_OF_A_PLACEMENT;
        for (PlannedRun run : runs) {
            MovableWorkload workload = run.workload();
            double moveCost = workload.alreadyRunsAt(source, run.start()) ? 0 : workload.moveCost;
            weighed += run.transfer() + (run.first() ? moveCost : workload.restartCost);
            ties += source.preference() + Math.max(0, run.end() - workload.dates.start()) / EpochSpan.HOUR;
        }
        double[] charges = charges(source, shape, runs, expected);
        return new Placement(source, shape, runs, claims, charges, Placement.weightOf(weighed) + ties);
    }

    private static List<Placement.Claim> claims(CapacitySource source, Shape shape, List<PlannedRun> runs) {
        List<Placement.Claim> claims = new ArrayList<>(2);
        long end = source.isPayAsYouGo() ? runs.get(0).heldUntil() : shape.end();
        for (CapacitySource.NodeUse limit : source.limits()) {
            claims.add(new Placement.Claim(limit.resource(), shape.start(), end, limit.perNode() * shape.nodes()));
        }
        CapacitySource.IdleTime idle = source.idle();
        if (idle != null) {
            boolean extension = source.isExtension();
            for (PlannedRun run : runs) {
                long until = extension ? Math.min(run.heldUntil(), idle.usableEnd()) : run.heldUntil();
                if (run.start() < until) {
                    claims.add(new Placement.Claim(idle.resource(), run.start(), until, run.gpus()));
                }
            }
            if (extension) {
                claims.add(new Placement.Claim(idle.extension(), 0, 1, 1));
            }
        }
        return claims;
    }

    /** Adds claims on what commitments have to spare, and returns the node-seconds that those cover. */
    private double covered(CapacitySource source, Shape shape, double nodes, List<Placement.Claim> claims) {
        if (source.commitments().isEmpty()) {
            return 0;
        }
        CapacityProfile uncovered = new CapacityProfile(Math.round(nodes * PARTS_OF_A_NODE));
        double nodeSeconds = 0;
        for (CapacitySource.NodeUse commitment : source.commitments()) {
            for (CapacityProfile.Level spare :
                    solution.free(commitment.resource()).levelsIn(shape.start(), shape.end())) {
                for (CapacityProfile.Level wanted : uncovered.levelsIn(spare.start(), spare.end())) {
                    long taken = Math.min(
                            spare.free(), Math.round((double) wanted.free() / PARTS_OF_A_NODE * commitment.perNode()));
                    if (taken > 0) {
                        double share = (double) taken / commitment.perNode();
                        claims.add(new Placement.Claim(commitment.resource(), wanted.start(), wanted.end(), taken));
                        uncovered.add(wanted.start(), wanted.end(), -Math.round(share * PARTS_OF_A_NODE));
                        nodeSeconds += share * (wanted.end() - wanted.start());
                    }
                }
            }
        }
        return nodeSeconds;
    }

    /**
     * Dollars by budget. Used hours go to each workload's cost center, and idle hours to the reservation's. A draft has
     * the cost center of its first workload.
     */
    private double[] charges(CapacitySource source, Shape shape, List<PlannedRun> runs, double cost) {
        double[] charges = new double[solution.problem.budgets().size()];
        if (charges.length == 0) {
            return charges;
        }
        EpochSpan period = source.period();
        double inPeriod = cost * period.overlap(shape.start(), shape.end()) / Math.max(1, shape.end() - shape.start());
        int owner = source.idle() != null ? source.idle().budget() : runs.get(0).workload().budget;
        charge(charges, owner, inPeriod);
        for (PlannedRun run : runs) {
            double nodes = source.isPayAsYouGo()
                    ? 0
                    : (double) run.gpus() / source.machine().gpus();
            double used = source.rate() * nodes * period.overlap(run.start(), run.end()) / EpochSpan.HOUR;
            double transfer = run.transfer() * period.overlap(run.start(), run.start() + 1);
            charge(charges, owner, -used);
            charge(charges, run.workload().budget, used + transfer);
        }
        return charges;
    }

    private static void charge(double[] charges, int costCenter, double dollars) {
        charges[Budget.WHOLE_PLAN] += dollars;
        if (costCenter != Budget.NONE) {
            charges[costCenter] += dollars;
        }
    }
}
