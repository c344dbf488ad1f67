package gpuplan.engine.risk;

import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.text.Keyword;
import org.jspecify.annotations.Nullable;

/** The groups of assumptions whose effect on the result is measured, each with how far it is moved either way. */
public enum Input implements Keyword {
    DATED_CHANCES("Chances of dated reservations", PurchaseModel.DATED),
    HELD_CHANCES("Chances of held reservations", PurchaseModel.HELD),
    ON_DEMAND_CHANCES("Chances of on-demand GPUs", PurchaseModel.ON_DEMAND),
    QUEUED_CHANCES("Chances that a queue delivers", PurchaseModel.QUEUED),
    SPOT_CHANCES("Chances of spot", PurchaseModel.SPOT),
    OVERRUNS("Worst cases"),
    QUEUE_WAIT("Wait in a queue"),
    RECLAIMS("Spot reclaims"),
    SPOT_GAPS("Time without spot"),
    CHECKPOINTS("Time between checkpoints"),
    RESTARTS("Time to restart"),
    CORRELATION("Failing together in one market");

    private final String label;
    private final @Nullable PurchaseModel purchaseModel;

    Input(String label) {
        this(label, null);
    }

    Input(String label, @Nullable PurchaseModel purchaseModel) {
        this.label = label;
        this.purchaseModel = purchaseModel;
    }

    @Override
    public String label() {
        return label;
    }

    @Nullable
    PurchaseModel purchaseModel() {
        return purchaseModel;
    }

    public String range() {
        return purchaseModel != null ? "±15 points" : this == CORRELATION ? "0 to 1" : "halved to doubled";
    }
}
