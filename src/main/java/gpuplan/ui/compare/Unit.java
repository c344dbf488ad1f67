package gpuplan.ui.compare;

import gpuplan.engine.offers.Offer;
import gpuplan.model.money.Money;
import java.util.Optional;

/** How costs are stated. */
enum Unit {
    TOTAL,
    PER_GPU_HOUR;

    String label() {
        return this == TOTAL ? "Total to finish" : "Per GPU-hour";
    }

    Optional<Money> of(Offer offer) {
        return this == TOTAL ? Optional.ofNullable(offer.expected().total()) : offer.perGpuHour();
    }

    String text(Offer offer) {
        return of(offer).map(this == TOTAL ? Money::whole : Money::exact).orElse("Unknown");
    }
}
