package gpuplan.engine.schedule;

import static java.util.Objects.requireNonNullElse;

import gpuplan.model.demand.TokenWorkload;
import gpuplan.model.demand.Traffic;
import gpuplan.model.plan.Plan;
import gpuplan.model.time.Hours;
import gpuplan.model.time.Window;
import gpuplan.model.validation.Limits;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Optional;

/** A token workload laid out in time, against the throughput that it has or would need. */
public record TokenLoad(TokenWorkload work, Window dates) {
    /** Assumed for spiky traffic whose peak the user has not given. */
    public static final BigDecimal SPIKY_PEAK = BigDecimal.valueOf(4);

    private static final BigDecimal SECONDS_PER_MINUTE = BigDecimal.valueOf(60);

    public static TokenLoad of(Plan plan, TokenWorkload work) {
        return new TokenLoad(work, work.datesIn(plan.period()));
    }

    /** The time that is paid for. A term renews itself, and so is paid for whole. */
    public Window paid() {
        return paidThrough(dates.end());
    }

    /** The time that is paid for if it is given up at a moment. */
    public Window paidThrough(Instant moment) {
        int term = work.way().termMonths();
        if (term == 0) {
            return Window.between(dates.start(), moment);
        }
        ZonedDateTime start = dates.start().atZone(ZoneOffset.UTC);
        long months = term;
        while (start.plusMonths(months).toInstant().isBefore(moment)) {
            months += term;
        }
        return new Window(dates.start(), start.plusMonths(months).toInstant());
    }

    public BigDecimal averagePerMinute() {
        return dates.isEmpty()
                ? BigDecimal.ZERO
                : work.tokens()
                        .multiply(SECONDS_PER_MINUTE)
                        .divide(Hours.seconds(dates.length()), MathContext.DECIMAL64);
    }

    public BigDecimal peakRatio() {
        return requireNonNullElse(work.peakRatio(), work.traffic() == Traffic.SPIKY ? SPIKY_PEAK : BigDecimal.ONE);
    }

    public boolean isPeakAssumed() {
        return work.peakRatio() == null && work.traffic() == Traffic.SPIKY;
    }

    public BigDecimal peakPerMinute() {
        return averagePerMinute().multiply(peakRatio());
    }

    /** The units that carry its peak; empty while a unit's throughput is unknown. */
    public Optional<Integer> unitsNeeded() {
        return Optional.ofNullable(work.unitTokensPerMinute())
                .map(each -> peakPerMinute()
                        .divide(each, 0, RoundingMode.CEILING)
                        .max(BigDecimal.ONE)
                        .min(BigDecimal.valueOf(Limits.NODES))
                        .intValue());
    }

    /** The tokens that its units could handle over its dates; empty without units or their throughput. */
    public Optional<BigDecimal> capacity() {
        Integer units = work.units();
        return units == null || dates.isEmpty()
                ? Optional.empty()
                : Optional.ofNullable(work.unitTokensPerMinute())
                        .map(each -> each.multiply(BigDecimal.valueOf(units))
                                .multiply(Hours.seconds(dates.length()))
                                .divide(SECONDS_PER_MINUTE, MathContext.DECIMAL128));
    }

    /** Its tokens as a share of all the capacity that is paid for, the rest of the term included. */
    public Optional<BigDecimal> useOfTheTerm() {
        return use().map(share -> share.multiply(Hours.seconds(dates.length()))
                .divide(Hours.seconds(paid().length()), MathContext.DECIMAL64));
    }

    /** Its tokens as a share of that capacity; above 1 if they do not fit. */
    public Optional<BigDecimal> use() {
        return capacity().map(capacity -> work.tokens().divide(capacity, MathContext.DECIMAL64));
    }
}
