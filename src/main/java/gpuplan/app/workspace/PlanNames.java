package gpuplan.app.workspace;

import gpuplan.model.plan.Plan;
import gpuplan.model.validation.Limits;
import gpuplan.store.PlanEntry;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Names for new plans that can be told apart from the stored ones. */
final class PlanNames {
    private static final int LONGEST_SUFFIX = 30;

    private PlanNames() {}

    static Plan copyOf(Plan plan, String note, List<PlanEntry> stored) {
        return distinct(plan.with(copy -> copy.name(shortened(plan.name()) + " (" + note + ")")), stored);
    }

    /** The plan, with a number after its name if that is taken. */
    static Plan distinct(Plan plan, List<PlanEntry> stored) {
        Set<String> taken = stored.stream()
                .filter(entry -> !entry.deleted())
                .map(PlanEntry::name)
                .collect(Collectors.toSet());
        String name = plan.name();
        for (int number = 2; taken.contains(name); number++) {
            name = shortened(plan.name()) + " " + number;
        }
        String free = name;
        return plan.with(copy -> copy.name(free));
    }

    private static String shortened(String name) {
        return name.substring(0, Math.min(name.length(), Limits.NAME_LENGTH - LONGEST_SUFFIX));
    }
}
