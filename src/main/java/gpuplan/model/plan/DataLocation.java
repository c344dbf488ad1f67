package gpuplan.model.plan;

import gpuplan.model.rules.Cloud;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where a workload's data lives, and how many gigabytes would have to follow it elsewhere.
 *
 * @param copies the other places that it has been moved to already, at an earlier plan's expense
 */
public record DataLocation(Cloud cloud, String region, BigDecimal gb, List<Copy> copies) {

    /** A region that holds a copy. */
    public record Copy(Cloud cloud, String region) {
        public Copy {
            Require.name("region", region);
        }
    }

    public DataLocation {
        Require.name("region", region);
        gb = Require.between("gb", gb, BigDecimal.ZERO, Limits.GIGABYTES);
        copies = Require.items("copies", copies);
    }

    public DataLocation(Cloud cloud, String region, BigDecimal gb) {
        this(cloud, region, gb, List.of());
    }

    /** Whether work in that region finds the data there. */
    public boolean isIn(Cloud otherCloud, String otherRegion) {
        return (cloud == otherCloud && region.equals(otherRegion))
                || copies.contains(new Copy(otherCloud, otherRegion));
    }

    public DataLocation copiedTo(Cloud otherCloud, String otherRegion) {
        return isIn(otherCloud, otherRegion)
                ? this
                : new DataLocation(
                        cloud,
                        region,
                        gb,
                        Stream.concat(copies.stream(), Stream.of(new Copy(otherCloud, otherRegion)))
                                .toList());
    }
}
