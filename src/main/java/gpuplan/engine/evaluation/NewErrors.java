package gpuplan.engine.evaluation;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.findings.FindingCode;
import gpuplan.engine.findings.Severity;
import gpuplan.engine.schedule.Schedule;
import gpuplan.model.time.Load;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/** Which errors a change brings. An error is new unless the plan had an error with the same code and subject. */
final class NewErrors {
    private record Identity(FindingCode code, String subject) {
        static Identity of(Finding finding) {
            return new Identity(finding.code(), finding.subject());
        }
    }

    private NewErrors() {}

    static List<Finding> between(Evaluation before, Evaluation after) {
        return unmatched(before, after, (earlier, error) -> true);
    }

    /** Only its message says which dependency a workload starts ahead of, so another message is another error. */
    static List<Finding> orWorse(Evaluation before, Evaluation after) {
        return unmatched(
                before,
                after,
                (earlier, error) -> error.code() == FindingCode.DEPENDENCY_ORDER
                        ? error.message().equals(earlier.message())
                        : extentOf(error, after) <= extentOf(earlier, before));
    }

    private static List<Finding> unmatched(Evaluation before, Evaluation after, BiPredicate<Finding, Finding> excuses) {
        Map<Identity, List<Finding>> known =
                before.findings(Severity.ERROR).stream().collect(Collectors.groupingBy(Identity::of));
        return after.findings(Severity.ERROR).stream()
                .filter(error -> known.getOrDefault(Identity.of(error), List.of()).stream()
                        .noneMatch(earlier -> excuses.test(earlier, error)))
                .toList();
    }

    /** The size of an error that can grow, in dollars or in GPU- or node-seconds; 0 for any other error. */
    private static double extentOf(Finding error, Evaluation evaluation) {
        Schedule schedule = evaluation.schedule();
        String subject = error.subject();
        return switch (error.code()) {
            case OVER_BUDGET ->
                evaluation
                        .ledger()
                        .expensedInPeriod(key -> subject.equals(Finding.WHOLE_PLAN)
                                || key.costCenter().equals(subject))
                        .known()
                        .dollars()
                        .doubleValue();
            case OVER_QUOTA, OVER_PROVIDER_LIMIT ->
                evaluation.market().quotaUsage().limits().stream()
                        .filter(limit -> limit.codeWhenPassed() == error.code())
                        .mapToLong(limit -> excess(limit.load().steps(), limit.most()))
                        .sum();
            case RESERVATION_OVERFULL ->
                schedule.supply()
                        .find(subject)
                        .map(reservation -> excess(schedule.demandOn(reservation), reservation.gpus()))
                        .orElse(0L);
            default -> 0;
        };
    }

    private static long excess(List<Load.Step> load, long most) {
        return load.stream()
                .mapToLong(step -> Math.max(0, step.count() - most)
                        * step.window().length().toSeconds())
                .sum();
    }
}
