package gpuplan.engine.sizing;

import gpuplan.model.catalog.Machine;
import gpuplan.model.catalog.Offering;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.Lists;
import gpuplan.model.edit.PutWorkload;
import gpuplan.model.plan.Run;
import gpuplan.model.plan.Workload;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Way;
import gpuplan.model.text.Words;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run laid out in time.
 *
 * @param index the run's position in its workload's list
 * @param holding null for a pay-as-you-go run
 * @param speed null where it is unknown; the window is then only a stand-in, at the workload's own hours
 * @param window from its start until it would finish
 * @param counted the stretches in which it has GPUs
 * @param outside the running time that its reservation does not cover
 */
public record Stay(
        Workload workload,
        int index,
        Offering offering,
        BuyingOption option,
        @Nullable Machine machine,
        @Nullable Holding holding,
        int gpus,
        @Nullable Speed speed,
        Window window,
        List<Window> counted,
        Duration outside) {

    public Run run() {
        return workload.runs().get(index);
    }

    /** The time it runs for, covered or not, without pauses between segments. */
    public Duration runningTime() {
        return Window.totalLength(counted).plus(outside);
    }

    /** The GPUs that it uses while it has them: all of its own, or fewer between a daily shape's peaks. */
    public List<Load.Step> demand(ZoneId zone) {
        return counted.stream()
                .flatMap(stretch -> workload.demandIn(stretch, gpus, zone).stream())
                .toList();
    }

    /** The whole nodes it occupies at its peak; 0 where the machine is unknown. */
    public int nodes() {
        return machine == null ? 0 : machine.nodesFor(gpus);
    }

    /** Such as "16 GPUs", or "8 to 32 GPUs" with a daily shape. */
    public String gpusText() {
        return (workload.shape() == null || gpus < workload.gpus()
                        ? ""
                        : workload.shape().floorGpus() + " to ")
                + Words.count(gpus, "GPU");
    }

    /** The time it has had its GPUs for by now. Nothing has run on a reservation that was never bought. */
    public Duration ranBy(Instant now) {
        return holding != null
                        && !holding.reservation().isLocked()
                        && holding.option().way() != Way.OWN
                ? Duration.ZERO
                : Window.totalLength(Window.between(window.start(), now).intersect(counted));
    }

    public boolean hasStarted(Instant now) {
        return run().actual() != null || ranBy(now).toMinutes() > 0;
    }

    public boolean endsBy(Instant moment) {
        return !window.isEmpty() && !window.end().isAfter(moment);
    }

    /** Whether it carries on from another run without a break, on the same machines at another rate. */
    public boolean onlyReprices(Stay before) {
        return before.run().rate() != null
                && offering.equals(before.offering)
                && window.start().equals(before.window.end());
    }

    public boolean pauses() {
        return runningTime().compareTo(window.length()) < 0;
    }

    /** The edit that puts other runs, or none, in this one's place. */
    public Edit replacedBy(List<Run> runs) {
        return new PutWorkload(workload.withRuns(Lists.splice(workload.runs(), index, runs)));
    }

    /** Whether it goes on in an open-ended reservation after the period's end, to which that is costed. */
    public boolean outlastsCosting() {
        return holding != null
                && holding.reservation().end() == null
                && counted.stream()
                        .anyMatch(stretch ->
                                stretch.end().isAfter(holding.window().end()));
    }
}
