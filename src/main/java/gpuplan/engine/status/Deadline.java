package gpuplan.engine.status;

import gpuplan.engine.risk.SimulationResult;
import gpuplan.model.demand.Workload;
import gpuplan.model.text.Keyword;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * A workload that is still to finish.
 *
 * @param finishes null unless all of its work has a run
 * @param onTime the share of the trials; null until they have run, and for work that has no run or is in doubt
 * @param ifRefused what happens if it cannot get GPUs, such as "No fallback"
 * @param remedy null if there is nothing to do about that
 */
public record Deadline(
        Workload workload,
        @Nullable LocalDate finishes,
        LocalDate due,
        Outlook outlook,
        @Nullable Double onTime,
        String ifRefused,
        @Nullable Remedy remedy) {

    /** From the worst to the best. */
    public enum Outlook implements Keyword {
        /** As planned, it ends after its deadline. */
        LATE,
        /** It cannot run as planned, as when it outlasts its reservation. */
        BLOCKED,
        /** Some or all of its work has no run. */
        NO_GPUS,
        /** It rests on a draft that may not have been bought, so its chance is unknown. */
        IN_DOUBT,
        /** It is on time in fewer than 9 trials in 10. */
        AT_RISK,
        ON_TIME
    }

    /** Such as "98%", "At risk · 80%" or "Late"; "As planned" until the trials have run. */
    public String badge() {
        String chance = onTime == null ? "As planned" : SimulationResult.percent(onTime);
        return switch (outlook) {
            case LATE -> "Late";
            case BLOCKED -> "At risk";
            case IN_DOUBT -> "Unknown";
            case NO_GPUS -> workload.runs().isEmpty() ? "No GPUs" : "Too few GPUs";
            case AT_RISK -> "At risk · " + chance;
            case ON_TIME -> chance;
        };
    }
}
