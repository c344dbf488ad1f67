package gpuplan.engine.optimize;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.sizing.Progress;
import gpuplan.model.money.Money;
import java.util.Comparator;
import java.util.Optional;

/**
 * A layout that the ordinary engine has found no new error in.
 *
 * @param dropped the number of jobs that had to go for that
 */
record Checked(Layout layout, Evaluation evaluation, int dropped) {
    /** The search's arithmetic is approximate under commitments, so work that the engine objects to is taken out, the least important first. */
    static Checked of(Layout found) {
        Layout layout = new Layout(found.problem, found.lots());
        Leeway leeway = layout.problem.leeway();
        for (int dropped = 0; ; dropped++) {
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
            layout.take(culprit.get()).forEach(layout::takeFollowers);
        }
    }

    private static boolean concerns(Finding fault, Progress progress) {
        return fault.subject().equals(progress.workload().id())
                || fault.subject().equals(progress.workload().costCenter())
                || progress.stays().stream()
                        .anyMatch(stay -> fault.subject().equals(stay.run().reservation()));
    }

    Money cost() {
        return evaluation.ledger().wholeLife().known();
    }
}
