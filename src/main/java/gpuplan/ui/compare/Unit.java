package gpuplan.ui.compare;

import gpuplan.engine.offers.Offer;
import gpuplan.model.money.Money;
import java.util.Optional;

/** How costs are stated. */
enum Unit {
    TOTAL("Total to finish"),
    PER_GPU_HOUR("Per GPU-hour");

    private final String label;

    Unit(String label) {
        this.label = label;
    }

    String label() {
        return label;
    }

    Optional<Money> of(Offer offer) {
        return this == TOTAL ? Optional.ofNullable(offer.expected().total()) : offer.perGpuHour();
    }

    String text(Offer offer) {
        return of(offer).map(this == TOTAL ? Money::whole : Money::exact).orElse("Unknown");
    }
}
