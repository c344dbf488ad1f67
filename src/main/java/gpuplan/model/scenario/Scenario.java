package gpuplan.model.scenario;

import gpuplan.model.demand.Workload;
import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import java.util.List;
import java.util.function.UnaryOperator;

/** Levers that are kept with a plan under a name. They change nothing until they are applied. */
public record Scenario(String name, List<Lever> levers) {
    public Scenario {
        Require.name("name", name);
        Require.that(levers.size() <= Limits.LEVERS, "levers", "A scenario has at most " + Limits.LEVERS + " levers.");
        levers = List.copyOf(levers);
    }

    /** With a change made to each request that its levers add. */
    public Scenario withEachRequest(UnaryOperator<Workload> change) {
        return new Scenario(
                name, levers.stream().map(lever -> lever.withRequest(change)).toList());
    }
}
