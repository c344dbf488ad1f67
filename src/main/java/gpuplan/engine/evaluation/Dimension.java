package gpuplan.engine.evaluation;

import gpuplan.engine.billing.Charge;
import gpuplan.engine.billing.LedgerKey;
import gpuplan.model.plan.Plan;
import gpuplan.model.rules.BuyingOption;
import gpuplan.model.rules.Rulebook;
import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import java.util.Map;

/** What the ledger can be summed by. */
public enum Dimension implements Keyword {
    COST_CENTER,
    TEAM,
    CLOUD,
    OPTION;

    private static final Map<String, String> WITHOUT_AN_OPTION = Map.of(
            Charge.CREDIT.id(),
            "Credits",
            Charge.SHORTFALL.id(),
            "Shortfall on spend commitments",
            Charge.ACTUAL.id(),
            "Other differences on bills",
            Charge.UNMATCHED.id(),
            "On bills, not in the plan");

    @Override
    public String label() {
        return Words.capitalized(id().replace('-', ' '));
    }

    /** A row's value as the ledger spells it; "" where it has none. A credit or a shortfall stands for its own option. */
    public String keyOf(LedgerKey key) {
        return switch (this) {
            case COST_CENTER -> key.costCenter();
            case TEAM -> key.team();
            case CLOUD -> key.cloud();
            case OPTION ->
                key.charge() == Charge.CREDIT
                                || key.charge() == Charge.SHORTFALL
                                || (key.charge().isFromBills()
                                        && key.offering().option().isEmpty())
                        ? key.charge().id()
                        : key.offering().option();
        };
    }

    /** A key as it reads on screen. */
    public String nameOf(String key, Rulebook rules) {
        return switch (this) {
            case COST_CENTER -> key.isEmpty() ? "No cost center" : key;
            case TEAM -> key.isEmpty() ? "No team (idle and shared)" : key;
            case CLOUD -> key.isEmpty() ? "Other costs" : rules.providerLabel(key);
            case OPTION ->
                rules.find(key)
                        .map(BuyingOption::title)
                        .orElse(WITHOUT_AN_OPTION.getOrDefault(key, "Transfer and other costs"));
        };
    }

    /** What a plan's money is first shown by: its cost centers, or its teams if its workloads have only those. */
    public static Dimension usualFor(Plan plan) {
        boolean onlyTeams = plan.budgets().isEmpty()
                && plan.workloads().stream()
                        .allMatch(workload -> workload.costCenter().isEmpty())
                && plan.workloads().stream()
                        .anyMatch(workload -> !workload.team().isEmpty());
        return onlyTeams ? TEAM : COST_CENTER;
    }
}
