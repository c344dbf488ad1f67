package gpuplan.ui.editors;

import gpuplan.model.demand.RampStep;
import gpuplan.model.demand.Requirement;
import gpuplan.model.demand.Workload;
import gpuplan.ui.forms.Typed;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Reads a table cell that has all of a workload's GPU counts, as {@link DemandSummary#widths} writes them. */
final class TypedWidths {
    private TypedWidths() {}

    /** One number alone is a pool's most GPUs, or a ramp's first size. */
    static Workload into(Workload workload, String typed) {
        List<Integer> counts = Arrays.stream(typed.split("(?i)(?<=\\d)\\s*(to|->|[-–→>])\\s*", -1))
                .map(Typed::count)
                .toList();
        List<RampStep> ramp = workload.ramp();
        if (counts.size() == 1) {
            return workload.withGpus(counts.get(0));
        }
        if (workload.requirement() instanceof Requirement.Pool) {
            if (counts.size() > 2) {
                throw Typed.refusal("Write a pool's fewest and most GPUs, like 16 to 128.");
            }
            return workload.with(copy -> copy.minGpus(counts.get(0)).gpus(counts.get(1)));
        }
        if (counts.size() != ramp.size() + 1) {
            throw Typed.refusal(
                    workload.requirement().spansItsDates()
                            ? "Each size needs a date. Add or remove one under Steps."
                            : "Only a pool has a range of GPUs. Write one number, like 8.");
        }
        List<RampStep> steps = IntStream.range(0, ramp.size())
                .mapToObj(step -> new RampStep(ramp.get(step).from(), counts.get(step + 1)))
                .toList();
        return workload.with(copy -> copy.gpus(counts.get(0)).ramp(steps));
    }
}
