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
    /** A week shows this many of a kind that can come by the dozen. With more, the last stands for the rest. */
    private static final int MOST_OF_A_KIND = 3;

    private Decisions() {}

    /** Of those about one item, only the first stays: settling it changes the others. */
    static List<Decision> of(Evaluation evaluation, List<Action> open) {
        Set<String> seen = new HashSet<>();
        return Stream.of(
                        new ProblemDecisions(evaluation).all(),
                        new ActionDecisions(evaluation, open).all(),
                        new PeriodDecisions(evaluation).all())
                .flatMap(List::stream)
                .filter(decision -> decision.subject().equals(Finding.WHOLE_PLAN) || seen.add(decision.subject()))
                .sorted(Comparator.comparing(Decision::due).thenComparing(Decision::kind))
                .toList();
    }

    static List<Decision> folded(List<Decision> week) {
        List<Decision> shown = new ArrayList<>(week);
        for (Decision.Kind kind : Decision.Kind.values()) {
            List<Decision> alike = Lists.without(week, decision -> decision.kind() != kind);
            if (alike.size() > MOST_OF_A_KIND) {
                List<Decision> rest = alike.subList(MOST_OF_A_KIND - 1, alike.size());
                shown.set(shown.indexOf(rest.get(0)), together(rest));
                shown.removeAll(rest);
            }
        }
        return List.copyOf(shown);
    }

    /** It has the date and the button of the first. */
    private static Decision together(List<Decision> alike) {
        Decision first = alike.get(0);
        String what = switch (first.kind()) {
            case OUTLASTS -> "workloads will outlast their reservations";
            case PERHAPS_BOUGHT -> "drafts may have been bought";
            case ERROR -> "items have errors";
            case OVER_BUDGET -> "cost centers are over budget";
            case BOOK -> "bookings are due";
            case FALLBACK -> "workloads need a decision on a fallback";
            default -> "decisions of this kind are due";
        };
        return new Decision(
                first.kind(),
                first.subject(),
                first.due(),
                alike.stream()
                        .map(Decision::amount)
                        .filter(Objects::nonNull)
                        .reduce(Total::plus)
                        .orElse(null),
                Words.number(alike.size()) + " more " + what + ".",
                "The next: " + first.claim(),
                first.remedy());
    }
}
