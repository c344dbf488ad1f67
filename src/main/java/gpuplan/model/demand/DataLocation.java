package gpuplan.model.demand;

import gpuplan.model.rules.Provider;
import gpuplan.model.util.Lists;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;
import java.util.List;

/**
 * Where a workload's data lives, and how many gigabytes would have to follow it elsewhere.
 *
 * @param copies the other places that it has been moved to already, at an earlier plan's expense
 */
public record DataLocation(Provider cloud, String region, BigDecimal gb, List<Copy> copies) {

    /** A region that holds a copy. */
    public record Copy(Provider cloud, String region) {
        public Copy {
            Require.name("region", region);
        }
    }

    public DataLocation {
        Require.name("region", region);
        gb = Require.between("gb", gb, BigDecimal.ZERO, Limits.GIGABYTES);
        copies = Require.items("copies", copies);
    }

    public DataLocation(Provider provider, String region, BigDecimal gb) {
        this(provider, region, gb, List.of());
    }

    /** Whether work in that region finds the data there. */
    public boolean isIn(Provider otherProvider, String otherRegion) {
        return (cloud.equals(otherProvider) && region.equals(otherRegion))
                || copies.contains(new Copy(otherProvider, otherRegion));
    }

    public DataLocation copiedTo(Provider otherProvider, String otherRegion) {
        return isIn(otherProvider, otherRegion)
                ? this
                : new DataLocation(cloud, region, gb, Lists.plus(copies, new Copy(otherProvider, otherRegion)));
    }
}
