package gpuplan.model.money;

import java.util.Collection;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A sum that remembers whether anything unpriced was left out of it. */
public record Total(Money known, boolean complete) {
    public static final Total ZERO = new Total(Money.ZERO, true);
    public static final Total UNKNOWN = new Total(Money.ZERO, false);

    /** A null amount is unknown, never zero. */
    public static Total of(@Nullable Money amount) {
        return amount == null ? UNKNOWN : new Total(amount, true);
    }

    public Total plus(Total other) {
        return new Total(known.plus(other.known), complete && other.complete);
    }

    public Total minus(Total other) {
        return new Total(known.minus(other.known), complete && other.complete);
    }

    /** As a change, to the cent: {@code +$1,234.50}. */
    public String signed() {
        return (known.signum() > 0 ? "+" : "") + exact();
    }

    /** Null if anything unpriced was left out. */
    public @Nullable Money ifComplete() {
        return complete ? known : null;
    }

    /** Whether no part of this sum has a price. */
    public boolean isUnknown() {
        return !complete && known.signum() == 0;
    }

    /** To the cent, with {@code + ?} if something unpriced is missing. */
    public String exact() {
        return marked(known.exact());
    }

    /** To the dollar, with {@code + ?} if something unpriced is missing. */
    public String whole() {
        return marked(known.whole());
    }

    private String marked(String amount) {
        if (complete) {
            return amount;
        }
        return isUnknown() ? "Unknown" : amount + " + ?";
    }

    public static <T> Total sum(Collection<T> parts, Function<T, Total> amount) {
        return parts.stream().map(amount).reduce(ZERO, Total::plus);
    }
}
