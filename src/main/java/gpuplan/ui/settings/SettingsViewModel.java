package gpuplan.ui.settings;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.formats.Spelling;
import gpuplan.model.edit.Edit;
import gpuplan.model.edit.PutItem;
import gpuplan.model.money.Total;
import gpuplan.model.plan.FreshIds;
import gpuplan.model.plan.Plan;
import gpuplan.model.plan.PlanBuilder;
import gpuplan.model.supply.OtherCost;
import gpuplan.model.text.Words;
import gpuplan.model.util.Lists;
import gpuplan.ui.forms.Typed;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads and checks what the Settings screen edits: the time zone, the cost centers' budgets and the other costs. */
record SettingsViewModel(Supplier<Evaluation> evaluation) {
    /** One row of the budgets table. The amount is empty only in the dialog that adds a budget. */
    record Budget(String costCenter, Optional<BigDecimal> dollars) {}

    /** What the dialog that adds a monthly cost has been given so far. */
    record NewCost(String name, Optional<BigDecimal> monthly, String costCenter) {}

    static List<String> suggestedZones() {
        return Stream.of(
                        "UTC",
                        ZoneId.systemDefault().getId(),
                        "America/Los_Angeles",
                        "America/New_York",
                        "Europe/London",
                        "Europe/Berlin",
                        "Asia/Kolkata",
                        "Asia/Singapore",
                        "Asia/Tokyo")
                .distinct()
                .toList();
    }

    /** Finds a time zone by its full name or by its city, in any letter case. */
    static ZoneId zoneNamed(String typed) {
        SortedSet<String> zones = new TreeSet<>(ZoneId.getAvailableZoneIds());
        String name = typed.replace(' ', '_').toLowerCase(Locale.ROOT);
        return zones.stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .or(() -> zones.stream()
                        .filter(zone -> zone.toLowerCase(Locale.ROOT).endsWith("/" + name))
                        .findFirst())
                .map(ZoneId::of)
                .orElseThrow(() -> Typed.refusal(
                        "Unknown time zone " + Words.quoted(typed) + "." + Spelling.suggestion(typed, zones)));
    }

    /** What the budget's cost center expenses in the period. */
    Total expensed(Budget budget) {
        return evaluation
                .get()
                .ledger()
                .expensedInPeriod(key -> key.costCenter().equals(budget.costCenter()));
    }

    static List<Budget> budgetsOf(Plan plan) {
        return plan.budgets().entrySet().stream()
                .map(budget -> new Budget(budget.getKey(), Optional.of(budget.getValue())))
                .toList();
    }

    static void setBudgets(PlanBuilder plan, List<Budget> budgets) {
        Map<String, BigDecimal> byCenter = new LinkedHashMap<>();
        for (Budget budget : budgets) {
            if (budget.costCenter().isBlank() || budget.dollars().isEmpty()) {
                throw Typed.refusal("A budget needs a cost center and an amount.");
            }
            if (byCenter.put(budget.costCenter(), budget.dollars().get()) != null) {
                throw Typed.refusal(budget.costCenter() + " already has a budget.");
            }
        }
        plan.budgets(byCenter);
    }

    static Edit add(Budget budget) {
        return plan -> plan.with(copy -> setBudgets(copy, Lists.plus(budgetsOf(plan), budget)));
    }

    static Edit add(NewCost typed) {
        if (typed.name().isBlank() || typed.monthly().isEmpty()) {
            throw Typed.refusal("A cost needs a name and an amount.");
        }
        return plan -> {
            String id = new FreshIds(plan).from(typed.name());
            return new PutItem(
                            new OtherCost(id, typed.name(), typed.monthly().get(), typed.costCenter(), "", null, null))
                    .applyTo(plan);
        };
    }
}
