package gpuplan.engine.optimize.explain;

import static java.util.Objects.requireNonNull;

import gpuplan.model.demand.Workload;
import gpuplan.model.text.Words;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A pool that a proposal places only in part.
 *
 * @param gpuHours those that are placed, on the pool's own accelerator
 * @param reason what stands in the way of the rest, as a sentence
 * @param remedies each would admit the rest beside the proposal, such as "$12,000 more budget"
 */
public record Trimmed(Workload workload, BigDecimal gpuHours, String reason, List<String> remedies) {
    public String text() {
        String ways = remedies.stream().map(Words::uncapitalized).collect(Collectors.joining(", or "));
        return "It gets " + Words.number(gpuHours, 0) + " of its "
                + Words.number(requireNonNull(workload.gpuHours()), 0) + " GPU-hours. " + reason
                + (remedies.isEmpty() ? "" : " " + Words.capitalized(ways) + " would admit the rest.");
    }
}
