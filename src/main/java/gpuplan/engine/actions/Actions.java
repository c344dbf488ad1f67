package gpuplan.engine.actions;

import gpuplan.engine.evaluation.Evaluation;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Works out a plan's to-do list. */
public final class Actions {
    private Actions() {}

    /** Soonest first, those that are done included. Whatever time has made pointless is left out. */
    public static List<Action> of(Evaluation evaluation) {
        return Stream.of(
                        QuotaActions.of(evaluation.schedule()),
                        ReservationActions.of(evaluation),
                        RunActions.of(evaluation),
                        MoneyActions.of(evaluation))
                .flatMap(List::stream)
                .sorted(Comparator.comparing(Action::due)
                        .thenComparing(Action::kind)
                        .thenComparing(Action::id))
                .toList();
    }
}
