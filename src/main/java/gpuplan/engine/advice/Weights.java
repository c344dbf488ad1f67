package gpuplan.engine.advice;

import static gpuplan.engine.advice.Criterion.CERTAINTY;
import static gpuplan.engine.advice.Criterion.COST;
import static gpuplan.engine.advice.Criterion.FINISH;
import static gpuplan.engine.advice.Criterion.FREEDOM;
import static java.util.Objects.requireNonNull;

import gpuplan.model.money.Money;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.Map;

/** How much each criterion matters, as shares that add up to 1. */
public record Weights(Map<Criterion, Double> shares) {
    /** From figures in any unit, none negative and not all zero. */
    public static Weights of(double cost, double certainty, double finish, double freedom) {
        double sum = cost + certainty + finish + freedom;
        return new Weights(
                Map.of(COST, cost / sum, CERTAINTY, certainty / sum, FINISH, finish / sum, FREEDOM, freedom / sum));
    }

    public double of(Criterion criterion) {
        return requireNonNull(shares.get(criterion));
    }

    /** In whole percents that add up to 100, by largest remainder. */
    public Map<Criterion, Integer> percents() {
        Iterator<Money> cents = new Money(BigDecimal.ONE)
                .split(Arrays.stream(Criterion.values())
                        .map(criterion -> BigDecimal.valueOf(of(criterion)).setScale(9, RoundingMode.HALF_UP))
                        .toList())
                .iterator();
        Map<Criterion, Integer> percents = new EnumMap<>(Criterion.class);
        for (Criterion criterion : Criterion.values()) {
            percents.put(criterion, cents.next().dollars().movePointRight(2).intValue());
        }
        return percents;
    }

    /** With one share set, and the others filling the rest in their present proportions. */
    public Weights with(Criterion changed, double share) {
        double others = Arrays.stream(Criterion.values())
                .filter(criterion -> criterion != changed)
                .mapToDouble(this::of)
                .sum();
        Map<Criterion, Double> scaled = new EnumMap<>(Criterion.class);
        for (Criterion criterion : Criterion.values()) {
            double part = others == 0 ? 1.0 / (Criterion.values().length - 1) : of(criterion) / others;
            scaled.put(criterion, criterion == changed ? share : (1 - share) * part);
        }
        return new Weights(Map.copyOf(scaled));
    }
}
