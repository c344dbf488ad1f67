package gpuplan.engine.fit;

import gpuplan.engine.compare.Guarantee;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.odds.SourcedEstimate;
import gpuplan.model.edit.ChangePlan;
import gpuplan.model.edit.Edit;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Keyword;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;

/**
 * One way to say yes to a request.
 *
 * @param after the plan with the request placed. No deadline in it is changed, so late work has that error.
 * @param extraCost what the ledger gains, in the period and after it, after credits
 * @param credits what credits pay on top of {@code extraCost}
 * @param shortfall what it takes off a spend commitment's shortfall, which is why {@code extraCost} is below its price
 * @param window from the start of the request's new runs to their finish
 * @param lateBy how long after its deadline the request finishes; for work at fixed times, how much later it starts
 * @param blockedBy an error that the plan already had and that would stop the request, in sentences; "" if there is none
 * @param chance that the request gets its GPUs
 * @param canCancel false if it buys something that is owed whole once booked
 * @param overBudget whether it passes a budget, or passes one by more than the plan did
 */
public record Way(
        Kind kind,
        Evaluation after,
        Total extraCost,
        Money credits,
        Money shortfall,
        Window window,
        Duration lateBy,
        String blockedBy,
        Guarantee guarantee,
        SourcedEstimate chance,
        boolean canCancel,
        boolean overBudget,
        List<Affected> affected,
        Text text) {

    /** Where the request's GPUs come from. */
    public enum Kind implements Keyword {
        IDLE,
        MAKE_ROOM,
        BUY,
        LATE
    }

    /**
     * A way in words. The warning is "" if there is none.
     *
     * @param title such as "Make room on CoreWeave"
     * @param where such as "CoreWeave" or "GCP Flex-start"
     * @param certainty such as "guaranteed" or "90% chance, assumed"
     * @param detail sentences on what is paid and who moves
     * @param warning sentences on a missed deadline, lost work or a budget that is passed, and what could still make it late
     * @param forTheAsker sentences on where and when it would run, and what could still make it late
     */
    public record Text(
            String title,
            String where,
            String dates,
            String certainty,
            String detail,
            String warning,
            String forTheAsker) {
        static final Text NONE = new Text("", "", "", "", "", "", "");

        /** Such as "15 Feb to 18 Feb · guaranteed". */
        public String when() {
            return dates + " · " + certainty;
        }
    }

    /** No deadline harmed, no work lost, and then the least cost. Among equals, the least upheaval and the soonest. */
    static final Comparator<Way> BEST = Comparator.comparing(Way::harmsADeadline)
            .thenComparing(Way::isBlocked)
            .thenComparing(Way::losesWork)
            .thenComparing(way -> !way.extraCost.complete())
            .thenComparing(way -> way.extraCost.known())
            .thenComparing(Way::credits)
            .thenComparing(Way::kind)
            .thenComparing(Way::lostGpuHours)
            .thenComparing(way -> way.affected.size())
            .thenComparing(Way::guarantee)
            .thenComparing(way -> way.window.end());

    public Plan plan() {
        return after.plan();
    }

    /** Turns the plan that was asked about into {@link #plan}, and adds the request if it is new. */
    public Edit edit() {
        return new ChangePlan(copy -> copy.workloads(plan().workloads()).reservations(plan().reservations()));
    }

    /** Work that an error would stop is never on time, whatever its dates. */
    public boolean onTime() {
        return !isLate() && !isBlocked();
    }

    boolean isLate() {
        return !lateBy.isZero();
    }

    boolean isBlocked() {
        return !blockedBy.isEmpty();
    }

    private boolean harmsADeadline() {
        return isLate() || affected.stream().anyMatch(Affected::missesDeadline);
    }

    public boolean losesWork() {
        return lostGpuHours().signum() > 0;
    }

    /** Whether it makes nothing late and loses no work. */
    public boolean isHarmless() {
        return !harmsADeadline() && !losesWork();
    }

    /** Whether it takes neither money nor credits. */
    boolean isFree() {
        return extraCost.complete() && extraCost.known().signum() <= 0 && credits.signum() == 0;
    }

    Way worded(Text words) {
        return new Way(
                kind,
                after,
                extraCost,
                credits,
                shortfall,
                window,
                lateBy,
                blockedBy,
                guarantee,
                chance,
                canCancel,
                overBudget,
                affected,
                words);
    }

    private BigDecimal lostGpuHours() {
        return affected.stream().map(Affected::lostGpuHours).reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}
