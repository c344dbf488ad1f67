package gpuplan.app.calendar;

import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.findings.Severity;
import gpuplan.model.edit.Edit;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.time.Window;
import gpuplan.ui.context.Selection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What letting go would do.
 *
 * @param label names the step for Undo
 * @param edit null if it is refused, as the note then explains
 * @param window where the ghost is drawn
 * @param subject what to select afterwards
 */
public record ProposedEdit(String label, @Nullable Edit edit, Window window, String note, Selection subject) {
    static ProposedEdit refused(Window window, String why, Selection subject) {
        return new ProposedEdit("", null, window, why, subject);
    }

    /** The note with what the edit does to the plan's whole cost, and the first error that it would bring. */
    public String noteWithCost(Evaluation before, Evaluation after) {
        Total was = before.ledger().wholeLife();
        Total now = after.ledger().wholeLife();
        Money change = now.known().minus(was.known());
        boolean unpriced = after.ledger()
                        .find(subject.id())
                        .filter(item -> !item.total().complete())
                        .isPresent()
                || unpricedItems(after) != unpricedItems(before);
        String cost =
                unpriced ? "change in cost unknown" : change.signum() == 0 ? "no change in cost" : change.signed();
        Money inPeriod = after.totals()
                .expensed()
                .known()
                .minus(before.totals().expensed().known());
        if (!unpriced && !inPeriod.signed().equals(change.signed())) {
            cost += " (" + inPeriod.signed() + " in the "
                    + after.plan().period().noun(after.plan().timeZone()) + ")";
        }
        Set<List<Object>> known =
                before.findings().stream().map(ProposedEdit::kind).collect(Collectors.toSet());
        return note + ", " + cost
                + after.findings().stream()
                        .filter(finding -> finding.severity() == Severity.ERROR && !known.contains(kind(finding)))
                        .findFirst()
                        .map(finding -> "\n" + finding.message())
                        .orElse("");
    }

    private static long unpricedItems(Evaluation evaluation) {
        return evaluation.ledger().items().stream()
                .filter(item -> !item.total().complete())
                .count();
    }

    private static List<Object> kind(Finding finding) {
        return List.of(finding.code(), finding.subject());
    }
}
