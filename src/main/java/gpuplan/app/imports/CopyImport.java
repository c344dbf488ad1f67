package gpuplan.app.imports;

import gpuplan.engine.billing.PriceKeeping;
import gpuplan.engine.schedule.PlanningInputs;
import gpuplan.engine.versions.Diff;
import gpuplan.engine.versions.PortablePlan;
import gpuplan.formats.Preview;
import gpuplan.model.catalog.CatalogExtract;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Baseline;
import gpuplan.model.plan.Plan;
import gpuplan.model.scenario.Scenario;
import gpuplan.model.supply.Reservation;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Lists how another version of a plan differs from the open one, so that nothing is replaced unseen. */
final class CopyImport {
    private CopyImport() {}

    /** The open plan keeps its own date, since a pinned copy would stop its clock, and the past prices that the copy does not have. */
    static Preview preview(Plan sent, PlanningInputs inputs) {
        Plan plan = inputs.plan();
        Plan copy = PriceKeeping.replacing(inputs, PortablePlan.judgedAt(sent, plan.asOf()));
        List<Preview.Entry> changes = new ArrayList<>();
        for (Diff.Change change : Diff.between(inputs, inputs.with(copy)).changes()) {
            Total effect = change.effect().expensed();
            changes.add(new Preview.Entry(
                    change.subject(),
                    Keyword.find(Preview.Effect.class, change.kind()).orElse(Preview.Effect.UPDATED),
                    change.title(),
                    change.details() + (effect.known().signum() == 0 ? "" : " · " + effect.signed())));
        }
        compare("Baseline", approved(plan), approved(copy), Baseline::name, changes);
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
                ((!lost.isEmpty()
                                        ? "It lacks what this plan has booked: " + Words.list(lost, "and") + "."
                                        : copy.equals(plan) ? "It is the same as this plan." : "")
                                + (sent.asOf() == null || sent.asOf().equals(plan.asOf())
                                        ? ""
                                        : " It is pinned to "
                                                + Dates.full(sent.asOf().date(sent.timeZone()))
                                                + ", but this plan keeps its own date."))
                        .strip(),
                copy);
    }

    /** Without the prices that a portable copy adds to them, which change nothing that was approved. */
    private static List<Baseline> approved(Plan plan) {
        return plan.baselines().stream()
                .map(baseline -> new Baseline(
                        baseline.name(),
                        baseline.frozenAt(),
                        baseline.plan().with(frozen -> frozen.catalog(CatalogExtract.NONE)),
                        baseline.figures(),
                        baseline.lines()))
                .toList();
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
