package gpuplan.model.plan;

import gpuplan.model.rules.Cloud;
import java.math.BigDecimal;

/** Where a workload's data lives, and how many gigabytes would have to follow it elsewhere. */
public record DataLocation(Cloud cloud, String region, BigDecimal gb) {
    public DataLocation {
        Require.name("region", region);
        gb = Require.between("gb", gb, BigDecimal.ZERO, Limits.GIGABYTES);
    }
}
