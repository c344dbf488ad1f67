package gpuplan.engine.billing;

import gpuplan.model.money.Money;
import gpuplan.model.money.Price;
import gpuplan.model.money.Total;
import gpuplan.model.text.Words;
import gpuplan.model.time.Hours;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The arithmetic behind a cost. The amount and its explanation come from the same figures, so they cannot disagree. */
public sealed interface Formula {
    /** The price that it rests on; null if that is unknown. */
    @Nullable
    Price price();

    /**
     * The unrounded amount in 3,600ths of a dollar, in which an hourly rate times seconds is exact; null without a price.
     */
    @Nullable
    BigDecimal scaledDollars();

    /** Such as {@code 8 nodes × 504 h × $47.757}. */
    String text();

    default @Nullable Money amount() {
        BigDecimal scaled = scaledDollars();
        return scaled == null ? null : Money.ofRatio(scaled, Hours.SECONDS_PER_HOUR);
    }

    /** The priced formulas added up exactly and rounded once. */
    static Total sum(List<Formula> formulas) {
        BigDecimal known = BigDecimal.ZERO;
        boolean complete = true;
        for (Formula formula : formulas) {
            BigDecimal scaled = formula.scaledDollars();
            complete &= scaled != null;
            known = scaled == null ? known : known.add(scaled);
        }
        return new Total(Money.ofRatio(known, Hours.SECONDS_PER_HOUR), complete);
    }

    private static String unitPrice(@Nullable Price price) {
        return price == null ? "an unknown price" : Money.rateText(price.dollars());
    }

    /** Whole nodes for a time, at an hourly rate. */
    record NodeHours(int nodes, Duration length, @Nullable Price price) implements Formula {
        @Override
        public @Nullable BigDecimal scaledDollars() {
            return price == null
                    ? null
                    : price.dollars().multiply(Hours.seconds(length)).multiply(BigDecimal.valueOf(nodes));
        }

        @Override
        public String text() {
            return Words.count(nodes, "node") + " × " + Hours.exactText(length) + " × " + unitPrice(price);
        }
    }

    /** One fee for a {@code whole} reservation, of which a {@code part} is paid. */
    record Fee(Price price, Duration part, Duration whole) implements Formula {
        @Override
        public BigDecimal scaledDollars() {
            BigDecimal all = price.dollars().multiply(Hours.SECONDS_PER_HOUR);
            return part.equals(whole)
                    ? all
                    : all.multiply(Hours.seconds(part)).divide(Hours.seconds(whole), MathContext.DECIMAL128);
        }

        @Override
        public String text() {
            return part.equals(whole)
                    ? "One fee for " + Hours.exactText(whole)
                    : unitPrice(price) + " × " + Hours.exactText(part) + " ÷ " + Hours.exactText(whole);
        }
    }

    /** The gigabytes that fall in one price tier. */
    record Band(BigDecimal gb, @Nullable Price price) {}

    /** Data leaving a region, tier by tier. */
    record Transfer(List<Band> bands) implements Formula {
        @Override
        public @Nullable Price price() {
            return bands.stream().anyMatch(band -> band.price() == null)
                    ? null
                    : bands.get(0).price();
        }

        @Override
        public @Nullable BigDecimal scaledDollars() {
            BigDecimal dollars = BigDecimal.ZERO;
            for (Band band : bands) {
                if (band.price() == null) {
                    return null;
                }
                dollars = dollars.add(band.gb().multiply(band.price().dollars()));
            }
            return dollars.multiply(Hours.SECONDS_PER_HOUR);
        }

        @Override
        public String text() {
            return bands.stream()
                    .map(band -> Words.number(band.gb()) + " GB × " + unitPrice(band.price()))
                    .collect(Collectors.joining(" + "));
        }
    }

    /** The same amount in each of several months. */
    record Monthly(Price price, int months) implements Formula {
        @Override
        public BigDecimal scaledDollars() {
            return price.dollars().multiply(BigDecimal.valueOf(months)).multiply(Hours.SECONDS_PER_HOUR);
        }

        @Override
        public String text() {
            return Words.count(months, "month") + " × " + unitPrice(price);
        }
    }

    /** Something that cannot be costed, and why. */
    record Unknown(String text) implements Formula {
        @Override
        public @Nullable Price price() {
            return null;
        }

        @Override
        public @Nullable BigDecimal scaledDollars() {
            return null;
        }
    }
}
