package gpuplan.engine.billing;

import gpuplan.model.money.Money;
import gpuplan.model.time.Window;
import java.time.Instant;

/** A row's money, by where it falls against the plan's period. A month may lie partly inside. */
public record PeriodSplit(Money before, Money inPeriod, Money after) {
    public static final PeriodSplit ZERO = new PeriodSplit(Money.ZERO, Money.ZERO, Money.ZERO);

    /** Money that all falls at one moment. */
    static PeriodSplit at(Instant moment, Window period, Money money) {
        return new PeriodSplit(
                moment.isBefore(period.start()) ? money : Money.ZERO,
                period.contains(moment) ? money : Money.ZERO,
                moment.isBefore(period.end()) ? Money.ZERO : money);
    }

    public PeriodSplit plus(PeriodSplit other) {
        return new PeriodSplit(before.plus(other.before), inPeriod.plus(other.inPeriod), after.plus(other.after));
    }

    public Money whole() {
        return before.plus(inPeriod).plus(after);
    }
}
