package gpuplan.engine.status;

import gpuplan.engine.actions.Action;
import gpuplan.engine.checks.Finding;
import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Gathers a plan's decisions, and keeps them few. */
final class Decisions {
    private static final int FEW = 5;
    private static final int MOST_NAMED = 2;

    private Decisions() {}

    /** Of those about one item, only the most pressing stays: settling it changes the others. A cost center is no item. */
    static List<Decision> of(Evaluation evaluation, List<Action> open) {
        Set<String> seen = new HashSet<>();
        return Stream.of(
                        new ProblemDecisions(evaluation).all(),
                        new ActionDecisions(evaluation, open).all(),
                        new PeriodDecisions(evaluation).all())
                .flatMap(List::stream)
                .sorted(Comparator.comparingLong(decision ->
                        Math.max(0, decision.daysLeft(evaluation.inputs().today()))))
                .filter(decision -> decision.kind() == Decision.Kind.OVER_BUDGET
                        || decision.subject().equals(Finding.WHOLE_PLAN)
                        || seen.add(decision.subject()))
                .sorted(Comparator.comparing(Decision::due).thenComparing(Decision::kind))
                .toList();
    }

    /** Folds those of one kind into one, the least urgent kind first, until the week has only a few. Drafts in doubt always fold, since one answer settles them all. */
    static List<Decision> folded(List<Decision> week, Evaluation evaluation) {
        List<Decision> shown = new ArrayList<>(week);
        Decision.Kind[] kinds = Decision.Kind.values();
        for (int index = kinds.length - 1; index >= 0; index--) {
            Decision.Kind kind = kinds[index];
            List<Decision> alike = Lists.without(week, decision -> decision.kind() != kind);
            if (alike.size() > 1 && (shown.size() > FEW || kind == Decision.Kind.PERHAPS_BOUGHT)) {
                shown.set(shown.indexOf(alike.get(0)), together(alike, evaluation));
                shown.removeAll(alike);
            }
        }
        return List.copyOf(shown);
    }

    /** It has the date of the first, and its button unless one answer serves for all. */
    private static Decision together(List<Decision> alike, Evaluation evaluation) {
        Decision first = alike.get(0);
        List<String> names = alike.stream()
                .map(each -> each.subject().equals(Finding.WHOLE_PLAN)
                        ? "the plan"
                        : each.kind() == Decision.Kind.OVER_BUDGET
                                ? each.subject()
                                : evaluation.titleOf(each.subject()))
                .toList();
        // The dollars that pass a cost center's budget may be the ones that pass the plan's.
        boolean overlap =
                first.kind() == Decision.Kind.OVER_BUDGET && first.subject().equals(Finding.WHOLE_PLAN);
        String what = switch (first.kind()) {
            case OUTLASTS -> "workloads will outlast their reservations";
            case PERHAPS_BOUGHT -> "drafts may have been bought";
            case ERROR -> "items have errors";
            case OVER_BUDGET -> "budgets are exceeded";
            case BOOK -> "bookings are due";
            case FALLBACK -> "workloads must get their GPUs or fall back";
            case CANCEL -> "reservations are to be kept or cancelled";
            case RENEW -> "renewals are due";
            case CREDIT -> "credits will expire unused";
            case SHORTFALL -> "spend commitments will fall short";
            case UNPLACED, APPROVE, UNMATCHED, CLOSE, NEXT_PLAN ->
                throw new IllegalArgumentException("A plan has only one " + first.kind());
        };
        return new Decision(
                first.kind(),
                first.subject(),
                first.due(),
                overlap
                        ? first.amount()
                        : alike.stream()
                                .map(Decision::amount)
                                .filter(Objects::nonNull)
                                .reduce(Total::plus)
                                .orElse(null),
                Words.number(alike.size()) + " " + what + ".",
                "First " + names.get(0) + ", then " + Words.someOf(names.subList(1, names.size()), MOST_NAMED) + ".",
                first.kind() == Decision.Kind.PERHAPS_BOUGHT
                        ? new Remedy.Go("Say if they were…", Remedy.Place.PURCHASES)
                        : first.remedy());
    }
}
