package gpuplan.ui.compare;

import gpuplan.engine.offers.Offer;
import gpuplan.model.rules.Provider;
import gpuplan.model.rules.PurchaseModel;
import java.util.Optional;

/** What the user has selected, in a form that can be found again when the demand or the prices change. */
interface Pick {
    Pick NOTHING = shown -> Optional.empty();

    Optional<Offer> in(Shown shown);

    static Pick row(Offer row) {
        Offer.Key key = row.key();
        return shown ->
                shown.rows().stream().filter(other -> other.key().equals(key)).findFirst();
    }

    /** Whichever row is the best of a cell at the time. */
    static Pick cell(PurchaseModel purchaseModel, Provider provider) {
        return shown -> shown.matrix().cell(purchaseModel, provider);
    }
}
