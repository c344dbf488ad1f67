package gpuplan.engine.billing;

import gpuplan.engine.accounts.Charges;
import gpuplan.engine.billing.PeriodSplit.Side;
import gpuplan.model.money.Money;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What one ledger row bills on one side of the period, as a line that credits can pay.
 *
 * @param accrued when its cost arises
 */
record BilledPart(LedgerRow row, Side side, Window accrued, Charges.Line line) {

    /**
     * None for a row that has no price, or bills nothing. Hours before {@code periodStart} that the period counts, because
     * the plan before it did not, are billed at that start.
     */
    static Stream<BilledPart> of(LedgerRow row, Instant periodStart) {
        PeriodSplit billed = row.billed();
        if (billed == null) {
            return Stream.empty();
        }
        boolean isFee = row.key().charge() == Charge.PURCHASE;
        // A window leaves out its end, so it is made longer where a cost falls at that very moment.
        Window whole = isFee || row.key().charge() == Charge.TRANSFER
                ? new Window(row.during().start(), row.during().end().plusNanos(1))
                : row.during();
        return Stream.of(Side.values())
                .filter(side -> billed.on(side).signum() != 0)
                .map(side -> {
                    Window accrued = side.partOf(whole, row.period());
                    Instant start =
                            side == Side.INSIDE ? Instants.later(accrued.start(), periodStart) : accrued.start();
                    Window during = Window.between(start, isFee ? start : accrued.end());
                    return new BilledPart(
                            row,
                            side,
                            accrued,
                            new Charges.Line(billed.on(side), during, isFee, upToItsEnd(accrued, row.accrual()::in)));
                });
    }

    private static Function<Window, BigDecimal> upToItsEnd(Window accrued, Function<Window, BigDecimal> weightIn) {
        return window -> weightIn.apply(new Window(accrued.start(), window.end()));
    }

    static Charges chargesOf(List<BilledPart> parts) {
        return new Charges(parts.stream().map(BilledPart::line).toList());
    }

    /** The part of it that falls in a first part of its time. */
    Charges.Line within(Window first) {
        return new Charges.Line(
                line.in(first),
                line.during().isEmpty() ? line.during() : line.during().intersect(first),
                line.isUpfrontFee(),
                line.weightIn());
    }

    /** What is left once bills replace some of its time. If that is not its first part, the rest is spread over all of it. */
    BilledPart after(Window first) {
        Money gone = line.in(first);
        if (gone.signum() == 0) {
            return this;
        }
        boolean keepsTime = gone.equals(line.amount()) || line.during().start().isBefore(first.start());
        Window rest = keepsTime ? accrued : accrued.from(first.end());
        return new BilledPart(
                row,
                side,
                rest,
                new Charges.Line(
                        line.amount().minus(gone),
                        keepsTime ? line.during() : line.during().from(first.end()),
                        line.isUpfrontFee(),
                        upToItsEnd(rest, row.accrual()::in)));
    }

    /** The part of it that can no longer be avoided. */
    BilledPart unavoidable() {
        Accrual accrual = row.accrual();
        BigDecimal whole = accrual.in(accrued);
        Money amount = whole.signum() == 0
                ? Money.ZERO
                : Money.ofRatio(line.amount().dollars().multiply(accrual.unavoidableIn(accrued)), whole);
        return new BilledPart(
                row,
                side,
                accrued,
                new Charges.Line(
                        amount, line.during(), line.isUpfrontFee(), upToItsEnd(accrued, accrual::unavoidableIn)));
    }
}
