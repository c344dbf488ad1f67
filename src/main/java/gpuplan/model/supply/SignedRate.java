package gpuplan.model.supply;

import gpuplan.model.catalog.Offering;
import gpuplan.model.validation.Require;
import java.math.BigDecimal;

/**
 * What one savings plan charges for one machine in one region.
 *
 * @param rate dollars per node-hour
 */
public record SignedRate(String machine, String region, BigDecimal rate) {
    public SignedRate {
        Require.name("machine", machine);
        Require.name("region", region);
        rate = Require.committedRate("rate", rate);
    }

    boolean isFor(Offering offering) {
        return machine.equals(offering.machine()) && region.equals(offering.region());
    }
}
