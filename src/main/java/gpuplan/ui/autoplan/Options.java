package gpuplan.ui.autoplan;

import gpuplan.app.autoplan.AutoPlan;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.optimize.Goal;
import gpuplan.engine.optimize.problem.Constraint;
import gpuplan.model.basics.Editable;
import gpuplan.ui.forms.Typed;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the user asks of all three proposals.
 *
 * @param onTime the least chance of being on time for must work, from 0 to 1
 * @param keep whether to move as little as possible
 * @param effort how much to search, as a multiple of the usual
 * @param seconds the time limit for all three goals together
 */
@Editable
record Options(boolean worstCaseRoom, BigDecimal onTime, boolean keep, int effort, int seconds) {
    static final List<Integer> EFFORTS = List.of(1, 4, 16, 64);
    static final List<Integer> TIMES = List.of(10, 30, 120, 600, (int) AutoPlan.USUAL_LIMIT.toSeconds());
    private static final Set<FindingCode> SLIPS = Constraint.codesOf(
            Constraint.WITHIN_DATES,
            Constraint.AFTER_FORERUNNERS,
            Constraint.INSIDE_RESERVATION,
            Constraint.RESERVATION_CAPACITY);

    /** The defaults: the usual effort, and as few moves as possible if something has slipped. */
    static Options suitedTo(Evaluation plan) {

        boolean slipped = plan.findings(Severity.ERROR).stream().anyMatch(error -> SLIPS.contains(error.code()));
        return new Options(false, BigDecimal.ZERO, slipped, 1, (int) AutoPlan.USUAL_LIMIT.toSeconds());
    }

    /** Null for any chance. */
    @Nullable
    BigDecimal onTimePercent() {
        return onTime.signum() > 0 ? onTime.movePointRight(2) : null;
    }

    static BigDecimal chanceOf(@Nullable BigDecimal percent) {
        return percent == null ? BigDecimal.ZERO : Typed.share(percent);
    }

    List<Goal> goals() {
        return Goal.USUAL.stream()
                .map(goal -> goal.atLeast(worstCaseRoom, onTime.doubleValue()).keeping(keep))
                .toList();
    }
}
