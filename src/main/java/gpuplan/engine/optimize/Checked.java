package gpuplan.engine.optimize;

import static java.util.Objects.requireNonNull;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.sizing.Progress;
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
        Layout layout = new Layout(found.problem, found.lots());
        Leeway leeway = layout.problem.leeway();
        Map<Job, Finding> dropped = new HashMap<>();
        while (true) {
            Evaluation evaluation = Evaluation.of(leeway.situation().with(new Drafting(layout).plan()));
            Finding fault = leeway.faultsOf(evaluation).stream().findFirst().orElse(null);
            Optional<Job> culprit = fault == null
                    ? Optional.empty()
                    : layout.problem.jobs().stream()
                            .filter(layout::isPlaced)
                            .min(Comparator.comparing((Job job) -> !concerns(
                                            fault, evaluation.schedule().progress(job.workload.id())))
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

    private static boolean concerns(Finding fault, Progress progress) {
        return fault.subject().equals(progress.workload().id())
                || fault.subject().equals(progress.workload().costCenter())
                || progress.stays().stream()
                        .anyMatch(stay -> fault.subject().equals(stay.run().reservation()));
    }

    Money cost() {
        return evaluation.ledger().wholeLifeOfThisPlan().known();
    }
}
