package gpuplan.engine.optimize.explain;

import gpuplan.model.demand.Workload;
import gpuplan.model.util.Lists;
import java.util.List;

/**
 * Work that keeps a proposal from the goal's chance that everything gets GPUs.
 *
 * @param ran the share of the trials in which it gets them
 * @param request what it needs and may be refused, such as "AWS On demand in us-east-2"; "" if no request is the cause
 * @param reason sentences on that request, and on why no further fallback covers it
 * @param remedies sentences, each a change that would raise its chance
 */
public record InTheWay(Workload workload, double ran, String request, String reason, List<String> remedies) {
    public InTheWay withRemedy(String remedy) {
        return new InTheWay(workload, ran, request, reason, Lists.plus(remedies, remedy));
    }

    public String text() {
        return remedies.isEmpty() ? reason : reason + " " + String.join(" ", remedies);
    }
}
