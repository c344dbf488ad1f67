package gpuplan.engine.fallback;

import gpuplan.engine.sizing.Situation;
import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.rules.Cloud;

/** A cloud, a region and an accelerator. Requests in one of these tend to fail together. */
public record GpuMarket(Cloud cloud, String region, String accelerator) {
    public static GpuMarket of(Situation situation, Offering offering) {
        return new GpuMarket(
                situation.option(offering).cloud(),
                offering.region(),
                situation
                        .catalog()
                        .machine(offering.machine())
                        .map(Machine::accelerator)
                        .orElse(offering.machine()));
    }

    /** Weeks run from Monday to Sunday in UTC. */
    public static long weekOf(long epochSecond) {
        return Math.floorDiv(Math.floorDiv(epochSecond, 86_400L) + 3, 7L);
    }

    /** Such as "H100 in us-east-2". */
    public String text() {
        return accelerator + " in " + region;
    }
}
