package gpuplan.engine.compare;

import gpuplan.engine.offers.Offer;
import gpuplan.engine.offers.Pledge;
import gpuplan.engine.sizing.Holding;
import gpuplan.engine.sizing.Situation;
import gpuplan.model.plan.Status;
import gpuplan.model.rules.Cancellation;
import gpuplan.model.rules.Way;
import gpuplan.model.text.Words;
import gpuplan.model.time.Dates;
import java.util.Optional;

/**
 * How one could back out of an offer that is taken now.
 *
 * @param words such as "Free until 2 Jan"
 */
public record WayOut(Kind kind, String words) {
    /** From the most freedom to the least. */
    public enum Kind {
        NOTHING_NEW_OWED,
        STOP_AT_WILL,
        RELEASE_AT_WILL,
        FREE_UNTIL_A_DATE,
        BINDING
    }

    public static WayOut of(Offer offer, Situation situation) {
        Cancellation terms = offer.option().cancellation();
        Pledge pledge = offer.pledge();
        if (pledge != null) {
            return new WayOut(Kind.BINDING, "Binding for " + Words.count(pledge.years(), "year"));
        }
        Holding idleIn = offer.unbooked() == null ? offer.idleIn() : offer.unbooked();
        if (idleIn != null
                && (idleIn.status() == Status.BOOKED || offer.option().way() == Way.OWN)) {
            return new WayOut(Kind.NOTHING_NEW_OWED, "Nothing more is owed");
        }
        if (idleIn != null && idleIn.reservation().committedUntil() != null) {
            return new WayOut(
                    Kind.BINDING,
                    "Binding until " + Dates.day(idleIn.reservation().committedUntil(), situation.zone()));
        }
        if (terms.anyTime()) {
            return offer.option().way().reserves()
                    ? new WayOut(Kind.RELEASE_AT_WILL, "Release at any time")
                    : new WayOut(Kind.STOP_AT_WILL, "Stop at any time");
        }
        return Optional.ofNullable(terms.freeNotice())
                .flatMap(notice -> (idleIn == null ? offer.paid() : Optional.of(idleIn.window()))
                        .map(paid -> paid.start().minus(notice)))
                .filter(situation.now()::isBefore)
                .map(until -> new WayOut(Kind.FREE_UNTIL_A_DATE, "Free until " + Dates.day(until, situation.zone())))
                .orElse(new WayOut(Kind.BINDING, "Cannot cancel"));
    }

    public boolean canCancel() {
        return kind != Kind.BINDING;
    }
}
