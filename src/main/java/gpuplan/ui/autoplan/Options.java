package gpuplan.ui.autoplan;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.optimize.Goal;
import gpuplan.engine.optimize.problem.Constraint;
import gpuplan.model.validation.Require;
import gpuplan.ui.forms.Field;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What the user asks of all three proposals.
 *
 * @param onTime from 0 to 1
 * @param seconds for all of them together
 */
record Options(boolean worstCaseRoom, BigDecimal onTime, boolean keep, int seconds) {
    private static final List<Integer> TIMES = List.of(10, 30, 120, 600);
    private static final Set<FindingCode> SLIPS = Constraint.codesOf(
            Constraint.WITHIN_DATES,
            Constraint.AFTER_FORERUNNERS,
            Constraint.INSIDE_RESERVATION,
            Constraint.RESERVATION_CAPACITY);

    /** A plan in which something has slipped is mended, not made anew. */
    static Options suitedTo(Evaluation plan) {
        int size = plan.plan().workloads().size();
        return new Options(
                false,
                BigDecimal.ZERO,
                plan.findings().stream()
                        .anyMatch(finding -> finding.severity() == Severity.ERROR && SLIPS.contains(finding.code())),
                TIMES.get(size <= 20 ? 0 : size <= 80 ? 1 : 2));
    }

    List<Goal> goals() {
        return Goal.USUAL.stream()
                .map(goal -> goal.atLeast(worstCaseRoom, onTime.doubleValue()).keeping(keep))
                .toList();
    }

    static List<Field<Options>> fields() {
        return List.of(
                Field.flag(
                                "Move as little as possible",
                                Options::keep,
                                (Options old, Boolean keep) ->
                                        new Options(old.worstCaseRoom, old.onTime, keep, old.seconds))
                        .help("Work that is soundly placed stays, even where moving it would save money."),
                Field.flag(
                                "Room for worst cases",
                                Options::worstCaseRoom,
                                (Options old, Boolean room) -> new Options(room, old.onTime, old.keep, old.seconds))
                        .help("Safest always keeps it."),
                Field.<Options>number(
                                "Must work on time",
                                options -> Optional.of(options.onTime.movePointRight(2))
                                        .filter(percent -> percent.signum() > 0),
                                (old, percent) -> new Options(
                                        old.worstCaseRoom,
                                        Require.between(
                                                        "",
                                                        percent.orElse(BigDecimal.ZERO),
                                                        BigDecimal.ZERO,
                                                        BigDecimal.valueOf(100))
                                                .movePointLeft(2),
                                        old.keep,
                                        old.seconds))
                        .prompt("Any")
                        .aside(any -> "%")
                        .help("The least chance for each must workload. It adds fallbacks and reserved capacity."),
                Field.<Options, Integer>choice(
                        "Search for up to",
                        any -> TIMES,
                        seconds -> seconds < 60 ? seconds + " s" : seconds / 60 + " min",
                        Options::seconds,
                        (old, seconds) -> new Options(old.worstCaseRoom, old.onTime, old.keep, seconds)));
    }
}
