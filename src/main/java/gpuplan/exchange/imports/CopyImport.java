package gpuplan.exchange.imports;

import gpuplan.engine.sizing.Situation;
import gpuplan.engine.whatif.Diff;
import gpuplan.exchange.Preview;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.Reservation;
import gpuplan.model.plan.Scenario;
import gpuplan.model.plan.Status;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Lists how another version of a plan differs from the open one, so that nothing is replaced unseen. */
final class CopyImport {
    private CopyImport() {}

    static Preview preview(Plan copy, Situation situation) {
        Plan plan = situation.plan();
        List<Preview.Entry> changes = new ArrayList<>();
        for (Diff.Change change : Diff.between(situation, situation.with(copy)).changes()) {
            Total effect = change.effect().expensed();
            changes.add(new Preview.Entry(
                    change.subject(),
                    Keyword.find(Preview.Effect.class, change.kind()).orElse(Preview.Effect.UPDATED),
                    change.title(),
                    change.details() + (effect.known().signum() == 0 ? "" : " · " + effect.signed())));
        }
        compare("Baseline", plan.baselines(), copy.baselines(), Baseline::name, changes);
        compare("Scenario", plan.scenarios(), copy.scenarios(), Scenario::name, changes);
        if (!Set.copyOf(plan.actionsDone()).equals(Set.copyOf(copy.actionsDone()))) {
            changes.add(new Preview.Entry(
                    "",
                    Preview.Effect.UPDATED,
                    "Actions",
                    "Others are ticked off: " + plan.actionsDone().size() + " → "
                            + copy.actionsDone().size()));
        }
        List<String> lost = plan.reservations().stream()
                .filter(booked -> booked.status() == Status.BOOKED
                        && copy.reservation(booked.id())
                                .filter(Reservation::isLocked)
                                .isEmpty())
                .map(Reservation::title)
                .toList();
        return new Preview(
                "plan",
                "The plan " + Words.quoted(copy.name()),
                changes,
                List.of(),
                !lost.isEmpty()
                        ? "It lacks what this plan has booked: " + Words.list(lost, "and") + "."
                        : copy.equals(plan) ? "It is the same as this plan." : "",
                copy);
    }

    private static <T> void compare(
            String noun, List<T> ours, List<T> theirs, Function<T, String> name, List<Preview.Entry> changes) {
        Map<String, T> left = new LinkedHashMap<>();
        ours.forEach(each -> left.put(name.apply(each), each));
        for (T each : theirs) {
            T was = left.remove(name.apply(each));
            if (!each.equals(was)) {
                changes.add(new Preview.Entry(
                        "", was == null ? Preview.Effect.ADDED : Preview.Effect.UPDATED, name.apply(each), noun));
            }
        }
        left.keySet().forEach(gone -> changes.add(new Preview.Entry("", Preview.Effect.REMOVED, gone, noun)));
    }
}
