package gpuplan.engine.billing;

import gpuplan.model.money.Money;
import gpuplan.model.time.Instants;
import gpuplan.model.time.Window;
import java.time.Instant;

/** A row's money, by where it falls against the plan's period. A month may lie partly inside. */
public record PeriodSplit(Money before, Money inPeriod, Money after) {
    public static final PeriodSplit ZERO = new PeriodSplit(Money.ZERO, Money.ZERO, Money.ZERO);

    /** Money that all falls at one moment. */
    static PeriodSplit at(Instant moment, Window period, Money money) {
        return of(Side.of(moment, period), money);
    }

    static PeriodSplit of(Side side, Money money) {
        return new PeriodSplit(
                side == Side.BEFORE ? money : Money.ZERO,
                side == Side.INSIDE ? money : Money.ZERO,
                side == Side.AFTER ? money : Money.ZERO);
    }

    Money on(Side side) {
        return switch (side) {
            case BEFORE -> before;
            case INSIDE -> inPeriod;
            case AFTER -> after;
        };
    }

    Money fromThePeriodOn() {
        return inPeriod.plus(after);
    }

    public PeriodSplit plus(PeriodSplit other) {
        return new PeriodSplit(before.plus(other.before), inPeriod.plus(other.inPeriod), after.plus(other.after));
    }

    public Money whole() {
        return before.plus(inPeriod).plus(after);
    }

    /** Where some money falls against the plan's period. */
    enum Side {
        BEFORE,
        INSIDE,
        AFTER;

        static Side of(Instant moment, Window period) {
            return moment.isBefore(period.start()) ? BEFORE : period.contains(moment) ? INSIDE : AFTER;
        }

        /** The part of a window that lies on this side; empty if none does. */
        Window partOf(Window window, Window period) {
            return switch (this) {
                case BEFORE -> Window.between(window.start(), Instants.earlier(window.end(), period.start()));
                case INSIDE -> window.intersect(period);
                case AFTER -> window.from(period.end());
            };
        }
    }
}
