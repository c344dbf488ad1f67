package gpuplan.formats.planfile;

import gpuplan.model.demand.Workload;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.supply.Reservation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps one copy in memory of each item that a plan and its baselines have in common. */
public final class SharedItems {
    private final Plan plan;
    private final Map<Workload, Workload> workloads = new HashMap<>();
    private final Map<Reservation, Reservation> reservations = new HashMap<>();
    private final Map<Baseline.Line, Baseline.Line> lines = new HashMap<>();

    public SharedItems(Plan plan) {
        this.plan = plan;
    }

    /** An equal baseline, made of the items of the plan and of the baselines before it wherever those are the same. */
    public Baseline share(Baseline baseline) {
        if (workloads.isEmpty()) {
            shared(plan.workloads(), workloads);
            shared(plan.reservations(), reservations);
        }
        return new Baseline(
                baseline.name(),
                baseline.frozenAt(),
                baseline.plan().with(copy -> {
                    copy.workloads(shared(copy.workloads(), workloads));
                    copy.reservations(shared(copy.reservations(), reservations));
                    copy.catalog(copy.catalog().equals(plan.catalog()) ? plan.catalog() : copy.catalog());
                }),
                baseline.figures(),
                shared(baseline.lines(), lines));
    }

    private static <T> List<T> shared(List<T> items, Map<T, T> seen) {
        return items.stream()
                .map(item -> seen.computeIfAbsent(item, first -> first))
                .toList();
    }
}
