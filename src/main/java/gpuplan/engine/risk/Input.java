package gpuplan.engine.risk;

import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.text.Keyword;
import java.util.Map;

/** The groups of assumptions whose effect on the result is measured. */
public enum Input implements Keyword {
    DATED_CHANCES("Chances of dated reservations"),
    HELD_CHANCES("Chances of held reservations"),
    ON_DEMAND_CHANCES("Chances of on-demand GPUs"),
    QUEUED_CHANCES("Chances that a queue delivers"),
    SPOT_CHANCES("Chances of spot"),
    OVERRUNS("Worst cases"),
    QUEUE_WAIT("Wait in a queue"),
    RECLAIMS("Spot reclaims"),
    SPOT_GAPS("Time without spot"),
    CHECKPOINTS("Time between checkpoints"),
    RESTARTS("Time to restart"),
    CORRELATION("Failing together in one market");

    /** The inputs that are chances of getting GPUs, each with the purchase model that it applies to. */
    static final Map<Input, PurchaseModel> CHANCES = Map.of(
            DATED_CHANCES,
            PurchaseModel.DATED,
            HELD_CHANCES,
            PurchaseModel.HELD,
            ON_DEMAND_CHANCES,
            PurchaseModel.ON_DEMAND,
            QUEUED_CHANCES,
            PurchaseModel.QUEUED,
            SPOT_CHANCES,
            PurchaseModel.SPOT);

    private final String label;

    Input(String label) {
        this.label = label;
    }

    @Override
    public String label() {
        return label;
    }

    /** How far the input is moved, in words. */
    public String range() {
        return CHANCES.containsKey(this) ? "±15 points" : this == CORRELATION ? "0 to 1" : "halved to doubled";
    }
}
