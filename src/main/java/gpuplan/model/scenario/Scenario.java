package gpuplan.model.scenario;

import gpuplan.model.validation.Limits;
import gpuplan.model.validation.Require;
import java.util.List;

/** Levers that are kept with a plan under a name. They change nothing until they are applied. */
public record Scenario(String name, List<Lever> levers) {
    public Scenario {
        Require.name("name", name);
        Require.that(levers.size() <= Limits.LEVERS, "levers", "A scenario has at most " + Limits.LEVERS + " levers.");
        levers = List.copyOf(levers);
    }
}
