package gpuplan.ui.whatif;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.engine.scenario.ScenarioResult;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.plan.Plan;
import gpuplan.model.text.Words;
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
    P50("Typical simulated cost (P50)"),
    P90("High simulated cost (P90)"),
    P90_IF_ALL_RAN("P90 when everything gets GPUs"),
    P90_BEFORE_CREDITS("P90 before credits"),
    OVER_BUDGET("Chance of going over budget"),
    ALL_RAN("Chance that everything gets GPUs"),
    ALL_ON_TIME("Chance that everything is on time");

    /** The plan or a scenario. {@code risk} is null while its simulation is on its way. */
    record Version(Evaluation evaluation, @Nullable SimulationResult risk) {}

    private final String label;

    Measure(String label) {
        this.label = label;
    }

    /** In a plan with credits, the figures that are after them say so. */
    String label(Plan plan) {
        boolean afterCredits = !plan.credits().isEmpty() && (isHeldToTheBudget() || this == OVER_BUDGET);
        return !afterCredits ? label : this == EXPENSED ? "Expensed, after credits" : label + ", after credits";
    }

    /** The rows about credits and spend commitments are only for a plan that has some. */
    boolean appliesTo(Plan plan) {
        return switch (this) {
            case BEFORE_CREDITS, EXPIRING, P90_BEFORE_CREDITS -> !plan.credits().isEmpty();
            case SHORTFALL -> !plan.spendCommitments().isEmpty();
            default -> true;
        };
    }

    private boolean isHeldToTheBudget() {
        return this == EXPENSED || this == P50 || this == P90 || this == P90_IF_ALL_RAN;
    }

    /** The others are in the totals strip, and earn a line only where a scenario changes them. */
    boolean isAlwaysShown() {
        return this != IDLE && this != UNPLACED && this != AFTER;
    }

    boolean isSimulated() {
        return compareTo(P50) >= 0;
    }

    private Optional<Total> amount(Version version) {
        Totals totals = version.evaluation().totals();
        Optional<SimulationResult> simulated = Optional.ofNullable(version.risk());
        return switch (this) {
            case EXPENSED -> Optional.of(totals.expensed());
            case BEFORE_CREDITS -> Optional.of(totals.beforeCredits());
            case SHORTFALL -> Optional.of(Total.of(totals.shortfall()));
            case EXPIRING -> Optional.of(Total.of(ScenarioResult.creditExpiring(version.evaluation())));
            case P90_BEFORE_CREDITS ->
                simulated
                        .map(SimulationResult::deals)
                        .map(deals ->
                                simulated.get().rounded(deals.beforeCredits().p90()));
            case IDLE -> Optional.of(totals.idle());
            case UNPLACED -> Optional.of(totals.unplaced());
            case AFTER -> Optional.of(totals.afterPeriod());
            case P50 -> simulated.map(known -> known.rounded(known.cost().p50()));
            case P90 -> simulated.map(known -> known.rounded(known.cost().p90()));
            case P90_IF_ALL_RAN ->
                simulated
                        .map(SimulationResult::costIfAllRan)
                        .map(costs -> simulated.get().rounded(costs.p90()));
            default -> Optional.empty();
        };
    }

    private Optional<Double> chance(Version version) {
        return Optional.ofNullable(version.risk()).map(known -> switch (this) {
            case OVER_BUDGET -> known.overBudget();
            case ALL_RAN -> Double.valueOf(known.allRan());
            case ALL_ON_TIME -> Double.valueOf(known.allOnTime());
            default -> null;
        });
    }

    String text(Version version) {
        SimulationResult risk = version.risk();
        if (this == OVER_BUDGET && risk != null) {
            return risk.fullCost().overBudgetText().map(Words::capitalized).orElse("No budget");
        }
        return amount(version)
                .map(Total::whole)
                .or(() -> chance(version).map(SimulationResult::percent))
                .orElse(risk == null ? "…" : "Never does");
    }

    boolean isOverBudget(Version version) {
        Money budget = version.evaluation().totals().budget();
        return budget != null
                && isHeldToTheBudget()
                && amount(version).filter(cost -> cost.known().exceeds(budget)).isPresent();
    }

    /** Chances are rounded first, so that the difference is that of the two figures on show. */
    String difference(Version plan, Version scenario) {
        Optional<Total> dollars = amount(scenario).flatMap(then -> amount(plan).map(then::minus));
        Optional<Long> points = chance(scenario)
                .flatMap(then -> chance(plan).map(now -> Math.round(100 * then) - Math.round(100 * now)));
        return dollars.map(change -> change.equals(Total.ZERO) ? "–" : ScenarioResult.signed(change))
                .or(() -> points.map(change -> change == 0 ? "–" : SimulationResult.points(change / 100.0)))
                .orElse("");
    }
}
