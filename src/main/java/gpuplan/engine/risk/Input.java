package gpuplan.engine.risk;

import gpuplan.model.rules.Way;
import gpuplan.model.text.Keyword;
import org.jspecify.annotations.Nullable;

/** The groups of assumptions whose effect on the result is measured, each with how far it is moved either way. */
public enum Input implements Keyword {
    DATED_CHANCES("Chances of dated reservations", Way.DATED),
    HELD_CHANCES("Chances of held reservations", Way.HELD),
    ON_DEMAND_CHANCES("Chances of on-demand GPUs", Way.ON_DEMAND),
    QUEUED_CHANCES("Chances that a queue delivers", Way.QUEUED),
    SPOT_CHANCES("Chances of spot", Way.SPOT),
    OVERRUNS("Worst cases"),
    QUEUE_WAIT("Wait in a queue"),
    RECLAIMS("Spot reclaims"),
    SPOT_GAPS("Time without spot"),
    CHECKPOINTS("Time between checkpoints"),
    RESTARTS("Time to restart"),
    CORRELATION("Failing together in one market");

    private final String label;
    private final @Nullable Way way;

    Input(String label) {
        this(label, null);
    }

    Input(String label, @Nullable Way way) {
        this.label = label;
        this.way = way;
    }

    @Override
    public String label() {
        return label;
    }

    @Nullable
    Way way() {
        return way;
    }

    public String range() {
        return way != null ? "±15 points" : this == CORRELATION ? "0 to 1" : "halved to doubled";
    }
}
