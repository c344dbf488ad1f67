package gpuplan.engine.risk;

import gpuplan.model.rules.PurchaseModel;
import gpuplan.model.text.Keyword;
import org.jspecify.annotations.Nullable;

/** The groups of assumptions whose effect on the result is measured. */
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

    /** The purchase model whose chances of getting GPUs are moved; null for any other input. */
    @SuppressWarnings("ImmutableEnumChecker") // A purchase model is immutable.
    final @Nullable PurchaseModel chancesOf;

    Input(String label) {
        this(label, null);
    }

    Input(String label, @Nullable PurchaseModel chancesOf) {
        this.label = label;
        this.chancesOf = chancesOf;
    }

    @Override
    public String label() {
        return label;
    }

    /** How far the input is moved, in words. */
    public String range() {
        return chancesOf != null ? "±15 points" : this == CORRELATION ? "0 to 1" : "halved to doubled";
    }
}
