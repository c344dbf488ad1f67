package gpuplan.engine.billing;

import gpuplan.model.money.Money;
import gpuplan.model.time.Window;
import java.time.Instant;

/** A row's money, by where it falls against the plan's period. A month may lie partly inside. */
public record Amount(Money before, Money inPeriod, Money after) {
    public static final Amount ZERO = new Amount(Money.ZERO, Money.ZERO, Money.ZERO);

    /** Money that all falls at one moment. */
    static Amount at(Instant moment, Window period, Money money) {
        return new Amount(
                moment.isBefore(period.start()) ? money : Money.ZERO,
                period.contains(moment) ? money : Money.ZERO,
                moment.isBefore(period.end()) ? Money.ZERO : money);
    }

    public Amount plus(Amount other) {
        return new Amount(before.plus(other.before), inPeriod.plus(other.inPeriod), after.plus(other.after));
    }

    public Money whole() {
        return before.plus(inPeriod).plus(after);
    }
}
