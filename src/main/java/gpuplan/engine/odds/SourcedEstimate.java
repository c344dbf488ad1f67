package gpuplan.engine.odds;

import gpuplan.model.text.Keyword;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import org.jspecify.annotations.Nullable;

/**
 * A chance, a rate or a time, with what it rests on.
 *
 * @param asOf the date of an observation; otherwise null
 */
public record SourcedEstimate(
        BigDecimal value, Source source, @Nullable LocalDate asOf) {
    static final SourcedEstimate BOOKED = new SourcedEstimate(BigDecimal.ONE, Source.BOOKED, null);
    public static final SourcedEstimate STARTED = new SourcedEstimate(BigDecimal.ONE, Source.STARTED, null);

    /** Where a figure comes from. */
    public enum Source implements Keyword {
        BOOKED,
        STARTED,
        YOURS,
        OBSERVED,
        DERIVED,
        ASSUMED
    }

    /** Such as "assumed" or "observed Oct 2025". */
    public String basis() {
        return source.id()
                + (asOf == null
                        ? ""
                        : (source == Source.DERIVED ? " from data of " : " ") + Dates.month(YearMonth.from(asOf)));
    }

    /** Such as "80%, assumed". */
    public String asChance() {
        return Words.percent(value) + ", " + basis();
    }

    /** The product of two independent chances, with the less certain of their sources. */
    SourcedEstimate and(SourcedEstimate other) {
        SourcedEstimate weaker = other.source.compareTo(source) > 0 ? other : this;
        return new SourcedEstimate(value.multiply(other.value), weaker.source, weaker.asOf);
    }

    public boolean isSettled() {
        return source == Source.BOOKED || source == Source.STARTED;
    }
}
