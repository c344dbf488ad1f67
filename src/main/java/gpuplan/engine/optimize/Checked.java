package gpuplan.engine.optimize;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.schedule.ResolvedWorkload;
import gpuplan.model.money.Money;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A layout that the ordinary engine has found no new error in.
 *
 * @param dropped the jobs that had to go for that, each with the error that it went for
 */
record Checked(Layout layout, Evaluation evaluation, Map<Job, Finding> dropped) {
    /** The search's arithmetic is approximate under commitments, so work that the engine objects to is taken out, the least important first. */
    static Checked of(Layout found) {
        Layout layout = found.copy();
        Leeway leeway = layout.problem.leeway();
        Map<Job, Finding> dropped = new HashMap<>();
        while (true) {
            Evaluation evaluation = Evaluation.of(leeway.inputs().with(new Drafting(layout).plan()));
            Finding fault = leeway.faultsOf(evaluation).stream().findFirst().orElse(null);
            Optional<Job> culprit = fault == null
                    ? Optional.empty()
                    : layout.problem.jobs().stream()
                            .filter(layout::isPlaced)
                            .min(Comparator.comparing((Job job) -> !concerns(
                                            fault, evaluation.schedule().workload(job.workload.id())))
                                    .thenComparingLong(job -> job.worth)
                                    .thenComparingDouble(job -> -job.usualCost));
            if (culprit.isEmpty()) {
                return new Checked(layout, evaluation, dropped);
            }
            for (Job taken : layout.take(culprit.get())) {
                dropped.put(taken, requireNonNull(fault));
                layout.takeFollowers(taken).forEach(follower -> dropped.put(follower, fault));
            }
        }
    }

    private static boolean concerns(Finding fault, ResolvedWorkload workload) {
        return fault.subject().equals(workload.stated().id())
                || fault.subject().equals(workload.stated().costCenter())
                || workload.runs().stream()
                        .anyMatch(run -> fault.subject().equals(run.stated().reservation()));
    }

    long worth() {
        return layout.score().worth();
    }

    Money cost() {
        return evaluation.ledger().wholeLifeOfThisPlan().known();
    }
}
