package gpuplan.store;

import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One saved state of a plan, and what the next save builds on. Numbers count up from 1.
 *
 * @param baselines the baselines that the store already holds, which the next save need not write again
 * @param recovery null unless this revision is damaged, and {@code plan} is what could be read in its place
 */
public record Revision(
        long planId,
        long number,
        Plan plan,
        List<StoredBaseline> baselines,
        @Nullable Recovery recovery) {
    /** A baseline, and the checksum under which its text is stored. */
    public record StoredBaseline(Baseline baseline, String checksum) {}

    Optional<StoredBaseline> find(Baseline baseline) {
        return baselines.stream()
                .filter(stored -> stored.baseline().name().equals(baseline.name())
                        && stored.baseline().equals(baseline))
                .findFirst();
    }
}
