package gpuplan.app.edits;

import gpuplan.engine.schedule.TokenLoad;
import gpuplan.model.demand.TokenWay;
import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Status;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Changes a token workload's model, or how its tokens are paid for. */
public final class ChangeTokenWorkload {
    private ChangeTokenWorkload() {}

    /** Takes the catalog's spelling of the name. Rates and throughput that were entered for the old model go. */
    public static TokenWorkload model(List<String> listed, TokenWorkload work, String typed) {
        String name =
                listed.stream().filter(typed::equalsIgnoreCase).findFirst().orElse(typed);
        return name.equalsIgnoreCase(work.model())
                ? work.with(copy -> copy.model(name))
                : work.with(copy -> copy.model(name).rates(Map.of()).unitTokensPerMinute(null));
    }

    /** Provisioned throughput keeps its units. Without any, it starts with as many as its peak needs, or else one. */
    public static TokenWorkload paidBy(Plan plan, TokenWorkload work, TokenWay way) {
        int needed = TokenLoad.of(plan, work).unitsNeeded().orElse(1);
        return work.paidBy(way, Objects.requireNonNullElse(work.units(), needed));
    }

    public static TokenWorkload booked(TokenWorkload work, boolean booked) {
        return booked ? Book.throughput(work) : work.with(copy -> copy.status(Status.DRAFT));
    }
}
