package gpuplan.engine.optimize.explain;

import gpuplan.engine.findings.FindingCode;
import gpuplan.model.demand.Priority;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A workload that a proposal does not place.
 *
 * @param code the kind of obstacle
 * @param reason the obstacle, as a sentence
 * @param remedies each would admit the workload beside the rest of the proposal, such as "$12,000 more budget"
 * @param priority its own, or the higher one of fixed work that follows it
 * @param stranded the fixed workloads that follow it
 */
public record LeftOut(
        Workload workload,
        FindingCode code,
        String reason,
        List<String> remedies,
        Priority priority,
        List<Workload> stranded) {
    public String text() {
        String ways = remedies.stream().map(Words::uncapitalized).collect(Collectors.joining(", or "));
        return remedies.isEmpty() ? reason : reason + " " + Words.capitalized(ways) + " would admit it.";
    }
}
