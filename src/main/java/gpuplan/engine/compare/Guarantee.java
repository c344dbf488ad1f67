package gpuplan.engine.compare;

import gpuplan.engine.offers.Offer;
import gpuplan.engine.schedule.ResolvedReservation;
import gpuplan.model.rules.Assurance;
import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.supply.Status;
import gpuplan.model.text.Keyword;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** What a provider promises about getting the GPUs and keeping them. */
public enum Guarantee implements Keyword {
    BOOKED("Already booked"),
    ONCE_BOOKED("Guaranteed once booked"),
    QUEUED("Queued"),
    BEST_EFFORT("Best effort"),
    RECLAIMABLE("Can be reclaimed");

    private final String label;

    Guarantee(String label) {
        this.label = label;
    }

    @Override
    public String label() {
        return label;
    }

    /** The weakest of an offer's parts. */
    public static Guarantee of(Offer offer, Instant now) {
        Guarantee own = ofItsOwnLegs(offer, now);
        return offer.rest() == null ? own : Collections.max(List.of(own, of(offer.rest(), now)));
    }

    public static Guarantee ofItsOwnLegs(Offer offer, Instant now) {
        ResolvedReservation idleIn = offer.idleIn();
        if (idleIn != null
                && offer.reservations().stream().anyMatch(each -> each.stated().interruptible())) {
            return RECLAIMABLE;
        }
        if (idleIn != null) {
            return idleIn.status() == Status.BOOKED && offer.unbooked() == null
                    ? BOOKED
                    : offer.reservations().stream().allMatch(each -> each.assurance(now) == Assurance.RESERVED)
                            ? ONCE_BOOKED
                            : BEST_EFFORT;
        }
        PurchaseModel model = offer.purchaseModel();
        if (!model.paysAsItGoes()) {
            return ONCE_BOOKED;
        }
        return model.waitsInQueue() ? QUEUED : model.canBeReclaimed() ? RECLAIMABLE : BEST_EFFORT;
    }

    public boolean holdsCapacity() {
        return this == BOOKED || this == ONCE_BOOKED;
    }
}
