package gpuplan.engine.reschedule;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.Prices;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Weighs plans that each give one workload the time that it lacks in another way. */
final class Recourses {
    private static final Comparator<Outcome> BEST_FIRST = Comparator.comparing(Outcome::stranded)
            .thenComparing(Outcome::lateBy)
            .thenComparing(outcome -> !outcome.priced())
            .thenComparing(Outcome::cost);

    private final PlanningInputs inputs;

    /**
     * @param stranded whether some of the work still has no GPUs
     * @param priced whether its reservations all have a price
     * @param cost of the whole plan, over every item's life
     */
    private record Outcome(Plan plan, boolean stranded, Duration lateBy, boolean priced, Money cost) {}

    Recourses(PlanningInputs inputs) {
        this.inputs = inputs;
    }

    /** The cheapest that meets the workload's deadline; if none does, the least late. Among equals, the first. */
    Plan best(List<Plan> plans, String workloadId) {
        return plans.stream()
                .map(plan -> outcome(plan, workloadId))
                .min(BEST_FIRST)
                .orElseThrow()
                .plan();
    }

    /** Whether a plan has the workload on time at no more than the present plan's cost. */
    boolean addsNothing(Plan plan, Plan present, String workloadId) {
        Outcome outcome = outcome(plan, workloadId);
        return outcome.lateBy().isZero()
                && !outcome.cost().exceeds(outcome(present, workloadId).cost());
    }

    private Outcome outcome(Plan plan, String workloadId) {
        PlanningInputs supposed = inputs.with(plan);
        Schedule laidOut = new Schedule(supposed);
        Ledger costed = new Ledger(laidOut, new Prices(supposed));
        ResolvedWorkload workload = laidOut.workload(workloadId);
        Instant deadline = plan.deadlineOf(workload.stated());
        return new Outcome(
                plan,
                workload.hasWorkLeft()
                        || workload.runs().stream()
                                .anyMatch(run -> !run.outside().isZero()),
                Window.between(deadline, workload.window().map(Window::end).orElse(deadline))
                        .length(),
                workload.runs().stream()
                        .flatMap(run -> Stream.ofNullable(run.reservation()))
                        .allMatch(reservation -> costed.item(
                                        laidOut.supply().lastPiece(reservation).id())
                                .total()
                                .complete()),
                costed.wholeLife().known());
    }
}
