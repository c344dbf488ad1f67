package gpuplan.engine.versions;

import gpuplan.model.catalog.CatalogExtract;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Closing;
import gpuplan.model.plan.Plan;
import gpuplan.model.scenario.Scenario;
import gpuplan.model.time.Dates;
import gpuplan.model.util.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The differences between two versions of a plan that {@link Diff} leaves out, because they move no total. */
public final class UncostedChanges {
    private static final Baseline.Figures NO_EFFECT = new Baseline.Figures(Total.ZERO, Total.ZERO, Total.ZERO);

    private UncostedChanges() {}

    /** The changes to baselines, to scenarios, to closed months, to rules for bills and to the actions that are ticked off, in that order. */
    public static List<Diff.Change> between(Plan older, Plan newer) {
        List<Diff.Change> changes = new ArrayList<>();
        changes.addAll(byName("Baseline", approved(older), approved(newer), Baseline::name));
        changes.addAll(byName("Scenario", older.scenarios(), newer.scenarios(), Scenario::name));
        for (Closing closing : Lists.without(newer.closings(), older.closings()::contains)) {
            String what = closing.stands()
                    ? "Closed with " + closing.expensed().exact() + " expensed"
                    : "Reopened: " + closing.reason();
            changes.add(new Diff.Change("", "changed", Dates.month(closing.month()), what, NO_EFFECT));
        }
        if (!older.billRules().equals(newer.billRules())) {
            String counts = older.billRules().size() + " → " + newer.billRules().size();
            changes.add(new Diff.Change(
                    "", "changed", "Rules for bills", "Other rules assign bills' rows: " + counts, NO_EFFECT));
        }
        if (!Set.copyOf(older.actionsDone()).equals(Set.copyOf(newer.actionsDone()))) {
            String counts =
                    older.actionsDone().size() + " → " + newer.actionsDone().size();
            changes.add(new Diff.Change("", "changed", "Actions", "Others are ticked off: " + counts, NO_EFFECT));
        }
        if (!Set.copyOf(older.dismissed()).equals(Set.copyOf(newer.dismissed()))) {
            String counts = older.dismissed().size() + " → " + newer.dismissed().size();
            changes.add(new Diff.Change("", "changed", "Problems", "Others are dismissed: " + counts, NO_EFFECT));
        }
        return changes;
    }

    /** The baselines without the prices that a portable copy adds to them, which change nothing that was approved. */
    private static List<Baseline> approved(Plan plan) {
        return PortablePlan.baselines(plan, frozen -> frozen.with(copy -> copy.catalog(CatalogExtract.NONE)));
    }

    private static <T> List<Diff.Change> byName(String noun, List<T> older, List<T> newer, Function<T, String> name) {
        List<Diff.Change> changes = new ArrayList<>();
        Map<String, T> unmatched = new LinkedHashMap<>();
        older.forEach(each -> unmatched.put(name.apply(each), each));
        for (T each : newer) {
            T was = unmatched.remove(name.apply(each));
            if (!each.equals(was)) {
                changes.add(new Diff.Change("", was == null ? "added" : "changed", name.apply(each), noun, NO_EFFECT));
            }
        }
        unmatched.keySet().forEach(gone -> changes.add(new Diff.Change("", "removed", gone, noun, NO_EFFECT)));
        return changes;
    }
}
