package gpuplan.engine.optimize.search;

import gpuplan.engine.optimize.problem.CapacitySource;
import gpuplan.engine.optimize.problem.Problem;
import gpuplan.engine.optimize.problem.Regions;

/** Counts the placements in each region, so that a solution's weight includes what its further regions cost. */
final class RegionUse {
    private final Regions regions;
    private final long weightOfOne;
    private final int[] placements;
    private int opened;

    RegionUse(Problem problem) {
        this.regions = problem.movable().regions();
        this.weightOfOne = Placement.weightOf(regions.costOfOne().dollars().doubleValue());
        this.placements = new int[problem.sources().size()];
    }

    /** Counts a placement in, or out with a sign of -1, and returns the change in weight. */
    long count(CapacitySource source, int sign) {
        int region = source.newRegion();
        if (region == CapacitySource.IN_USE) {
            return 0;
        }
        int before = regions.chargedOf(opened);
        opened += Integer.signum(placements[region] + sign) - Integer.signum(placements[region]);
        placements[region] += sign;
        return weightOfOne * (regions.chargedOf(opened) - before);
    }

    /** The weight that one more placement on a source would add for its region. */
    long weightOfOpening(CapacitySource source) {
        return source.newRegion() == CapacitySource.IN_USE || placements[source.newRegion()] > 0
                ? 0
                : weightOfOne * (regions.chargedOf(opened + 1) - regions.chargedOf(opened));
    }

    boolean addsWeight() {
        return weightOfOne > 0 && regions.chargedOf(opened) > 0;
    }
}
