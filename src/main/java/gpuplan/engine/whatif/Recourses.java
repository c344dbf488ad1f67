package gpuplan.engine.whatif;

import gpuplan.engine.billing.Ledger;
import gpuplan.engine.billing.Prices;
import gpuplan.engine.sizing.Progress;
import gpuplan.engine.sizing.Schedule;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.money.Money;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Weighs plans that each give one workload the time that it lacks in another way. */
final class Recourses {
    private static final Comparator<Outcome> BEST_FIRST = Comparator.comparing(Outcome::stranded)
            .thenComparing(Outcome::lateBy)
            .thenComparing(outcome -> !outcome.priced())
            .thenComparing(Outcome::cost);

    private final Situation situation;

    /** The last plan that was costed, from which the next takes over all that has not changed. */
    private @Nullable Schedule schedule;

    private @Nullable Ledger ledger;

    /**
     * @param stranded whether some of the work still has no GPUs
     * @param priced whether its reservations all have a price
     * @param cost of the whole plan, over every item's life
     */
    private record Outcome(Plan plan, boolean stranded, Duration lateBy, boolean priced, Money cost) {}

    Recourses(Situation situation) {
        this.situation = situation;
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
        Situation supposed = situation.with(plan);
        Schedule laidOut = new Schedule(supposed, schedule);
        Ledger costed = new Ledger(laidOut, new Prices(supposed), ledger);
        schedule = laidOut;
        ledger = costed;
        Progress progress = laidOut.progress(workloadId);
        Instant deadline = plan.deadlineOf(progress.workload());
        return new Outcome(
                plan,
                progress.hasWorkLeft()
                        || progress.stays().stream()
                                .anyMatch(stay -> !stay.outside().isZero()),
                Window.between(deadline, progress.window().map(Window::end).orElse(deadline))
                        .length(),
                progress.stays().stream()
                        .flatMap(stay -> Stream.ofNullable(stay.holding()))
                        .allMatch(holding -> costed.item(
                                        laidOut.supply().lastPiece(holding).id())
                                .total()
                                .complete()),
                costed.wholeLife().known());
    }
}
