package gpuplan.ui.whatif;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.engine.evaluation.Totals;
import gpuplan.engine.risk.SimulationResult;
import gpuplan.model.money.Money;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A line of the tables that lay versions of a plan side by side. The simulated ones are rounded, because their last digits are chance. */
enum Measure {
    EXPENSED("Expensed, as planned"),
    IDLE("Paid idle"),
    UNPLACED("Unplaced work, estimated"),
    AFTER("After the period"),
    P50("Typical simulated cost (P50)"),
    P90("High simulated cost (P90)"),
    P90_IF_ALL_RAN("P90 when everything gets GPUs"),
    OVER_BUDGET("Chance of going over budget"),
    ALL_RAN("Chance that everything gets GPUs"),
    ALL_ON_TIME("Chance that everything is on time");

    private final String label;

    Measure(String label) {
        this.label = label;
    }

    String label() {
        return label;
    }

    /** The others are in the totals strip, and earn a line only where a scenario changes them. */
    boolean isAlwaysShown() {
        return this == EXPENSED || isSimulated();
    }

    boolean isSimulated() {
        return compareTo(P50) >= 0;
    }

    private Optional<Total> amount(Evaluation evaluation, @Nullable SimulationResult risk) {
        Totals totals = evaluation.totals();
        Optional<SimulationResult> simulated = Optional.ofNullable(risk);
        return switch (this) {
            case EXPENSED -> Optional.of(totals.expensed());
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

    private Optional<Double> chance(@Nullable SimulationResult risk) {
        return Optional.ofNullable(risk).map(known -> switch (this) {
            case OVER_BUDGET -> known.overBudget();
            case ALL_RAN -> Double.valueOf(known.allRan());
            case ALL_ON_TIME -> Double.valueOf(known.allOnTime());
            default -> null;
        });
    }

    /** The risk is null while the simulation is on its way. */
    String text(Evaluation evaluation, @Nullable SimulationResult risk) {
        return amount(evaluation, risk)
                .map(Total::whole)
                .or(() -> this == OVER_BUDGET && risk != null
                        ? risk.overBudgetText().map(Words::capitalized)
                        : Optional.empty())
                .or(() -> chance(risk).map(SimulationResult::percent))
                .orElse(risk == null ? "…" : this == OVER_BUDGET ? "No budget" : "Never does");
    }

    boolean isOverBudget(Evaluation evaluation, @Nullable SimulationResult risk) {
        Money budget = evaluation.totals().budget();
        return budget != null
                && (this == EXPENSED || isSimulated())
                && amount(evaluation, risk)
                        .filter(cost -> cost.known().exceeds(budget))
                        .isPresent();
    }

    String difference(
            Evaluation plan,
            @Nullable SimulationResult planned,
            Evaluation scenario,
            @Nullable SimulationResult supposed) {
        return amount(scenario, supposed)
                .flatMap(then -> amount(plan, planned).map(then::minus))
                .map(change -> change.equals(Total.ZERO)
                        ? "–"
                        : change.complete()
                                ? change.known().signed()
                                : change.isUnknown()
                                        ? "Unknown"
                                        : change.known().signed() + " + ?")
                .or(() -> chance(supposed)
                        .flatMap(then ->
                                chance(planned).map(now -> (Math.round(100 * then) - Math.round(100 * now)) / 100.0))
                        .map(change -> change == 0 ? "–" : SimulationResult.points(change)))
                .orElse("");
    }
}
