package gpuplan.engine.optimize.search;

import gpuplan.engine.optimize.deals.Billing;
import gpuplan.engine.optimize.deals.DealCharges;
import gpuplan.engine.optimize.problem.Budget;
import gpuplan.engine.optimize.problem.CapacitySource;
import gpuplan.engine.optimize.problem.MovableWorkload;
import gpuplan.engine.optimize.problem.Need;
import gpuplan.engine.optimize.problem.Stretch;
import gpuplan.model.time.CapacityProfile;
import gpuplan.model.time.EpochSpan;
import gpuplan.model.util.Lists;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes placements: works out what some runs cost, what they take of each resource, and what they charge to budgets.
 */
record Pricing(Solution solution) {
    /** A fifth of a cent. Among equal costs, one placement fewer counts as much as finishing this many hours sooner. */
    private static final long WEIGHT_OF_A_PLACEMENT = 2000;

    /** A service's further run of under a day weighs as much as this many: it moves twice, and may be refused, for little. */
    private static final int RUNS_IN_A_SLIVER = 3;

    private static final long PARTS_OF_A_NODE = 1_000_000;

    /** So many nodes that are paid for, on average, from one moment until another. */
    private record Billed(long start, long end, double nodes) {
        double nodeSeconds() {
            return nodes * (end - start);
        }
    }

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
        PlannedRun leading = runs.get(0);
        double cost = 0;
        if (!source.isIdleTime()) {
            List<Billed> billed = billed(source, shape, leading);
            double nodeSeconds = -covered(source, billed, claims);
            long least = source.option().leastBilled().toSeconds();
            for (Billed each : billed) {
                nodeSeconds += each.nodes() * Math.max(each.end() - each.start(), least);
            }
            cost = Math.rint(100 * source.rate() * nodeSeconds / EpochSpan.HOUR) / 100;
        }
        double expected = cost * (1 + leading.candidate().lossShare());
        // The pots count whole cents, and a stray part of one would outweigh the tie-breakers.
        expected = source.billing().hasDeals() ? Math.rint(100 * expected) / 100 : expected;
        double weighed = expected;
        // A draft is one request, however many runs it holds.
        double refusal = 0;
        long ties = WEIGHT_OF_A_PLACEMENT;
        for (PlannedRun run : runs) {
            MovableWorkload workload = run.workload();
            double moveCost = workload.alreadyRunsAt(source, run.start()) ? 0 : workload.moveCost;
            weighed += run.transfer()
                    + (run.first() ? 0 : workload.restartCost * (isSliver(run) ? RUNS_IN_A_SLIVER : 1))
                    + (run.piece() != null ? moveCost * Math.min(1, run.share()) : run.first() ? moveCost : 0);
            refusal = Math.max(refusal, workload.refusalCostAt(source));
            ties += source.preference() + Math.max(0, run.end() - workload.dates.start()) / EpochSpan.HOUR;
        }
        double[] charges = charges(source, shape, runs, expected);
        DealCharges bills = solution.problem.deals().isEmpty() ? null : bills(source, shape, runs, expected);
        return new Placement(source, shape, runs, claims, charges, bills, Placement.weightOf(weighed + refusal) + ties);
    }

    private static boolean isSliver(PlannedRun run) {
        return run.workload().need instanceof Need.Service && run.end() - run.start() < EpochSpan.DAY - EpochSpan.HOUR;
    }

    /** A draft is paid for whole. Pay-as-you-go pays for whole nodes at each level of its run's load. */
    private static List<Billed> billed(CapacitySource source, Shape shape, PlannedRun run) {
        if (source.isPayAsYouGo() && run.piece() != null) {
            List<Billed> billed = new ArrayList<>(run.load().size());
            run.load()
                    .forEach(stretch ->
                            billed.add(new Billed(stretch.start(), stretch.end(), source.nodesFor(stretch.gpus()))));
            return billed;
        }
        double share = source.isPayAsYouGo() ? run.candidate().billedShare() : 1;
        return List.of(new Billed(shape.start(), shape.end(), shape.nodes() * share));
    }

    private static List<Placement.Claim> claims(CapacitySource source, Shape shape, List<PlannedRun> runs) {
        List<Placement.Claim> claims = new ArrayList<>(2);
        for (CapacitySource.NodeUse limit : source.limits()) {
            if (source.isPayAsYouGo()) {
                PlannedRun run = runs.get(0);
                for (Stretch stretch : run.load()) {
                    long until = stretch.end() + run.heldUntil() - run.end();
                    long amount = limit.perNode() * source.nodesFor(stretch.gpus());
                    claims.add(new Placement.Claim(limit.resource(), stretch.start(), until, amount));
                }
            } else {
                claims.add(new Placement.Claim(
                        limit.resource(), shape.start(), shape.end(), limit.perNode() * shape.nodes()));
            }
        }
        CapacitySource.IdleTime idle = source.idle();
        if (idle != null) {
            boolean extension = source.isExtension();
            for (PlannedRun run : runs) {
                for (Stretch stretch : run.load()) {
                    long held = stretch.end() + run.heldUntil() - run.end();
                    long until = extension ? Math.min(held, idle.usableEnd()) : held;
                    if (stretch.start() < until) {
                        claims.add(new Placement.Claim(idle.resource(), stretch.start(), until, stretch.gpus()));
                    }
                }
            }
            if (extension) {
                claims.add(new Placement.Claim(idle.extension(), 0, 1, 1));
            }
        }
        return claims;
    }

    /** Adds claims on what commitments have to spare, and returns the node-seconds that those cover. */
    private double covered(CapacitySource source, List<Billed> billed, List<Placement.Claim> claims) {
        if (source.commitments().isEmpty()) {
            return 0;
        }
        CapacityProfile uncovered = new CapacityProfile(0);
        billed.forEach(each -> uncovered.add(each.start(), each.end(), Math.round(each.nodes() * PARTS_OF_A_NODE)));
        double nodeSeconds = 0;
        for (CapacitySource.NodeUse commitment : source.commitments()) {
            for (CapacityProfile.Level spare : solution.free(commitment.resource())
                    .levelsIn(billed.get(0).start(), Lists.last(billed).end())) {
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
        double all = 0;
        double inside = 0;
        for (Billed each : billed(source, shape, runs.get(0))) {
            all += each.nodeSeconds();
            inside += each.nodes() * period.overlap(each.start(), each.end());
        }
        double inPeriod = all == 0 ? 0 : cost * inside / all;
        int owner = source.idle() != null ? source.idle().budget() : runs.get(0).workload().budget;
        charge(charges, owner, inPeriod);
        for (PlannedRun run : runs) {
            double used = 0;
            for (Stretch stretch : source.isPayAsYouGo() ? List.<Stretch>of() : run.load()) {
                double nodes = (double) stretch.gpus() / source.machine().gpus();
                used += source.rate() * nodes * period.overlap(stretch.start(), stretch.end()) / EpochSpan.HOUR;
            }
            double transfer = run.transfer() * period.overlap(run.start(), run.start() + 1);
            charge(charges, owner, -used);
            charge(charges, run.workload().budget, used + transfer);
        }
        return charges;
    }

    /** The same dollars as {@link #charges}, in and out of the period, with who bills them and when. */
    private DealCharges bills(CapacitySource source, Shape shape, List<PlannedRun> runs, double cost) {
        DealCharges bills = new DealCharges(solution.problem.deals());
        Billing billing = source.billing();
        int owner = source.idle() != null ? source.idle().budget() : runs.get(0).workload().budget;
        if (billing.hasDeals() && cost > 0) {
            List<Billed> billed = billed(source, shape, runs.get(0));
            double all = 0;
            for (Billed each : billed) {
                all += each.nodeSeconds();
            }
            for (Billed each : billed) {
                bills.add(
                        billing,
                        owner,
                        shape.start(),
                        new EpochSpan(each.start(), each.end()),
                        cost * each.nodeSeconds() / all);
            }
        }
        for (PlannedRun run : runs) {
            MovableWorkload workload = run.workload();
            if (billing.hasDeals() && workload.budget != owner) {
                for (Stretch stretch : run.load()) {
                    EpochSpan span = new EpochSpan(stretch.start(), stretch.end());
                    double used = source.rate()
                            * stretch.gpuSeconds()
                            / source.machine().gpus()
                            / EpochSpan.HOUR;
                    bills.add(billing, owner, shape.start(), span, -used);
                    bills.add(billing, workload.budget, shape.start(), span, used);
                }
            }
            bills.add(
                    workload.dataCloud,
                    workload.budget,
                    false,
                    new EpochSpan(run.start(), run.start() + 1),
                    run.transfer());
        }
        return bills;
    }

    private static void charge(double[] charges, int costCenter, double dollars) {
        charges[Budget.WHOLE_PLAN] += dollars;
        if (costCenter != Budget.NONE) {
            charges[costCenter] += dollars;
        }
    }
}
