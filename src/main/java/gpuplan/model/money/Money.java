package gpuplan.model.money;

import gpuplan.model.text.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** US dollars rounded to the cent. Unrounded figures stay {@link BigDecimal}s until an item's total is known. */
public record Money(BigDecimal dollars) implements Comparable<Money> {
    public static final Money ZERO = new Money(BigDecimal.ZERO);
    public static final String CURRENCY = "USD";

    /** Rounds half-up to the cent. */
    public Money {
        dollars = dollars.setScale(2, RoundingMode.HALF_UP);
    }

    /** The exact quotient, rounded half-up once. */
    public static Money ofRatio(BigDecimal numerator, BigDecimal denominator) {
        return new Money(numerator.divide(denominator, 2, RoundingMode.HALF_UP));
    }

    public Money plus(Money other) {
        return other.signum() == 0 ? this : new Money(dollars.add(other.dollars));
    }

    public Money minus(Money other) {
        return new Money(dollars.subtract(other.dollars));
    }

    public int signum() {
        return dollars.signum();
    }

    public boolean exceeds(Money other) {
        return compareTo(other) > 0;
    }

    /** This amount as a share of {@code whole}; zero if the whole is zero. */
    public BigDecimal shareOf(Money whole) {
        return whole.signum() == 0 ? BigDecimal.ZERO : dollars.divide(whole.dollars, MathContext.DECIMAL64);
    }

    /**
     * Shares this amount by largest remainder, so that the parts add up to it exactly. Ties go to the earlier part.
     *
     * @param weights none negative; if all are zero, the first part takes everything
     */
    public List<Money> split(List<BigDecimal> weights) {
        BigDecimal totalWeight = weights.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
        if (weights.size() == 1 || totalWeight.signum() == 0) {
            return IntStream.range(0, weights.size())
                    .mapToObj(part -> part == 0 ? this : ZERO)
                    .toList();
        }
        BigDecimal amount = dollars.abs();
        BigDecimal[] parts = new BigDecimal[weights.size()];
        BigDecimal[] remainders = new BigDecimal[weights.size()];
        BigDecimal left = amount;
        for (int part = 0; part < parts.length; part++) {
            BigDecimal scaled = amount.multiply(weights.get(part));
            parts[part] = scaled.divide(totalWeight, 2, RoundingMode.DOWN);
            remainders[part] = scaled.subtract(parts[part].multiply(totalWeight));
            left = left.subtract(parts[part]);
        }
        IntStream.range(0, parts.length)
                .boxed()
                .sorted(Comparator.comparing((Integer part) -> remainders[part]).reversed())
                .limit(left.movePointRight(2).longValueExact())
                .forEachOrdered(part -> parts[part] = parts[part].add(BigDecimal.valueOf(1, 2)));
        return Arrays.stream(parts)
                .map(part -> new Money(signum() < 0 ? part.negate() : part))
                .toList();
    }

    /** For files: {@code 1234.50}. */
    public String plain() {
        return dollars.toPlainString();
    }

    /** To the cent: {@code $1,234.50}. */
    public String exact() {
        return text(dollars);
    }

    /** To the dollar: {@code $1,235}. */
    public String whole() {
        return text(dollars.setScale(0, RoundingMode.HALF_UP));
    }

    /** As a change, to the dollar: {@code +$1,235}. */
    public String signed() {
        return (signum() < 0 ? "" : "+") + whole();
    }

    /** A unit price with all its decimals, and at least two: {@code $47.757}. */
    public static String rateText(BigDecimal rate) {
        BigDecimal shortest = rate.stripTrailingZeros();
        return text(shortest.scale() < 2 ? shortest.setScale(2, RoundingMode.UNNECESSARY) : shortest);
    }

    private static String text(BigDecimal value) {
        return (value.signum() < 0 ? "-$" : "$") + Words.grouped(value.abs().toPlainString());
    }

    @Override
    public int compareTo(Money other) {
        return dollars.compareTo(other.dollars);
    }
}
