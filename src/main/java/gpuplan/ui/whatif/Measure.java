package gpuplan.ui.whatif;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.risk.FullCost;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.risk.WorkAtRisk;
import gpuplan.engine.scenario.ScenarioResult;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A row of the tables that lay versions of a plan side by side. Simulated costs are rounded, to hide their noise. */
enum Measure {
    BEFORE_CREDITS("Expensed, before credits"),
    EXPENSED("Expensed, as planned"),
    SHORTFALL("Of which spend shortfall"),
    EXPIRING("Credit that expires unused"),
    IDLE("Paid idle"),
    UNPLACED("Unplaced work, estimated"),
    AFTER("After the period"),
    P50("All the work done, likely (P50)"),
    P90("All the work done, high (P90)"),
    P90_BEFORE_CREDITS("P90 before credits"),
    OVER_BUDGET("Chance of going over budget"),
    OVER_BUDGET_AS_PLACED("The same, without unplaced work"),
    ALL_RAN("Chance that everything gets GPUs"),
    ALL_ON_TIME("Chance that everything is on time"),
    GPU_HOURS_MISSED("GPU-hours late or not done, on average");

    /** The plan or a scenario. {@code risk} is null while its simulation is on its way. */
    record Version(Evaluation evaluation, @Nullable SimulationResult risk) {}

    private final String label;

    Measure(String label) {
        this.label = label;
    }

    /** In a plan with credits, the figures that are after them say so. */
    String label(Evaluation plan) {
        boolean afterCredits = plan.hasCredits() && (isHeldToTheBudget() || this == OVER_BUDGET);
        return !afterCredits ? label : this == EXPENSED ? "Expensed, after credits" : label + ", after credits";
    }

    /** The rows about credits, spend commitments and unplaced work are only for versions of which one has some. */
    boolean appliesTo(List<Evaluation> versions) {
        return versions.stream().anyMatch(this::appliesTo);
    }

    private boolean appliesTo(Evaluation plan) {
        boolean hasUnplaced = !plan.totals().unplaced().equals(Total.ZERO);
        return switch (this) {
            case BEFORE_CREDITS, EXPIRING, P90_BEFORE_CREDITS -> plan.hasCredits();
            case SHORTFALL -> !plan.plan().spendCommitments().isEmpty();
            case UNPLACED -> hasUnplaced;
            case OVER_BUDGET_AS_PLACED -> hasUnplaced && plan.totals().budget() != null;
            default -> true;
        };
    }

    private boolean isHeldToTheBudget() {
        return this == EXPENSED || this == P50 || this == P90;
    }

    /** The others are in the totals strip, and earn a line only where a scenario changes them. */
    boolean isAlwaysShown() {
        return this != IDLE && this != AFTER;
    }

    boolean isSimulated() {
        return compareTo(P50) >= 0;
    }

    private Optional<Total> amount(Version version) {
        Totals totals = version.evaluation().totals();
        Optional<FullCost> simulated = Optional.ofNullable(version.risk()).map(SimulationResult::fullCost);
        return switch (this) {
            case EXPENSED -> Optional.of(totals.expensed());
            case BEFORE_CREDITS -> Optional.of(totals.beforeCredits());
            case SHORTFALL -> Optional.of(Total.of(totals.shortfall()));
            case EXPIRING -> Optional.of(Total.of(ScenarioResult.creditExpiring(version.evaluation())));
            case P90_BEFORE_CREDITS ->
                simulated.map(cost -> cost.beforeCredits().p90());
            case IDLE -> Optional.of(totals.idle());
            case UNPLACED -> Optional.of(totals.unplaced());
            case AFTER -> Optional.of(totals.afterPeriod());
            case P50 -> simulated.map(FullCost::p50);
            case P90 -> simulated.map(FullCost::p90);
            default -> Optional.empty();
        };
    }

    private Optional<Double> chance(Version version) {
        return Optional.ofNullable(version.risk()).map(known -> switch (this) {
            case OVER_BUDGET -> known.fullCost().overBudget().orElse(null);
            case OVER_BUDGET_AS_PLACED ->
                known.fullCost().withoutUnplaced().overBudget().orElse(null);
            case ALL_RAN -> Double.valueOf(known.allRan());
            case ALL_ON_TIME -> known.allOnTimeIsUnknown() ? null : Double.valueOf(known.allOnTime());
            default -> null;
        });
    }

    private Optional<Long> gpuHours(Version version) {
        return Optional.ofNullable(this == GPU_HOURS_MISSED ? version.risk() : null)
                .map(known -> Math.round(known.atRisk().stream()
                        .mapToDouble(WorkAtRisk::gpuHoursMissed)
                        .sum()));
    }

    String text(Version version) {
        SimulationResult risk = version.risk();
        if (risk != null && (this == OVER_BUDGET || this == OVER_BUDGET_AS_PLACED)) {
            FullCost cost =
                    this == OVER_BUDGET ? risk.fullCost() : risk.fullCost().withoutUnplaced();
            return cost.overBudgetText().map(Words::capitalized).orElse("No budget");
        }
        if (risk != null && (this == ALL_RAN || this == ALL_ON_TIME)) {
            return this == ALL_RAN ? risk.allRanText() : risk.allOnTimeText();
        }
        return amount(version)
                .map(Total::whole)
                .or(() -> chance(version).map(SimulationResult::percent))
                .or(() -> gpuHours(version).map(Words::number))
                .orElse("…");
    }

    boolean isOverBudget(Version version) {
        Money budget = version.evaluation().totals().budget();
        return budget != null
                && isHeldToTheBudget()
                && amount(version).filter(cost -> cost.known().exceeds(budget)).isPresent();
    }

    /** Chances are rounded first, so that the difference is that of the two figures on show. */
    String difference(Version plan, Version scenario) {
        if (text(plan).equals(SimulationResult.UNKNOWN) || text(scenario).equals(SimulationResult.UNKNOWN)) {
            return "";
        }
        Optional<Total> dollars = amount(scenario).flatMap(then -> amount(plan).map(then::minus));
        Optional<Long> points = chance(scenario)
                .flatMap(then -> chance(plan).map(now -> Math.round(100 * then) - Math.round(100 * now)));
        Optional<Long> hours = gpuHours(scenario).flatMap(then -> gpuHours(plan).map(now -> then - now));
        return dollars.map(change -> change.equals(Total.ZERO) ? "–" : ScenarioResult.signed(change))
                .or(() -> points.map(change -> change == 0 ? "–" : SimulationResult.points(change / 100.0)))
                .or(() -> hours.map(change -> change == 0 ? "–" : (change > 0 ? "+" : "") + Words.number(change)))
                .orElse("");
    }
}
