package gpuplan.providers.aws;

import gpuplan.providers.listings.ListedReservation;
import java.util.Map;

/** AWS lists an UltraServer as the instances that it is made of, and the catalog counts it as one node. */
final class UltraServers {
    private static final String INSTANCE = "p6e-gb200.36xlarge";
    private static final String WHOLE = "u-p6e-gb200x72";
    private static final String HALF = "u-p6e-gb200x36";
    private static final Map<String, Integer> INSTANCES_IN = Map.of(WHOLE, 18, HALF, 9);

    private UltraServers() {}

    /** With no stated type, 18 instances are one x72 and 9 are one x36: AWS sells one UltraServer to a block. */
    static ListedReservation counted(ListedReservation listed) {
        return listed.machine().equals(INSTANCE)
                ? as(listed.nodes() % instancesIn(WHOLE) == 0 ? WHOLE : HALF, listed)
                : listed;
    }

    /** The same instances as UltraServers of a stated type. It stays as it is if they do not make whole ones. */
    static ListedReservation as(String type, ListedReservation listed) {
        int instances = listed.nodes() * instancesIn(listed.machine());
        Integer inUse = listed.inUse();
        if (!INSTANCES_IN.containsKey(type) || instances % instancesIn(type) != 0) {
            return listed;
        }
        Integer serversInUse = inUse == null
                ? null
                : (inUse * instancesIn(listed.machine()) + instancesIn(type) - 1) / instancesIn(type);
        return listed.with(
                copy -> copy.machine(type).nodes(instances / instancesIn(type)).inUse(serversInUse));
    }

    private static int instancesIn(String machine) {
        return INSTANCES_IN.getOrDefault(machine, 1);
    }
}
