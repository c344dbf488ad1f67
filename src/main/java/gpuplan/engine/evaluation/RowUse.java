package gpuplan.engine.evaluation;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.LedgerKey;
import gpuplan.engine.billing.LedgerRow;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.engine.schedule.ResolvedRun;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.catalog.Machine;
import gpuplan.model.time.Load;
import gpuplan.model.time.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * When the work behind one ledger row runs. A row stands for a whole month of a series, a pool or a ramp, which does
 * not run evenly through it.
 *
 * @param nodes the nodes in use, with one step for each occurrence; empty where the row is not for such work
 */
public record RowUse(List<Load.Step> nodes) {

    public static RowUse of(Schedule schedule, LedgerRow row) {
        LedgerKey key = row.key();
        ResolvedWorkload workload = schedule.find(key.workload()).orElse(null);
        if (key.charge() != Charge.USED
                || workload == null
                || (!WorkloadLine.varies(workload.stated())
                        && workload.runs().stream().allMatch(ResolvedRun::isSteady))) {
            return new RowUse(List.of());
        }
        String held = schedule.supply()
                .find(key.item())
                .map(ResolvedReservation::firstPieceId)
                .orElse("");
        List<Load.Step> nodes = new ArrayList<>();
        for (ResolvedRun run : workload.runs()) {
            Machine machine = run.machine();
            String its = run.reservation() == null ? "" : run.reservation().firstPieceId();
            if (machine != null && its.equals(held) && run.offering().equals(key.offering())) {
                run.demand().stream()
                        .filter(step -> step.window().overlaps(row.during()))
                        .forEach(step -> nodes.add(new Load.Step(
                                step.window().intersect(row.during()), machine.nodesFor((int) step.count()))));
            }
        }
        return new RowUse(nodes);
    }

    /** From the first moment of use to the last. */
    public Optional<Window> span() {
        return nodes.stream().map(Load.Step::window).reduce(Window::span);
    }
}
