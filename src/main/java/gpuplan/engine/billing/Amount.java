package gpuplan.engine.billing;

import gpuplan.model.money.Money;

/** A row's money, by where it falls against the plan's period. A month may lie partly inside. */
public record Amount(Money before, Money inPeriod, Money after) {
    public static final Amount ZERO = new Amount(Money.ZERO, Money.ZERO, Money.ZERO);

    public Money whole() {
        return before.plus(inPeriod).plus(after);
    }
}
