package gpuplan.engine.frontier;

import gpuplan.engine.evaluation.Evaluation;
import gpuplan.model.money.Money;
import gpuplan.model.text.Words;
import gpuplan.model.typed.TypedNumbers;
import gpuplan.model.validation.InvalidValueException;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.Set;

/** Reads a budget such as {@code 2.4M}, or a change to today's such as {@code -20%} or {@code -$300k}. */
public final class TypedBudget {
    private static final Set<String> UNITS = Set.of("", "$", "usd", "%");

    private TypedBudget() {}

    /** What a change is counted from: the plan's budget, or its expense if it has none. */
    public static Money today(Evaluation plan) {
        return Objects.requireNonNullElse(
                plan.totals().budget(), plan.totals().expensed().known());
    }

    /** Throws {@link InvalidValueException}. A percentage with no sign is a cut. */
    public static Money read(String typed, Evaluation plan) {
        String text = Words.trimmed(typed).replace('–', '-');
        TypedNumbers.Quantity quantity = TypedNumbers.ALONE
                .read(text)
                .filter(found -> UNITS.contains(found.unit()))
                .orElseThrow(() ->
                        new InvalidValueException("Expected a budget such as 2.4M, or a change such as -20%, but found "
                                + Words.quoted(typed) + "."));
        BigDecimal today = today(plan).dollars();
        BigDecimal number = quantity.number();
        boolean more = text.startsWith("+");
        BigDecimal dollars = quantity.unit().equals("%")
                ? today.add(today.multiply(more ? number : number.abs().negate())
                                .movePointLeft(2))
                        .setScale(0, RoundingMode.HALF_UP)
                : more || number.signum() < 0 ? today.add(number) : number;
        if (dollars.signum() < 0 || dollars.compareTo(Limits.AMOUNT) > 0) {
            throw new InvalidValueException("A budget must be from $0 to " + new Money(Limits.AMOUNT).whole() + ", and "
                    + Words.quoted(typed) + " is not.");
        }
        return new Money(dollars);
    }
}
